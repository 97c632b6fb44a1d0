"""The human passages whose first lines every model continues."""

import json
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from barsmith.lyrics.song import Song
from barsmith.text.words import words
from barsmith.utils.errors import UserError

BARS = 16
_MOST_IDS = 10

Lines = Sequence[str]


@dataclass(frozen=True)
class Passages:
    couplets: list[list[str]]
    verses: list[list[str]]


def choose_passages(
    songs: Sequence[Song], couplets: int | None, verses: int | None, seed: int
) -> Passages:
    """Up to so many 16-bar verses and couplets. The first couplets open those verses."""
    every = [verse for song in songs for verse in song.verses if len(verse) >= 2]
    random.Random(seed).shuffle(every)
    # A corpus of short verses is compared at the greatest length that it has.
    bars = min(BARS, max(map(len, every), default=BARS))
    chosen = [place for place, verse in enumerate(every) if len(verse) >= bars][:verses]
    openings = [(place, 0) for place in chosen]
    starts = {
        (place, at) for place, verse in enumerate(every) for at in range(0, len(verse) - 1, 2)
    }
    others = sorted(starts - set(openings))
    random.Random(seed).shuffle(others)
    return Passages(
        couplets=[every[place][at : at + 2] for place, at in (openings + others)[:couplets]],
        verses=[every[place][:bars] for place in chosen],
    )


def load_passages(path: Path) -> Passages:
    return Passages(**json.loads(path.read_text(encoding="utf-8")))


def by_id(verses: Sequence[Lines], couplets: Sequence[Lines]) -> list[Lines]:
    """The longest passage of each test prompt. A prompt's id is its place in this list."""
    return [*verses, *couplets[len(verses) :]]


def check_passages(written: Mapping[int, Lines], human: Sequence[Lines], source: str) -> None:
    """Refuse passages, given by id, unless they continue just these prompts to the same lengths."""
    faults: dict[str, list[int]] = {}
    for number in sorted({*written, *range(len(human))}):
        if number not in range(len(human)):
            fault = "not among the test prompts"
        elif number not in written:
            fault = "missing"
        elif _opening(written[number]) != _opening(human[number]):
            fault = "the first line is not the prompt"
        elif len(written[number]) != len(human[number]):
            fault = f"not {len(human[number])} bars long, with the prompt"
        else:
            continue
        faults.setdefault(fault, []).append(number)
    if faults:
        listed = "; ".join(f"{_named(ids)}: {fault}" for fault, ids in faults.items())
        raise UserError(
            f"{source}: {listed}; continue each prompt of `barsmith prompts` to its `bars` lines"
        )


def _opening(passage: Lines) -> str:
    """Other systems change case and punctuation, and split or join words at it."""
    return "".join(filter(str.isalnum, "".join(words("".join(passage[:1])))))


def _named(ids: Sequence[int]) -> str:
    more = f" and {len(ids) - _MOST_IDS} more" if len(ids) > _MOST_IDS else ""
    return f"{'ids' if len(ids) > 1 else 'id'} {', '.join(map(str, ids[:_MOST_IDS]))}{more}"
