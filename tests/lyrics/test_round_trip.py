"""A corpus that is saved in any format reads back the same."""

import bz2
import csv
import gzip
import html
import io
import json
import lzma
import re
import shutil
from dataclasses import replace
from functools import cache
from xml.etree import ElementTree

import docx
import openpyxl
import pyarrow
import pyarrow.feather
import pyarrow.parquet
import pysubs2
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from barsmith.lyrics.as_typed import lyric_text, read_as_typed
from barsmith.lyrics.formats.readers import FORMATS
from barsmith.lyrics.reading import read
from barsmith.lyrics.song import Song

WORDS = [
    "rain",
    "café",
    "don’t",
    "runnin'",
    '"go"',
    "R&B",
    "f*ck",
    "****",
    "$5",
    "a;b",
    "no,",
    "42",
]
NAMES = st.sampled_from(["Zoé", "Rain, Again", "Moss & Reed", "It's 5", "Night Bus"])


@st.composite
def corpora(draw):
    """Each line has its own number, so that none is dropped as a hook or a duplicate."""
    tails = st.lists(st.sampled_from(WORDS), min_size=1, max_size=3).map(" ".join)
    verses = st.lists(st.lists(tails, min_size=4, max_size=5), min_size=1, max_size=2)
    numbers = iter(range(1000))
    return [
        Song(
            draw(NAMES),
            f"{draw(NAMES)} {song}",
            draw(st.none() | st.integers(1979, 2030)),
            [
                [f"You and {(n := next(numbers))} of {tail} in {n}" for tail in verse]
                for verse in draw(verses)
            ],
        )
        for song in range(draw(st.integers(2, 3)))
    ]


def text_of(song, line_end="\n"):
    return (line_end * 2).join(line_end.join(verse) for verse in song.verses)


def rows_of(songs):
    return [
        {"artist": s.artist, "title": s.title, "year": s.year, "lyrics": text_of(s)} for s in songs
    ]


def columns_of(songs):
    rows = rows_of(songs)
    return {name: [row[name] for row in rows] for name in rows[0]}


def cells_of(songs):
    rows = rows_of(songs)
    return [list(rows[0]), *(list(row.values()) for row in rows)]


def as_text(render):
    return lambda saved, path: path.write_text(render(saved), encoding="utf-8")


def as_json(shape):
    return as_text(lambda songs: json.dumps(shape(songs)))


def json_lines(songs):
    return "".join(json.dumps(row) + "\n" for row in rows_of(songs))


def compressed(compress):
    return lambda songs, path: path.write_bytes(compress(json_lines(songs).encode()))


def archived(kind):
    def save(songs, path):
        (path.parent / "inside").mkdir()
        save_table(songs, path.parent / "inside/songs.csv")
        shutil.make_archive(path.parent / "a", kind, path.parent / "inside")
        shutil.rmtree(path.parent / "inside")

    return save


def save_table(songs, path):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter="\t" if path.suffix == ".tsv" else ",").writerows(
            cells_of(songs)
        )


def save_sheet(songs, path):
    book = openpyxl.Workbook()
    for row in cells_of(songs):
        book.active.append(row)
    book.save(path)


def save_stream(songs, path):
    table = pyarrow.table(columns_of(songs))
    with pyarrow.ipc.new_stream(path, table.schema) as stream:
        stream.write_table(table)


def save_xml(songs, path):
    root = ElementTree.Element("data")
    for row in rows_of(songs):
        element = ElementTree.SubElement(root, "row")
        for name, value in row.items():
            ElementTree.SubElement(element, name).text = value and str(value)
    ElementTree.ElementTree(root).write(path)


CORPUS_FILES = {
    "a.csv": save_table,
    "a.tsv": save_table,
    "a.xlsx": save_sheet,
    "a.xml": save_xml,
    "a.jsonl": as_text(json_lines),
    "records.json": as_json(rows_of),
    "list.json": as_json(columns_of),
    "index.json": as_json(lambda songs: dict(enumerate(rows_of(songs)))),
    "columns.json": as_json(lambda s: {k: dict(enumerate(v)) for k, v in columns_of(s).items()}),
    "split.json": as_json(lambda s: {"columns": cells_of(s)[0], "data": cells_of(s)[1:]}),
    "table.json": as_json(lambda songs: {"schema": {"fields": []}, "data": rows_of(songs)}),
    "rows.json": as_json(cells_of),
    "own.json": as_json(lambda songs: {"songs": [vars(song) for song in songs]}),
    "a.parquet": lambda s, path: pyarrow.parquet.write_table(pyarrow.table(columns_of(s)), path),
    "a.feather": lambda s, path: pyarrow.feather.write_feather(pyarrow.table(columns_of(s)), path),
    "a.arrow": save_stream,
    "a.jsonl.gz": compressed(gzip.compress),
    "a.jsonl.bz2": compressed(bz2.compress),
    "a.jsonl.xz": compressed(lzma.compress),
    "a.jsonl.zst": compressed(lambda data: pyarrow.compress(data, "zstd", asbytes=True)),
    "a.zip": archived("zip"),
    "a.tar.gz": archived("gztar"),
}


def with_block(song):
    return f"Artist: {song.artist}\nTitle: {song.title}\nYear: {song.year or ''}\n\n{text_of(song)}"


def as_rtf(song):
    letters = (c if c.isascii() else rf"\u{ord(c)}?" for c in with_block(song))
    return r"{\rtf1\ansi " + "".join(letters).replace("\n", "\\par\n") + "}"


def as_lrc(song):
    lines = (f"[00:{n:02}.00]{line}" for n, line in enumerate(text_of(song).split("\n")))
    return "\n".join([f"[ar:{song.artist}]", f"[ti:{song.title}]", *lines])


def as_chordpro(song):
    chords = text_of(song).replace("You", "[Am]You").replace(" in ", " [F#7]in ")
    return f"{{title: {song.title}}}\n{{artist: {song.artist}}}\n\n{chords}"


def as_page(song):
    verses = "".join(f"<p>{'<br>'.join(map(html.escape, verse))}</p>" for verse in song.verses)
    return f"<title>{html.escape(f'{song.artist} - {song.title}')} Lyrics</title>{verses}"


@cache
def word_template():
    """Without the hundreds of styles that would take most of the test's time."""
    document, template = docx.Document(), io.BytesIO()
    for style in list(document.styles):
        if style.name not in ("Normal", "Title"):
            style.delete()
    document.save(template)
    return template


def save_word(song, path):
    document = docx.Document(word_template())
    document.add_heading(song.title, 0)
    for line in f"by {song.artist}\n\n{text_of(song)}".split("\n"):
        document.add_paragraph(line)
    document.save(path)


def save_subtitles(song, path):
    cues = pysubs2.SSAFile()
    cues += [pysubs2.SSAEvent(n * 900, n * 900 + 800, text=s) for n, s in enumerate(song.lines)]
    cues.save(path)


SONG_FILES = {
    ".txt": as_text(with_block),
    ".rtf": as_text(as_rtf),
    ".lrc": as_text(as_lrc),
    ".cho": as_text(as_chordpro),
    ".md": as_text(lambda song: f"# {song.title}\n\nby {song.artist}\n\n{text_of(song)}"),
    ".html": as_text(as_page),
    ".docx": save_word,
    **dict.fromkeys([".srt", ".vtt", ".ass", ".ttml"], save_subtitles),
}


def what_it_holds(song, suffix):
    if SONG_FILES[suffix] is save_subtitles:
        return Song(None, song.title, None, [song.lines])
    return song if suffix in (".txt", ".rtf") else replace(song, year=None)


def assert_reads_back(folder, songs):
    assert read_as_typed(folder) == songs
    texts = [lyric_text(file.read_bytes(), file.name) for file in sorted(folder.iterdir())]
    assert re.findall("You and .*", "\n".join(texts)) == [s for song in songs for s in song.lines]
    reference = folder / ".reference.json"
    reference.write_text(json.dumps(rows_of(songs)))
    assert read(folder) == read(reference)


@pytest.mark.parametrize("name", CORPUS_FILES)
@settings(derandomize=True, deadline=None, max_examples=5, database=None, phases=[Phase.generate])
@given(songs=corpora())
def test_a_corpus_in_one_file(tmp_path_factory, name, songs):
    folder = tmp_path_factory.mktemp("corpus")
    CORPUS_FILES[name](songs, folder / name)
    assert_reads_back(folder, songs)


@pytest.mark.parametrize("suffix", SONG_FILES)
@settings(derandomize=True, deadline=None, max_examples=3, database=None, phases=[Phase.generate])
@given(songs=corpora())
def test_a_file_for_each_song(tmp_path_factory, suffix, songs):
    folder = tmp_path_factory.mktemp("corpus")
    songs = sorted(songs, key=lambda song: song.title)
    for song in songs:
        SONG_FILES[suffix](song, folder / f"{song.title}{suffix}")
    assert_reads_back(folder, [what_it_holds(song, suffix) for song in songs])


def test_no_format_is_left_out():
    names = [*CORPUS_FILES, *SONG_FILES]
    assert [f.name for f in FORMATS if not any(n.endswith(f.suffixes) for n in names)] == []
