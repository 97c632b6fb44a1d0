"""How near words are in meaning, by vectors that ship with the package."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from barsmith.phonetics.stress import WEAK_RANKS
from barsmith.rhyme.rimes import Floats
from barsmith.text.lemmas import lemma
from barsmith.text.words import words
from barsmith.utils.errors import UserError

VECTORS = Path(__file__).with_name("vectors.npz")
SCALE = 127  # a vector of length 1 is stored as int8


class Topic:
    def __init__(self, text: str) -> None:
        rows, vectors = _load_vectors()
        known = [word if word in rows else lemma(word) for word in words(text)]
        known = [word for word in known if word in rows and word not in WEAK_RANKS]
        if not known:
            raise UserError(
                f"the finder knows no word of the topic {text[:40]!r}; "
                "describe it in everyday words, such as 'money' or 'the ocean'"
            )
        each = vectors[[rows[word] for word in dict.fromkeys(known)]]
        total = each.sum(0)
        cosines = vectors @ (total / np.linalg.norm(total))
        self._cosines = dict(zip(rows, cosines.tolist(), strict=True))

    def relevance(self, texts: Sequence[str]) -> Floats:
        """For each text, the cosine of its word that is nearest to the topic."""
        cosine = self._cosines.get
        return np.array([max(cosine(w, 0) for w in text.split()) for text in texts], np.float32)


@cache
def _load_vectors() -> tuple[dict[str, int], Floats]:
    with np.load(VECTORS) as stored:
        listed = stored["words"].tobytes().decode().split()
        vectors = stored["vectors"].astype(np.float32) / SCALE
    return {word: row for row, word in enumerate(listed)}, vectors
