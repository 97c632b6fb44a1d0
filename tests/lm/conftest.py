import pytest

from barsmith.lm.network.loading import load_base
from barsmith.raply.format import as_text

LINES = ["darn the rain on the window", "heck of a night on the line", "go on now and go"]


@pytest.fixture
def model():
    tiny = load_base("", True, [as_text(LINES)] * 5, seed=0)
    tiny.network.eval()
    return tiny
