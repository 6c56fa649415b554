"""How to add an optional part to this very installation."""

import json
import os
import shlex
import sys
from pathlib import Path

_CHECKOUT = Path(__file__).parents[1]


def install_command(extra: str) -> str:
    """Return a command that names where we came from: on PyPI our name is not ours."""
    words = [sys.executable, "-m", "pip", "install", *_requirement(extra)]
    if os.name == "nt":
        return " ".join(f'"{word}"' if {" ", "["} & set(word) else word for word in words)
    return shlex.join(words)


def _requirement(extra: str) -> list[str]:
    from importlib import metadata
    from urllib.request import url2pathname

    if (_CHECKOUT / "pyproject.toml").is_file() and (_CHECKOUT / "data").is_dir():
        return ["-e", f"{_CHECKOUT}[{extra}]"]
    try:
        origin = json.loads(metadata.distribution("treebuilder").read_text("direct_url.json") or "")
    except (metadata.PackageNotFoundError, ValueError):
        origin = {"url": ""}
    url = origin["url"]
    if vcs := origin.get("vcs_info"):
        return [f"treebuilder[{extra}] @ {vcs['vcs']}+{url}@{vcs['commit_id']}"]
    if url.startswith("http"):
        return [f"treebuilder[{extra}] @ {url}"]
    path = url2pathname(url.removeprefix("file://"))
    return [f"{path if os.path.exists(path) else 'PATH/TO/treebuilder'}[{extra}]"]
