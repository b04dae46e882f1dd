# Each target sets up the virtual environment that it needs. Only Python 3.11 or later and make are required,
# and a C compiler for test-compiled and bench. The other targets run src/ as plain Python.
PYTHON ?= python3

DEMO := .venv-demo
DEV := .venv
BENCH := .venv-bench
FUZZ := .venv-fuzz
MUTATE := .venv-mutate
PYTEST := -m pytest --numprocesses auto --dist loadfile

.PHONY: help demo test test-slow test-compiled lint docs serve soak bench fuzz mutate clean

help: ## list the targets
	@sed -n 's/^\([a-z-]*\):.*## /make \1: /p' Makefile

demo: $(DEMO)/ready ## judge a few turns and play a round
	$(DEMO)/bin/python examples/demo.py

test: $(DEV)/ready ## run the quick tests
	$(DEV)/bin/python $(PYTEST) -m "not slow" $(ARGS)

test-slow: $(DEV)/ready ## run the other tests: soak, site, browser, Dask and whole corpora
	$(DEV)/bin/python $(PYTEST) -m slow $(ARGS)

test-compiled: $(DEV)/ready ## run the quick tests on the compiled build, which needs a C compiler
	$(DEV)/bin/python -m tools.compiled $(PYTEST) -m "not slow" $(ARGS)

lint: $(DEV)/ready ## check style, types and layers
	$(DEV)/bin/ruff check .
	$(DEV)/bin/ruff format --check .
	$(DEV)/bin/mypy
	$(DEV)/bin/lint-imports

docs: $(DEV)/ready ## build the manual in docs/_build/html
	$(DEV)/bin/sphinx-build -W --keep-going docs docs/_build/html

serve: $(DEV)/ready ## start the example game server
	$(DEV)/bin/python -m examples.server $(ARGS)

soak: $(DEV)/ready ## play thousands of rounds of random moves
	$(DEV)/bin/python -m tools.soak $(ARGS)

bench: $(BENCH)/ready ## run the benchmarks on the compiled build, or those named in ARGS
	$(BENCH)/bin/python -m tools.compiled -m benchmarks $(ARGS)

fuzz: $(FUZZ)/ready ## fuzz the notation parser and loads()
	$(FUZZ)/bin/python -m tools.fuzz $(ARGS)

mutate: $(MUTATE)/ready ## test the tests of the table, validation and the game, or of the files named in ARGS
	$(MUTATE)/bin/python -m tools.mutation $(ARGS)

clean: ## remove the environments and everything built
	rm -rf $(DEMO) $(DEV) $(BENCH) $(FUZZ) $(MUTATE) build dist docs/_build

$(DEMO)/ready: pyproject.toml
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

$(DEV)/ready: NEEDS := ".[dask,pettingzoo,sphinx,testing]" --group dev
$(BENCH)/ready: NEEDS := ".[pettingzoo,sphinx,testing]" --group bench
$(FUZZ)/ready: NEEDS := . --group fuzz
$(MUTATE)/ready: NEEDS := ".[testing]" --group mutate
$(DEV)/ready $(BENCH)/ready $(FUZZ)/ready $(MUTATE)/ready: pyproject.toml
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet "pip>=25.1"
	$(@D)/bin/python -m pip install --quiet --editable $(NEEDS)
	touch $@
