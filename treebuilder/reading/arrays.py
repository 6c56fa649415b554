"""The lists in nested data: arrays of words, records, and objects keyed by words or dates."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from treebuilder.reading.code import CONSTANTS, Group, Member
from treebuilder.reading.tables import Row
from treebuilder.reading.text import bare, is_heading, is_text, most

_FIELDS = 50  # An object with more keys is data, not a record.
_SETTINGS = 10  # An object with fewer keys may be a program's settings.


class Part(NamedTuple):
    """A list that the file holds.

    is_headed: the first row has the names of the columns.
    is_doubtful: it may well be something else, so any other list is preferred.
    """

    name: str
    rows: list[Row]
    is_headed: bool = False
    is_doubtful: bool = False


def find_parts(name: str, group: Group) -> Iterator[Part]:
    """Yield everything in a group that has the shape of a list or a table."""
    if keyed := [member for member in group if member.key]:
        yield from _object_parts(name, keyed)
    loose = [member for member in group if not member.key]
    if words := [Row(line, [bare(value)]) for line, _, value in loose if isinstance(value, str)]:
        yield Part(name, words, is_doubtful=not any(is_text(row.cells[0]) for row in words))
    inner = [(line, value) for line, _, value in loose if isinstance(value, list)]
    records = [(line, _fields(value)) for line, value in inner]
    # A lone record is a list only where it has a name, as the file's outermost object has not.
    if len(inner) > (not name) and most(fields for _, fields in records):
        table = _table(name, records)
        yield table
        if not table.is_doubtful:
            return
        yield from _sure(part for _, value in inner for part in find_parts(name, value))
    elif inner and all(_is_array(value) for _, value in inner) and _are_rows(inner):
        yield Part(name, [Row(line, _values(value)) for line, value in inner])
    else:
        for _, value in inner:
            yield from find_parts(name, value)


def _object_parts(name: str, members: Group) -> Iterator[Part]:
    """Read an object as one record, as rows that begin with their keys, or as named lists."""
    inner = {key: value for _, key, value in members if isinstance(value, list)}
    is_large = len(members) > _FIELDS
    below = (part for key, value in inner.items() for part in find_parts(key, value))
    if not is_large and _names_a_word(fields := _fields(members)) and not _are_alike(inner):
        yield _table(name, [(members[0].line, fields)])._replace(is_doubtful=True)
        yield from _sure(below)
    elif not inner or (is_large and not _are_alike(inner)):
        rows = [Row(m.line, [bare(m.key), *_values([m])]) for m in members]
        yield Part(name, rows, is_doubtful=len(rows) < _SETTINGS)
    elif _are_columns(list(inner.values())):
        header = Row(members[0].line, list(map(bare, inner)))
        rows = [Row(row[0].line, _values(row)) for row in zip(*inner.values(), strict=True)]
        yield Part(name, [header, *rows], is_headed=True)
    elif _are_alike(inner):
        records = [(m.line, {"key": bare(m.key)} | _fields(inner.get(m.key, []))) for m in members]
        yield _table(name, records)
        yield from () if is_large else _sure(below)
    else:
        yield from below


def _sure(parts: Iterator[Part]) -> Iterator[Part]:
    return (part for part in parts if not part.is_doubtful)


def _table(name: str, records: Sequence[tuple[int, dict[str, str]]]) -> Part:
    names = list(dict.fromkeys(key for _, fields in records[:_FIELDS] for key in fields))[:_FIELDS]
    rows = [Row(line, [fields.get(key, "") for key in names]) for line, fields in records]
    is_doubtful = len(rows) < _SETTINGS and not any(_names_a_word(f) for _, f in records)
    return Part(name, [Row(rows[0].line, names), *rows], is_headed=True, is_doubtful=is_doubtful)


def _fields(group: Group) -> dict[str, str]:
    """Return a record's single values by their keys, with those of the records in it."""
    fields: dict[str, str] = {}
    for _, key, value in group[:_FIELDS]:
        if key and isinstance(value, str):
            fields[bare(key)] = bare(value)
        elif key and isinstance(value, list):
            fields |= {f"{bare(key)}.{inner}": cell for inner, cell in _fields(value).items()}
    return fields


def _values(group: Sequence[Member]) -> list[str]:
    return [bare(member.value) if isinstance(member.value, str) else "" for member in group]


def _names_a_word(fields: dict[str, str]) -> bool:
    """Is this a record such as {"word": "cigar"}, rather than weights such as {"guess": 3}?"""
    return any(
        is_heading(key) and "." not in key and is_text(cell) and cell not in CONSTANTS
        for key, cell in fields.items()
    )


def _is_array(group: Group) -> bool:
    return all(isinstance(value, str) and (not key or key.isdecimal()) for _, key, value in group)


def _are_rows(arrays: Sequence[tuple[int, Group]]) -> bool:
    """Are these a table's rows? One or two arrays of nothing but words are lists of their own."""
    if len(arrays) > 2:
        return True
    cells = [_values(array) for _, array in arrays]
    return all(len(row) < _SETTINGS for row in cells) and not all(map(is_text, cells[-1]))


def _are_columns(groups: Sequence[Group]) -> bool:
    """Are these arrays of one size, of which one has words and the rest have their numbers?"""
    if len(groups) < 2 or len(set(map(len, groups))) > 1 or not all(map(_is_array, groups)):
        return False
    return sum(most(map(is_text, _values(group))) for group in groups) == 1


def _are_alike(groups: dict[str, Group]) -> bool:
    """Are these records of one kind?"""
    kinds = [frozenset(key for _, key, _ in group) for group in groups.values()]
    return len(kinds) > 1 and "" not in kinds[0] and most(kind == kinds[0] for kind in kinds)
