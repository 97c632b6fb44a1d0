"""The readers and scorers behind the classifier's fit, on model-written labels."""

import runpy
from pathlib import Path
from types import SimpleNamespace

from barsmith.rhyme.families import Rhymes

labels = SimpleNamespace(**runpy.run_path(Path(__file__).parents[2] / "scripts/rhyme_labels.py"))

RAP = """\
**break **rhyme **ipa **lyrics
*>Verse *>Verse *>Verse *>Verse
. (A x pa-
. b x -per
. C) x plate,
4 . R .
=1 =1 =1 =1
. (A x ra-
. b x -zor
1 C) x blade
4 B x her
. C x plate
*>Hook *>Hook *>Hook *>Hook
. . R .
"""


def test_mcflow_is_scored_on_stressed_rhymes_between_different_words(tmp_path):
    (tmp_path / "song.rap").write_text(RAP.replace(" ", "\t"))
    (verse,) = labels.read_mcflow(tmp_path / "song.rap")
    assert verse.lines == ["paper plate", "razor blade", "her plate"]
    assert verse.rhyming == {((0, 0), (1, 0)), ((0, 1), (1, 1)), ((1, 1), (2, 1))}
    assert verse.excerpt(range(1, 3)).rhyming == {((0, 1), (1, 1))}
    found = Rhymes([[(0, 0), (2, 0)], [(0, 1), (1, 0), (1, 1)]], [])
    assert str(verse.score(found)) == "precision 0.333  recall 0.333  F1 0.333"


def test_chicago_is_scored_on_pairs_of_lines(tmp_path):
    (tmp_path / "poet.pgold").write_text("POEM0 a b c d\n1 2 1 2\n1 2 1 2\n\nPOEM1 a b\n1\n1\n")
    (stanza,) = labels.read_chicago(tmp_path / "poet.pgold")
    score = stanza.score(Rhymes([], list("AAAB")))
    assert str(score + score) == "precision 0.333  recall 0.500  F1 0.400"
