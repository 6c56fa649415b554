"""Playing the same games with several strategies."""

import os
import random
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import accumulate, count, takewhile

from treebuilder.errors import InputError
from treebuilder.features.boards.compute.advice import Adviser
from treebuilder.features.boards.compute.player import Player, Position
from treebuilder.features.boards.compute.rules import Boards, Games
from treebuilder.features.boards.result import BoardsComparison, BoardsEntry, tally
from treebuilder.game.words import display
from treebuilder.running import Budget, Interrupted, Progress, Runner, Stopped

Words = tuple[str, ...]

DEFAULT_GAMES = 1000
MAX_GAMES = 100_000


def games_from(
    rules: Boards, games: Games | None, encoding: str | None
) -> tuple[list[Words], bool]:
    """Return each game's answers, and whether they were drawn."""
    if isinstance(games, str) and re.fullmatch(r"\s*[-+]?\d[\d,]{0,15}", games):
        games = int(games.replace(",", ""))
    if games is None or not isinstance(games, os.PathLike | Iterable):
        return seeded(rules, _within_limit(DEFAULT_GAMES if games is None else games)), True
    from treebuilder.reading.games import listed_games, read_games

    if isinstance(games, str | os.PathLike):
        source, lines = f"{games}, line", read_games(games, rules.game.lists, encoding)
    else:
        source, lines = "game", listed_games(games, rules.game.lists)
    _within_limit(len(lines))
    found = []
    for each in lines:
        try:
            if each.fault:
                raise InputError(each.fault)
            found.append(rules.answers(each.words))
        except InputError as error:
            raise InputError(f"{source} {each.line}: {error}") from None
    return found, False


def seeded(rules: Boards, games: int, seed: int = 0) -> list[Words]:
    """Draw each game's answers in turn, by weight, from those that are left."""
    answers, weight, draw = rules.game.answers, rules.game.lists.weight, random.Random(seed)
    ends = list(accumulate(map(weight, answers)))

    def one_game() -> Words:
        drawn = list(dict.fromkeys(draw.choices(answers, cum_weights=ends, k=rules.count)))
        while len(drawn) < rules.count:
            left = [word for word in answers if word not in drawn]
            drawn += draw.choices(left, list(map(weight, left)))
        return tuple(drawn)

    return [one_game() for _ in range(games)]


def compared(
    strategies: Sequence[tuple[Words, Player]],
    dealt: tuple[list[Words], bool],
    who: str,
    budget: Budget,
) -> BoardsComparison:
    """Play each game with each player's fixed words. If time runs out, give the games so far.

    who: "unaided" for someone who goes on with any candidate of a board that has the fewest.
    """
    done: dict[int, list[Words]] = {}
    (games, is_seeded), first = dealt, strategies[0][1]
    listed = set(first.rules.game.answers)
    if who == "unaided" and (strays := {word for game in games for word in game} - listed):
        raise InputError(
            f"the unaided player knows only the answers, and not {display(min(strays))}"
        )

    def play(number: int) -> None:
        answers = games[number]
        done[number] = [
            _played(player, fixed, answers, random.Random(number) if who == "unaided" else None)
            if listed.issuperset(answers)
            else tuple(row.word for row in Adviser(player.rules, fixed, {}).solution(answers))
            for fixed, player in strategies
        ]

    def tick() -> None:
        seconds, made = budget.elapsed, len(done)
        left = min(budget.left, seconds / made * (len(games) - made))
        budget.report(
            Progress(
                stage="playing", seconds=seconds, done=made, todo=len(games), seconds_left=left
            )
        )

    play(0)  # Whatever the time limit.
    with Runner(budget, first.engine.flag, tick) as runner, suppress(Stopped, KeyboardInterrupt):
        runner.each(play, range(1, len(games)))
    finished = [done[number] for number in takewhile(done.__contains__, count())]
    result = BoardsComparison(
        _game=first.rules.game,
        entries=tuple(
            _entry(player.rules, fixed, played, games)
            for (fixed, player), played in zip(strategies, zip(*finished, strict=True), strict=True)
        ),
        games=tuple(games[: len(finished)]),
        is_seeded=is_seeded,
        is_cut=len(finished) < len(games),
        objective=first.rules.objective,
        player=who,
    )
    if runner.pressed:
        raise Interrupted(result)
    return result


def _played(player: Player, fixed: Words, answers: Words, draw: random.Random | None) -> Words:
    table = player.table

    def choose(position: Position, made: int) -> int:
        if made < len(fixed):
            return table.number[fixed[made]]
        return draw.choice(position.boards[0]) if draw else player.move(position)

    words = player.play(player.start, table.numbers(answers), choose)
    return tuple(table.words[word] for word in words)


def _entry(
    rules: Boards, fixed: Words, played: tuple[Words, ...], games: Sequence[Words]
) -> BoardsEntry:
    distribution = tally(Counter(map(len, played)))
    return BoardsEntry(
        distribution=distribution,
        lost=sum(distribution[rules.game.rules.max_guesses :]),
        words=fixed,
        objective=rules.objective,
        played=played,
        sums=tuple(
            sum(words.index(answer) + 1 for answer in answers)
            for words, answers in zip(played, games, strict=False)
        ),
    )


def _within_limit(games: int) -> int:
    if not 1 <= games <= MAX_GAMES:
        raise InputError(f"the number of games must be from 1 to {MAX_GAMES:,}, not {games:,}")
    return games
