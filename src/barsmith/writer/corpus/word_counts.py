"""How the training lyrics use each word: stored beside the writer's weights."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from barsmith.text.words import WORD, straighten
from barsmith.utils.files import write_json

FIRST_PERSON = ("i", "i'm", "i'll", "i'd", "i've")


@dataclass(frozen=True)
class WordCounts:
    uses: dict[str, int]
    line_ends: dict[str, int]
    spellings: dict[str, str]  # only for words usually written with capitals

    @classmethod
    def of(cls, lines: Iterable[str]) -> Self:
        firsts: Counter[str] = Counter()
        others: Counter[str] = Counter()
        line_ends: Counter[str] = Counter()
        for line in lines:
            if written := WORD.findall(straighten(line)):
                firsts[written[0].lower()] += 1  # a line's first capital says nothing
                others.update(written[1:])
                line_ends[written[-1].lower()] += 1
        uses, usual = firsts, dict[str, str]()
        for spelling, count in others.most_common():
            uses[spelling.lower()] += count
            usual.setdefault(spelling.lower(), spelling)
        usual |= {word: word.capitalize() for word in FIRST_PERSON}
        return cls(dict(uses), dict(line_ends), {w: s for w, s in usual.items() if w != s})

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(**json.loads(path.read_text(encoding="utf-8")))

    def save(self, path: Path) -> None:
        write_json(path, vars(self))
