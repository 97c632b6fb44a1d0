import random
from statistics import mean

import pytest

from barsmith.rhyme.density import VowelStream, rhyme_density, rhyme_runs
from barsmith.utils.errors import UserError


@pytest.mark.parametrize(
    ("lines", "runs"),
    [
        ([], []),
        (["..."], []),
        (["cat hat"], [0, 0]),  # a run of one counts 0
        (["late gate"], [0, 2]),  # a diphthong is two vowels
        (["late late"], [0, 0]),  # repetition is no rhyme
        (["late the gate"], [0, 2]),  # a word of schwa alone is not counted
        (["black gate", "flat plate"], [0, 0, 0, 3]),  # across words
        (["black gate", "black plate"], [0, 0, 0, 2]),  # stops at the shared word
        (["late gate", "Late gate!"], [0, 2]),  # a repeated line is dropped
        (["cat hat bat mat"], [0, 0, 0, 2]),  # runs may not overlap
        (["makin'", "lazy"], [0, 3]),
    ],
)
def test_runs(lines, runs):
    assert rhyme_runs(lines) == runs


def test_density_is_the_mean_run():
    assert rhyme_density(["black gate", "flat plate"]) == 0.75
    assert rhyme_density([]) == 0


def test_lookback_bounds_the_search():
    line = ["late cup food gate"]
    assert rhyme_runs(line, lookback=3)[-1] == 2
    assert rhyme_runs(line, lookback=2)[-1] == 0


def test_a_long_text_scores_as_its_windows_do():
    draws = random.Random(0)
    text = draws.choices(["late", "gate", "cat", "hat", "money", "honey", "go", "slow"], k=6000)
    stream = VowelStream()
    assert stream.extend(text)[-50:] == VowelStream().extend(text[-200:])[-50:]
    assert len(stream.vowels) < 5000


@pytest.mark.parametrize("lookback", [1, 3, 15, 500])
def test_a_whole_text_scores_as_it_does_word_by_word(lookback):
    pool = ["late", "gate", "cat", "hat", "money", "honey", "the", "I", "radio", "patio"]
    for length in (1, 2, 5, 20, 1200):
        text = random.Random(length).choices(pool, k=length)
        assert rhyme_runs([" ".join(text)], lookback) == VowelStream(lookback).extend(text)


def test_dopelearning_scores_as_published(shared_data):
    verses = [path.read_text().splitlines() for path in (shared_data / "dopelearning").iterdir()]
    assert mean(map(rhyme_density, verses)) == pytest.approx(1.42, abs=0.02)
    assert mean(rhyme_density(verse, 10) for verse in verses) == pytest.approx(1.14, abs=0.02)


def test_a_lookback_below_one_is_refused():
    with pytest.raises(UserError, match="lookback is 0"):
        rhyme_density(["a paper plate", "a later date"], 0)
