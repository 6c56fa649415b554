# Every target sets up what it needs, in a virtual environment of its own.
PYTHON ?= python3
VENV ?= .venv
OPENER ?= slate
BIN := $(VENV)/bin

# Tests start many short processes, and each would compile all that it imports.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: sheet install install-dev test test-slow test-rankings test-install test-lowest lint
.PHONY: trees certify openers pictures bench clean

# make sheet OPENER=crane POOL=all OPTIONS="--mode hard"
# The tree and the sheet are given one pool, since build and chart have different defaults.
POOL ?= $(if $(filter --pool%,$(OPTIONS)),,$(if $(filter --guesses%,$(OPTIONS)),inoffensive,familiar))
# The sheet has a search of its own: made from the file, it could only repeat the file's claim.
GAME = $(OPENER) $(if $(POOL),--pool $(POOL)) $(OPTIONS)
sheet: install
	$(BIN)/treebuilder build $(GAME) -o $(OPENER).json
	$(BIN)/treebuilder chart $(GAME) -o $(OPENER).pdf > /dev/null

install: $(VENV)/.installed
install-dev: $(VENV)/.installed-dev

PYTEST := $(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=worksteal
test: install-dev
	$(BIN)/python -m tests.first_runs
	$(PYTEST)

# Kernels check no bounds, so the tests that take them down every path run again with checks on.
KERNEL_TESTS := tests/test_signature.py tests/search/test_against_brute_force.py tests/search/test_traps.py \
  tests/features/boards/test_proofs.py
test-slow: install-dev
	$(PYTEST) -m slow
	NUMBA_BOUNDSCHECK=1 $(BIN)/python -m tests.first_runs
	NUMBA_BOUNDSCHECK=1 SEEDS=$(or $(SEEDS),12) $(PYTEST) $(KERNEL_TESTS)

test-rankings: install-dev
	$(BIN)/pytest -m whole_list --durations=0

test-install: install
	.ci/test-install $(BIN)/python

# The oldest release that we allow of each dependency, under tests that between them use them all.
LOWEST := $(VENV)/lowest
LIBRARY_TESTS := tests/reading tests/tree/test_saved_trees.py tests/test_files.py \
  tests/test_signature.py tests/test_word_arguments.py \
  $(addprefix tests/console/test_,repeated_options.py surroundings.py) \
  $(addprefix tests/features/,test_languages.py history/test_history.py pictures/test_command.py) \
  $(addprefix tests/features/ranking/test_,files.py results_file.py) \
  tests/features/ranking/test_cluster.py::test_workers_give_the_same_ranking_though_one_is_killed
test-lowest: install-dev
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(LOWEST)
	$(BIN)/uv pip install --quiet --python $(LOWEST) --resolution lowest-direct --only-binary :all: \
	  --requirements pyproject.toml --extra cluster --extra frequencies --extra pictures
	$(BIN)/uv pip install --quiet --python $(LOWEST) --editable . jsonschema pypdf pytest
	$(LOWEST)/bin/pytest --quiet --disable-warnings -m "" $(LIBRARY_TESTS)

lint: install-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

BUILD := $(BIN)/treebuilder build --time-limit inf
AVERAGE := original-salet original-salet-hard original-palet-hard-5 nyt-tarse nyt-tarse-hard nyt-slate
original-salet := salet --words original
original-salet-hard := salet --words original --mode hard
original-palet-hard-5 := palet --words original --mode hard --max-guesses 5
nyt-tarse := tarse
nyt-tarse-hard := tarse --mode hard
nyt-slate := slate

trees: install
	$(foreach tree,$(AVERAGE),$(BUILD) $($(tree)) -o trees/$(tree).json &&) true
	for objective in worst win3 entropy patterns; do \
	  $(BUILD) slate --objective $$objective -o trees/nyt-slate-$$objective.json || exit; \
	done

# make certify, or for one tree: make certify-nyt-slate
certify: $(addprefix certify-,$(AVERAGE))
certify-%: install
	@mkdir -p certificates
	$(BUILD) $($*) --certificate certificates/$*.cert.gz > /dev/null
	$(BIN)/treebuilder verify trees/$*.json --certificate certificates/$*.cert.gz > /dev/null

# The best TOP openers get exact ranks. It resumes; TOP=all values every opener, which takes long.
top-normal := 300
top-hard := 100
openers: openers-normal openers-hard
openers-%: install
	$(BIN)/treebuilder rank --mode $* --top $(or $(TOP),$(top-$*)) --results $(VENV)/$@.jsonl > /dev/null
	$(BIN)/python -m benchmarks.opener_table $(VENV)/$@.jsonl $*

pictures: install
	$(BIN)/treebuilder chart slate -o $(VENV)/sheet.pdf > /dev/null
	pdftoppm -png -singlefile -r 100 -H 306 $(VENV)/sheet.pdf docs/sheet
	$(BIN)/treebuilder compare slate crane tarse adieu arise+touch -o docs/comparison.png > /dev/null
	$(BIN)/treebuilder draw tarse --rows 14 -o docs/tree.png > /dev/null
	$(BIN)/treebuilder draw slate --pool familiar --shape icicle -o docs/icicle.png > /dev/null

# make bench PEER=path/to/wordle OPTIONS="suite threads"
bench: install
	$(BIN)/python -m benchmarks $(if $(PEER),--peer "$(PEER)") $(OPTIONS)

clean:
	rm -rf $(VENV) .import_linter_cache .mypy_cache .pytest_cache .ruff_cache
	find . -name __pycache__ -type d -prune -exec rm -rf {} +

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

# The hook that compiles for a wheel has no work here, and would only install numba twice.
INSTALL := HATCH_BUILD_NO_HOOKS=1 $(BIN)/pip install --quiet --disable-pip-version-check --editable

$(VENV)/.installed: pyproject.toml | $(BIN)/pip
	@echo "Installing into $(VENV) ..."
	@$(INSTALL) .
	@$(BIN)/python -m compileall -q treebuilder
	@touch $@

$(VENV)/.installed-dev: pyproject.toml | $(BIN)/pip
	@echo "Installing into $(VENV), with the test tools ..."
	@$(INSTALL) ".[dev]" --no-compile
	@touch $@ $(VENV)/.installed
