PYTHON ?= python3
PREFIX ?= $(HOME)/.local
VENV ?= .venv
FUZZ_ROUNDS ?= 10
# How many processes run the tests. 0 runs them in pytest's own, as a debugger needs.
JOBS ?= auto

# Without bytecode, each process that a test starts would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

BIN := $(VENV)/bin
PIP_INSTALL := -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
# In their own order, the browser's files come together, and each process starts it once.
PYTEST := $(BIN)/pytest --numprocesses $(JOBS) --dist loadfile --no-loadscope-reorder
LIBDIR := $(DESTDIR)$(PREFIX)/lib/mazesite
SCRIPT := $(DESTDIR)$(PREFIX)/bin/mazesite
DATABASE_TESTS := $(addprefix tests/,accounts hosting jobs library rates) \
	$(wildcard tests/puzzles/test_*pages.py tests/connectors/test_views.py)

.PHONY: all run test tests test-postgres test-firefox test-sweeps fuzz lint coverage languages bench dvi dist distcheck install uninstall clean

all: $(VENV)/.installed

$(VENV)/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python $(PIP_INSTALL) --editable .
	@# Compiles what the maze page needs. `serve` does the rest in the background.
	$(BIN)/mazesite maze generate --json > /dev/null
	$(BIN)/mazesite maze generate | $(BIN)/mazesite maze info - > /dev/null
	touch $@

$(VENV)/.installed-dev: $(VENV)/.installed
	$(BIN)/python $(PIP_INSTALL) --editable '.[dev,postgres]'
	touch $@

run: all
	$(BIN)/mazesite serve $(ARGS)

test tests: $(VENV)/.installed-dev
	$(PYTEST) -m 'not sweep' $(ARGS)

# Every button of every page, and every silhouette: minutes of work in a few files.
test-sweeps: $(VENV)/.installed-dev
	$(PYTEST) --dist load -m sweep $(ARGS)

# The tests that depend on the database, again, on a throwaway PostgreSQL cluster.
test-postgres: $(VENV)/.installed-dev
	$(BIN)/python -m tests.postgres $(PYTEST) $(or $(ARGS),$(DATABASE_TESTS))

# The main flows again, in Firefox. Newer Playwrights send commands that Firefox ESR 153 lacks.
test-firefox: $(VENV)/.installed-dev
	test -d build/firefox || $(BIN)/python -m pip install --quiet --disable-pip-version-check \
		--target build/firefox playwright==1.62.0
	PYTHONPATH=build/firefox $(BIN)/pytest --browser firefox -m main_flow tests/browser $(ARGS)

# More arbitrary input than `make test` has time for, with every kernel checking its indexes.
fuzz: $(VENV)/.installed-dev
	FUZZ_ROUNDS=$(FUZZ_ROUNDS) NUMBA_BOUNDSCHECK=1 MAZESITE_CACHE_DIR=build/checked \
		$(BIN)/pytest tests/hosting/test_fuzz.py

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	DATABASE_URL=sqlite://:memory: $(BIN)/python manage.py makemigrations --check --dry-run

# Coverage cannot see into compiled code, so the engines' tests run again with the compiler off.
coverage: $(VENV)/.installed-dev
	NUMBA_DISABLE_JIT=1 $(PYTEST) -m 'not heavy' --cov=apps tests/*/engine

# Adds new phrases to the catalogues, drops old ones, and compiles them.
languages: $(VENV)/.installed-dev
	DJANGO_SETTINGS_MODULE=mazesite.settings $(BIN)/python -m tests.languages.catalogues

bench: $(VENV)/.installed-dev
	$(BIN)/python -m tests.benchmarks $(ARGS)

dvi: $(VENV)/.installed-dev
	$(BIN)/python docs/build_manual.py build/manual

dist: $(VENV)/.installed-dev
	rm -rf dist
	$(BIN)/python -m build --outdir dist

# The wheel, installed on its own, must serve the whole site.
distcheck: dist
	$(PYTHON) -m venv --clear build/wheel
	build/wheel/bin/python $(PIP_INSTALL) dist/*.whl
	$(BIN)/python -m tests.hosting.installed build/wheel/bin/mazesite

install:
	$(PYTHON) -m venv "$(LIBDIR)"
	"$(LIBDIR)/bin/python" $(PIP_INSTALL) .
	mkdir -p "$(DESTDIR)$(PREFIX)/bin"
	printf '#!/bin/sh\nexec "$$(dirname "$$(realpath "$$0")")/../lib/mazesite/bin/python" -P -m mazesite "$$@"\n' > "$(SCRIPT)"
	chmod +x "$(SCRIPT)"

uninstall:
	rm -rf "$(LIBDIR)" "$(SCRIPT)"

# Only what a build or a test made. The data folder is elsewhere, and is never touched.
clean:
	rm -rf build dist .coverage .hypothesis .mypy_cache .pytest_cache .ruff_cache .import_linter_cache
	find apps mazesite tests docs -name __pycache__ -prune -exec rm -rf {} +
