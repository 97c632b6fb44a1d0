"""A run's folder of metrics files, and the figures that the papers published."""

import csv
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from barsmith.reporting.measures import Score
from barsmith.utils.errors import UserError

LABELS = {
    "human": "Human",
    "slurs": "GPT-2 Slurs",
    "mitislurs": "GPT-2 Mitislurs",
    "baseline": "n-gram baseline",
    "gan": "LSTM-GAN",
    "writer": "Writer",
}

# Raply's tables 1 and 2, with the two systems that it quotes.
RAPLY: dict[str, dict[str, float]] = {
    "human": {"rhyme_density": 0.6},
    "slurs": {"rhyme_density": 0.7, "slur_score": 0.02, "perplexity": 41.6},
    "mitislurs": {"rhyme_density": 0.8, "slur_score": 0.008, "perplexity": 46.3},
    "Ghostwriter": {"rhyme_density": 0.17},
    "DopeLearning": {"rhyme_density": 1.4, "slur_score": 0.23},
}
RAPLY_CORPORA = {
    "slurs": {"songs": 15_282, "words": 6_514_188},
    "mitislurs": {"songs": 10_748, "words": 4_531_673},
}
# The LSTM-GAN paper's evaluation. It gives neither the lookback nor the length of its texts.
LSTM_GAN: dict[str, dict[str, float]] = {
    "baseline": {"verse_rhyme_density": 0.33, "smog": 8.1},
    "gan": {"verse_rhyme_density": 0.65, "smog": 11.2},
}

# In human.json, the prefix of the scores on just the prompts that the writer continued.
SAME_PROMPTS = "writer_prompts_"

Curves = dict[str, list[tuple[float, float]]]


@dataclass(frozen=True)
class Results:
    folder: Path
    files: dict[str, dict[str, Any]]
    costs: dict[str, dict[str, Any]]

    @classmethod
    def load(cls, folder: Path) -> Self:
        files = _read_all(folder)
        if "human" not in files:
            raise UserError(f"{folder} holds no human.json; name a metrics folder or run dvc repro")
        return cls(folder, files, _read_all(folder / "cost"))

    def score(self, name: str, key: str) -> Score | None:
        return Score.find(self.files.get(name, {}), key)

    def variants(self, name: str) -> list[str]:
        """The prefixes under which a model's file holds further sets of scores."""
        marker = "_capped_rhyme_density"
        keys = self.files.get(name, {})
        return [key.removesuffix(marker) for key in keys if key.endswith(marker)]

    def curves(self) -> dict[str, Curves]:
        """For each training run, the (step, value) points of everything that it logged."""
        runs: dict[str, Curves] = {}
        for path in sorted(self.folder.glob("curves/*.csv")):
            curves = runs[path.stem] = {}
            for row in csv.DictReader(path.read_text(encoding="utf-8").splitlines()):
                step = float(row.pop("step"))
                for name, value in row.items():
                    if value:
                        curves.setdefault(name, []).append((step, float(value)))
        return runs


def spell(name: str) -> str:
    """The name of a model, a training run or a variant, as people write it."""
    parts = (part.upper() if part in ("bert", "mse") else part for part in name.split("_"))
    return LABELS.get(name, " ".join(parts))


def read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_text(encoding="utf-8"))
    except ValueError as error:
        raise UserError(f"{path} is not valid JSON ({error}); run dvc repro to remake it") from None


def _read_all(folder: Path) -> dict[str, dict[str, Any]]:
    return {path.stem: read_json(path) for path in sorted(folder.glob("*.json"))}
