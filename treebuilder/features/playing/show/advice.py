"""Advice, for a terminal and for a notebook."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from treebuilder.features.playing.result import Advice, Choice, Suggestion
from treebuilder.game.game import Game
from treebuilder.game.lists import weighed_for
from treebuilder.game.words import display
from treebuilder.output.overview import WORDS, Overview, Section
from treebuilder.output.phrases import UNPROVEN, among, counted, marked, setting, share, some
from treebuilder.output.style import Palette
from treebuilder.output.table import Column, Table
from treebuilder.output.terminal import MoveRows, labelled, paragraphs
from treebuilder.tree.figures import by_weight

_WORDS_SHOWN = 30
_FEW = 3  # With no more candidates than this, a player may take them for all there is.


def report(advice: Advice, palette: Palette, width: int) -> RenderableType:
    """Return the position, its candidates, the best guesses, and what is known of them."""
    game = advice._problem.game
    words = ((), advice.candidates) if advice.widened else (advice.candidates, advice.unlisted)
    left = words_left(game, *words, _WORDS_SHOWN)
    blocks: list[RenderableType] = (
        [MoveRows(advice.moves, palette), Text(left)] if advice.moves else []
    )
    if len(advice.moves) >= game.rules.max_guesses:
        blocks.append(Text("The guesses have run out, so the game is lost. To play on:"))
    if len(advice.moves) + 1 == game.rules.free_guess:
        blocks.append(Text(f"Guess {game.rules.free_guess} is your free guess."))
    facts = labelled([*setting(game), ("Status", status(advice))])
    return paragraphs([*blocks, table(advice).terminal(width), facts])


def overview(advice: Advice) -> Overview:
    """Return the position and its best guesses at a glance."""
    game = advice._problem.game
    named = _unlisted if advice.widened else _with_chances
    left = f"{len(advice.candidates):,}: {named(game, advice.candidates, WORDS)}"
    if advice.widened:
        left += " (no answer fits, so these are other legal words)"
    facts = [("Left", left), *setting(game), ("Status", status(advice))]
    verdict = f"Play {display(advice.suggestions[0].word)}: {headline(advice)}."
    return Overview("The next guess", facts, [Section(table(advice))], verdict, advice.moves)


def words_left(
    game: Game, answers: Sequence[str], others: Sequence[str], at_most: int | None
) -> str:
    """Name `at_most` of the words that fit, and say where the answer list may be misleading."""
    name, shown = game.lists.name, at_most or len(game.lists.guesses)
    if not answers:
        return (
            f"No answer in the {name} lists fits, so widening to the guess list.\n"
            f"{counted(len(others), 'candidate')}: {_unlisted(game, others, shown)}"
        )
    text = f"{counted(len(answers), 'candidate')}: {_with_chances(game, answers, shown)}"
    if others and (len(answers) <= _FEW or at_most is None):
        more = counted(len(others), "more word fits", "more words fit")
        text += f"\nThat depends on the list: {more}, outside the {name} answers: "
        text += some(others, shown)
    return text


def _unlisted(game: Game, words: Sequence[str], at_most: int) -> str:
    """Name the first few words. Offensive ones are only counted, unless there are no others."""
    fit = [word for word in words if word not in game.reserved] or words
    return some(sorted(words, key=game.reserved.__contains__), min(at_most, len(fit)))


def _with_chances(game: Game, answers: Sequence[str], at_most: int) -> str:
    """Name the first few answers or, with weights, the likeliest few and their chances."""
    weights = weighed_for(game.lists, answers).weights
    if weights is None:
        return some(answers, at_most)
    whole = sum(weights[word] for word in answers)
    likeliest_first = sorted(answers, key=weights.__getitem__, reverse=True)
    return some([f"{word} {share(weights[word], whole)}" for word in likeliest_first], at_most)


def table(advice: Advice) -> Table:
    """Return a row for each of the best guesses, and for each of those tried."""
    best = {suggestion.word for suggestion in advice.suggestions}
    tried = {suggestion.word for suggestion in advice.tried}
    shown = [*advice.suggestions, *(idea for idea in advice.tried if idea.word not in best)]
    rows = [_cells(each, is_tried=each.word in tried) for each in shown]
    headings = [
        heading
        for heading in rows[0]
        if (heading != "By 3" or len(advice.moves) < 3)
        and (heading != "Total" or not shown[0].weighted)  # Weights mean nothing to people.
        and (heading != "Lost" or any(suggestion.lost for suggestion in shown))
    ]
    columns = [Column(name, [row[name] for row in rows], name != "Guess") for name in headings]
    return Table(columns)


def status(advice: Advice) -> str:
    """Say how the guesses were ranked, and what is proven."""
    name = advice.objective + among(advice._problem.game)
    name += ", by weight" if advice.suggestions[0].weighted else ""
    objective = f"the objective {name}"
    if advice.proven:
        rests = "; that no other opener is better rests on the shipped table, and rank searches"
        return f"proven best for {objective}{rests * advice.from_table}"
    has_marks = not all(map(_is_finished, (*advice.suggestions, *advice.tried)))
    marks = f"; {UNPROVEN} marks figures that more time may improve" if has_marks else ""
    if advice.status != "greedy":
        return f"best found for {objective}, not proven: time ran out{marks}"
    ranked = "guesses" if advice.moves else "openers"
    return f"{ranked} ranked and played out greedily by {name}, not proven{marks}"


def reason(choice: Choice) -> str:
    """Say why a strategy plays its word."""
    if choice.advice is None:
        return "from the tree" if choice.has_tree else "a fixed word"
    return "off the tree; " * choice.has_tree + headline(choice.advice)


def headline(advice: Advice) -> str:
    """Say in a few words what the best guess promises."""
    best = advice.suggestions[0]
    how = {
        "proven": f"proven best{among(advice._problem.game)}",
        "best-found": "best found, not proven",
        "greedy": f"greedy by {advice.objective}",
    }[advice.status] + ", by the shipped table of openers" * (advice.proven and advice.from_table)
    is_finished = _is_finished(best)
    mean = marked(f"{by_weight(best).mean:.3f}", is_finished)
    whole = "the games" if best.weighted else f"{len(advice.candidates):,}"
    risk = f", loses {marked(_lost(best), is_finished)} of {whole}" if best.lost else ""
    return f"{mean} guesses expected{risk}; {how}"


def _is_finished(suggestion: Suggestion) -> bool:
    return suggestion.status in ("proven", "greedy")


def _lost(suggestion: Suggestion) -> str:
    weighted = suggestion.weighted
    return share(weighted.lost, weighted.weight) if weighted else f"{suggestion.lost:,}"


def _cells(suggestion: Suggestion, *, is_tried: bool) -> dict[str, str]:
    figures = by_weight(suggestion)
    of_tree = {
        "By 3": share(sum(figures.distribution[:3]), figures.weight),
        "Expected": f"{figures.mean:.3f}",
        "Total": f"{figures.total:,}",
        "Worst": str(suggestion.worst),
        "Lost": _lost(suggestion),
    }
    return {
        "Guess": display(suggestion.word) + (" (yours)" if is_tried else ""),
        "Bits": f"{figures.bits:.2f}",
        "Buckets": f"{suggestion.buckets:,}",
        "Largest": f"{suggestion.largest:,}",
        "Now": share(figures.win_now, 1) if suggestion.is_candidate else "-",
    } | {heading: marked(cell, _is_finished(suggestion)) for heading, cell in of_tree.items()}
