"""The vocabulary, with each word's vector and inverse document frequency."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

from barsmith.gan.network.constants import UNKNOWN
from barsmith.utils.files import write_json
from barsmith.utils.model_files import loading_model, saving_model

_WORDS, _VECTORS = "words.json", "vectors.safetensors"


@dataclass(frozen=True)
class Embeddings:
    words: list[str]
    vectors: np.ndarray
    idf: np.ndarray

    @cached_property
    def _ids(self) -> dict[str, int]:
        return {word: place for place, word in enumerate(self.words)}

    def encode(self, terms: Iterable[str]) -> list[int]:
        return [self._ids.get(term, UNKNOWN) for term in terms]

    def save(self, folder: Path) -> None:
        with saving_model(folder) as draft:
            write_json(draft / _WORDS, self.words)
            save_file({"vectors": self.vectors, "idf": self.idf}, draft / _VECTORS)

    @classmethod
    def load(cls, folder: Path) -> "Embeddings":
        with loading_model(folder, [_WORDS, _VECTORS]):
            words = json.loads((folder / _WORDS).read_text(encoding="utf-8"))
            return cls(words, **load_file(folder / _VECTORS))
