"""Tables of small inputs, with the counts worked out from the definitions."""

import pytest

from barsmith.metrics import counts
from barsmith.metrics.smog import smog


@pytest.mark.parametrize(
    ("lines", "grade"),
    [
        ([], 0),
        (["...", ""], 0),
        (["the cat sat"], 3.1291),
        (["a banana"] + ["the cat sat"] * 29, 1.043 + 3.1291),
        (["elephant umbrella", "", "no stop. at all.", "banana"], 1.043 * 30**0.5 + 3.1291),
    ],
)
def test_smog(lines, grade):
    assert smog(lines) == pytest.approx(grade)


def test_runs():
    runs = [0, 2, 4, 6, 8]
    assert counts.density(runs) == (4, 1)
    assert counts.capped_density(runs) == (2.8, 1)
    assert counts.loops(runs) == (1, 5)
    assert counts.density([]) == (0, 1)


@pytest.mark.parametrize(
    ("lines", "rhymed", "by_two", "couplets"),
    [
        (["on the road", "in my coat"], 1, 0, 1),
        (["a paper plate", "the major state"], 1, 1, 1),
        (["in the black rain", "on the back lane", "left over"], 1, 1, 1),
        (["on the road", "off the Road!"], 0, 0, 1),
        (["my dog", "the rain", "the train", "my boot"], 0, 0, 2),
        (["on the road", ""], 0, 0, 1),
        ([], 0, 0, 0),
    ],
)
def test_couplets(lines, rhymed, by_two, couplets):
    assert counts.rhyming_couplets(lines, 1) == (rhymed, couplets)
    assert counts.rhyming_couplets(lines, 2) == (by_two, couplets)


@pytest.mark.parametrize(
    ("count", "lines", "share"),
    [
        (counts.rare_words, ["The gargoyle went", "home"], (1, 4)),
        (counts.distinct_words, ["Go go", "GO, home"], (2, 4)),
        (counts.distinct_words, ["la " * 100, "new words"], (1, 100)),
        (counts.repetition, ["one two three", "one two three"], (1, 4)),
        (counts.repetition, ["too short"], (0, 0)),
        (counts.line_length, ["one two three", ""], (3, 2)),
    ],
)
def test_words(count, lines, share):
    assert count(lines) == share


def test_a_phrase_shared_between_verses_is_nobody_s_own():
    passages = [["we ride at dawn"], ["we ride at dusk"], ["they walk back home"]]
    assert counts.own_phrases(passages) == [(1, 2), (1, 2), (2, 2)]
