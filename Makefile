PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test scores lint

demo: .venv/.installed
	$(BIN)/treille build --sample
	$(BIN)/treille show donner

test: .venv/.dev
	$(BIN)/pytest --numprocesses 2 --dist loadgroup

scores: .venv/.dev
	$(BIN)/pytest -m scores --capture no --quiet

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@ .venv/.installed
