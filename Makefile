PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint

run: .venv/installed
	test -e example.db || cp corpus.db.example example.db
	$(BIN)/textalign-tui example.db

test: lint
	$(BIN)/pytest --numprocesses 2 --dist worksteal

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# PyTorch is held at the release that the published figures were measured with.
.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet torch==2.13.0 --editable ".[dev]"
	touch $@
