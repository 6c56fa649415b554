# Every target sets up what it needs, in a virtual environment of its own.
PYTHON ?= python3
VENV ?= .venv
OPENER ?= slate
BIN := $(VENV)/bin

.PHONY: sheet install test test-slow test-rankings test-install lint trees certify openers pictures bench clean

# make sheet OPENER=crane POOL=familiar OPTIONS="--mode hard"
sheet: install
	$(BIN)/treebuilder build $(OPENER) $(if $(POOL),--pool $(POOL)) $(OPTIONS) -o $(OPENER).json
	$(BIN)/treebuilder chart $(OPENER).json -o $(OPENER).pdf > /dev/null

install: $(VENV)/.installed

PYTEST := $(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=worksteal
test: $(VENV)/.installed-dev
	$(BIN)/python -m tests.first_runs
	$(PYTEST)

# Kernels check no bounds, so the tests that take them down every path run again with checks on.
KERNEL_TESTS := tests/test_signature.py tests/search/test_against_brute_force.py tests/search/test_traps.py
test-slow: $(VENV)/.installed-dev
	$(PYTEST) -m slow
	NUMBA_BOUNDSCHECK=1 $(BIN)/python -m tests.first_runs
	NUMBA_BOUNDSCHECK=1 $(PYTEST) $(KERNEL_TESTS)

test-rankings: $(VENV)/.installed-dev
	$(BIN)/pytest -m whole_list --durations=0

test-install: install
	.ci/test-install $(BIN)/python

lint: $(VENV)/.installed-dev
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
TOP ?= 100
openers: install
	$(BIN)/treebuilder rank --top $(TOP) --results $(VENV)/openers.jsonl > /dev/null
	$(BIN)/python -m benchmarks.opener_table $(VENV)/openers.jsonl

pictures: install
	$(BIN)/treebuilder chart trees/nyt-tarse.json -o $(VENV)/sheet.pdf > /dev/null
	pdftoppm -png -singlefile -r 100 -H 294 $(VENV)/sheet.pdf docs/sheet
	$(BIN)/treebuilder compare $(foreach name,tarse slate slate-win3 tarse-hard,trees/nyt-$(name).json) \
	  -o docs/comparison.png > /dev/null
	$(BIN)/treebuilder draw trees/nyt-tarse.json --rows 14 -o docs/tree.png > /dev/null
	$(BIN)/treebuilder draw trees/nyt-slate.json --shape icicle -o docs/icicle.png > /dev/null

# make bench PEER=path/to/wordle OPTIONS="suite threads"
bench: install
	$(BIN)/python -m benchmarks $(if $(PEER),--peer "$(PEER)") $(OPTIONS)

clean:
	rm -rf $(VENV) .import_linter_cache .mypy_cache .pytest_cache .ruff_cache
	find . -name __pycache__ -type d -prune -exec rm -rf {} +

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/pip
	@echo "Installing into $(VENV) ..."
	@$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/.installed-dev: pyproject.toml | $(BIN)/pip
	@echo "Installing into $(VENV), with the test tools ..."
	@$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[dev]"
	@touch $@ $(VENV)/.installed
