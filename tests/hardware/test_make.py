"""The Makefile's choice of a PyTorch, with a mock pip."""

import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MOCK_PYTHON = """#!/bin/sh
case "$3" in
  show) test -e torch ;;
  install) shift 3; echo "$@" > installed ;;
esac
"""


@pytest.mark.parametrize(
    ("has_torch", "arguments"), [(True, "-e .[dev]"), (False, "-c constraints.txt -e .[dev]")]
)
def test_the_pin_applies_only_where_pytorch_is_missing(tmp_path, has_torch, arguments):
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    python = tmp_path / ".venv/bin/python"
    python.parent.mkdir(parents=True)
    python.write_text(MOCK_PYTHON)
    python.chmod(0o755)
    if has_torch:
        (tmp_path / "torch").touch()
    subprocess.run(["make", ".venv/.installed", "PYTHON=true"], cwd=tmp_path, check=True)
    assert (tmp_path / "installed").read_text().strip() == arguments
