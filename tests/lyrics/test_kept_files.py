"""Files as people keep them: `read`, `analyze` and `clean` find the same lyric in each."""

import gzip
import io
import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from barsmith.cli.main import main
from barsmith.lyrics.as_typed import lyric_text, read_as_typed
from barsmith.lyrics.reading import read
from barsmith.utils.errors import UserError

FIXTURES = Path(__file__).parents[1] / "fixtures/lyric_files"
KEPT = FIXTURES / "kept"
SAVED = json.loads((KEPT / "dict-of-lists.json").read_bytes())
BUS, OVEN, TIRE = (lyrics.split("\n") for lyrics in SAVED["lyrics"])
HOOK = ["Ride with me all of the night", "Ride with me into the light"]
A, B, C, D = BUS
TEXT, OVEN_TEXT, _ = SAVED["lyrics"]
FERN = ("MC Fern", "Night Bus", [BUS])
MOSS = ("Lil Moss", "Day Shift", [OVEN])
THREE = [FERN, MOSS, ("Young Reed", "Flat Tire", [TIRE])]
AT_THE_WINDOW = "I'm at the window of the late night bus"


def summary(songs):
    return [(song.artist, song.title, song.verses) for song in songs]


def titled(title, *verses):
    return [(None, title, list(verses or [BUS]))]


def save(path, content):
    content = content if isinstance(content, str | bytes) else json.dumps(content)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


WHOLE = {
    "dict-of-lists.json": THREE,
    "songs.csv.gz": THREE,
    "keyed-by-artist.json": [FERN, MOSS],
    "spotify-lines.json": titled(None),
    "timestamps.lrc": [FERN],
    "captions.srt": titled("captions"),
    "saved-page.html": titled("Night Bus"),
    "genius-browser-copy.txt": titled("genius-browser-copy", BUS, OVEN),
    "azlyrics.txt": [FERN],
    "not-licensed.csv": [FERN],
    "br-and-newline.csv": [FERN],
    "ruled-line-in-song.txt": titled("Night Bus"),
    "lyrics-first-line.txt": titled(
        "lyrics-first-line", ["They keep on asking me about my Lyrics", *BUS]
    ),
}


@pytest.mark.parametrize("name", WHOLE)
def test_the_same_songs_by_path_and_in_a_folder(tmp_path, name):
    shutil.copy(KEPT / name, tmp_path)
    for path in (KEPT / name, tmp_path):
        assert summary(read(path).songs) == summary(read_as_typed(path)) == WHOLE[name]


@pytest.mark.parametrize(
    ("name", "typed", "kept", "reason"),
    [
        (
            "track-title.csv",
            [FERN, ("MC Fern", "Day Shift (Remix)", [OVEN]), ("MC Fern", "Flat Tire", [TIRE])],
            [[BUS], [TIRE]],
            "remix_songs",
        ),
        ("nested-metadata.json", titled("Night Bus (Remix)"), [], "remix_songs"),
        ("sname.csv", titled("Night Bus (Remix)"), [], "remix_songs"),
        ("ohhla.txt", [("MC Fern", "Night Bus (Remix)", [BUS])], [], "remix_songs"),
        ("notes.md", titled("Night Bus", BUS, HOOK), [[BUS]], "hook_sections"),
        ("chordpro.cho", [("MC Fern", "Night Bus", [BUS, HOOK])], [[BUS]], "hook_sections"),
    ],
)
def test_only_read_drops_remixes_and_hooks(name, typed, kept, reason):
    assert summary(read_as_typed(KEPT / name)) == typed
    reading = read(KEPT / name)
    assert ([song.verses for song in reading.songs], reading.dropped) == (kept, {reason: 1})


@pytest.mark.parametrize(
    ("name", "count", "lines"),
    [
        ("textedit.rtf", 4, BUS),
        ("mojibake.txt", 4, [AT_THE_WINDOW, B, "I'm countin' quarters while it's rainin'"]),
        ("one-bad-byte.txt", 4, [AT_THE_WINDOW, B]),
        ("entities.txt", 4, [B, "I'm late & runnin' for the train"]),
        ("masked-word.txt", 8, ["The driver doesn't give a **** for us"]),
        ("verse-word-line.txt", 6, ["Verse 2 is where I tell it like it was"]),
        ("fenced.csv", 12, [A, *OVEN, *TIRE]),
    ],
)
def test_no_line_is_lost_or_garbled(name, count, lines):
    for songs in (read(KEPT / name).songs, read_as_typed(KEPT / name)):
        found = [line.replace("’", "'") for song in songs for line in song.lines]
        assert len(found) == count and set(lines) <= set(found)
    assert set(lines) <= set(
        lyric_text((KEPT / name).read_bytes(), name).replace("’", "'").split("\n")
    )


def test_advertisements_are_counted():
    assert read(KEPT / "genius-browser-copy.txt").dropped == {"advertisements": 2}


def test_another_script_reaches_the_analysis():
    assert read_as_typed(KEPT / "other-script.txt")[0].lines == ["flow 안녕 go"]


@pytest.mark.parametrize("command", ["read", "analyze"])
@pytest.mark.parametrize(
    ("name", "cause"),
    [("flattened.csv", "line breaks are missing"), ("no-lines.json", "no lyrics")],
)
def test_no_lyric_gets_no_score(tmp_path, capsys, command, name, cause):
    shutil.copy(KEPT / name, tmp_path)
    for path in (KEPT / name, tmp_path):
        assert main([command, str(path)]) == 2
        out, err = capsys.readouterr()
        assert not out and cause in err
    with pytest.raises(UserError, match=cause):
        lyric_text((KEPT / name).read_bytes(), name)


@pytest.mark.parametrize("path", sorted((FIXTURES / "pandas").iterdir()), ids=lambda p: p.name)
def test_what_pandas_and_datasets_write(path):
    songs = sorted(read(path).songs, key=lambda song: song.lines)
    expected = sorted(THREE, key=lambda song: song[2])
    if path.stem == "p-values":
        assert summary(songs) == [(None, None, verses) for _, _, verses in expected]
    elif path.stem.startswith("series"):
        assert summary(songs) == [(None, title, verses) for _, title, verses in expected]
    else:
        assert summary(songs) == expected
        assert [song.year for song in songs] == [2019, 2008, None]


BREAKS = "<br>\n".join(BUS)
OVEN_BREAKS = "<br>".join(OVEN)
MENU = "<div><a href=/>Home page</a></div><ul><li><a>Top new songs</a><li><a>All the rest</a></ul>"
KINDS = {
    "by-title.json": ({"Night Bus": TEXT}, titled("Night Bus")),
    "by-both.json": ({"MC Fern": {"Night Bus": BUS}, "Lil Moss": {"Day Shift": OVEN}}, THREE[:2]),
    "by-id.json": ({"4uLU6hMCjMI75M1A": {"title": "Night Bus", "text": TEXT}}, titled("Night Bus")),
    "splits.json": ({"train": [{"text": TEXT}], "test": []}, titled(None)),
    "one-column.json": ({"text": [TEXT, OVEN_TEXT]}, titled(None) + titled(None, OVEN)),
    "viewer.json": (
        {"features": [{"name": "text"}], "rows": [{"row_idx": 0, "row": {"text": TEXT}}]},
        titled(None),
    ),
    "albums.json": (
        {
            "name": "MC Fern",
            "albums": [{"name": "Stop", "songs": [{"name": "Night Bus", "lyrics": TEXT}]}],
        },
        [FERN],
    ),
    "sections.json": (
        {"title": "Night Bus", "lyrics": {"verse_1": TEXT, "verse_2": OVEN}},
        titled("Night Bus", BUS, OVEN),
    ),
    "typed-sections.json": (
        {"title": "Night Bus", "sections": [{"type": "verse", "lines": v} for v in (BUS, OVEN)]},
        titled("Night Bus", BUS, OVEN),
    ),
    "musixmatch.json": (
        {
            "message": {
                "header": {"status_code": 200},
                "body": {
                    "lyrics": {
                        "lyrics_id": 1,
                        "lyrics_body": f"{TEXT}\n...\n\n******* This Lyrics is NOT for Commercial"
                        " use *******\n(1409624001234)",
                    }
                },
            }
        },
        titled(None),
    ),
    "lrclib.json": (
        {
            "trackName": "Night Bus",
            "artistName": "MC Fern",
            "syncedLyrics": "\n".join(f"[00:0{n}.00] {line}" for n, line in enumerate(BUS)),
        },
        [FERN],
    ),
    "whisper.json": (
        {"text": " ".join(BUS), "segments": [{"id": 0, "text": f" {line}"} for line in BUS]},
        titled(None),
    ),
    "timed-words.json": (
        {"lines": [{"words": [{"word": word} for word in line.split()]} for line in BUS]},
        titled(None),
    ),
    "no-songs.json": ({"name": "MC Fern", "songs": []}, []),
    "cues.json": ([{"text": line, "start": 1.5} for line in BUS], titled(None)),
    "shuffled.csv": (
        "title,line,lyric\n" + "".join(f"Night Bus,{n},{BUS[n]}\n" for n in (2, 0, 3, 1)),
        titled("Night Bus"),
    ),
    "retyped.csv": (
        f"title,lyric\nNight Bus,{A}\nnight bus,{B}\nNight\xa0Bus,{C}\nNight Bus,{D}",
        titled("Night Bus"),
    ),
    "named-once.csv": (
        f"song,line\nNight Bus,{A}\n,{B}\n,{C}\n,{D}\nDay Shift,{OVEN[0]}\n,{OVEN[1]}",
        titled("Night Bus") + titled("Day Shift", OVEN[:2]),
    ),
    "chatty.csv": (
        f'Here it is:\n\n```csv\ntitle,lyrics\nNight Bus,"{TEXT}"\n```\nEnjoy, and good luck, you!',
        titled("Night Bus"),
    ),
    "paragraphs.csv": (
        f'title,lyrics\nNight Bus,"<p>{BREAKS}</p><p>{OVEN_BREAKS}</p>"'.replace("'", "&amp;#39;"),
        titled("Night Bus", BUS, OVEN),
    ),
    "named-cues.vtt": (
        f"WEBVTT\nKind: captions\n\nNOTE made by hand\n\nfirst\n00:01.000 --> 00:02.000 line:0\n"
        f"<v Fern>{A}</v>\n{B}\n\nNOTE more\n\nnext cue\n00:02.000 --> 00:03.000\n[Music]\n\n"
        f"00:03.000 --> 00:04.000\n♪ {C.replace(' and', chr(10) + 'and')} ♪\n\n"
        f"00:04.000 --> 00:05.000\n- {D}\n",
        titled("named-cues"),
    ),
    "rolling.vtt": (
        "WEBVTT\n\n"
        + "".join(
            f"00:0{n}.000 --> 00:0{n}.900\n{[' ', *BUS][n]}\n"
            f"{line.replace(' ', '<00:00:01.100><c> ')}</c>\n\n"
            f"00:0{n}.900 --> 00:0{n}.910\n{line}\n \n\n"
            for n, line in enumerate(BUS)
        ),
        titled("rolling"),
    ),
    "enhanced.lrc": (
        "[offset:+20]\n[00:00.00]作词 : Fern\n"
        + "".join(
            f"[00:1{n}.00]<00:10.00> {BUS[n].replace(' ', ' <00:11.25> ')} <00:12.00>\n"
            f"[00:1{n}.90]\n"
            for n in (1, 0, 3, 2)
        ),
        titled("enhanced"),
    ),
    "twice.lrc": (f"[00:01][00:03]{A}\n[00:02]{B}\n[00:04]{C}", titled("twice", [A, B, A, C])),
    "short.pro": (
        f"# mine\n{{t:Night Bus}}\n{{c:Slowly}}\n[G] [D/F#]\n{{sot}}\ne|--0--|\n{{eot}}\n"
        f"{TEXT.replace('window', 'win[Bbmaj7]dow')}\n{{chorus}}",
        titled("Night Bus"),
    ),
    "chord-sheet.txt": (
        "Capo: 2\n\n" + "".join(f"Am     F/C   G7\n{line}\n" for line in BUS),
        titled("chord-sheet"),
    ),
    "front-matter.md": (
        f'---\ntitle: "Night Bus"\ntags: [draft]\nartist: MC Fern\n---\n'
        f"> {A}\\\n> *{B}*\n> {C}<br>\n"
        f"> [{D}](https://example.com)\n\n<!-- fix -->",
        [FERN],
    ),
    "byline.md": (f"# Night Bus\n*by MC Fern*\n\n```\n{TEXT}\n```\n## Notes\nRecord it.", [FERN]),
    "album.md": (
        f"# Last Stop\n## Night Bus\n### Verse 1\n{TEXT}\n\n---\n## Day Shift\n{OVEN_TEXT}",
        [("album", "Night Bus", [BUS]), ("album", "Day Shift", [OVEN])],
    ),
    "masks.md": ("f*ck it, sh*t, ****, f***", titled("masks", ["f*ck it, sh*t, ****, f***"])),
    "site.html": (
        f"<title>MC Fern - Night Bus Lyrics | Words.com</title>{MENU}"
        f"<div class=main><b>Night Bus</b>"
        f"<div><!-- licence -->{BREAKS}<br><br>{OVEN_BREAKS}</div>"
        f"<div class=smt>Thanks to Pat</div>"
        f"<div class=comments><p>{'<br>'.join(TIRE * 3)}</div></div>",
        [("MC Fern", "Night Bus", [BUS, OVEN])],
    ),
    "blog.html": (
        f"{MENU}<article><h1>Night Bus</h1><p class=verse>{BREAKS}<p><b>[Verse 2]</b>"
        f"<p class=chorus>{OVEN_BREAKS}<p>Posted on a Monday by me</article>",
        titled("Night Bus", BUS, OVEN),
    ),
    "line-by-line.htm": (
        MENU + "".join(f"<div class=r{n}><div>{line}</div></div>" for n, line in enumerate(BUS)),
        titled("line-by-line"),
    ),
    "genius.html": (
        f"<div data-lyrics-container><div data-exclude-from-selection>3 Contributors</div>"
        f"[Verse]<br>"
        f"I wipe <a><span>the window</span></a>{A[17:]}<br>{B}<br></div><div>Buy it now</div>"
        f"<div data-lyrics-container>{C}<br>{D}</div>",
        titled("genius"),
    ),
    "whole-azlyrics.txt": (
        f'A B C D\nSearch\n\n"Night Bus" lyrics\nMC Fern Lyrics\n"Night Bus"\n(feat. Moss)\n\n'
        f"{TEXT}\n\n"
        'Submit Corrections\nalbum: "Last Stop" (2019)\nDay Shift\n',
        [FERN],
    ),
    "whole-genius.txt": (
        f"Night Bus\nMC Fern\n12 Contributors\nTranslations\nDeutsch\nNight Bus Lyrics\n{A}\n{B}\n"
        f"You might also like\nDay Shift\nLil Moss\nflat tire\nYoung Reed\n{C}\n{D}\n"
        "3\nEmbed\nCancel\nHow to Format Lyrics:\nType out all lyrics",
        titled("Night Bus"),
    ),
    "search.txt": (
        f"{TEXT}\nSource: Musixmatch\nSongwriters: A. Fern\nNight Bus lyrics © Fern Music",
        titled("search"),
    ),
    "spaces.txt": ((KEPT / "azlyrics.txt").read_text().replace("\n", "  \n"), [FERN]),
    "metrolyrics.txt": (
        f"Night Bus Lyrics\nby MC Fern\n\n{TEXT}\n\nSongwriters\nA. FERN\n\nPublished by\n"
        "Lyrics © Fern Music\n\nRead more: MC Fern - Night Bus Lyrics | MetroLyrics",
        [FERN],
    ),
    "musixmatch.txt": (
        f"Lyrics of Night Bus by MC Fern\n\nverse\n{TEXT}\n\nAdd to favorites\nShare",
        [FERN],
    ),
    "transcript.txt": ("".join(f"0:1{n}\n{s}\n" for n, s in enumerate(BUS)), titled("transcript")),
    "archive.html": (f"<title>Hi</title><pre>Artist: MC Fern\nSong: Night Bus\n\n{TEXT}", [FERN]),
    "bullets.md": ("".join(f"- {line}\n" for line in BUS), titled("bullets")),
    "named.json": ({"artist": "MC Fern", "songs": {"Night Bus": TEXT}}, [FERN]),
    "odd-title.json": ({"Name": TEXT}, titled("Name")),
    "block.txt": (f"Title: Night Bus\nArtist: MC Fern\n-----\n{TEXT}", [FERN]),
    "blocks.txt": (
        f"Artist: MC Fern\nSong: Night Bus\n\n{TEXT}\n\n"
        f"Artist: Lil Moss\nSong: Day Shift\n\n{OVEN_TEXT}",
        THREE[:2],
    ),
    "underlined.txt": (
        f"Night Bus\n---\n{TEXT}\n\nDay Shift\n=========\n{OVEN_TEXT}",
        [("underlined", "Night Bus", [BUS]), ("underlined", "Day Shift", [OVEN])],
    ),
    "ruled-verses.txt": (
        f"Verse 1\n-------\n{TEXT}\n\n=====\n[Verse 2]\n{OVEN_TEXT}",
        titled("ruled-verses", BUS, OVEN),
    ),
    "night-bus.txt": (f"Night Bus\n\n{TEXT}", titled("Night Bus")),
    "album.zip": (
        zipped({"a/Night Bus.txt": TEXT, "a/README.md": OVEN_TEXT, "__MACOSX/a/._x.txt": "\0"}),
        titled("Night Bus"),
    ),
}


@pytest.mark.parametrize("name", KINDS)
def test_other_files_of_these_kinds(tmp_path, name):
    content, songs = KINDS[name]
    assert summary(read_as_typed(save(tmp_path / name, content))) == songs


@pytest.mark.parametrize(
    "name", ["songs.csv.gz", "captions.srt", "timestamps.lrc", "chordpro.cho", "saved-page.html"]
)
def test_standard_input_is_known_by_its_opening(monkeypatch, name):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO((KEPT / name).read_bytes())))
    assert read("-").songs[0].verses == [BUS]


def test_the_text_for_editing_keeps_headers_and_plain_text_keeps_every_line():
    typed = f"Night Bus\n=====\n\n\n[Verse 1: Fern]\n  {A} (x2)\n<b>{B}</b>  \n\n"
    assert lyric_text(typed.encode(), "a.txt") == typed
    assert lyric_text(gzip.compress(typed.encode()), "a.txt.gz") == typed
    marked = lyric_text((KEPT / "chordpro.cho").read_bytes(), "chordpro.cho")
    assert marked.split("\n") == [*BUS, "", "[Chorus]", *HOOK, ""]


def test_a_folder_counts_the_files_that_hold_no_lyric(tmp_path, capsys):
    save(tmp_path / "bus.txt", TEXT)
    save(tmp_path / "flat.txt", " ".join(OVEN))
    save(tmp_path / "index.html", MENU)
    (tmp_path / "index_files").mkdir()
    save(tmp_path / "index_files/manifest.json", {"name": "site"})
    assert read(tmp_path).dropped == {"empty_files": 1, "files_without_line_breaks": 1}
    save(tmp_path / "half.json", [{"text": " ".join(TIRE)}, {"text": TEXT}, {"text": None}])
    assert main(["analyze", str(tmp_path), "--json"]) == 0
    out, err = capsys.readouterr()
    assert [song["lines"] for song in json.loads(out)] == [BUS, BUS]
    assert "2 with no lyrics" in err and "2 whose line breaks are missing" in err


def parquet_of(texts):
    import pyarrow.parquet

    out = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.table({"lyrics": texts}), out)
    return out.getvalue()


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("a.txt.gz", lambda text: gzip.compress(text.encode() * 3)),
        ("a.zip", lambda text: zipped({f"{n}.txt": text for n in range(3)})),
        ("a.zip", lambda text: zipped({f"{n}.zip": zipped({"a.txt": text}) for n in range(3)})),
        ("a.docx", lambda text: zipped({"word/document.xml": text * 3})),
        ("a.xlsx", lambda text: zipped({"xl/workbook.xml": text * 3})),
        ("a.parquet", lambda text: parquet_of([text * 3])),
        ("a.parquet", lambda text: parquet_of([text] * 3)),
    ],
)
def test_the_limit_holds_for_the_unpacked_size(tmp_path, name, make):
    path = save(tmp_path / name, make("la" * 900_000))
    assert path.stat().st_size < 1_000_000
    with pytest.raises(UserError, match="unpacked, is over the limit of 5 MB"):
        read_as_typed(path)


def test_a_text_file_loads_no_library_of_another_format():
    code = (
        "import sys; from barsmith.lyrics.as_typed import read_as_typed; read_as_typed('-');"
        "print({'ftfy', 'lxml', 'mammoth', 'markdown_it', 'openpyxl', 'pyarrow', 'pysubs2',"
        " 'striprtf', 'bs4'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", code], input="café".encode(), capture_output=True)
    assert done.stdout.strip() == b"set()"
