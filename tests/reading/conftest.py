import pytest


@pytest.fixture
def saved(folder):
    """Write text to a file in the working folder, and return its name."""

    def save(text, name="list", encoding="utf-8"):
        (folder / name).write_text(text, encoding=encoding)
        return name

    return save
