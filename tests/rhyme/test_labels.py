"""The readers and scorers behind the classifier's fit, on model-written labels."""

from importlib import import_module
from pathlib import Path

import pytest

from barsmith.rhyme.families import Rhymes

RAP = """\
**recip **break **rhyme **ipa **lyrics
*>Verse *>Verse *>Verse *>Verse *>Verse
8 . (A x pa-
8 . b x -per
8 . C) x plate,
8 4 . R .
=1 =1 =1 =1 =1
8 . (A x ra-
8 . b x -zor
8 1 C) x blade
8 4 B x her
8 . C x plate
*>Hook *>Hook *>Hook *>Hook *>Hook
8 . . R .
"""


@pytest.fixture
def labels(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "scripts")
    return import_module("rhyme_labels")


def test_mcflow_is_scored_on_stressed_rhymes_between_different_words(labels, tmp_path):
    (tmp_path / "song.rap").write_text(RAP.replace(" ", "\t"))
    (verse,) = map(labels.rap_verse, import_module("mcflow").read_song(tmp_path / "song.rap"))
    assert verse.lines == ["paper plate", "razor blade", "her plate"]
    assert verse.rhyming == {((0, 0), (1, 0)), ((0, 1), (1, 1)), ((1, 1), (2, 1))}
    assert verse.excerpt(range(1, 3)).rhyming == {((0, 1), (1, 1))}
    found = Rhymes([[(0, 0), (2, 0)], [(0, 1), (1, 0), (1, 1)]], [])
    assert str(verse.score(found)) == "precision 0.333  recall 0.333  F1 0.333"


def test_chicago_is_scored_on_pairs_of_lines(labels, tmp_path):
    (tmp_path / "poet.pgold").write_text("POEM0 a b c d\n1 2 1 2\n1 2 1 2\n\nPOEM1 a b\n1\n1\n")
    (stanza,) = labels.read_chicago(tmp_path / "poet.pgold")
    score = stanza.score(Rhymes([], list("AAAB")))
    assert str(score + score) == "precision 0.333  recall 0.500  F1 0.400"
