"""Lyrics with timestamps: LRC, plain or enhanced, and transcripts."""

import re

from barsmith.lyrics.formats.records import Record

_TIME = r"\d{1,3}:\d\d(?:[.:,]\d{1,3}){0,2}"
_TAG = r"\[(ti|ar|al|au|by|length|offset|re|tool|ve|id|la|lr|year|#) ?:(.*)\]"
LRC_START = re.compile(rf"\s*(?:{_TAG}\s*)*+\[{_TIME}\].*+\s*+(?:\[{_TIME}\]|\Z)", re.IGNORECASE)
_TAG_LINE = re.compile(_TAG, re.IGNORECASE)
_LINE_TIMES = re.compile(rf"(?:\[{_TIME}\]\s*)*+")
_WORD_TIME = re.compile(rf"[<\[]{_TIME}[>\]]")
_TIME_ROW = re.compile(rf"^(?:{_TIME}|{_TIME},{_TIME})\n", re.MULTILINE)
_SINGER = re.compile(r"^(?:[MFD]|v\d): ?")
_FIELDS = {"ti": "title", "ar": "artist", "year": "year"}
_LONGEST_REPEAT = 200  # characters; with no bound, a small file could unfold into a huge text


def parse_lrc(text: str) -> Record:
    """The lines in the order that they are sung. One with several times is sung at each."""
    record: Record = {}
    timed: list[tuple[float, str]] = []
    times = [0.0]
    for line in filter(None, map(str.strip, text.splitlines())):
        if tag := _TAG_LINE.fullmatch(line):
            if field := _FIELDS.get(tag[1].lower()):
                record[field] = tag[2].strip()
            continue
        words = _LINE_TIMES.sub("", line, count=1)
        stamps = re.findall(_TIME, line[: len(line) - len(words)])
        times = [_seconds(stamp) for stamp in stamps] or times[-1:]
        words = _SINGER.sub("", " ".join(_WORD_TIME.sub("", words).split())).strip("♪♫ ")
        timed += [(time, words) for time in times[: 1 if len(words) > _LONGEST_REPEAT else None]]
    names = [record.get("artist", ""), record.get("title", "")]
    banners = " - ".join(names), " - ".join(reversed(names))  # players show one before the song
    timed = [line for line in timed if line[1] not in banners]
    lyrics = "\n".join(words for _, words in sorted(timed, key=lambda line: line[0])).strip()
    stanzas = re.split(r"\n\n+", lyrics)
    # An empty line parts stanzas, unless the file uses it for every pause.
    gap = "\n\n" if all("\n" in stanza for stanza in stanzas) else "\n"
    return record | {"lyrics": gap.join(stanzas)}


def without_time_rows(text: str) -> str:
    """A video's transcript has each time on a row of its own. One or two may be bars."""
    return _TIME_ROW.sub("", text) if len(set(_TIME_ROW.findall(text))) > 2 else text


def _seconds(stamp: str) -> float:
    numbers = re.split(r"\D", stamp)
    hours = int(numbers.pop(0)) if len(numbers) == 4 else 0
    minutes, seconds, fraction = [*numbers, "0"][:3]
    return 3600 * hours + 60 * int(minutes) + float(f"{seconds}.{fraction}")
