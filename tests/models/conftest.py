import shutil
from pathlib import Path

import pytest

from barsmith.registry import Shelf


@pytest.fixture(scope="session")
def format_1():
    """What release 0.1.0 stored. To change anything in it, take `models`."""
    return Path(__file__).parents[1] / "fixtures/format_1"


@pytest.fixture(scope="session")
def shelf(format_1):
    return Shelf(format_1 / "models")


@pytest.fixture
def models(format_1, tmp_path):
    return shutil.copytree(format_1, tmp_path / "repo") / "models"
