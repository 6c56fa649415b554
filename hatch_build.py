"""Put the kernels, compiled for this machine, in a wheel. Any other machine compiles its own."""

import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompiledKernels(BuildHookInterface):
    def dependencies(self) -> list[str]:
        needed = "numba", "platformdirs"
        return [line for line in self.metadata.core.dependencies if line.startswith(needed)]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._folder = tempfile.TemporaryDirectory()
        if version == "editable":
            return
        sys.path.insert(0, self.root)
        from treebuilder.errors import InputError

        try:
            from treebuilder.search.native import cache
            from treebuilder.search.native.compiling import Compilation

            key = cache.key()
            code = cache.Cache(key, cache.folders).read() or Compilation().run()
        except (ImportError, InputError, RuntimeError) as error:
            self.app.display_warning(f"The wheel will hold no compiled code: {error}")
            return
        stored = Path(self._folder.name, key)
        stored.write_bytes(cache.sealed(code))
        place = (cache.SHIPPED / key).relative_to(self.root)
        build_data["force_include"][str(stored)] = place.as_posix()

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()
