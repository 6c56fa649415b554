"""Use an installed treebuilder as a new user would. Run by test-install, in an empty folder."""

import json
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import treebuilder

origin, listing = sys.argv[1:]
package = Path(treebuilder.__file__).parent
assert package.is_relative_to(sys.prefix), package
for name in Path(listing).read_text().splitlines():
    assert (package / name.removeprefix("treebuilder/")).is_file(), f"{name} was not installed"
licences = metadata.metadata("treebuilder")["License-Expression"].split(" AND ")
assert licences == ["MIT", "CC-BY-4.0", "LicenseRef-SCOWL"], licences


def run(line, status=0):
    programs = Path(sys.executable).parent
    done = subprocess.run(
        ["env", f"PATH={programs}", "treebuilder", *line.split()], capture_output=True, text=True
    )
    assert done.returncode == status, f"{line}: {done.stderr}"
    return done.stderr if status else done.stdout


assert metadata.version("treebuilder") in run("--version")
summary = json.loads(run("build slate --time-limit inf -o slate.json --json"))
assert (summary["total"], summary["proven"]) == (11283, True), summary
run("chart slate.json -o slate.pdf")
assert Path("slate.pdf").read_bytes().startswith(b"%PDF")

# Every other template, and every library that is loaded late.
tree = treebuilder.load("slate.json")
treebuilder.chart(tree, "sheet.html")
treebuilder.chart(tree, "sheet.xlsx")
treebuilder.draw(tree, "explorer.html")
treebuilder.draw(tree, "tree.dot")
treebuilder.draw(tree, "tree.graphml", depth=2)
treebuilder.compare({"SLATE": tree}, "report.html")
for page in "sheet.html", "explorer.html", "report.html":
    assert "SLATE" in Path(page).read_text(encoding="utf-8").upper(), page
assert len(treebuilder.word_lists("original").answers) == 2315

for extra, line in {
    "cluster": "rank --words original --scheduler inproc://unused",
    "pictures": "draw slate.json -o slate.svg",
    "frequencies": "build slate --objective entropy --endgame common",
}.items():
    advice = run(line, status=2)
    assert f"{sys.executable} -m pip install" in advice, advice
    assert f"[{extra}]" in advice and origin in advice, advice
