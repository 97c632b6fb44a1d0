"""Scores test passages under a run's settings, and stores the scores with their counts."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from barsmith.conf import paths
from barsmith.lyrics.song import load_songs
from barsmith.metrics.bootstrap import DECIMALS, RESAMPLES, flatten
from barsmith.metrics.inputs import Lines
from barsmith.metrics.metric import Rows
from barsmith.metrics.scorer import VerseScorer, estimates
from barsmith.profanity.lexicon import load_lexicon
from barsmith.profanity.matcher import Matcher
from barsmith.text.copy_index import CopyIndex
from barsmith.utils.files import write_json, write_text

if TYPE_CHECKING:
    from barsmith.conf.settings import Settings

TRAIN, TEST = paths.split_file("train"), paths.split_file("test")


def run_scorer(settings: "Settings", root: Path = Path()) -> VerseScorer:
    """The scorer of the run in the repo at `root`."""
    matcher = Matcher(load_lexicon(root / paths.LEXICON))
    copy_index = CopyIndex.of(line for song in load_songs(root / TRAIN) for line in song.lines)
    return VerseScorer(settings.evaluate, matcher, copy_index, settings.hardware)


def run_signatures(scorer: VerseScorer, root: Path = Path()) -> dict[str, str]:
    def digest(*files: Path) -> str:
        content = b"".join((root / file).read_bytes() for file in files)
        return hashlib.sha256(content).hexdigest()[:12]

    return {
        "corpus": digest(TRAIN, TEST),
        "prompts": digest(paths.PROMPTS),
        "intervals": f"bootstrap:{RESAMPLES}|level:95",
    } | scorer.signatures


@dataclass
class MetricsFile:
    """One system's scores, and under the same keys the per-verse counts that paired tests need."""

    numbers: dict[str, float] = field(default_factory=dict)
    counts: dict[str, Rows] = field(default_factory=dict)

    def add(self, counts: Mapping[str, Rows], prefix: str = "") -> None:
        self.numbers |= {prefix + key: n for key, n in flatten(estimates(counts)).items()}
        self.counts |= {prefix + name: rows for name, rows in counts.items()}

    def add_passages(
        self,
        scorer: VerseScorer,
        verses: Sequence[Lines],
        couplets: Sequence[Lines],
        prefix: str = "",
    ) -> None:
        self.add(scorer.count(verses, couplets), prefix)
        self.numbers |= {f"{prefix}couplets": len(couplets), f"{prefix}verses": len(verses)}

    def save(self, path: Path) -> None:
        # One line a measure, and only lists, which `dvc metrics` leaves out of its tables.
        lines = (f"  {json.dumps(key)}: {_compact(rows)}" for key, rows in self.counts.items())
        write_text(paths.counts_file(path), "{\n" + ",\n".join(lines) + "\n}\n")
        write_json(path, self.numbers)


def _compact(rows: Rows) -> str:
    rounded = [[int(n) if n == int(n) else round(float(n), DECIMALS) for n in row] for row in rows]
    return json.dumps(rounded, separators=(",", ":"))
