import pytest

from barsmith.gpt2.format import as_text
from barsmith.gpt2.loading import load_base

LINES = ["darn the rain on the window", "heck of a night on the line", "go on now and go"]


@pytest.fixture
def model():
    tiny = load_base("", True, [as_text(LINES)] * 5, seed=0)
    tiny.network.eval()
    return tiny
