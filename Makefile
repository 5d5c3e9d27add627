# Every target does its own set-up in .venv. Choose the interpreter with `make run PYTHON=python3.12`.
PYTHON ?= python3
GAMES ?= 1_000_000
BIN := .venv/bin
LOWEST := .venv/lowest

.PHONY: run lab test test-install test-lowest lint bench

run: .venv/.has-anasim
	ANASIM_STRATEGY="$${ANASIM_STRATEGY:-expert}" $(BIN)/anasim run --games $(GAMES) $(ARGS)

lab: .venv/.has-anasim
	$(BIN)/anasim lab $(ARGS)

test: .venv/.has-dev
	ANASIM_STRATEGY= $(BIN)/python -m pytest -n auto --maxprocesses 4 --dist loadfile $(ARGS)

test-install: .venv/.has-dev
	$(BIN)/python -m pytest -m install

# A few tests that reach every library, on the lowest versions that pyproject.toml allows.
test-lowest: .venv/.has-dev
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(LOWEST)
	$(BIN)/uv pip install --quiet --python $(LOWEST) --resolution lowest-direct --only-binary :all: --editable '.[test]'
	ANASIM_STRATEGY= $(LOWEST)/bin/python -m pytest --disable-warnings @tests/lowest.txt $(ARGS)

lint: .venv/.has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.has-peers
	$(BIN)/python -m benchmarks.speed $(ARGS)
	$(BIN)/python benchmarks/memory.py

.venv/.has-anasim: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.has-dev .venv/.has-peers: .venv/.has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@ .venv/.has-anasim

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "anasim needs Python 3.11 or later, and '$(PYTHON)' is $$($(PYTHON) -V 2>/dev/null | grep . || echo older or missing)." \
			"Name another, as in: make $(MAKECMDGOALS) PYTHON=python3.12" >&2; exit 1; }
	$(PYTHON) -m venv .venv
