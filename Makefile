# Needs Python 3.11 or later. Each target does its own set-up, in .venv/.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
COMPILE := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-header

.PHONY: dataset test lint schemas types lock benchmarks

dataset: .venv/.runtime  ## build output/ from raw/
	$(BIN)/warsheet build

test: .venv/.dev
	$(BIN)/pytest --numprocesses auto --dist loadfile

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

schemas: .venv/.runtime  ## write schemas/ from the model
	$(BIN)/python -m warsheet.model.schemas schemas

types:  ## write types/ from schemas/; needs Node.js
	cd types && npm ci --silent && npm run --silent generate

lock: .venv/.dev  ## after changing the dependencies in pyproject.toml
	$(COMPILE) pyproject.toml --group dev -o requirements-dev.lock
	$(COMPILE) pyproject.toml --constraint requirements-dev.lock --no-annotate -o requirements.lock

benchmarks: .venv/.dev
	$(BIN)/python -m benchmarks.accuracy
	$(BIN)/python -m benchmarks.wargear
	$(BIN)/python -m benchmarks.rosters
	$(BIN)/python -m benchmarks.effects
	$(BIN)/python -m benchmarks.speed
	$(BIN)/python -m benchmarks.crawl

.venv/.runtime: requirements.lock
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "warsheet needs Python 3.11 or later: make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(INSTALL) -r requirements.lock
	$(INSTALL) --no-deps --editable .
	touch $@

.venv/.dev: requirements-dev.lock .venv/.runtime
	$(INSTALL) -r requirements-dev.lock
	touch $@
