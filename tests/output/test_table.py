"""The one table, in each of its forms."""

from rich.console import Console

from treebuilder.output.table import Column, Table, as_csv

TABLE = Table(
    [
        Column("Word", ["=a|b", "中文"]),
        Column.numbers("Total", [11283, None], best=frozenset([0])),
        Column.numbers("Mean", [3.5, 4.0], ".2f", spare=1),
        Column.numbers("Worst", [5, 6]),
    ]
)


def shown(width):
    console = Console(width=width, color_system=None)
    with console.capture() as captured:
        console.print(TABLE.terminal(width))
    return [line.rstrip() for line in captured.get().splitlines()]


def test_a_narrow_terminal_drops_spare_columns_then_closes_up_then_goes_on_below():
    assert shown(25) == [
        "Word   Total  Mean  Worst",
        "=a|b  11,283  3.50      5",
        "中文       -  4.00      6",
    ]
    assert shown(24)[0] == "Word   Total  Worst"
    assert shown(18)[0] == "Word  Total Worst"
    assert shown(16)[::4] == ["Word   Total", "Word  Worst"]


def test_markdown_keeps_text_as_text_and_the_best_in_bold():
    assert TABLE.markdown().splitlines()[1:3] == [
        "| ------ | ---------: | ---: | ----: |",
        r"| \=a\|b | **11,283** | 3.50 |     5 |",
    ]


def test_csv_has_no_formula_and_no_word_for_truth_or_nothing():
    records = [{"a": "=a|b", "b": 11283, "c": True}, {"a": "中文", "b": None, "c": 4.0}]
    assert as_csv(records) == "a,b,c\n'=a|b,11283,1\n中文,,4.0\n".encode("utf-8-sig")
