"""Every format, as people save it, gives the clean file's songs or a message with the cause."""

import csv
import io
import json
import re

import pytest

from barsmith.cli.main import main
from barsmith.lyrics.as_typed import read_as_typed
from barsmith.lyrics.formats.csv_rows import read_table
from barsmith.lyrics.formats.plain_text import read_text
from barsmith.lyrics.formats.records import COLUMNS
from barsmith.lyrics.prose import read_prose
from barsmith.lyrics.reading import read
from barsmith.lyrics.song import Song
from barsmith.utils.errors import UserError

LINES = ['She said "go home"; I kept my coat on', "It's late, it's wet, and the bus is gone"]
LYRICS = "\n".join(["[Verse]", *LINES]).replace("'", "’")
SONG = Song("Zoé", "Rain, Again", 2019, [LINES])
RECORD = {"artist": "Zoé", "title": "Rain, Again", "year": 2019, "lyrics": LYRICS}
DUMPED = {"title": "Rain, Again", "release_date": "2019-05-01", "lyrics": LYRICS}


def table(*rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


HEADER, ROW = list(RECORD), list(RECORD.values())
CSV = table(HEADER, ROW)
FILES = {
    "plain.csv": CSV,
    "marked.csv": CSV.encode("utf-8-sig"),
    "windows.csv": CSV.encode("cp1252"),
    "old-mac.csv": table(HEADER, ROW, lineterminator="\r\n").replace("\r\n", "\r"),
    "semicolons.CSV": "sep=;\n" + table(HEADER, ROW, delimiter=";"),
    "unicode-text.txt": table(HEADER, ROW, delimiter="\t").encode("utf-16"),
    "tabs.tsv": table(HEADER, ROW, delimiter="\t"),
    "titled.csv": table(["Lyrics"], [], HEADER, ["", "", "", ""], ROW, HEADER),
    "kaggle.csv": table(
        ["", " Artist Name", "SONG", "Release_Date", "Text"],
        [0, "Zoé", "Rain, Again Lyrics", "May 1, 2019", LYRICS],
    ),
    "list.json": json.dumps([RECORD]),
    "one.json": json.dumps(RECORD, indent=2),
    "lines.jsonl": "\n" + json.dumps(RECORD) + "\n\n",
    "line-list.json": json.dumps(RECORD | {"lyrics": LINES}),
    "artist-dump.json": json.dumps({"name": "Zoé", "songs": [DUMPED]}),
    "song-dump.json": json.dumps(DUMPED | {"primary_artist": {"name": "Zoé"}}),
    "album-dump.json": json.dumps(
        {"name": "Wet", "artist": {"name": "Zoé"}, "tracks": [{"number": 1, "song": DUMPED}]}
    ),
    "own-output.json": json.dumps({"songs": [vars(SONG)], "dropped": {}}),
}


def save(path, content):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


@pytest.mark.parametrize("name", FILES)
def test_every_form_gives_the_same_song(tmp_path, name):
    assert read(save(tmp_path / name, FILES[name])).songs == [SONG]


@pytest.mark.parametrize("name", ["plain.csv", "list.json", "lines.jsonl"])
def test_standard_input_needs_no_suffix(monkeypatch, capsys, name):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(FILES[name].encode())))
    assert main(["read", "-", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"songs": [vars(SONG)], "dropped": {}}


def test_a_long_cell_is_read_and_the_callers_limit_stays():
    usual = csv.field_size_limit(5)
    try:
        rows = read_table(
            table(["lyrics"], ["la " * 50_000], ['"']) + '"', "a", COLUMNS, ["lyrics"]
        )
        assert len(next(rows).cells["lyrics"]) == 149_999
        assert csv.field_size_limit() == 5
        with pytest.raises(UserError, match="line 4"):
            list(rows)
        assert csv.field_size_limit() == 5
    finally:
        csv.field_size_limit(usual)


def test_a_row_for_each_line(tmp_path):
    lines = [*LINES, "The night is long", "And I am on my own"]
    path = save(tmp_path / "a.csv", table(["title", "lyric"], *(["Rain", line] for line in lines)))
    assert read(path).songs == [Song(None, "Rain", None, [lines])]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (
            "a.csv",
            'title,words\nRain,"low road\nVerse\nhigh road"\n',
            "no header row with `lyrics`",
        ),
        ("a.csv", 'title,lyrics\nRain,"low road\n', "line 2: a quoted cell does not end"),
        ("a.csv", "title,lyrics\nRain,low,road\n", "line 2: more cells than the header"),
        ("a.json", '[{"title": "Rain"}]', "no `lyrics` key"),
        ("a.jsonl", '{"lyrics": "a"}\n{"lyrics": ', "line 2: not valid JSON"),
        ("a.json", "[" * 5000, "not JSON that holds songs"),
        ("a.pages", b"PK\x03\x04\x00\x00", "not plain text"),
        ("a.pdf", "%PDF-1.4\n1 0 obj", "not plain text"),
        ("a.xlsx", b"PK\x03\x04\x00\x00", "damaged, locked or not Excel"),
        ("a.docx", "low road", "not Word"),
        ("a.parquet", b"PAR1\x15", "not Parquet"),
        ("a.arrow", "low road", "not Arrow"),
        ("a.srt", "low road", "not subtitles"),
        ("a.zip", "low road", "not an archive"),
        ("a.txt.gz", b"\x1f\x8b\x08", "not an archive"),
        ("a.json", '[["low road", "high road"], ["a", "b"]]', "no `lyrics` key"),
        ("a.json", "[1, 2]", "no `lyrics` key"),
        ("a.json", json.dumps({"text": "la " * 30}), "line breaks are missing"),
        ("a.csv", "title,lyrics\nRain,https://example.com/rain", "only numbers or links"),
        ("a.txt", "la " * 30, "line breaks are missing"),
        ("a.html", "<ul><li><a>Home page</a><li><a>Top songs</a></ul>", "no lyrics"),
        ("a.lrc", "[ti:Rain]\n[00:01.00]", "no lyrics"),
        ("a.md", "# Rain", "no lyrics"),
        ("a.txt", "[Instrumental]", "no lyrics"),
    ],
)
@pytest.mark.parametrize("command", ["read", "analyze"])
def test_a_bad_file_is_named_in_one_line(tmp_path, capsys, command, name, content, message):
    assert main([command, str(save(tmp_path / name, content))]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert name in line and message in line


def test_missing_empty_and_oversized_inputs(tmp_path):
    with pytest.raises(UserError, match="holds no files to read"):
        read(tmp_path)
    with pytest.raises(UserError, match=r"cannot read .*gone\.txt"):
        read(tmp_path / "gone.txt")
    with (tmp_path / "huge.txt").open("wb") as sparse:
        sparse.truncate(2**30 + 1)
    with pytest.raises(UserError, match="limit of 1 GiB"):
        read(tmp_path / "huge.txt")
    with pytest.raises(UserError, match="limit of 5 MB"):
        read_as_typed(tmp_path / "huge.txt")
    assert read_text(save(tmp_path / "full.txt", "abc"), limit=3) == "abc"


def test_a_folder_gives_its_lyrics_and_counts_the_rest(tmp_path):
    save(tmp_path / "album/songs.csv", CSV)
    save(tmp_path / "empty.json", "")
    for name in ("README.txt", "LICENSE", ".notes.txt", ".hidden/a.txt", "cover.jpg"):
        save(tmp_path / name, "this is not a song\nand it should not be read")
    (tmp_path / "album/loop").symlink_to(tmp_path)
    reading = read(tmp_path)
    assert reading.songs == [SONG]
    assert reading.dropped == {"empty_files": 1, "unsupported_files": 1}


def test_the_summary_lists_songs_and_drops_as_plain_text(tmp_path, capsys):
    song = RECORD | {"title": "Rain\x1b[2J", "lyrics": LYRICS + "\n[Hook]\nla la"}
    assert main(["read", str(save(tmp_path / "a.json", json.dumps(song)))]) == 0
    out = capsys.readouterr().out
    assert "Rain\\x1b[2J (Zoé, 2019): 1 verse, 2 lines" in out
    assert LINES[0] in out and "1  hook sections" in out


SENTENCES = ["Mr. Fern's ferry left the U.S. coast at noon.", "It cost $4.50 (or so) to ride."]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", f"Ferries\n\n{' '.join(SENTENCES)}\n"),
        ("a.cor", "\n".join(SENTENCES).replace(" coast", "\ncoast")),
        ("a.csv", table(["id", "text"], [1, SENTENCES[0]], [2, SENTENCES[1]], [3, SENTENCES[1]])),
        ("a.csv", table([3, "A ferry sails", " ".join(SENTENCES)])),
        ("a.csv", f"3;Ferry, at last;{SENTENCES[0]}\n4;Fares;{SENTENCES[1]}\n"),
        ("a.tsv", table(*([3, s] for s in SENTENCES), delimiter="\t")),
        ("a.jsonl", json.dumps({"text": " ".join(SENTENCES)})),
        (
            "a.txt",
            "Mr. Fern #39;s ferry left the\\U.S. coast &lt;b&gt;at noon."
            " It cost \\$4.50 (or so) to ride.",
        ),
    ],
)
def test_prose_becomes_sentences(tmp_path, name, content):
    assert read_prose(save(tmp_path / name, content)) == SENTENCES


BOILERPLATE = re.compile(
    r"\SEmbed|\d Contributor|You might also like|Get tickets as|\|-\||[\[\]]|<\|"
)


@pytest.mark.parametrize(
    ("name", "entries", "at_least"),
    [
        ("exports/Big L_lyrics.txt", 1, 150),
        ("exports/Lyrics_50Cent.json", 25, 24),
        ("exports/Lyrics_MFDOOM.json", 10, 5),
        ("exports/Lyrics_RZA.json", 50, 44),
        ("exports/all_songs.csv", 625, 590),
        ("exports/drake-songs.csv", 140, 135),
        ("exports/drake_data.csv", 290, 250),
        ("exports/kanye_verses.txt", 1, 350),
        ("exports/kanyewest_40.txt", 40, 39),
        ("exports/lilbaby.txt", 37, 37),
        ("rap/defconn4/Nas.txt", 20, 18),
        ("dopelearning", 100, 100),
    ],
)
def test_real_exports(shared_data, name, entries, at_least):
    songs = read(shared_data / name).songs
    assert len(read_as_typed(shared_data / name)) == entries
    assert len(songs) >= at_least
    assert [line for song in songs for line in song.lines if BOILERPLATE.search(line)] == []


def test_real_news_without_a_header(shared_data):
    sentences = read_prose(shared_data / "news/ag_news")
    assert len(sentences) > 7600
    assert [s for s in sentences if re.search(r"\\|#\d+;|quot;", s)] == []


BARS = [*LINES, "I count my change beside the corner store", "And walk the long way to my door"]


def marked(mark):
    return "".join(f"{mark.format(n)}{bar}\n" for n, bar in enumerate(BARS, 1))


BESIDE_THE_BARS = {
    "numbered.txt": marked("{}. "),
    "bullets.txt": marked("- "),
    "times.txt": marked("0:0{} "),
    "audacity.txt": marked("{0}.000000\t{0}.500000\t"),
    "youtube.sbv": marked("\n0:00:0{0}.000,0:00:0{0}.900\n"),
    "banner.lrc": "[ti:Rain]\n[ar:Fern]\n[00:00.00]Fern - Rain\n" + marked("[00:0{}.00]"),
    "short-header.txt": "V1:\n" + marked(""),
    "obsidian.md": marked("") + "\n![[beat.mp3]]\n",
    "google-docs.html": "<p class='c2 title'>Rain Again</p>" + marked("<p class='c1'>"),
    "google-keep.json": json.dumps({"textContent": marked(""), "title": "Rain"}),
    "completions.jsonl": json.dumps({"prompt": "a verse", "completion": marked("")}),
    "chat.jsonl": json.dumps(
        {
            "messages": [
                {"role": "user", "content": "Write me a verse"},
                {"role": "assistant", "content": marked("")},
            ]
        }
    ),
}


@pytest.mark.parametrize("name", BESIDE_THE_BARS)
def test_what_stands_beside_the_bars_is_left_out(tmp_path, name):
    (tmp_path / name).write_text(BESIDE_THE_BARS[name], encoding="utf-8")
    assert [song.lines for song in read_as_typed(tmp_path / name)] == [BARS]


def test_a_few_bars_may_open_with_a_number_or_a_time(tmp_path):
    bars = ["1. Never lend a ladder", "4:30 and the bus is late", *BARS]
    (tmp_path / "song.txt").write_text("\n".join(bars), encoding="utf-8")
    assert read_as_typed(tmp_path / "song.txt")[0].lines == bars
