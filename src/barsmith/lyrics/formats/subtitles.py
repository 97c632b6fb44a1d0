"""Lyrics in subtitles: SubRip, WebVTT, SubStation Alpha and TTML."""

import re
from collections.abc import Iterator

from barsmith.lyrics.formats.records import Record
from barsmith.lyrics.formats.source_file import SourceFile
from barsmith.lyrics.headers import is_section_header

# pysubs2 would take WebVTT's notes, cue names and word timings for text.
_VTT_CUE = re.compile(r"^.*-->.*(?:\n.+)*", re.MULTILINE)
_WORD_TIME = re.compile(r"<[\d:.]+>")
_NOTES = "♪♫♬🎵🎶"
_DECORATION = re.compile(rf"[{_NOTES}]|^\s*(?:-|>>|#)\s+|\s#$")
_SOUND = re.compile(r"\[[^\]]*\]|\([^)]*\b(?:music|applause|playing|plays)\b[^)]*\)", re.IGNORECASE)
_SHORTEST_CUE = 50  # milliseconds; rolling captions flash the last line again between cues


def subtitle_records(file: SourceFile) -> list[Record]:
    import pysubs2

    text, kind = file.text, "srt" if file.suffix == ".srt" else None
    if text.lstrip().startswith("WEBVTT"):
        text, kind = _WORD_TIME.sub("", "\n\n".join(_VTT_CUE.findall(text))), "vtt"
    cues = pysubs2.SSAFile.from_string(text, kind)
    if not cues and file.text.strip() and kind == "srt":
        raise ValueError("no cue")
    lines: list[str] = []
    shown: list[str] = []
    for cue in sorted(cues.get_text_events(), key=lambda cue: cue.start):
        rows = [row.strip() for row in cue.plaintext.splitlines() if row.strip()]
        rolled = rows[:1] == shown[-1:] and rows != shown and len(rows) > 1
        flashed = rows == shown[-1:] and cue.duration < _SHORTEST_CUE
        lines += _bars(rows[1:] if rolled or flashed else rows)
        shown = rows or shown
    return [{"lyrics": "\n".join(lines)}]


def _bars(rows: list[str]) -> Iterator[str]:
    if len(rows) == 2 and _is_wrapped(*rows):
        rows = [" ".join(rows)]
    for row in rows:
        bar = " ".join(_DECORATION.sub("", row).split())
        if bar and (is_section_header(bar) or not _SOUND.fullmatch(bar)):
            yield bar


def _is_wrapped(first: str, second: str) -> bool:
    """Whether a cue's two rows are one bar that did not fit the screen."""
    if first[-1] in _NOTES or _SOUND.fullmatch(first):
        return False
    return first.lstrip(_NOTES + " ")[:1].isupper() and second[0].islower()
