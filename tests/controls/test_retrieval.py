from itertools import pairwise
from pathlib import Path

import pytest

from barsmith.controls.retrieval import Retrieval, features
from barsmith.generation.request import Request
from barsmith.phonetics.endings import matching_syllables
from barsmith.utils.errors import UserError

SAMPLE = Path(__file__).parents[2] / "data/sample/rap"
PROMPTS = [["Steam on the window of the last bus home"], ["I counted every quarter in the jar"]]


@pytest.fixture(scope="module")
def verses():
    files = sorted(SAMPLE.glob("*.txt"))[:30]
    blocks = (block.splitlines() for file in files for block in file.read_text().split("\n\n"))
    return [lines[1:] for lines in blocks if lines[0].startswith("[Verse")]


def written(model, seed, bars=16):
    return list(map(list, model.continue_verses(PROMPTS, Request(bars=bars, seed=seed), None)))


def test_features_count_rhyme_length_and_shared_words():
    [rhymed, repeated] = features(["one cat", "black gate"], ["flat plate", "cat at gate"])
    assert list(rhymed) == [2, 0, 1, 0, 0]
    assert list(repeated) == pytest.approx([0, 0, 10 / 11, 1 / 4, 2 / 5])


def test_it_learns_to_rhyme_with_whole_lines_from_different_verses(verses):
    model = Retrieval.fit(verses, seed=0)
    assert model.weights[0] > 0
    for lines in written(model, seed=0):
        assert len(set(lines)) == 15
        assert set(lines) <= {line for verse in verses for line in verse}
        assert not any({a, b} <= set(verse) for a, b in pairwise(lines) for verse in verses)
        assert sum(matching_syllables(a, b) > 0 for a, b in pairwise(lines)) >= 7
    assert written(model, 0) == written(Retrieval.fit(verses, seed=0), 0) != written(model, 1)


def test_a_corpus_of_two_lines_is_enough_and_one_line_is_not():
    assert list(map(len, written(Retrieval.fit([["cold gate", "big plate"]], 0), 0, 6))) == [5, 5]
    with pytest.raises(UserError, match="two lines or more"):
        Retrieval.fit([["cold gate"]], seed=0)
