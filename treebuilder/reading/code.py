"""The data in JSON and in source code: strings and numbers, nested in brackets.

Nothing is run. JSON, JavaScript, TypeScript, Python and the like write their data with the same
brackets, quotes and keys, so one lenient parser serves for all, and passes over everything else.
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from treebuilder.errors import InputError
from treebuilder.reading.text import items, lines

MAX_TOKENS = 2_000_000
_MAX_NESTING = 200

_COMMENTS = r"(?:\s+|(?:#|//|```).*|/\*(?s:.*?)\*/)*+"
_DATA = re.compile(rf"{_COMMENTS}(?:\{{|[\[(]{_COMMENTS}[\"'{{\[(])")
_STATEMENT = re.compile(
    r"^[ \t]*(?:export[ \t]+default\b[^\n,]{0,40}?[\[({]"
    r"|(?:function|def|class|return)\b[\w \t]{0,80}[\[({][^\n]{0,200}?[\[{:;,]\s*$"
    r"|(?:(?:<\?php )?return|\(def \S{1,80}|[\w.]{1,80}\()\s{0,80}[\[{]\s*[\"']"
    r"|insert into\b.{0,200}?\bvalues\b"
    r"|(?:import|from)\b.{0,200}?(?:\bimport \w|from ['\"])"
    r"|\[?\s{0,80}\{\s{0,80}\"\w+\"\s*:"  # JSON below a title.
    r"|[^\n#/]{0,200}?=\s*(?:[\[{]\s*[\"']|[%q]w[\[({])"  # Within a line, as in Java.
    r"|(?:const|let|var)[ \t]+[\w$]+[ \t]*="
    r"|(?:<\?php )?[a-z_$](?:[\w$.:&* ]|[\[<][^=\n]{0,40}?[\]>]){0,120}?(?:=|<-)"
    r"\s*(?:new [\w.<>\[\], ]{1,60}\s*|[\w$.!&@\[\]]{0,60}?)[\[({\"'`])",
    re.MULTILINE | re.IGNORECASE,
)
_TOKEN = re.compile(
    r"""(?P<comment>//.*|\#.*|/\*(?s:.*?)(?:\*/|\Z)|```.*|&'\w+|[=!<>]==?)
    |(?P<block>"{3}(?s:.*?)(?:"{3}|\Z)|'{3}(?s:.*?)(?:'{3}|\Z)|`[^`]*`?)
    |(?P<string>"(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?)
    |(?P<spread>(?:\.{3}|\*)[^\W\d]\w*)
    |(?P<number>[-+]?\.?\d[\w.+-]*)
    |(?P<name>[^\W\d][^\s!-/:-@\[-^`{-~]*)
    |(?P<open>[\[({])|(?P<close>[\])}])|(?P<key>:=?|=>|=|<-)|(?P<end>[,;])""",
    re.VERBOSE,
)
_BARE_WORDS = re.compile(r"(?:%|\bq)w[\[({]([^\])}]*+).?")  # Ruby's and Perl's.
_SPLIT = re.compile(r"\s*\)?\s*(?:\.\w+\(\)\s*)*\.split\b", re.IGNORECASE)
_INDEXED = re.compile(r"(?<=[\w)\]])\[[^,\]]{0,80}\]")
CONSTANTS = {"true", "false", "null", "none", "nan", "infinity", "undefined"}


class TooDeep(InputError):
    """Brackets are nested past the limit."""


class Member(NamedTuple):
    line: int
    key: str  # Empty in an array.
    value: "str | list[Member]"


Group = list[Member]  # What a pair of brackets holds.


def is_code(text: str) -> bool:
    """Is this JSON or a program, rather than a list or a table?"""
    return bool(_DATA.match(text) or _STATEMENT.search(text, 0, 2**14))


def parse(text: str) -> Group:
    """Return the data in the text, as it is nested."""
    text = _BARE_WORDS.sub(r"`\1`.split", text)
    return _Parser(text, is_data=bool(_DATA.match(text))).parse()


@dataclass
class _Open:
    """A group whose end has not been reached."""

    line: int
    bracket: str
    members: Group = field(default_factory=list)
    last: str = ""  # The latest name or value, which a ":" or "=" makes a key.
    is_last_kept: bool = False
    key: str = ""
    typed: tuple[int, str] = (0, "")  # The line and name of `name: type`, which "=" may follow.
    is_assigning: bool = False
    is_code: bool = False  # It holds statements or an index, whose strings are no list.


class _Parser:
    """is_data: the text is nothing but data, so a bare name is a word and not a variable."""

    def __init__(self, text: str, *, is_data: bool) -> None:
        self.text, self.is_data = text, is_data
        self.stack = [_Open(1, "")]
        self.variables: dict[str, Group] = {}
        self.line = 1
        self.size = 0

    def parse(self) -> Group:
        counted = 0
        for token in _TOKEN.finditer(self.text):
            self.line += self.text.count("\n", counted, token.start())
            counted = token.start()
            self._grow(1)
            self._read(token)
        # In a program, a round bracket's end may have been taken for part of a comment.
        if len(self.stack) > 1 and (self.is_data or self.stack[-1].bracket != "("):
            raise InputError(f"line {self.stack[-1].line}: a bracket is never closed")
        while len(self.stack) > 1:
            self._close()
        return self.stack[0].members

    def _grow(self, tokens: int) -> None:
        self.size += tokens
        if self.size > MAX_TOKENS:
            raise InputError(
                f"line {self.line}: over the limit of {MAX_TOKENS:,} values and marks "
                "in JSON or code; save the words as a list or a table"
            )

    def _read(self, token: re.Match[str]) -> None:
        group, text = self.stack[-1], token[0]
        match token.lastgroup:
            case "end":
                group.key, group.typed, group.is_last_kept = "", (0, ""), False
                group.is_code |= text == ";" and group.bracket == "{" and not self.is_data
            case "string" | "block":
                self._string(token)
            case "name" if not self.is_data and text.lower() not in CONSTANTS:
                group.last, group.is_last_kept = text, False
                group.is_code |= text == "return"
            case "name" | "number":
                self._add(self.line, text)
            case "key":
                self._key(text)
            case "open":
                if len(self.stack) > _MAX_NESTING:
                    raise TooDeep(f"line {self.line}: over the limit of {_MAX_NESTING} brackets")
                is_index = text == "[" and _INDEXED.match(self.text, token.start())
                self.stack.append(
                    _Open(self.line, text, is_code=bool(is_index) and not self.is_data)
                )
            case "close" if len(self.stack) > 1:
                self._close()
            case "spread" if group.bracket == "[":
                spread = self.variables.get(text.lstrip(".*"), [Member(self.line, "", text)])
                self._grow(len(spread))
                group.members += spread

    def _string(self, token: re.Match[str]) -> None:
        text = token[0].strip(token[0][0])
        is_list = _SPLIT.match(self.text, token.end()) or ("\n" in text and self.stack[-1].key)
        if not is_list:
            self._add(self.line, text)
            return
        words: Group = []
        for number, line in lines(text.replace("\\n", " ")):
            for item in items(line):
                self._grow(1)
                words.append(Member(self.line + number - 1, "", item))
        self._add(self.line, words)

    def _key(self, mark: str) -> None:
        group = self.stack[-1]
        if group.is_last_kept:
            group.members.pop()
        group.key, group.is_last_kept = group.last, False
        group.is_assigning = mark not in (":", "=>") and group.bracket != "("
        if mark == ":":
            group.typed = self.line, group.last
        elif group.typed[0] == self.line:
            group.key = group.typed[1]

    def _close(self) -> None:
        closed = self.stack.pop()
        outer, members = self.stack[-1], closed.members
        is_row = outer.last.lower() == "values"  # In SQL.
        if closed.bracket == "(" and len(members) == 1 and not (members[0].key or is_row):
            self._add(closed.line, members[0].value)  # As in new Set([...]) or Date("...").
            return
        is_value = self.is_data or is_row or outer.bracket in ("[", "(")
        is_value |= bool(outer.key and (outer.is_assigning or outer.bracket))
        if closed.is_code or (closed.bracket == "(" and not is_value):
            members = [member for member in members if isinstance(member.value, list)]
        if members or (outer.key and self.is_data):
            self._add(closed.line, members)

    def _add(self, line: int, value: "str | Group") -> None:
        group = self.stack[-1]
        is_statement = (group.key and group.is_assigning) or not (group.bracket or self.is_data)
        if isinstance(value, list):
            self.variables[group.key] = value
            group.members.append(Member(line, group.key, value))
            group.is_last_kept = False
        elif not is_statement:
            group.members.append(Member(line, group.key, value))
            group.last, group.is_last_kept = value, True
        group.key = ""
