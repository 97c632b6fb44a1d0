PYTHON ?= python3
# DVC's stages call `python`, which must be the environment's.
export PATH := $(CURDIR)/.venv/bin:$(PATH)
INSTALLED := .venv/.installed

.PHONY: repro test test-all lint deps bench

repro: $(INSTALLED)
	.venv/bin/dvc repro
	@printf '%s\n' '' 'Next, try:' '' \
	  '  source .venv/bin/activate' \
	  '  barsmith write "Steam on the window of the last bus home"' \
	  '  barsmith analyze data/sample/rap/backup-goalie.txt' \
	  '  barsmith studio' \
	  '  dvc exp run --temp -S lr=1e-5'

test: $(INSTALLED)
	.venv/bin/pytest -m "not slow"

test-all: $(INSTALLED)
	.venv/bin/pytest

lint: $(INSTALLED)
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

bench: $(INSTALLED)
	.venv/bin/python -m pip install --quiet -c constraints.txt -e ".[bench]"
	.venv/bin/dvc repro
	.venv/bin/python benchmarks/speed $(PARTS)

deps: $(INSTALLED)
	.venv/bin/python scripts/check_deps.py

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	.venv/bin/python -m pip install -c constraints.txt -e ".[dev]"
	touch $@
