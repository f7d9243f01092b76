# Each target sets up .venv first, if need be.
PYTHON ?= python3
FILE ?= instances/hashi/wikipedia.lp
BIN := .venv/bin

.PHONY: solve test test-lowest lint bench

solve: .venv/base
	@$(BIN)/python -m pysolve $(FILE) $(ARGS)

test: .venv/test
	$(BIN)/python -m pytest -q -n auto --dist worksteal $(ARGS)

# The same tests, on the oldest versions of the dependencies that pyproject.toml allows.
test-lowest: | $(BIN)/python
	$(PYTHON) -m venv --clear .venv/lowest
	.venv/lowest/bin/python -m pip install -q --disable-pip-version-check -e ".[test]" \
		$$(sed -n '/^dependencies/,/^]/s/ *"\(.*\)>=\([^,;"]*\).*/\1==\2/p' pyproject.toml)
	.venv/lowest/bin/python -m pytest -q -n auto --dist worksteal $(ARGS)

lint: .venv/test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	DENO_NO_UPDATE_CHECK=1 $(BIN)/deno lint --no-config --rules-include=no-undef,eqeqeq,no-eval pysolve/web/static
	DENO_NO_UPDATE_CHECK=1 $(BIN)/deno fmt --no-config --check --line-width 120 pysolve/web/static/*.js

bench: .venv/bench
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "pysolve needs Python 3.11 or later: make PYTHON=...")'
	$(PYTHON) -m venv .venv

.venv/base: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q --disable-pip-version-check -e .
	@$(BIN)/python -m compileall -q pysolve
	@touch $@

.venv/test .venv/bench: .venv/%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q --disable-pip-version-check -e ".[$*]"
	@$(BIN)/python -m compileall -q pysolve
	@touch $@ .venv/base
