"""Scores every model's test passages, and the human continuations of the same prompts."""

import hashlib
import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

from barsmith.lyrics.song import load_songs
from barsmith.metrics.bootstrap import DECIMALS, RESAMPLES, flatten
from barsmith.metrics.scorer import VerseScorer
from barsmith.model_names import MODELS
from barsmith.profanity.lexicon import load_lexicon
from barsmith.profanity.matcher import Matcher
from barsmith.text.copy_index import CopyIndex
from barsmith.utils.files import write_json

if TYPE_CHECKING:
    from barsmith.conf.settings import Settings

TRAIN, TEST = Path("data/prepared/train.jsonl"), Path("data/prepared/test.jsonl")


def run(settings: "Settings") -> None:
    matcher = Matcher(load_lexicon(Path("models/lexicon.csv")))
    copy_index = CopyIndex.of(line for song in load_songs(TRAIN) for line in song.lines)
    scorer = VerseScorer(settings.evaluate, matcher, copy_index, settings.hardware, settings.seed)
    perplexities = _read("data/generated/perplexity.json")
    texts = {model: _read(f"data/generated/{model}.json") for model in MODELS}

    # The writer may cover fewer prompts, and its targets are relative to people's lines.
    human = _read("data/prompts.json")
    same_prompts = {kind: human[kind][: len(texts["writer"][kind])] for kind in human}
    metrics = {"human": _scores(scorer, human)}
    metrics["human"] |= _prefixed("writer_prompts", _scores(scorer, same_prompts))

    for model, text in texts.items():
        numbers = perplexities.get(model, {}) | text.get("numbers", {})
        metrics[model] = _scores(scorer, text) | {k: round(n, DECIMALS) for k, n in numbers.items()}
        for name, variant in text.get("variants", {}).items():
            scores = scorer.score_text(variant["verses"], variant["couplets"])
            metrics[model] |= _prefixed(name, flatten(scores))

    for name, numbers in metrics.items():
        write_json(Path(f"metrics/{name}.json"), numbers)
    corpus = hashlib.sha256(TRAIN.read_bytes() + TEST.read_bytes()).hexdigest()[:12]
    signatures = {"corpus": corpus, "intervals": f"bootstrap:{RESAMPLES}|level:95"}
    write_json(Path("metrics/signatures.json"), signatures | scorer.signatures)


def _read(path: str) -> Any:
    return json.loads(Path(path).read_text(encoding="utf-8"))


def _scores(scorer: VerseScorer, text: dict[str, Any]) -> dict[str, float]:
    verses, couplets = text["verses"], text["couplets"]
    sizes = {"couplets": len(couplets), "verses": len(verses)}
    return flatten(scorer.score(verses, couplets)) | sizes


def _prefixed(prefix: str, numbers: dict[str, float]) -> dict[str, float]:
    return {f"{prefix}_{name}": number for name, number in numbers.items()}
