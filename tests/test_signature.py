"""The search does the work that is on record, and writes the same bytes. See signature.py."""

import json

import pytest

from tests.signature import RECORD, SEARCHES, signature


@pytest.mark.parametrize("name", SEARCHES)
def test_the_search_is_unchanged(name):
    assert signature(name) == json.loads(RECORD.read_text())[name]
