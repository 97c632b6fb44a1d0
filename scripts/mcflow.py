"""MCFlow's Humdrum files: rap verses in which each syllable has its time and its rhymes."""

import os
import re
import sys
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from barsmith.flow.bar import STEPS

_PHRASE_STARTS = ("3", "4", "5")  # in **break; lower values are pauses within a phrase
_DURATION = re.compile(r"([1-9]\d*)(?:%(\d+))?(\.*)")


class RappedSyllable(NamedTuple):
    letters: str
    onset: Fraction  # sixteenth notes since the start of the verse's first bar
    rhymes: list[str]  # labels, in capitals on a stressed syllable


Word = list[RappedSyllable]
Phrase = list[Word]
Verse = list[Phrase]


def spelling(word: Word) -> str:
    return "".join(syllable.letters for syllable in word)


def phrase_text(phrase: Phrase) -> str:
    return " ".join(map(spelling, phrase))


def data_files(pattern: str) -> list[Path]:
    """The files under BARSMITH_DATA that match. Exits if there are none."""
    data = Path(os.environ.get("BARSMITH_DATA") or sys.exit("skipped: BARSMITH_DATA is unset"))
    return sorted(data.glob(pattern)) or sys.exit(f"{data} needs {pattern}")


def load_songs() -> list[list[Verse]]:
    return [read_song(path) for path in data_files("rhyme/mcflow/*.rap")]


def read_song(path: Path) -> list[Verse]:
    _, *sections = re.split(r"^\*>.*", text := path.read_text(encoding="utf-8"), flags=re.M)
    spines = re.findall(r"\*\*(\w+)", text)
    return [verse for rows in sections if (verse := _verse(spines, rows.splitlines()))]


def _verse(spines: list[str], rows: list[str]) -> Verse:
    verse: Verse = []
    now, previous, phrase_starts = Fraction(0), "", False
    for row in rows:
        if row.startswith("="):  # a bar line, which mends a bar whose notes do not add up
            now = Fraction(round(now / STEPS) * STEPS)
        if not re.match(r"[^*!=]", row):
            continue
        note = dict(zip(spines, row.split("\t"), strict=True))
        onset, now = now, now + _sixteenths(note["recip"])
        phrase_starts |= note["break"] in _PHRASE_STARTS
        text = re.sub(r"[^a-zA-Z\d'-]", "", note["lyrics"])
        if note["ipa"] == "R" or not text.strip("-"):
            continue
        # A hyphen on either side joins two syllables, even across the start of a phrase.
        if not (verse and "-" in (previous[-1], text[0])):
            if phrase_starts or not verse:
                verse.append([])
            verse[-1].append([])
        labels = re.findall("[a-zA-Z]+", note["rhyme"])
        verse[-1][-1].append(RappedSyllable(text.replace("-", ""), onset, labels))
        previous, phrase_starts = text, False
    return verse


def _sixteenths(duration: str) -> Fraction:
    """8 is an eighth of a bar, `8.` half as long again, and 16%3 three sixteenths."""
    if not (parts := _DURATION.search(duration)):
        return Fraction(0)
    divisor, count, dots = parts.groups()
    return Fraction(STEPS * int(count or 1), int(divisor)) * (2 - Fraction(1, 2 ** len(dots)))
