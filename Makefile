PYTHON ?= python3
BIN := .venv/bin
CORPUS ?= ../shared/corpus

.PHONY: demo test lint evaluate models install

demo: install
	@$(BIN)/scrapy demo

test: install .venv/dev-installed
	$(BIN)/pytest -n auto

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

evaluate: install .venv/dev-installed
	$(BIN)/python -m evaluation.gate --corpus "$(CORPUS)" $(ARGS)

models: install .venv/dev-installed
	$(BIN)/python -m evaluation.training --corpus "$(CORPUS)" $(ARGS)

install: .venv/installed
	@$(BIN)/python -m webref_spiders.rendering.chromium

.venv/installed: requirements.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("webref needs Python 3.11 or later: make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.txt
	@touch $@

.venv/dev-installed: requirements-dev.txt .venv/installed
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	@touch $@
