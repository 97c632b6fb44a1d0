"""Scores one model's test passages, or the human continuations of the same prompts."""

import hashlib
import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

from barsmith.lyrics.song import load_songs
from barsmith.metrics.bootstrap import DECIMALS, RESAMPLES, flatten
from barsmith.metrics.scorer import VerseScorer
from barsmith.profanity.lexicon import load_lexicon
from barsmith.profanity.matcher import Matcher
from barsmith.text.copy_index import CopyIndex
from barsmith.utils.files import write_json

if TYPE_CHECKING:
    from barsmith.conf.settings import Settings

TRAIN, TEST = Path("data/prepared/train.jsonl"), Path("data/prepared/test.jsonl")


def run(settings: "Settings", name: str) -> None:
    matcher = Matcher(load_lexicon(Path("models/lexicon.csv")))
    copy_index = CopyIndex.of(line for song in load_songs(TRAIN) for line in song.lines)
    scorer = VerseScorer(settings.evaluate, matcher, copy_index, settings.hardware, settings.seed)
    if name == "human":
        write_json(Path("metrics/human.json"), _human(scorer, settings.search.verses))
        write_json(Path("metrics/signatures.json"), _signatures(scorer))
    else:
        write_json(Path(f"metrics/{name}.json"), _model(scorer, name))


def _human(scorer: VerseScorer, writer_cap: int | None) -> dict[str, float]:
    """On all prompts, and again on the few that the writer continues."""
    human = _read("data/prompts.json")
    shared = len(human["verses"][:writer_cap])
    same_prompts = {kind: passages[:shared] for kind, passages in human.items()}
    return _scores(scorer, human) | _prefixed("writer_prompts", _scores(scorer, same_prompts))


def _model(scorer: VerseScorer, name: str) -> dict[str, float]:
    text = _read(f"data/generated/{name}.json")
    numbers = text.get("numbers", {})
    if name in ("slurs", "mitislurs"):
        numbers = _read("data/generated/perplexity.json")[name] | numbers
    metrics = _scores(scorer, text) | {k: round(n, DECIMALS) for k, n in numbers.items()}
    for prefix, variant in text.get("variants", {}).items():
        scores = scorer.score_text(variant["verses"], variant["couplets"])
        metrics |= _prefixed(prefix, flatten(scores))
    return metrics


def _signatures(scorer: VerseScorer) -> dict[str, str]:
    corpus = hashlib.sha256(TRAIN.read_bytes() + TEST.read_bytes()).hexdigest()[:12]
    return {"corpus": corpus, "intervals": f"bootstrap:{RESAMPLES}|level:95"} | scorer.signatures


def _read(path: str) -> Any:
    return json.loads(Path(path).read_text(encoding="utf-8"))


def _scores(scorer: VerseScorer, text: dict[str, Any]) -> dict[str, float]:
    verses, couplets = text["verses"], text["couplets"]
    sizes = {"couplets": len(couplets), "verses": len(verses)}
    return flatten(scorer.score(verses, couplets)) | sizes


def _prefixed(prefix: str, numbers: dict[str, float]) -> dict[str, float]:
    return {f"{prefix}_{name}": number for name, number in numbers.items()}
