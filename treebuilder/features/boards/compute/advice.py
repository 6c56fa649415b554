"""The best guesses in a game that a person is playing, with their figures."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import product
from math import prod

from treebuilder.errors import InputError
from treebuilder.features.boards.compute.player import (
    ANY_WORK,
    Estimate,
    Player,
    Position,
    position_of,
)
from treebuilder.features.boards.compute.rules import MAX_WORDS, Boards, coloured, unsolved
from treebuilder.features.boards.result import Board, BoardsAdvice, BoardsSuggestion, Row, tally
from treebuilder.game.game import check_word
from treebuilder.game.weights import bits_in
from treebuilder.options import EffortOptions, budget_from
from treebuilder.running import Budget, Runner, Stopped
from treebuilder.tree.figures import Weighted

_SECONDS = 4.0  # To prove the other suggestions, once the move is proven.
_HOPELESS = 50_000  # Pairs, whatever the time limit.


class Adviser:
    """Follows some fixed words while the player does, and then advises.

    A time limit among the options replaces the player's own reach for the exact search.
    """

    def __init__(self, rules: Boards, fixed: Sequence[str], options: EffortOptions) -> None:
        self.rules, self.options, self._fixed = rules, options.copy(), fixed
        self._player: Player | None = None
        self._unlisted: set[str] = set()
        budget_from(options)  # Refuses a bad one now.

    def planned(self, rows: Sequence[Row]) -> str | None:
        """Return the fixed word that is due, if one is."""
        is_followed = all(row.word == word for row, word in zip(rows, self._fixed, strict=False))
        return self._fixed[len(rows)] if is_followed and len(rows) < len(self._fixed) else None

    def solution(self, answers: Sequence[str]) -> list[Row]:
        """Play a game to its end, knowing only the colours."""
        rows: list[Row] = []
        while unsolved(boards := self.rules.after(rows)):
            if not (word := self.planned(rows)):
                turn = self._turn(boards, len(rows))
                proven = turn.proven(1, ()) if turn.is_timed else []
                word = proven[0].word if proven else turn.words[turn.player.move(turn.position)]
            rows.append(coloured(rows, word, answers))
        return rows

    def advice(self, rows: Sequence[Row], top: int, tries: Sequence[str] = ()) -> BoardsAdvice:
        boards, lists = self.rules.after(rows), self.rules.game.lists
        if not unsolved(boards):
            raise InputError(f"row {len(rows)} has already won the game: every board is solved")
        ideas = list(dict.fromkeys(map(lists.word, tries)))
        if len(ideas) > MAX_WORDS:
            raise InputError(f"{len(ideas):,} words to try are over the limit of {MAX_WORDS}")
        for word in ideas:
            check_word(lists, word)
        turn = self._turn(boards, len(rows))
        best = turn.proven(top, ideas) or turn.estimated(top)
        known = turn.exact | {each.word: each for each in best}
        known |= turn.weighed([word for word in ideas if word not in known])
        return BoardsAdvice(
            _game=self.rules.game,
            moves=tuple(rows),
            boards=boards,
            spare=self.rules.spare(boards, len(rows)),
            objective=self.rules.objective,
            suggestions=tuple(best),
            tried=tuple(known[word] for word in ideas),
            status=best[0].status,
        )

    def _turn(self, boards: Sequence[Board], made: int) -> "_Turn":
        unlisted = {word for each in unsolved(boards) if each.widened for word in each.candidates}
        if self._player is None or unlisted != self._unlisted:
            self._player = Player(self.rules, budget_from(self.options), sorted(unlisted))
            self._unlisted = unlisted
        return _Turn(self._player, boards, made, self.options.get("time_limit"))


class _Turn:
    """The search of one position."""

    def __init__(
        self, player: Player, boards: Sequence[Board], made: int, seconds: float | None
    ) -> None:
        self.player, self.words, self._made = player, player.table.words, made
        own = [player.board(board.candidates) for board in unsolved(boards)]
        self.position = position_of(own, player.rules.spare(boards, made))
        self._solved = sum(board.solved_on or 0 for board in boards)
        self.is_timed, self._seconds = seconds is not None, _SECONDS if seconds is None else seconds
        self.exact: dict[str, BoardsSuggestion] = {}
        self._best_move = cache(self._search)

    def proven(self, top: int, tries: Sequence[str]) -> list[BoardsSuggestion]:
        """Return the best guesses that are proven in time. With the tries, they go in `exact`."""
        player, position, best = self.player, self.position, list[BoardsSuggestion]()
        if len(position.boards) == len(certain := player.certain(position)):
            return [self._settle(word) for word in certain[:top]]
        if len(position.boards) > 2 or position.pairs > _HOPELESS:
            return []

        def find_move() -> None:
            work = ANY_WORK if self.is_timed else player.reach(position)
            best.extend(map(self._settle, player.best(position, 1, work)))

        def find_others() -> None:
            for word in player.table.numbers(tries):
                self._settle(word)
            # With two candidates on the last board, any other word only wastes a guess.
            if (places := min(top, 2) if position.pairs <= 2 else top) > 1:
                best.extend(map(self._settle, player.best(position, places, ANY_WORK)[1:]))

        budget = Budget(self._seconds)
        with Runner(Budget(threads=1), player.engine.flag) as runner, suppress(Stopped):
            runner.run(find_move, budget if self.is_timed else None)
            if best:
                runner.run(find_others, budget)
        return best

    def estimated(self, top: int) -> list[BoardsSuggestion]:
        player, position = self.player, self.position
        words = (player.certain(position) or player.ranked(position, top))[:top]
        weighed = self.weighed([self.words[word] for word in words])
        return [weighed.pop(self.words[words[0]]), *weighed.values()]

    def weighed(self, words: Sequence[str]) -> dict[str, BoardsSuggestion]:
        estimates = self.player.weigh(self.position, self.player.table.numbers(words))
        return {each.word: each for each in map(self._rough, estimates)}

    def _rough(self, estimate: Estimate) -> BoardsSuggestion:
        left = len(self.position.boards)
        perfect = self._score(range(1, left + 1))
        risk = 1.0 if self.position.spare < 0 else estimate.risk
        return self._suggestion(estimate.words[0], perfect + estimate.cost, risk)

    def _settle(self, word: int) -> BoardsSuggestion:
        """Play every combination of answers from this word on, with the best play."""
        player, (boards, _) = self.player, self.position
        if self.words[word] in self.exact:
            return self.exact[self.words[word]]
        scores, lost = (Counter[int](), Counter[int]()), [0, 0]
        for answers in product(*boards):
            if len(set(answers)) == len(answers):
                player.engine.flag.check()
                words = player.play(
                    self.position, answers, lambda now, made: self._best_move(now) if made else word
                )
                score = self._score([words.index(answer) + 1 for answer in answers])
                is_lost = self._made + len(words) > player.rules.game.rules.max_guesses
                for way, times in enumerate([1, prod(player.table.weights[a] for a in answers)]):
                    scores[way][score] += times
                    lost[way] += times * is_lost
        plain, weighted = (
            Weighted(distribution=tally(scores[way]), lost=lost[way]) for way in (0, 1)
        )
        found = self._suggestion(word, weighted.mean, weighted.lost / weighted.weight)
        has_weights = bool(player.rules.game.lists.weights)
        self.exact[found.word] = replace(
            found, status="proven", scores=plain, weighted=weighted if has_weights else None
        )
        return self.exact[found.word]

    def _search(self, position: Position) -> int:
        if len(certain := self.player.certain(position)) == len(position.boards):
            return certain[0]
        if best := self.player.best(position, 1, ANY_WORK):
            return best[0]
        raise Stopped  # Its games are too long to search.

    def _score(self, turns: Sequence[int]) -> int:
        """Return a game's score, if its unsolved boards are solved so many guesses from now."""
        if self.player.is_sum:
            return self._solved + self._made * len(turns) + sum(turns)
        return self._made + max(turns)

    def _suggestion(self, word: int, mean: float, risk: float) -> BoardsSuggestion:
        table, bits, chance = self.player.table, 0.0, 0.0
        for board in self.position.boards:
            own = [table.weights[word]] if word in board else []
            buckets = table.split(word, list(board)).values()
            weights = own + [sum(map(table.weights.__getitem__, bucket)) for bucket in buckets]
            bits, chance = bits + bits_in(weights), chance + sum(own) / sum(weights)
        return BoardsSuggestion(
            word=self.words[word],
            is_candidate=chance > 0,
            bits=bits,
            win_now=min(chance, 1.0),
            mean=mean,
            risk=risk,
            status="estimated",
        )
