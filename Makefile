PYTHON ?= python3
# DVC's stages call `python`, which must be the environment's.
export PATH := $(CURDIR)/.venv/bin:$(PATH)
INSTALLED := .venv/.installed

DEVICE ?= cuda
HAS_CUDA := from barsmith.utils.hardware import problem_with; exit(bool(problem_with('cuda')))
# The pin only chooses a first PyTorch. One that is already there, such as a CPU build, stays.
PIP_INSTALL = .venv/bin/python -m pip install \
  $$(.venv/bin/python -m pip show --quiet torch 2>/dev/null || echo -c constraints.txt)

PARALLEL_PYTEST := OMP_NUM_THREADS=1 .venv/bin/pytest -n 2 --dist loadfile --no-loadscope-reorder

.PHONY: repro test test-all test-gpu lint deps bench

repro: $(INSTALLED)
	.venv/bin/dvc repro
	@printf '%s\n' '' 'Next, try:' '' \
	  '  source .venv/bin/activate' \
	  '  barsmith write "Steam on the window of the last bus home"' \
	  '  barsmith analyze data/sample/rap/backup-goalie.txt' \
	  '  barsmith studio' \
	  '  dvc exp run --temp -S lr=1e-5'

test: $(INSTALLED)
	$(PARALLEL_PYTEST) -m "not slow and not gpu"

test-all: $(INSTALLED)
	$(PARALLEL_PYTEST) -m "not gpu"

test-gpu: $(INSTALLED)
	BARSMITH_TEST_DEVICE=$(DEVICE) .venv/bin/pytest -m gpu tests/gpu
	@if [ $(DEVICE) = cuda ] && .venv/bin/python -c "$(HAS_CUDA)"; then \
	  $(MAKE) bench PARTS=throughput STAGES=prepare; \
	else \
	  echo "No CUDA GPU is in use, so fine-tuning is not timed."; \
	fi

lint: $(INSTALLED)
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

bench: $(INSTALLED)
	$(PIP_INSTALL) --quiet -e ".[bench]"
	.venv/bin/dvc repro $(STAGES)
	.venv/bin/python benchmarks/speed $(PARTS)

deps: $(INSTALLED)
	.venv/bin/python scripts/check_deps.py

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(PIP_INSTALL) -e ".[dev]"
	touch $@
