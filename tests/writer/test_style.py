"""An artist's style, on a model-written corpus of two artists."""

import json
import shutil

import pytest

from barsmith.api import with_artist
from barsmith.artists.corpus import ArtistCorpus
from barsmith.artists.likeness import likeness
from barsmith.artists.style import artist_style
from barsmith.cli.main import main
from barsmith.generation.request import Request
from barsmith.lyrics.song import Song, save_songs
from barsmith.profanity.matcher import builtin_matcher
from barsmith.registry import Shelf
from barsmith.safety.gate import Gate
from barsmith.text.words import words
from barsmith.utils.errors import UserError

DAYS = ["monday", "tuesday", "friday", "sunday", "morning", "evening", "winter", "summer"]
GATE = Gate(builtin_matcher())


def songs(artist, thing, count=60):
    verses = [[f"Me and Marcus got the {thing} on {day} {n}" for day in DAYS] for n in range(count)]
    return [Song(artist, str(n), None, [verse]) for n, verse in enumerate(verses)]


SONGS = [
    *songs("Ka$h Oven", "bread"),
    *songs("KASH OVEN", "damn bread", 5),
    *songs("Lil Ferry", "boat", 200),
]
CORPUS = ArtistCorpus(SONGS)


def test_a_name_may_be_spelt_any_way_and_an_unknown_one_lists_the_nearest():
    assert (CORPUS.find("kash oven!"), len(CORPUS.verses("Ka$h Oven"))) == ("Ka$h Oven", 65)
    with pytest.raises(UserError, match="the nearest are Lil Ferry, Ka"):
        CORPUS.find("Little Fery")
    with pytest.raises(UserError, match="names no artists"):
        ArtistCorpus(songs(None, "bread")).find("anyone")


def test_a_style_has_clean_examples_and_favours_the_artists_words():
    style = artist_style(CORPUS, "Ka$h Oven", GATE)
    assert len(style.examples) == 3
    assert all("the bread" in line for lines in style.examples for line in lines)
    weights = style.word_weights
    assert weights["bread"] > 1 > 0 >= weights["marcus"] > weights["boat"]


def test_likeness_ranks_the_artist_and_sees_a_copy():
    ours, theirs = (likeness([line], "Ka$h Oven", CORPUS) for line in ("fresh bread", "a boat"))
    assert (ours.rank, theirs.rank, ours.artists) == (1, 2, 2)
    assert ours.to_artist > ours.to_others == theirs.to_artist == 0
    assert likeness(SONGS[0].lines, "Ka$h Oven", CORPUS).copying == pytest.approx(1)


def test_the_writer_reads_the_examples_and_leans_to_the_words(writer):
    style = artist_style(CORPUS, "Ka$h Oven", GATE)
    keen = type(style)(style.artist, style.examples, {"time": 8.0})
    assert "time" in words(" ".join(writer.continue_verse([], Request(1, style=keen), GATE)))
    context = writer.decoder.format.context([], Request(1, style=style), "")
    text = writer.decoder.model.tokenizer.decode(context)
    assert writer.decoder.format.is_bare or "In the style of: Ka$h Oven" in text


def test_the_command_reports_the_likeness(smoke, tmp_path, monkeypatch, capsys, no_downloads):
    shutil.copytree(smoke.path / "models/writer", tmp_path / "models/writer")
    monkeypatch.chdir(tmp_path)
    command = ["write", "--artist", "lil ferry", "--bars=1", "--json"]
    assert main(command) == 2
    assert "dvc repro prepare" in capsys.readouterr().err
    save_songs(tmp_path / "data/prepared/train.jsonl", SONGS)
    assert main(command) == 0
    (verse,) = json.loads(capsys.readouterr().out)
    assert (verse["likeness"]["artist"], len(verse["lines"])) == ("Lil Ferry", 1)


def test_one_shelf_reads_the_corpus_once(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_songs(tmp_path / "data/prepared/train.jsonl", SONGS)
    shelf = Shelf()
    with_artist(Request(), "lil ferry", shelf, GATE)
    shutil.rmtree(tmp_path / "data")
    request, _ = with_artist(Request(), "kash oven", shelf, GATE)
    assert vars(request.style) == vars(artist_style(CORPUS, "Ka$h Oven", GATE))
