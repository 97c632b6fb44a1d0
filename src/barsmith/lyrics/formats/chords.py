"""Lyrics with chords: ChordPro, and chords typed above the words."""

import re
from collections.abc import Iterator

from barsmith.lyrics.formats.records import Record
from barsmith.lyrics.formats.source_file import SourceFile
from barsmith.lyrics.headers import is_section_header

_CHORD = r"[A-G][#b]?(?:maj|min|dim|aug|sus|add|m|M|[#b+°]|\d|\(\w+\))*+(?:/[A-G][#b]?)?"
CHORDPRO_SIGN = re.compile(
    rf"^\{{(?:title|t|artist) ?:|^\{{(?:start_of_\w+|soc|sov)\b|\[{_CHORD}\]\w.*\[{_CHORD}\]\w",
    re.MULTILINE,
)
_CHORD_ROW = re.compile(rf"^[ |]*+{_CHORD}((?:[ |]++{_CHORD})*+)[ |]*+$\n?", re.MULTILINE)
_SHEET_NOTE = re.compile(r"^(?:(?:Capo|Tuning|Key) ?:.*|Capo \d+|[eBGDAE]\|[-\d].*)$\n?", re.M)
_DIRECTIVE = re.compile(r"\{\s*+(?:meta[: ]\s*+)?(\w++)(?:-\w++)?[:\s]*+(?:label=)?(.*)\}")
_BRACKETS = re.compile(r"\[[^\[\]]*\]")
_NEW_SONG = re.compile(r"^\s?\{(?:new_song|ns)\}", re.MULTILINE)
_FIELDS = {"title": "title", "t": "title", "artist": "artist", "year": "year"}
_SHORT_FORMS = {
    f"{edge[0]}o{section[0]}": f"{edge}_of_{section}"
    for edge in ("start", "end")
    for section in ("chorus", "verse", "bridge", "tab", "grid")
}
_NOTATIONS = ("tab", "grid", "abc", "ly", "svg", "textblock")
_COMMENTS = ("comment", "c", "comment_italic", "ci", "comment_box", "cb", "highlight")


def chordpro_records(file: SourceFile) -> list[Record]:
    records = []
    for song in _NEW_SONG.split(file.text):
        record: Record = {}
        lyrics = "\n".join(_lines(song, record)).strip()
        records += [record | {"lyrics": lyrics}] if lyrics or record else []
    return records


def without_chord_rows(text: str) -> str:
    """A chord sheet's words. One row such as "A B C" proves nothing, so it takes two."""
    if sum(bool(row[1]) for row in _CHORD_ROW.finditer(text)) < 2:
        return text
    return _SHEET_NOTE.sub("", _CHORD_ROW.sub("", text))


def _lines(song: str, record: Record) -> Iterator[str]:
    """The lyrics, with a header for each section. The song's other fields go into `record`."""
    environment = ""
    headed = False  # whether the song has had a header
    loose = True  # whether the next line would open a stanza that has none
    for line in map(str.strip, song.splitlines()):
        header = line.strip("[]") if line[:1] == "[" and is_section_header(line) else ""
        if directive := _DIRECTIVE.fullmatch(line):
            name, value = directive[1].lower(), directive[2].strip(' "')
            name = _SHORT_FORMS.get(name, name)
            if name in _FIELDS:
                record.setdefault(_FIELDS[name], value)
            elif name.startswith("start_of_"):
                environment = name.removeprefix("start_of_")
                if environment not in _NOTATIONS:
                    header = value if is_section_header(value) else environment.title()
            elif name.startswith("end_of_"):
                environment, loose = "", True
            elif name in _COMMENTS and is_section_header(value):
                header = value.strip("[]:")
        if header:
            yield f"[{header}]"
            headed, loose = True, False
        elif directive or line.startswith("#") or environment in _NOTATIONS:
            continue
        elif not line:
            loose = not environment
            yield ""
        elif re.search(r"\w", words := " ".join(_BRACKETS.sub("", line).split())):
            if headed and loose:
                yield "[Verse]"
            loose = False
            yield words
