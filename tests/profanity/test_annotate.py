import json
from pathlib import Path
from types import SimpleNamespace

import pytest

from barsmith.conf.profanity import AnnotateSettings
from barsmith.lyrics.song import SPLITS, Song, load_songs, save_songs
from barsmith.profanity.lexicon import load_lexicon
from barsmith.stages import annotate
from barsmith.utils.errors import UserError

VERSES = {
    "clean": ["damn is not on this list"],  # 0
    "edge": ["darn the rain comes down", "it", "falls", "all"],  # 1/5 over 4 lines = 0.05
    "rude": ["heck heck"],  # 2
}


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("words.csv").write_text("text,category,severity\ndarn,oath,1\nheck,oath,2\nsass,rude,3\n")
    for split in SPLITS:
        prepare(split, VERSES)
    Path("data/prepared/counts.json").write_text('{"dropped_skits": 4}')


def prepare(split, titles):
    songs = [Song(None, title, None, [VERSES[title]]) for title in titles]
    save_songs(Path(f"data/prepared/{split}.jsonl"), songs)


def run(threshold=0.05, quantile=None):
    block = AnnotateSettings(threshold=threshold, quantile=quantile)
    annotate.run(SimpleNamespace(lexicon="words.csv", annotate=block))
    return json.loads(Path("metrics/corpus.json").read_text())


def titles(corpus, split):
    return [song.title for song in load_songs(Path(f"data/annotated/{corpus}/{split}.jsonl"))]


def test_mitislurs_keeps_the_songs_at_or_under_the_threshold():
    run()
    for split in SPLITS:
        assert titles("slurs", split) == ["clean", "edge", "rude"]
        assert titles("mitislurs", split) == ["clean", "edge"]
    assert load_lexicon("models/lexicon.csv") == load_lexicon("words.csv")


def test_metrics():
    expected = {
        "dropped_skits": 4,
        "slurs_songs": 9,
        "slurs_lines": 18,
        "slurs_words": 48,
        "slurs_profanities": 9,
        "mitislurs_words": 42,
        "mitislurs_test_songs": 2,
        "mitislurs_slur_score": 0.025,
        "share_kept": 2 / 3,
        "songs_without_profanity": 3,
        "slur_score_q1": 0,
        "slur_score_median": 0.05,
        "slur_score_q3": 2,
    }
    metrics = run()
    assert {key: metrics[key] for key in expected} == pytest.approx(expected)


def test_the_numbers_behind_the_figures():
    run()
    figures = json.loads(Path("data/annotated/profanity.json").read_text())
    assert figures["lexicon"] == {
        "oath": {"Mild": 1, "Strong": 1, "Severe": 0},
        "rude": {"Mild": 0, "Strong": 0, "Severe": 1},
    }
    assert figures["slurs"] == {"oath": 9, "rude": 0}
    assert figures["mitislurs"] == {"oath": 3, "rude": 0}
    bins = zip(figures["scores"]["edges"][:-1], figures["scores"]["songs"], strict=True)
    assert {edge: songs for edge, songs in bins if songs} == {0: 3, 0.05: 3, 0.29: 3}


def test_a_quantile_of_the_training_songs_replaces_the_threshold():
    prepare("test", ["clean", "rude", "rude", "rude", "rude"])
    assert run(threshold=3, quantile=0.25)["threshold"] == pytest.approx(0.025)
    assert titles("mitislurs", "train") == ["clean"]


def test_an_empty_split_is_refused_with_a_threshold_that_works():
    prepare("validation", ["rude"])
    with pytest.raises(UserError, match=r"no validation songs.*annotate\.threshold to 2\.0 "):
        run()
    assert not Path("data/annotated").exists()
    assert run(threshold=2.0)["share_kept"] == 1
