PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready

.PHONY: demo test lint test-package test-openclaw chaos bench lock servers

$(READY): requirements.lock pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "pm-cli needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv || { scripts/install-missing.sh venv && $(PYTHON) -m venv .venv; }
	$(BIN)/python -m pip install --quiet --requirement requirements.lock
	$(BIN)/python -m pip install --quiet --no-deps --no-build-isolation --editable .
	$(BIN)/python -m compileall -q producers shared workers
	@touch $@

servers:
	@scripts/install-missing.sh servers

demo: $(READY)
	@$(BIN)/pm-cli demo

test: $(READY) servers
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test-package: $(READY)
	$(BIN)/pytest tests/packaging

test-openclaw: $(READY) servers
	tests/openclaw/install.sh
	$(BIN)/pytest tests/openclaw

chaos: $(READY) servers
	$(BIN)/python -m tests.chaos $(ARGS)

bench: $(READY) servers
	$(BIN)/python -m bench $(ARGS)

# Needs uv. The lock holds versions only, so it works with any package index.
lock:
	uv pip compile --quiet --universal --python-version 3.11 --extra dev --no-header --no-annotate \
		pyproject.toml --output-file requirements.lock
