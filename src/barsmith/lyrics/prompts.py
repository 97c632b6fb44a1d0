"""The human passages whose first lines every model continues."""

import json
import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from barsmith.lyrics.song import Song

BARS = 16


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
