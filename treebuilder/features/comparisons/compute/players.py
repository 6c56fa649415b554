"""How each kind of player fares with a tree, on any answers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import lru_cache

from treebuilder.features.comparisons.result import Games
from treebuilder.game.feedback import Feedback, Moves, candidates, split
from treebuilder.game.game import Game
from treebuilder.game.lists import WordLists
from treebuilder.game.patterns import feedback
from treebuilder.game.unaided import Chances, play_out
from treebuilder.options import Player
from treebuilder.running import Budget
from treebuilder.search.problem import Problem
from treebuilder.tree.replay import Node
from treebuilder.tree.tree import Tree

MOST_SEARCHED = 100  # With more candidates off the tree, a greedy guess stands in for the best.


def chances(
    tree: Tree,
    answers: Sequence[str],
    player: Player = "perfect",
    budget: Budget | None = None,
    *,
    are_known: bool = False,
) -> Chances:
    """Return each answer's chances of being won on each guess, whether or not the tree has it.

    are_known: someone who plays any answer that fits picks from these, and not from the tree's.
    """
    if player == "perfect":
        return certain(games_played(tree, answers, budget))
    game = tree.opening
    if are_known and tuple(answers) != game.answers:
        lists = WordLists(answers, game.lists.guesses, fold=game.lists.fold)
        game = replace(game, lists=lists)
    spelt = tuple(map(game.lists.word, answers))
    if player == "sheet":
        from treebuilder.features.sheets import holder_chances

        found = holder_chances(tree, spelt, game)
    else:
        found = _unaided(game, spelt)
    won_on = {answer: found.won_on[word] for answer, word in zip(answers, spelt, strict=True)}
    return replace(found, won_on=won_on)


@lru_cache(maxsize=16)  # All of an opener's trees share this, and it takes a second.
def _unaided(game: Game, answers: tuple[str, ...]) -> Chances:
    return play_out(game, game.fixed_word, answers)


def certain(games: Games) -> Chances:
    """Return the chances of a player who leaves nothing to chance."""
    return Chances({word: (0,) * (len(moves) - 1) + (1,) for word, moves in games.items()}, True)


def games_played(tree: Tree, answers: Sequence[str], budget: Budget | None = None) -> Games:
    """Return every answer's game: by the tree while that has a move, and then by the best guess.

    The best guess is for all the legal words that fit, as in `advise` when no listed answer does.
    So it owes nothing to these answers, except that each of them counts as legal.
    """
    games = dict(games_found(tree, answers))
    if missing := [answer for answer in answers if answer not in games]:
        game = tree.game
        if new := [answer for answer in missing if game.lists.word(answer) not in game.lists]:
            game = replace(game, lists=_with_guesses(game.lists, new))
        played = _played_on(game, tree.root, set(map(game.lists.word, missing)), budget)
        games |= {answer: played[game.lists.word(answer)] for answer in missing}
    return {answer: games[answer] for answer in answers}


def games_found(tree: Tree, answers: Sequence[str]) -> Games:
    """Follow the tree for each answer, until it plays the answer or has nothing to say."""
    if answers == tree.game.answers:
        return tree.moves
    games = {}
    for answer in answers:
        moves = tree.game.after
        node: Node | None = tree.root
        spelt = tree.game.lists.word(answer)
        while node is not None:
            moves += (Feedback(node.guess, feedback(node.guess, spelt)),)
            if node.guess == spelt:
                games[answer] = moves
            node = node.branches.get(moves[-1].pattern)
    return games


def _with_guesses(lists: WordLists, more: Iterable[str]) -> WordLists:
    listed = lists.answers + lists.excluded
    return WordLists(listed, [*lists.guesses, *more], excluded=lists.excluded, fold=lists.fold)


def _exits(
    node: Node | None, moves: Moves, fitting: Sequence[str], wanted: set[str]
) -> Iterator[tuple[Moves, Sequence[str]]]:
    """Yield the moves after which wanted answers leave the tree, and all the words that fit."""
    if node is None:
        yield moves, fitting
        return
    for pattern, bucket in split(node.guess, fitting).items():
        if not wanted.isdisjoint(bucket):
            after = (*moves, Feedback(node.guess, pattern))
            yield from _exits(node.branches.get(pattern), after, bucket, wanted)


def _played_on(
    game: Game, root: Node, wanted: set[str], budget: Budget | None
) -> Mapping[str, Moves]:
    from treebuilder.search.engine import Engine, Position

    exits = dict(_exits(root, game.after, candidates(game.lists.guesses, game.after), wanted))
    words, order = [word for fitting in exits.values() for word in fitting], Problem(game).order
    games: dict[str, Moves] = {}

    def play(moves: Moves, at: Position) -> None:
        stage = order.whole(len(moves))
        if at.size <= 2:
            guess = at.candidates[0]
        elif at.size <= MOST_SEARCHED:
            guess = engine.optimal_guesses(at, stage)[0]
        else:
            guess = engine.suggest(at, stage)
        word = table.words[guess]
        if guess in at.candidates:
            games[word] = (*moves, Feedback(word, feedback(word, word)))
        for pattern, child in engine.children(at, guess).items():
            if any(table.words[number] in wanted for number in child.candidates):
                play((*moves, Feedback(word, pattern)), child)

    with closing(Engine(game, budget, candidates=words)) as engine:
        table = engine.table
        for moves, fitting in exits.items():
            played = tuple(table.number[move.word] for move in moves)
            play(moves, Position(played, sorted(table.numbers(fitting))))
    return games
