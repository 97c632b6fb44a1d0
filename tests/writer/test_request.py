import pytest

from barsmith.generation.request import Request, prompt_lines
from barsmith.generation.scheme import rhyme_families
from barsmith.utils.errors import UserError


@pytest.mark.parametrize(
    ("scheme", "families"),
    [
        ("AABB", [0, 0, 2, 2, 4, 4]),
        ("abab", [0, 1, 0, 1, 4, 5]),
        ("AAAA", [0, 0, 0, 0, 4, 4]),
        ("XAXA", [0, 1, 2, 1, 4, 5]),
        ("A", [0, 0, 0, 0, 0, 0]),
        ("AB", [0, 1, 0, 1, 0, 1]),
        ("X", [0, 1, 2, 3, 4, 5]),
        ("AAB CCB", [0, 0, 2, 3, 3, 2]),
    ],
)
def test_schemes(scheme, families):
    assert rhyme_families(scheme, 6) == families


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"bars": 129}, "1 to 128 bars"),
        ({"bars": 0}, "1 to 128 bars"),
        ({"scheme": "1122"}, "must be letters"),
        ({"scheme": ""}, "must be letters"),
        ({"syllables": (14, 10)}, "range within"),
        ({"density": float("nan")}, "from 0 to 1"),
        ({"seed": -1}, "seed"),
        ({"use": ("?",)}, "take a word"),
        ({"end": "two\nlines"}, "take a word"),
        ({"brief": "a" * 2001}, "brief is over"),
    ],
)
def test_bad_requests(options, message):
    with pytest.raises(UserError, match=message):
        Request(**options)


def test_prompts():
    assert prompt_lines(" One,\r\n\r\ntwo ", 2) == [" One,", "two "]
    with pytest.raises(UserError, match="2,000 characters"):
        prompt_lines("a" * 2001, 16)
    with pytest.raises(UserError, match="raise --bars"):
        prompt_lines("a\nb\nc", 2)


def test_headers_are_no_bars():
    bars = ["[Jay] I speak first", "Hook: line and sinker, got you on the reel"]
    assert prompt_lines(["[Verse 1]", bars[0], "Chorus:", "(Hook x2)", bars[1]], 2) == bars


def test_a_whole_verse_may_be_the_prompt():
    assert len(prompt_lines(["Steam on the window of the last bus home"] * 127, 128)) == 127
