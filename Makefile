PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: lab test lint outputs site site-offline test-site bench

lab: $(VENV)/.ready
	$(BIN)/pca-by-hand

test: $(VENV)/.with-test $(VENV)/.with-browser
	$(BIN)/pytest -n 2

lint: $(VENV)/.with-dev $(VENV)/.with-test $(VENV)/.with-site
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

outputs: $(VENV)/.with-test
	$(BIN)/python scripts/outputs.py $(ONLY)

site: $(VENV)/.with-site
	$(BIN)/python scripts/build_site.py

site-offline: $(VENV)/.with-site
	npm install --prefix build --no-save --no-audit --no-fund mathjax@3.2.2 reveal.js@5.2.1
	$(BIN)/python scripts/build_site.py --offline

test-site: site-offline $(VENV)/.with-test $(VENV)/.with-browser
	npm install --prefix build/test --no-save --no-audit --no-fund axe-core@4
	$(BIN)/pytest -n 2 --dist load -m site

bench: $(VENV)/.with-dev $(VENV)/.with-test
	$(BIN)/python scripts/bench.py $(ONLY)

$(VENV)/.ready: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("The course needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	$(BIN)/pip install -e .
	touch $@

# One of the optional groups in pyproject.toml.
$(VENV)/.with-%: $(VENV)/.ready
	$(BIN)/pip install -e '.[$*]'
	touch $@
