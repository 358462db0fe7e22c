PYTHON ?= python3
PORT ?= 9092
BIN := .venv/bin
PIP := $(BIN)/python -m pip --disable-pip-version-check

.PHONY: install install-dev demo test lint kafka soak bench studies generate pins

install: .venv/.installed
	@:

install-dev: .venv/.installed-dev

demo: install
	@$(BIN)/aspectstream demo $(DEMO)

test: lint
	deploy/install-tools.sh
	$(BIN)/pytest $(TESTS)

lint: install-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

kafka:
	@deploy/install-tools.sh java mvn
	@exec $(PYTHON) -m deploy.kafka --port $(PORT)

soak: install
	deploy/install-tools.sh java mvn
	$(BIN)/python -m soak $(SOAK)
	$(BIN)/python -m soak --exactly-once $(SOAK)

# Needs CORPORA. STUDIES names the parts to run; by default all but neural.
studies: install-dev
	@deploy/install-tools.sh java >&2
	@$(BIN)/python -m aspectstream.studies --plot docs/accuracy-against-data.png $(STUDIES)

# CORPORA names the public corpora's folder. BENCH takes parts and flags, as in BENCH="peer files" or BENCH=--help.
bench: install-dev
	@deploy/install-tools.sh java mvn
	@$(BIN)/python -m benchmarks.speed $(BENCH)

# The JSON Schemas, the AsyncAPI file and the table of settings.
generate: install-dev
	$(BIN)/python -m docs.generate

# PyTorch chooses its own GPU libraries, which differ from one platform to the next.
pins: install-dev
	$(PIP) list --format freeze --exclude-editable \
		| grep -Eiv '^(pip|uv|en.core.web.sm|triton|nvidia-.*|cuda-.*)==' | sed 's/+.*//' > constraints.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or newer is needed: name one, as in make demo PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing into .venv. The first time takes a minute or two." >&2
	@$(PIP) install --quiet --constraint constraints.txt --editable . >&2
	@touch $@

.venv/.installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing into .venv, with PyTorch and the test tools. The first time takes several minutes." >&2
	@$(PIP) install --quiet --constraint constraints.txt --editable '.[dev,train]' >&2
	@touch $@ .venv/.installed
