"""The registry of formats."""

import pkgutil

from treebuilder.render import formats


def test_every_function_that_is_named_exists():
    registries = [value for value in vars(formats).values() if isinstance(value, dict)]
    kinds = [k for each in registries for k in each.values() if isinstance(k, formats.Format)]
    names = {name for kind in kinds for name in (kind.writer, kind.fonts, kind.program) if name}
    assert "sheets.pdf:dumps" in names
    for name in names:
        assert callable(pkgutil.resolve_name(f"treebuilder.render.{name}"))
