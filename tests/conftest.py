import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def shared_data():
    if not os.environ.get("BARSMITH_DATA"):
        pytest.skip("BARSMITH_DATA does not name the folder of real test data")
    return Path(os.environ["BARSMITH_DATA"]).resolve()
