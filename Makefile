# Each target sets up the virtual environment that it needs.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test check bench

run: .venv/has-app
	@$(BIN)/tsp-tui $(ARGS)

test: .venv/has-dev
	$(BIN)/tsp-tui compile
	$(BIN)/pytest -n auto --maxprocesses 4 $(ARGS)

check: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(MAKE) test

bench: .venv/has-bench
	$(BIN)/tsp-tui compile
	$(BIN)/python -m benchmarks $(ARGS)

EXTRAS_dev := [dev]
EXTRAS_bench := [dev,bench]

.venv/has-%: pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.$(EXTRAS_$*)'
	touch $@
