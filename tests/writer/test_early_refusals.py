"""A request that no model could follow is refused before one loads."""

import pytest

import barsmith
from barsmith.api import stream_verses
from barsmith.generation.request import Request
from barsmith.utils.errors import UserError

PROMPT = "Steam on the window of the last bus home"


@pytest.fixture
def shelf(tmp_path):
    """Its writer's folder is empty, so loading it is an error of its own."""
    (tmp_path / "writer").mkdir()
    return barsmith.Shelf(tmp_path)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"use": "kettle", "ban": ["kettle"]}, "listed or banned"),
        ({"end": "damn"}, "listed or banned"),
        ({"end": "unbelievable", "syllables": (2, 3)}, "1 to 3 syllables"),
        ({"use": "kettle", "bars": 1}, "leaves no line"),
        ({"flow": "la " * 40}, "--flow takes a line"),
    ],
)
def test_the_request_is_checked_first(shelf, options, cause):
    with pytest.raises(UserError, match=cause):
        barsmith.write(PROMPT, models=shelf, **options)


@pytest.mark.parametrize("prompts", [[PROMPT, [PROMPT] * 2], [[PROMPT] * 2, PROMPT]])
def test_one_prompt_that_fits_is_worth_loading_the_model(shelf, prompts):
    with pytest.raises(UserError, match=r"config\.json is missing"):
        stream_verses(prompts, "writer", Request(bars=2, end="kettle"), shelf, shelf.gate())
