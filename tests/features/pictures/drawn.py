"""What the tests of pictures and of the explorer share."""

import treebuilder
from treebuilder.game.patterns import feedback

MARKUP = '</script><b id="x">&amp; &#65; \\N \\n {{ 7*7 }} "]; <!-- =1+1 \\'
ALPHABETS = [
    ["größe", "kürzt", "würze", "stürz", "blöße", "école"],
    ["слово", "слава", "книга", "пламя", "ёршик"],
    ["example", "examine", "awkward", "mammoth", "wayward"],
    ["whomsoever", "wormwheels", "mammograms"],
    ["am", "an", "on"],
]
WEIGHTS = {"slate": 1, "fight": 2, "might": 3, "night": 4, "crane": 90}


def tiny(words, name="tiny", **options):
    """A tree that opens with the first word. It is greedy, which is quick."""
    lists = treebuilder.WordLists(words, name=name)
    return treebuilder.build(words[0], words=lists, objective="entropy", **options)


def play(tree, answer):
    """Walk the tree by the plain rules, and return the (guess, pattern) of each move."""
    node, moves = tree.root, []
    while node:
        moves.append((node.guess, feedback(node.guess, answer)))
        node = node.branches.get(moves[-1][1])
    return moves


def games_by_position(tree, answers):
    """Map the patterns seen so far to the games that get there, each as all its moves."""
    positions = {}
    for answer in answers:
        moves = play(tree, answer)
        for turn in range(len(moves)):
            positions.setdefault(tuple(pattern for _, pattern in moves[:turn]), []).append(moves)
    return positions
