"""What users stored with the first release still opens whole."""

import json

import pytest

import barsmith
from barsmith.conf.settings import load_settings
from barsmith.gan.enhancer import Enhancer
from barsmith.lyrics.song import load_songs

PROMPT = "I left my keys beside the gate"


@pytest.mark.parametrize("model", ["writer", "slurs", "mitislurs", "gan", "baseline"])
def test_each_model_writes_a_verse(shelf, model):
    first, *new = barsmith.write(PROMPT, model, bars=3, models=shelf).lines
    assert (first, len(new)) == (PROMPT, 2)
    assert all(line.strip() and shelf.matcher().is_clean(line) for line in new)


def test_the_models_own_lexicon_still_counts(shelf):
    (change,) = barsmith.clean("We drove all night", models=shelf).changes
    assert "night" not in change.after


def test_bert_enhances_as_the_docs_show(format_1):
    verse = [PROMPT, "The bus was gone and so was I"]
    [enhanced] = Enhancer.load(format_1 / "models").enhance([verse], keep=[1])
    assert enhanced[0] == PROMPT
    assert enhanced[1].startswith("The bus was gone")
    assert enhanced != verse


def test_params_keep_their_values(format_1):
    settings = load_settings(format_1 / "params.yaml")
    assert (settings.budget, settings.lexicon, settings.lr) == ("smoke", "words.csv", 5e-4)
    assert (settings.gan.data.vector_size, settings.baseline.order) == (8, 2)


def test_the_corpus_has_all_its_songs(format_1):
    files = sorted(format_1.glob("data/prepared/*.jsonl"))
    stored = [json.loads(row) for file in files for row in file.read_text().splitlines()]
    songs = [song for file in files for song in load_songs(file)]
    assert len(songs) == 10
    assert [{key: getattr(song, key) for key in stored[0]} for song in songs] == stored
