"""Jonathan Olson's JSON: nodes of `guess` and `map`, keyed by digits. A string is a leaf."""

from collections.abc import Iterator

from treebuilder.errors import InputError, VerificationError, quoted
from treebuilder.game.patterns import GREEN, is_win
from treebuilder.game.rules import MAX_DEPTH
from treebuilder.game.words import count_letters, display
from treebuilder.reading.code import Member
from treebuilder.reading.moves import parse_pattern
from treebuilder.reading.text import bare
from treebuilder.tree.formats import Record


def find_root(member: Member) -> Member | None:
    """Return the outermost node, however it is wrapped."""
    if isinstance(member.value, str):
        return None
    fields = _fields(member)
    if "map" in fields or isinstance(fields.get("guess"), str):
        return member
    return next(filter(None, map(find_root, member.value)), None)


def records(node: Member, words: list[str], patterns: list[str]) -> Iterator[Record]:
    """Yield the games below a node, which these moves lead to."""
    line = node.line
    if isinstance(node.value, str):
        word = bare(node.value)
        if word.isdecimal() != words[0].isdecimal():
            raise _not_a_node(line)
        if not is_win(patterns[-1]) or word != words[-1]:
            words, patterns = [*words, word], [*patterns, GREEN * count_letters(word)]
        yield Record(line, words, patterns)
        return
    fields = _fields(node)
    guess, branches = fields.get("guess"), fields.get("map", [])
    if not isinstance(guess, str) or isinstance(branches, str):
        raise _not_a_node(line)
    if len(words) >= MAX_DEPTH:
        raise InputError(f"line {line}: over the limit of {MAX_DEPTH} guesses in a game")
    if not branches:
        raise VerificationError(f"line {line}: no answer follows {display(guess[:40])!r}")
    for child in branches:  # A key that is repeated is checked, not dropped.
        yield from records(child, [*words, bare(guess)], [*patterns, _pattern(child)])


def _fields(node: Member) -> dict[str, str | list[Member]]:
    members = [] if isinstance(node.value, str) else node.value
    return {member.key.lower(): member.value for member in members}


def _pattern(branch: Member) -> str:
    try:
        return parse_pattern(branch.key or "?")
    except InputError:
        raise InputError(
            f"line {branch.line}: {quoted(branch.key)} is not a pattern of 0, 1 and 2"
        ) from None


def _not_a_node(line: int) -> InputError:
    return InputError(f'line {line}: expected a word, or an object with "guess" and "map"')
