"""The one table of formats, and telling which a file is in."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from barsmith.lyrics.formats import documents, tables
from barsmith.lyrics.formats.chords import CHORDPRO_SIGN, chordpro_records
from barsmith.lyrics.formats.csv_rows import find_header, match_columns
from barsmith.lyrics.formats.json_records import json_records
from barsmith.lyrics.formats.lrc import LRC_START, parse_lrc
from barsmith.lyrics.formats.records import SONG_COLUMNS, Record
from barsmith.lyrics.formats.source_file import SourceFile
from barsmith.lyrics.formats.subtitles import subtitle_records
from barsmith.lyrics.formats.web_pages import page_records

_OPENING = 4000  # characters that a file of unknown type is judged by


@dataclass(frozen=True)
class Format:
    name: str
    suffixes: tuple[str, ...]
    read: Callable[[SourceFile], list[Record]]
    is_table: bool = False
    """Whether a record is a row, rather than a text that may hold many songs."""
    signature: bytes | None = None
    """A pattern for the first bytes, if the format is binary."""
    recognise: Callable[[str], object] | None = None
    """Tells the format by the opening of a text."""


def _starts(pattern: str) -> Callable[[str], object]:
    return re.compile(rf"\s*+(?:{pattern})", re.IGNORECASE).match


def _has_header_row(text: str) -> bool:
    header = find_header(text, SONG_COLUMNS, ["lyrics"])
    return header is not None and len(match_columns(header[2], SONG_COLUMNS)) > 1


PLAIN_TEXT = Format("text", (".txt",), lambda file: [{"lyrics": file.unfenced_text}])
_JSON = Format(
    "JSON",
    (".json", ".jsonl", ".ndjson"),
    json_records,
    is_table=True,
    recognise=_starts(r'(?:\[\s*)?\{\s*"[^"\n]*"\s*:|\[\s*\[\s*"|\[\s*"(?:[^"\\\n]|\\.)*+",'),
)
FORMATS = (
    _JSON,
    Format("Parquet", (".parquet", ".pq"), tables.parquet_records, True, signature=rb"PAR1\x15"),
    Format("Arrow", (".arrow", ".feather"), tables.arrow_records, True, rb"ARROW1\0|\xff{4}"),
    Format("Excel", (".xlsx",), tables.excel_records, True, rb"(?s)PK\x03\x04.*xl/workbook"),
    Format("Word", (".docx",), documents.word_records, signature=rb"(?s)PK\x03\x04.*word/document"),
    Format("RTF", (".rtf",), documents.rtf_records, recognise=_starts(r"\{\\rtf")),
    Format(
        "HTML",
        (".html", ".htm", ".xhtml"),
        page_records,
        recognise=_starts(r"<!doctype html|<html[\s>]|<table[\s>]"),
    ),
    Format(
        "subtitles",
        (".srt", ".vtt", ".ass", ".ssa", ".ttml"),
        subtitle_records,
        recognise=_starts(r"WEBVTT|\d+\n[\d:,.]+ --> |\[Script Info\]|(?:<\?xml.*?>\s*)?<tt\b"),
    ),
    Format("XML", (".xml",), tables.xml_records, True, recognise=_starts(r"<\?xml ")),
    Format(
        "LRC", (".lrc", ".elrc"), lambda file: [parse_lrc(file.text)], recognise=LRC_START.match
    ),
    Format(
        "ChordPro",
        (".cho", ".chordpro", ".chopro", ".crd", ".chord", ".pro"),
        chordpro_records,
        recognise=CHORDPRO_SIGN.search,
    ),
    Format("Markdown", (".md", ".markdown"), documents.markdown_records),
    Format("CSV", (".csv", ".tsv"), tables.csv_records, True, recognise=_has_header_row),
    PLAIN_TEXT,
)
SUFFIXES = {suffix: form for form in FORMATS for suffix in form.suffixes}


def format_of(file: SourceFile) -> Format:
    """By the file's suffix, or by its opening where the suffix says little."""
    named = SUFFIXES.get(file.suffix, PLAIN_TEXT)
    if named is not PLAIN_TEXT and named.name != "CSV":
        return named
    for form in FORMATS:
        if form.signature and re.match(form.signature, file.data):
            return form
    opening = file.unfenced_text[:_OPENING]
    others = FORMATS if named is PLAIN_TEXT else [_JSON]
    return next((form for form in others if form.recognise and form.recognise(opening)), named)
