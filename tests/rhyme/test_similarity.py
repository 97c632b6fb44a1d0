import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from barsmith.rhyme.similarity import RHYME_THRESHOLD, end_rhyme
from barsmith.text.words import words


def score(pair):
    return end_rhyme(*map(words, pair.split("/")))


@pytest.mark.parametrize(
    "pair",
    [
        "cat/hat",
        "time/mine",
        "baby/crazy",
        "spaghetti/ready",
        "memory/legacy",
        "paper plate/razor blade",
        "get it/credit",
        "stopper/got her",
        "makin'/bacon",
        "hold you/told you",
        "read/bed",
        "read/seed",
    ],
)
def test_heard(pair):
    assert score(pair) >= RHYME_THRESHOLD


@pytest.mark.parametrize(
    "pair",
    [
        "cat/dog",
        "happy/money",
        "running/walking",
        "love/move",
        "paper plate/paper door",
        "hold you/love you",
        "black cat/back door",
    ],
)
def test_not_heard(pair):
    assert score(pair) < RHYME_THRESHOLD


@pytest.mark.parametrize("pair", ["cat/cat", "the cat/cat", "cat/", "/", "cat/你好"])
def test_repeats_and_silence_score_nothing(pair):
    assert score(pair) == 0


def test_longer_and_closer_rhymes_score_higher():
    assert score("paper plate/later date") > score("plate/date") > score("plate/blade")


LINES = st.lists(st.sampled_from(words("the cat hat read it money honey memory me shh 42")))


@settings(derandomize=True, deadline=None)
@given(LINES, LINES)
def test_symmetric_and_in_range(a, b):
    assert end_rhyme(a, b) == pytest.approx(end_rhyme(b, a))
    assert 0 <= end_rhyme(a, b) <= 1


@pytest.mark.parametrize("pair", ["lead/seed", "lead/bed", "wind/find", "wind/thinned"])
def test_a_word_with_two_pronunciations_rhymes_by_either(pair):
    assert score(pair) >= RHYME_THRESHOLD
