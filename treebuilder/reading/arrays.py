"""The lists in nested data: arrays of words, records, and objects keyed by words or dates."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from treebuilder.reading.code import CONSTANTS, Group
from treebuilder.reading.tables import Row
from treebuilder.reading.text import bare, is_date, is_heading, is_text, most

_FIELDS = 50  # An object with more keys is data, not a record.
_SETTINGS = 10  # An object with fewer keys may be a program's settings.
_name = lru_cache(_FIELDS)(bare)  # Records repeat their keys.


class Part(NamedTuple):
    """A list that the file holds."""

    name: str
    rows: list[Row]
    header: Sequence[str] = ()
    is_doubtful: bool = False  # It may well be something else, so any other list is preferred.


def find_parts(name: str, group: Group) -> Iterator[Part]:
    """Yield everything in a group that has the shape of a list or a table."""
    if keyed := [member for member in group if member.key]:
        yield from _object_parts(name, keyed)
    loose = [member for member in group if not member.key]
    if words := [Row(line, [bare(value)]) for line, _, value in loose if isinstance(value, str)]:
        yield Part(name, words)
    inner = [(line, value) for line, _, value in loose if isinstance(value, list)]
    below = (part for _, value in inner for part in find_parts(name, value))
    records = [(line, _fields(value)) for line, value in inner]
    # A lone record is a list only where it has a name, as the file's outermost object has not.
    if len(inner) > (not name) and most(fields for _, fields in records):
        yield (table := _table(name, records))
        if table.is_doubtful:
            yield from (part for part in below if not part.is_doubtful)
    elif inner and _are_rows([value for _, value in inner]):
        yield Part(name, [Row(line, _values(value)) for line, value in inner])
    else:
        yield from below


def _object_parts(name: str, members: Group) -> Iterator[Part]:
    """Read an object as columns, as records, as named lists, or as rows after their keys."""
    inner = {key: value for _, key, value in members if isinstance(value, list)}
    below = (part for key, value in inner.items() for part in find_parts(key, value))
    is_small = len(members) <= _FIELDS
    has_arrays = bool(inner) and all(map(_is_array, inner.values()))
    pairs = [
        Row(member.line, [bare(member.key), value])
        for member in (members if has_arrays else [])
        for value in _values(inner.get(member.key, [member]))
    ]
    if pairs and all(any(map(is_date, pair.cells)) for pair in pairs):
        yield Part(name, pairs)  # Each word's dates, or each date's words.
    elif _are_columns(inner.values()):
        rows = [Row(row[0].line, _values(list(row))) for row in zip(*inner.values(), strict=True)]
        yield Part(name, rows, list(map(bare, inner)))
    elif _are_alike(inner.values()):
        records = [(m.line, {"key": bare(m.key)} | _fields(inner.get(m.key, []))) for m in members]
        yield _table(name, records)
        if is_small:
            yield from (part for part in below if not part.is_doubtful)
    elif is_small and _names_a_word(fields := _fields(members)):
        yield _table(name, [(members[0].line, fields)])._replace(is_doubtful=True)
        yield from (part for part in below if not part.is_doubtful)
    elif is_small and inner:
        yield from below
    else:
        rows = [Row(m.line, [bare(m.key), *_values([m])]) for m in members]
        yield Part(name, rows, is_doubtful=len(rows) < _SETTINGS)


def _table(name: str, records: Sequence[tuple[int, dict[str, str]]]) -> Part:
    header = list(dict.fromkeys(key for _, fields in records[:_FIELDS] for key in fields))[:_FIELDS]
    rows = [Row(line, [fields.get(key, "") for key in header]) for line, fields in records]
    is_doubtful = len(rows) < _SETTINGS and not any(_names_a_word(f) for _, f in records)
    return Part(name, rows, header, is_doubtful)


def _fields(group: Group) -> dict[str, str]:
    """Return a record's single values by their keys, with those of the records in it."""
    fields: dict[str, str] = {}
    for _, key, value in group[:_FIELDS]:
        if key and isinstance(value, str):
            fields[_name(key)] = bare(value)
        elif key and isinstance(value, list) and most(map(is_date, dates := _values(value))):
            fields[bare(key)] = ";".join(dates)
        elif key and isinstance(value, list):
            fields |= {f"{bare(key)}.{inner}": cell for inner, cell in _fields(value).items()}
    return fields


def _values(group: Group) -> list[str]:
    return [bare(value) if isinstance(value, str) else "" for _, _, value in group]


def _names_a_word(fields: dict[str, str]) -> bool:
    """Is this a record such as {"word": "cigar"}, rather than weights such as {"guess": 3}?"""
    named = (cell for key, cell in fields.items() if is_heading(key) and "." not in key)
    return any(is_text(cell) and cell not in CONSTANTS for cell in named)


def _is_array(group: Group) -> bool:
    return all(isinstance(value, str) and (not key or key.isdecimal()) for _, key, value in group)


def _are_rows(groups: Sequence[Group]) -> bool:
    """Are these a table's rows? One or two arrays of nothing but words are lists of their own."""
    has_numbers = len(groups[-1]) < _SETTINGS and not all(map(is_text, _values(groups[-1])))
    return all(map(_is_array, groups)) and (len(groups) > 2 or has_numbers)


def _are_columns(groups: Collection[Group]) -> bool:
    """Are these arrays of one size, of which one has words and the rest have their numbers?"""
    is_even = len(groups) > 1 and len(set(map(len, groups))) == 1 and all(map(_is_array, groups))
    return is_even and sum(most(map(is_text, _values(group))) for group in groups) == 1


def _are_alike(groups: Collection[Group]) -> bool:
    """Are these records of one kind?"""
    kinds = [{key for _, key, _ in group} for group in groups]
    return len(kinds) > 1 and "" not in kinds[0] and most(kind == kinds[0] for kind in kinds)
