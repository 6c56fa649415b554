"""Markdown files as GitHub reads them, in which users' text stays text."""

import re
from collections.abc import Iterable

from treebuilder.output.phrases import printable

# What could begin markup, HTML, mathematics, a link, a mention or an emoji anywhere in a line,
# and what starts a list or a rule at its beginning.
_MARKUP = re.compile(r"[\\`*_{}\[\]<>#|~&$@^]|^[-+=]|:(?=\S)|(?<=www)\.", re.IGNORECASE)
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")


def escaped(text: str) -> str:
    """Return one line that Markdown shows as this text, in a paragraph or in a table's cell."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", printable(text)))


def facts(lines: Iterable[tuple[str, str]]) -> str:
    """Return a list of labelled lines, which are plain text."""
    return "\n".join(f"- **{escaped(label)}** {escaped(fact)}" for label, fact in lines)


def dumps(blocks: Iterable[str]) -> bytes:
    """Return a file of the blocks that are not empty."""
    return ("\n\n".join(filter(None, blocks)) + "\n").encode()
