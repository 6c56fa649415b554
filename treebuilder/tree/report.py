"""A tree's results and settings as JSON values: what `--json` prints, and what its file states."""

from typing import Any

from treebuilder.tree.figures import Summary, Weighted
from treebuilder.tree.fitting import fitting
from treebuilder.tree.tree import Tree


def results(tree: Tree) -> dict[str, Any]:
    """Return what a replay shows, as JSON values."""
    return {"opener": tree.opener} | figures(tree.summary)


def figures(summary: Summary) -> dict[str, Any]:
    """Return a summary as JSON values."""
    return {
        "answers": summary.answers,
        "total": summary.total,
        "mean": round(summary.mean, 4),
        "worst": summary.worst,
        "lost": summary.lost,
        "lost_words": list(summary.lost_words),
        "distribution": list(summary.distribution),
    } | weighted_figures(summary.weighted)


def weighted_figures(weighted: Weighted | None) -> dict[str, Any]:
    """Return the key "weighted" with its JSON value, or nothing where there are no weights."""
    if weighted is None:
        return {}
    return {
        "weighted": {
            "weight": weighted.weight,
            "total": weighted.total,
            "mean": round(weighted.mean, 4),
            "lost": weighted.lost,
            "distribution": list(weighted.distribution),
        }
    }


def report(tree: Tree) -> dict[str, Any]:
    """Return the results with the proof status and the settings: what `--json` prints."""
    return (
        results(tree)
        | ({"fits": fitting(tree)._asdict()} if tree.status == "imported" else {})
        | {
            "proven": tree.proven,
            "status": tree.status,
            "lower_bound": tree.lower_bound,
            "objective": tree.objective,
        }
        | ({} if tree.proof in (None, "searched") else {"proof": tree.proof})
        | tree.game.record()
    )
