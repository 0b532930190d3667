PYTHON ?= python3
BIN := .venv/bin
LAYERS := domain store projections grammar games rosters app documents cli web bot
# Many tests start Scarbook as a program, which is slow if nothing may be compiled ahead.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q -n auto --dist worksteal

.PHONY: demo test test-all lint docs bench

# The demo needs only the product; the other targets need the development tools too.
demo: .venv/product
	$(BIN)/scarbook demo

test: .venv/tools
	$(PYTEST) -m "not slow"

test-all: test
	$(PYTEST) -m slow

lint: .venv/tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	mkdir -p build/tree/scarbook
	for layer in $(LAYERS); do ln -sfn ../../../$$layer build/tree/scarbook/$$layer; done
	$(BIN)/mypy
	PYTHONPATH=build/tree $(BIN)/lint-imports --no-cache

docs: .venv/tools
	$(BIN)/python docs/generate.py

bench: .venv/tools
	$(BIN)/python -m benchmarks

.venv/product: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q --disable-pip-version-check -c constraints.txt -e .
	touch $@

.venv/tools: .venv/product
	$(BIN)/pip install -q --disable-pip-version-check -c constraints.txt -e ".[dev,discord,postgres]"
	touch $@
