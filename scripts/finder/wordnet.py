"""What WordNet 3.0 says of a word: its parts of speech, and whether it is a name."""

import re
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

from barsmith.text.lemmas import lemma

PARTS = {"noun": "1", "verb": "2", "adj": "35", "adv": "4"}  # with their digits in a sense key
LEAST_SHARE = 0.15  # of a word's tagged uses, for a part of speech to count


class WordNet:
    def __init__(self, folder: Path) -> None:
        self._uses: dict[str, Counter[str]] = defaultdict(Counter)
        for part in PARTS:
            for row in (folder / f"data.{part}").read_text(encoding="utf-8").splitlines():
                if not row.startswith(" "):
                    fields = row.split()
                    for entry in fields[4 : 4 + 2 * int(fields[3], 16) : 2]:
                        self._uses[re.sub(r"\(\w+\)", "", entry).replace("_", " ")][part] += 1
        for row in (folder / "cntlist.rev").read_text(encoding="utf-8").splitlines():
            key, _, count = row.split()
            word, sense = key.split("%")
            part = next(part for part, digits in PARTS.items() if sense[0] in digits)
            if part in self._uses.get(word, ()):
                self._uses[word][part] += int(count)
        self.entries = {entry for entry in self._uses if re.fullmatch("[a-z ]+", entry)}
        """The words and phrases, without names."""
        self.parts = cache(self._parts)

    def knows(self, word: str) -> bool:
        return word in self.entries or lemma(word) in self.entries

    def _parts(self, word: str) -> set[str]:
        """The parts of speech that a word, inflected or not, often is."""
        uses = Counter(self._uses.get(word, ()))
        if (base := lemma(word)) != word:
            inflected = ["noun", "verb"] if word.endswith("s") else ["verb"]
            if word.endswith(("er", "est")):
                inflected = ["adj"]
            uses.update({part: self._uses.get(base, Counter())[part] for part in inflected})
        return {part for part in uses if uses[part] > LEAST_SHARE * uses.total()}
