import os

import pytest
from omegaconf import OmegaConf

from barsmith.utils.hardware import problem_with


@pytest.fixture(scope="session", autouse=True)
def device():
    """The accelerator under test, which `make test-gpu DEVICE=mps` chooses."""
    kind = os.environ.get("BARSMITH_TEST_DEVICE", "cuda")
    if problem := problem_with(kind):
        pytest.skip(problem)
    return kind


@pytest.fixture
def use_hardware(repo, monkeypatch):
    """Moves into a copy of the smoke run, and gives a function that sets its hardware."""
    monkeypatch.chdir(repo.path)
    monkeypatch.delenv("DVC_ROOT", raising=False)

    def use(accelerator, precision):
        params = OmegaConf.load("params.yaml")
        params.hardware.accelerator, params.hardware.precision = accelerator, precision
        OmegaConf.save(params, "params.yaml")

    return use
