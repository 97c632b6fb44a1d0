"""The same songs in each kind of file that Barsmith reads."""

import csv
import json
from html import escape
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import openpyxl
import pyarrow.feather
import pyarrow.parquet
import pysubs2

COLUMNS = ("artist", "title", "lyrics")


def lyrics_of(song):
    return "\n\n".join(map("\n".join, song.verses))


def _rows(songs):
    return [(song.artist, song.title, lyrics_of(song)) for song in songs]


def _records(songs):
    return [dict(zip(COLUMNS, row, strict=True)) for row in _rows(songs)]


def _lines(songs):
    return [line for song in songs for line in song.lines]


def _as_text(render):
    return lambda songs, path: path.write_text(render(songs), encoding="utf-8")


def _each(template, quote=str, line_break="\n"):
    def render(songs):
        return "".join(
            template.format(title=quote(str(title)), lyrics=quote(lyrics).replace("\n", line_break))
            for _, title, lyrics in _rows(songs)
        )

    return render


def _inside(start, render, end):
    return _as_text(lambda songs: f"{start}{render(songs)}{end}")


def _lrc(songs):
    return "".join(f"[{n // 60:02}:{n % 60:02}.00]{line}\n" for n, line in enumerate(_lines(songs)))


def _subtitles(songs, path):
    cues = pysubs2.SSAFile()
    for second, line in enumerate(_lines(songs)):
        cues.append(pysubs2.SSAEvent(start=1000 * second, end=1000 * (second + 1), text=line))
    cues.save(path)


def _csv(songs, path):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([COLUMNS, *_rows(songs)])


def _arrow(write):
    return lambda songs, path: write(pyarrow.Table.from_pylist(_records(songs)), path)


def _excel(songs, path):
    book = openpyxl.Workbook()
    for row in (COLUMNS, *_rows(songs)):
        book.active.append(row)
    book.save(path)


def _word(songs, path):
    document = docx.Document()
    for song in songs:
        document.add_heading(str(song.title))
        for verse in song.verses:
            document.add_paragraph("\n".join(verse))
    document.save(path)


def _zip(songs, path):
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for number, song in enumerate(songs):
            archive.writestr(f"song {number}.txt", lyrics_of(song))


_RTF = _each("{lyrics}\\par\\par ", lambda text: text.translate(dict.fromkeys(b"\\{}")), "\\par ")
_XML = _each("<song><title>{title}</title><lyrics>{lyrics}</lyrics></song>", escape)
_HTML = _each("<h2>{title}</h2><p>{lyrics}</p>", escape, "<br>")
WRITERS = {
    ".txt": _as_text(_each("{lyrics}\n\n")),
    ".zip": _zip,
    ".json": _as_text(lambda songs: json.dumps(_records(songs))),
    ".csv": _csv,
    ".parquet": _arrow(pyarrow.parquet.write_table),
    ".arrow": _arrow(pyarrow.feather.write_feather),
    ".xlsx": _excel,
    ".xml": _inside("<songs>", _XML, "</songs>"),
    ".docx": _word,
    ".rtf": _inside("{\\rtf1\\ansi ", _RTF, "}"),
    ".html": _inside("<!doctype html><meta charset=utf-8><body>", _HTML, "</body>"),
    ".md": _as_text(_each("# {title}\n\n{lyrics}\n\n")),
    ".srt": _subtitles,
    ".lrc": _as_text(_lrc),
    ".cho": _as_text(_each("{{new_song}}\n{{title: {title}}}\n[Am]{lyrics}\n", str, "\n[G]")),
}
"""By suffix, what writes songs to a path."""
