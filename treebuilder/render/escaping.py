"""Keeping users' text from being read as markup, as a formula or as control codes."""

import re

# What could begin markup, HTML, mathematics, a link, a mention or an emoji anywhere in a line,
# and what starts a list or a rule at its beginning.
_MARKDOWN = re.compile(r"[\\`*_{}\[\]<>#|!~&$@^]|^[-+=]|:(?=\S)|(?<=www)\.", re.IGNORECASE)
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")
_JOINERS = "\u200c\u200d"  # Invisible, but part of the spelling in some scripts.


def printable(text: str) -> str:
    """Put the text on one line, without control codes or a file name's stray bytes."""
    line = " ".join(text.split())
    return "".join(char if char.isprintable() or char in _JOINERS else "?" for char in line)


def markdown(text: str) -> str:
    """Return one line that Markdown shows as this text, in a paragraph or in a table's cell."""
    return _NUMBERED.sub(r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", printable(text)))


def spreadsheet(text: str) -> str:
    """Return a CSV cell that a spreadsheet will not take for a formula."""
    line = printable(text)
    return f"'{line}" if line.startswith(tuple("=+-@")) else line
