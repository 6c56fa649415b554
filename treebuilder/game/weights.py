"""How likely each answer is, as the whole numbers that a proof is about."""

import math
from collections.abc import Callable, Collection, Mapping
from decimal import Decimal
from numbers import Integral, Real

from treebuilder.errors import InputError
from treebuilder.game.words import display, normalize

MAX_TOTAL_WEIGHT = 10**9


class Rounded(dict[str, int]):
    """Whole weights that remember the exact ones, so that a position can round its own afresh."""

    exact: Mapping[str, Decimal]


def rounded(whole: Mapping[str, int], exact: Mapping[str, Decimal]) -> dict[str, int]:
    """Return the whole weights, with the exact ones if rounding changed any proportion."""
    if in_proportion(whole, exact):
        return dict(whole)
    weights = Rounded(whole)
    weights.exact = exact
    return weights


def in_proportion(whole: Mapping[str, int], exact: Mapping[str, Decimal]) -> bool:
    """Do the whole weights give their words the same chances as the exact ones?"""
    return len({exact[word] / weight for word, weight in whole.items()}) <= 1


def checked_weights(
    weights: Mapping[str, float | Decimal], spell: Callable[[str], str] = normalize
) -> dict[str, Decimal]:
    """Return the weights by the words' normal spelling, or refuse one that is no weight."""
    checked: dict[str, Decimal] = {}
    for spelt, weight in weights.items():
        word, number = spell(spelt), _decimal(weight)
        if not number.is_finite() or number < 0:
            raise InputError(
                f"the weight of {display(word[:40])} must be a number from 0 up, not {weight!r:.40}"
            )
        if checked.setdefault(word, number) != number:
            raise InputError(f"{display(word[:40])} is given twice, with different weights")
    if not any(checked.values()):
        raise InputError("no word has a weight above zero")
    return checked


def whole_numbers(weights: list[Decimal], limit: int = MAX_TOTAL_WEIGHT) -> tuple[int, ...]:
    """Return positive weights as they are if they can be, else times a power of ten, and rounded.

    >>> whole_numbers([Decimal(8), Decimal(1)]), whole_numbers([Decimal("0.5"), Decimal("0.25")])
    ((8, 1), (50, 25))
    >>> whole_numbers([Decimal("3e12"), Decimal("1234567"), Decimal("1e-9")])
    (300000000, 123, 1)
    """
    decimals = max(0, *(-int(weight.normalize().as_tuple().exponent) for weight in weights))
    room = (limit / sum(weights, Decimal())).log10()
    power = min(decimals, math.floor(room))
    while True:
        whole = tuple(max(1, round(weight.scaleb(power))) for weight in weights)
        if sum(whole) <= limit:
            return whole
        power -= 1  # Rounding took the sum over the limit.


def bits_in(weights: Collection[int]) -> float:
    """Return the information in learning which of some outcomes, of these weights, is the true one.

    >>> bits_in([1, 1, 2])
    1.5
    """
    whole = sum(weights)
    return sum(weight / whole * math.log2(whole / weight) for weight in sorted(weights))


def _decimal(weight: object) -> Decimal:
    if isinstance(weight, Decimal):
        return weight
    if isinstance(weight, Integral):
        return Decimal(int(weight))
    return Decimal(repr(float(weight)) if isinstance(weight, Real) else "nan")
