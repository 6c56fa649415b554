"""Holding the arguments of a public function to its annotations, and to simple limits."""

import inspect
import os
from collections.abc import Callable, Iterable, Mapping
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
    Callable: "a function",
}


def checked(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Refuse an argument that its annotation rules out, and a keyword that none declares."""
    signature = inspect.signature(function)
    hints = {name: parameter.annotation for name, parameter in signature.parameters.items()}
    hints |= declared_options(function)

    @wraps(function)
    def call(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        values = signature.bind(*arguments, **keywords).arguments
        for name, value in (values.pop("options", {}) | values).items():
            if name not in hints:
                raise TypeError(f"{function.__name__}() takes no keyword argument {name!r}")
            classes = classes_of(hints[name])
            if not isinstance(value, tuple(_ACCEPTED.get(each, each) for each in classes)):
                wanted = [_WANTED.get(c, f"a {c.__name__}") for c in classes if c is not NoneType]
                raise InputError(f"{name} must be {' or '.join(wanted)}, not {value!r:.40}")
            if (choices := choices_of(hints[name])) and value not in (None, *choices):
                raise InputError(f"{name} must be one of {', '.join(choices)}, not {value!r:.40}")
        return function(*arguments, **keywords)

    return call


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
