"""Keeping users' text from being read as markup or as a formula."""

import re

# Punctuation that acts anywhere in a line, and what starts a list or a rule at its beginning.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|&~$#@]|^[-+=]|:(?=\S)|(?<=www)\.")
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")


def markdown(text: str) -> str:
    """Return one line that Markdown shows as this text, in a paragraph or in a table's cell."""
    return _NUMBERED.sub(r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", " ".join(text.split())))


def spreadsheet(text: str) -> str:
    """Return a CSV cell that a spreadsheet will not take for a formula."""
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@")) else text
