"""The split, and the stage that writes it."""

import json
import random
import re
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest

from barsmith.conf.lyrics import Prepare
from barsmith.lyrics.song import SPLITS, Song, load_songs
from barsmith.lyrics.split import split_songs
from barsmith.stages import prepare
from barsmith.utils.errors import UserError

STOCK = re.findall(r"\w+", "you and that rain lane road bus night coat light tune room dial shelf")


def songs(count):
    draw = random.Random(0)
    verses = [[" ".join(draw.choices(STOCK, k=8)) for _ in range(16)] for _ in range(count)]
    return [Song(None, None, None, [verse]) for verse in verses]


def openings(part):
    return {song.lines[0] for song in part}


@pytest.mark.parametrize(("count", "sizes"), [(3, [1, 1, 1]), (9, [7, 1, 1]), (200, [160, 20, 20])])
def test_every_song_lands_in_one_split(count, sizes):
    splits = split_songs(songs(count), Prepare(), "corpus")
    assert [len(splits[name]) for name in SPLITS] == sizes
    assert set().union(*map(openings, splits.values())) == openings(songs(count))


def test_the_split_depends_on_its_seed_and_not_on_order():
    splits = split_songs(songs(200), Prepare(), "corpus")
    assert split_songs(songs(200)[::-1], Prepare(), "corpus") == splits
    assert split_songs(songs(200), Prepare(split_seed=1), "corpus") != splits


def test_more_songs_leave_most_test_songs_in_place():
    before, after = (openings(split_songs(songs(n), Prepare(), "")["test"]) for n in (500, 550))
    assert len(before & after) >= 0.9 * len(before)


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs the stage in a new repository, on one file of verses with no song boundaries."""
    (tmp_path / "repo").mkdir()
    monkeypatch.chdir(tmp_path / "repo")
    monkeypatch.delenv("DVC_ROOT", raising=False)
    subprocess.run(["git", "init", "-q"], check=True)
    Path(".gitignore").write_text("/data/\n")

    def run(folder, count=30):
        Path(folder).mkdir(parents=True, exist_ok=True)
        Path(folder, "verses.txt").write_text("\n\n".join("\n".join(s.lines) for s in songs(count)))
        prepare.run(SimpleNamespace(corpus=SimpleNamespace(rap=Path(folder)), prepare=Prepare()))

    return run


def test_the_stage_writes_splits_and_plain_counts(run):
    run("data/raw")
    assert [len(load_songs(Path(f"data/prepared/{name}.jsonl"))) for name in SPLITS] == [24, 3, 3]
    assert json.loads(Path("data/prepared/counts.json").read_text()) == {
        "songs": 30,
        "verses": 30,
        "lines": 480,
        "train_songs": 24,
        "validation_songs": 3,
        "test_songs": 3,
    }


def test_a_corpus_too_small_to_split_is_named(run):
    with pytest.raises(UserError, match=r"data/raw gives 1 usable.*add songs"):
        run("data/raw", count=2)


def test_unused_lyrics_are_pointed_out(run, capsys):
    run("data/raw")
    assert capsys.readouterr().err == ""
    run("../elsewhere")
    assert "set corpus.rap to data/raw" in capsys.readouterr().err


def test_lyrics_that_an_experiment_would_commit_are_refused(run):
    with pytest.raises(UserError, match="move them to data/raw/"):
        run("mine")
    assert not Path("data/prepared").exists()
    subprocess.run(["git", "add", "mine"], check=True)
    run("mine")
    assert Path("data/prepared/counts.json").exists()
