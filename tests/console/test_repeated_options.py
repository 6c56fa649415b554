"""An option that takes one value says which it used."""

import pytest

from tests.samples import IGHT


@pytest.fixture(autouse=True)
def words(folder):
    (folder / "words.txt").write_text("\n".join(IGHT))


def test_a_repeated_mode_names_the_one_used(cli):
    outcome = cli("build might --answers words.txt --mode hard --mode=normal --json")
    assert "Note: --mode was given 2 times; using the last value, normal." in outcome.err
    assert outcome.json["mode"] == "normal"


def test_both_spellings_of_an_option_count(cli, folder):
    outcome = cli("build might --answers words.txt -o one.json --output two.json")
    assert "--output was given 2 times; using the last value, two.json." in outcome.err
    assert [path.name for path in folder.glob("*.json")] == ["two.json"]


def test_what_may_be_repeated_gets_no_note(cli):
    outcome = cli("compare might --answers words.txt --mode hard --mode normal --json --json")
    assert (len(outcome.json), "was given" in outcome.err) == (2, False)


def test_a_missing_value_is_still_reported_once(cli):
    outcome = cli("build might --mode")
    assert (outcome.status, len(outcome.err.splitlines())) == (2, 1)
