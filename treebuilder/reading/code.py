"""The data in JSON and in source code: strings and numbers, nested in brackets. Nothing is run."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from treebuilder.errors import InputError
from treebuilder.reading.text import items, lines

MAX_TOKENS = 2_000_000
CONSTANTS = {"true", "false", "null", "none", "nan", "infinity", "undefined"}
_MAX_NESTING = 200

_COMMENTS = r"(?:\s+|(?:#|//|```).*|/\*(?s:.*?)\*/)*+"
_DATA = re.compile(rf"{_COMMENTS}(?:\{{|[\[(]{_COMMENTS}[\"'{{\[(])")
_STATEMENT = re.compile(
    r"(?im)^(?:[\w$.:&*<>?{;\[\] \t]|, (?=\w+[\]>])){0,200}?(?:"
    r"[^\W\d][\w\[\]>]{0,80}[ \t]*(?:=|<-)"
    r"\s*(?:new [\w.<>\[\], ]{1,60}\s*|[\w$.!&@%<>\[\]]{0,60})[\[({\"'`]"
    r"|export default\b|insert into\b.{0,200}?\bvalues\b"
    r"|(?:return|\(def \S+|\w\()\s*[\[{]\s*[\"']|\{\s*\"\w+\"\s*:)"
    r"|^[^\n#/]{0,200}?=\s*(?:[\[{]\s*[\"']|[%q]w[\[({])|\bfunction ?\w*\([\w, ]*\) ?\{"
)
_BARE_WORDS = re.compile(r"(?:%|\bq)w[\[({]([^\])}]*+).?")  # Ruby's and Perl's.
_SPLIT = re.compile(r"\s*\)?\s*(?:\.\w+\(\)\s*)*\.split\b", re.IGNORECASE)


class TooDeep(InputError):
    """Brackets are nested past the limit."""


class Member(NamedTuple):
    line: int
    key: str  # Empty in an array.
    value: "str | list[Member]"


Group = list[Member]  # What a pair of brackets holds.


class _Token(NamedTuple):
    line: int
    text: str
    value: str | Group | None = None  # That of a number, a string or a string of words.


def is_code(text: str) -> bool:
    """Is this JSON or a program, rather than a list or a table?"""
    return bool(_DATA.match(text) or _STATEMENT.search(text, 0, 2**14))


def parse(text: str) -> Group:
    """Return the data in the text, as it is nested. A program's other statements are left out."""
    is_data = bool(_DATA.match(text))
    tokens = _tokens(_BARE_WORDS.sub(r"`\1`.split", text), is_data=is_data)
    variables: dict[str, Group] = {}

    def group(opener: _Token, depth: int) -> Group:
        if depth > _MAX_NESTING:
            raise TooDeep(f"line {opener.line}: over the limit of {_MAX_NESTING} brackets")
        members: Group = []
        key = name = ""  # A ":" or "=" makes the latest name the key of the next value.
        before = typed = _Token(0, opener.text)
        for token in tokens:
            line, mark, value = token
            if mark in (")", "]", "}") and depth:
                return members
            if mark in (",", ";"):
                key, typed = "", _Token(0, "")
            elif mark in (":", "=>", "=", "<-"):
                if members and members[-1].value is before.value:
                    members.pop()
                typed = _Token(line, name) if mark == ":" else typed  # As in words: list = [].
                key = typed.text if typed.line == line else name
                key = key if depth or mark != ":" else ""
            elif mark in ("(", "[", "{"):
                value = group(token, depth + 1)
                if mark == "(" and name.lower() != "values":  # Which begins a row in SQL.
                    value = _of_call(value, is_used=is_data or bool(key) or opener.text == "[")
            elif before.text in ("...", "*") and opener.text == "[" and mark.isidentifier():
                members += variables.get(mark, [Member(line, "", f"...{mark}")])[:MAX_TOKENS]
            elif not isinstance(value, list):
                name = value or (mark if mark.isidentifier() else name)
                stands_alone = before.value or before.text in ("(", "[", "{", ",", ":", "=>")
                if value is not None and not (is_data or stands_alone or opener.text == "("):
                    key, value = "", None
            if isinstance(value, list):
                variables[key] = value
            if value is not None:
                if (value != [] or is_data) and (depth or isinstance(value, list)):
                    members.append(Member(line, key, value))
                key = ""
            before = token
        # In Python, the end of a round bracket may follow a // that was taken for a comment.
        if depth and (is_data or opener.text != "("):
            raise InputError(f"line {opener.line}: a bracket is never closed")
        return members

    return group(_Token(1, ""), 0)


def _of_call(members: Group, *, is_used: bool) -> str | Group:
    """Return what round brackets stand for: the value in Date("..."), or a tuple, or any lists."""
    kept = [member for member in members if is_used or isinstance(member.value, list)]
    return kept[0].value if len(kept) == 1 and not kept[0].key else kept


def _tokens(text: str, *, is_data: bool) -> Iterator[_Token]:
    """is_data: the text is nothing but data, so a bare name is a word and not a variable."""
    from pygments.token import Comment, Literal, Punctuation, Text

    from treebuilder.reading.lexer import DataLexer

    line, count, commas, before = 1, 0, text.count(","), ""
    for start, kind, token in DataLexer().get_tokens_unprocessed(text):
        if count > MAX_TOKENS or commas > MAX_TOKENS:
            raise InputError(
                f"it is over the limit of {MAX_TOKENS:,} values and marks in JSON or code; "
                "save the words as a list or a table"
            )
        if kind is Punctuation:
            yield _Token(line, token.strip())
            count, before = count + 1, ":" * token.startswith(":")
        elif (family := kind[:1]) not in (Text, Comment):
            is_value = family == Literal or token.lower() in CONSTANTS
            value = token.strip("\"'`") if is_value or (is_data and token.isidentifier()) else None
            if value and (_SPLIT.match(text, start + len(token)) or ("\n" in value and before)):
                found = lines(value.replace("\\n", " "))
                words = [Member(line + n - 1, "", item) for n, row in found for item in items(row)]
                yield _Token(line, token, words)
            else:
                yield _Token(line, token, value)
            count, before = count + 1, token if token in ("=", ":") else ""
        line += token.count("\n")
