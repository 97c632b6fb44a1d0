"""The CRF's sums, and the fit and its benchmark, on a model-written transcription."""

from importlib import import_module
from itertools import chain
from pathlib import Path

import numpy as np
import pytest

from barsmith.flow.bar import SAME_IN_BAR
from barsmith.flow.crf import CRF, Pairs
from barsmith.flow.placing import likely_flow
from barsmith.flow.stanzas import Stanzas, sound_rows
from barsmith.flow.viterbi import best_path

SONG = """\
**recip **break **rhyme **ipa **lyrics
*>Verse *>Verse *>Verse *>Verse *>Verse
4 . . R .
8. 4 . x pa-
16 . . x -per
8%3 . A x plate,
8 3 . x my
=1 =1 =1 =1 =1
8 . . x ra-
4 . . x -zor
8%5 . A x blade
*>Hook *>Hook *>Hook *>Hook *>Hook
12 . . x one
12 . . x two
"""


@pytest.fixture
def script(monkeypatch):
    for folder in ("scripts", "benchmarks"):
        monkeypatch.syspath_prepend(Path(__file__).parents[2] / folder)
    return import_module


@pytest.fixture
def song(script, tmp_path):
    (tmp_path / "song.rap").write_text(SONG.replace(" ", "\t"))
    return script("mcflow").read_song(tmp_path / "song.rap")


def stanzas_of(*stanzas):
    return Stanzas(list(map(sound_rows, stanzas)))


def test_probabilities_equal_a_sum_over_every_flow():
    stanzas = stanzas_of(["go"], ["go", "go now"])
    rng = np.random.default_rng(0)
    scores = Pairs(*(rng.normal(0, 2, (links, 16, 16)).astype(np.float32) for links in (4, 3)))
    bonus = rng.normal(0, 1, (4, 16)).astype(np.float32)
    crf = CRF(scores, stanzas)
    crf.favour(bonus)
    found, scores = crf.pair_probabilities(), scores.favouring(bonus)
    assert crf.step_probabilities() == pytest.approx(found.by_step(), abs=1e-5)
    weights = np.exp([*scores.syllables[1:], *scores.lines[1:]])
    flows = np.einsum("ab,bc,cd,ab,bd->abcd", *weights)
    links = [*found.syllables[1:], found.lines[2]]
    for link, steps in zip(links, ("ab", "bc", "cd", "bd"), strict=True):
        assert link == pytest.approx(np.einsum(f"abcd->{steps}", flows / flows.sum()), abs=1e-5)


@pytest.mark.parametrize("links", [1, 15, 16, 17, 200])
@pytest.mark.parametrize("memory", [0, 3])
def test_the_path_found_in_chunks_is_the_best(links, memory):
    rng = np.random.default_rng(links)
    gains = (rng.random((links, 16, 16)) + memory * SAME_IN_BAR).astype(np.float32)
    best = np.zeros(16)
    for gain in gains:
        best = (best[:, None] + gain).max(0)
    steps = best_path(gains)
    total = gains[0, :, steps[0]].max() + gains[np.arange(1, links), steps[:-1], steps[1:]].sum()
    assert total == pytest.approx(best.max(), abs=1e-3)


def test_scoring_leaves_out_triplets_and_other_syllable_counts(script, song):
    phrases = [*song[0], song[0][0], *song[1]]
    flow = [[4, 7, 8], [14, 4, 6, 7], [4, 7], [0, 1]]
    scored, gap, beat, bar = script("flow_accuracy").counts(phrases, flow).tolist()
    assert (scored, gap, beat, bar) == ([2, 4], [3, 5], [6, 7], [4, 7])


def test_the_fit_learns_the_usual_flow_among_stray_ones(script, song):
    rng = np.random.default_rng(0)

    def stray(word):
        return [syllable._replace(onset=rng.integers(16)) for syllable in word]

    strays = [[list(map(stray, phrase)) for phrase in song[0]] for _ in range(24)]
    network = script("fit_flow").fit([song[0]] * 24 + strays)
    flow = likely_flow(["paper plate", "my razor blade"], network=network)
    assert flow == [[4, 7, 8], [14, 0, 2, 6]]


def test_numpy_gives_the_mean_of_the_members_scores(script):
    fit_flow, torch = script("fit_flow"), script("torch")
    torch.manual_seed(0)
    members = [fit_flow.Member().eval().requires_grad_(False) for _ in range(2)]
    for parameter in chain.from_iterable(member.parameters() for member in members):
        parameter.normal_(0, 0.1)
    stanzas = stanzas_of(["paper plate", "my razor blade"], ["go"], ["one, two"])
    syllables, lines = fit_flow.averaged(members).scores(stanzas)
    syllables += fit_flow.SHARED_STEP_PENALTY * SAME_IN_BAR
    for found, *outputs in zip((syllables, lines), *(one(stanzas) for one in members), strict=True):
        assert found == pytest.approx(sum(outputs).numpy() / 2, abs=1e-4)


@pytest.mark.slow
def test_the_shipped_weights_fit_todays_features(script, shared_data):
    mcflow = script("mcflow")
    verses = list(chain.from_iterable(mcflow.load_songs()))
    phrases = list(chain.from_iterable(verses))
    flow = likely_flow(map(mcflow.phrase_text, phrases), map(len, verses))
    scored, _, beat, bar = np.divide(*script("flow_accuracy").counts(phrases, flow).T)
    assert scored > 0.8 and beat > 0.6 and bar > 0.4  # on the songs that they were fitted on
