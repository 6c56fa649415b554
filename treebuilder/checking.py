"""Holding the arguments of a public function to its annotations, and to simple limits."""

import inspect
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import wraps
from numbers import Integral, Real
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, ParamSpec, TypeVar, Union, get_args, get_origin

from treebuilder.errors import InputError

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_ACCEPTED = {bool: Integral, int: Integral, float: Real}  # NumPy's numbers are among them.
_WANTED = {
    bool: "True or False",
    int: "a whole number",
    float: "a number",
    str: "text",
    os.PathLike: "a file's path",
    Mapping: "a mapping",
    Iterable: "a list",
    Sequence: "a list",
    Callable: "a function",
}


def checked(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Refuse an argument that its annotation rules out, and a keyword that none declares.

    The function gets a list in place of an iterator, so it may read that more than once.
    """
    signature = inspect.signature(function)
    hints = {name: parameter.annotation for name, parameter in signature.parameters.items()}
    hints |= declared_options(function)

    @wraps(function)
    def call(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        bound = signature.bind(*arguments, **keywords)
        for values in bound.arguments, bound.arguments.get("options", {}):
            for name in [name for name in values if name not in ("self", "options")]:
                if name not in hints:
                    raise TypeError(f"{function.__name__}() takes no keyword argument {name!r}")
                values[name] = _held_to(hints[name], name, values[name])
        return function(*bound.args, **bound.kwargs)

    return call


def _held_to(hint: Any, name: str, value: object) -> object:
    """Check a value, and its items if they can only be text. Others are for their readers."""
    classes = classes_of(hint)
    if not isinstance(value, tuple(_ACCEPTED.get(each, each) for each in classes)):
        wanted = (_WANTED.get(c, f"a {c.__name__}") for c in classes if c is not NoneType)
        raise InputError(f"{name} must be {' or '.join(dict.fromkeys(wanted))}, not {value!r:.40}")
    if (choices := choices_of(hint)) and value not in (None, *choices):
        raise InputError(f"{name} must be one of {', '.join(choices)}, not {value!r:.40}")
    value = list(value) if isinstance(value, Iterator) else value
    lists = (it for it in _alternatives(hint) if get_origin(it) in (Iterable, Sequence, Mapping))
    items = {kind for each in lists for kind in classes_of(get_args(each)[0])}
    if isinstance(value, Iterable) and items == {str}:
        for item in value:
            if not isinstance(item, str):
                raise InputError(f"each item of {name} must be text, not {item!r:.40}")
    return value


def declared_options(function: Callable[..., Any]) -> dict[str, Any]:
    """Return the keywords that its `**options: Unpack[...]` stands for, and their types."""
    unpacked = get_args(function.__annotations__.get("options"))
    return unpacked[0].__annotations__ if unpacked else {}


def classes_of(hint: Any) -> list[Any]:
    """Return the classes that an annotation allows.

    >>> classes_of(Annotated[list[str] | Literal["all"], "a note"])
    [<class 'list'>, <class 'str'>]
    """
    return list(dict.fromkeys(map(_class_of, _alternatives(hint))))


def choices_of(hint: Any) -> tuple[str, ...]:
    """Return the only values besides None that an annotation allows, if it lists them.

    >>> choices_of(Literal["a4", "letter"] | None), choices_of(int | Literal["all"])
    (('a4', 'letter'), ())
    """
    first, *others = (each for each in _alternatives(hint) if each is not NoneType)
    return get_args(first) if get_origin(first) is Literal and not others else ()


def _alternatives(hint: Any) -> list[Any]:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _alternatives(parts[0])
    if origin in (Union, UnionType):
        return [each for part in parts for each in _alternatives(part)]
    return [hint]


def _class_of(hint: Any) -> Any:
    return str if get_origin(hint) is Literal else get_origin(hint) or hint


def check_top(top: int, things: str, most: int | None = None) -> None:
    """Refuse a number of results to list that is not from 1 to `most`."""
    if not 1 <= top <= (most or top):
        limits = f"from 1 to {most:,}" if most else "at least 1"
        raise InputError(f"the number of {things} must be {limits}, not {top!r}")
