"""Scores one model's test passages, or the human continuations of the same prompts."""

import hashlib
import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

from barsmith.conf import paths
from barsmith.lyrics.song import load_songs
from barsmith.metrics.bootstrap import RESAMPLES, flatten
from barsmith.metrics.inputs import DiscriminatorMargins, HeldOutLosses
from barsmith.metrics.perplexity import CORPORA
from barsmith.metrics.scorer import VerseScorer, estimates
from barsmith.profanity.lexicon import load_lexicon
from barsmith.profanity.matcher import Matcher
from barsmith.text.copy_index import CopyIndex
from barsmith.utils.errors import UserError
from barsmith.utils.files import write_json

if TYPE_CHECKING:
    from barsmith.conf.settings import Settings

TRAIN, TEST = paths.split_file("train"), paths.split_file("test")


def run(settings: "Settings", name: str) -> None:
    passages = _read(paths.PROMPTS if name == "human" else paths.generated_file(name))
    matcher = Matcher(load_lexicon(paths.LEXICON))
    copy_index = CopyIndex.of(line for song in load_songs(TRAIN) for line in song.lines)
    scorer = VerseScorer(settings.evaluate, matcher, copy_index, settings.hardware, settings.seed)

    numbers = _scores(scorer, passages)
    if name == "human":
        # The writer continues only the first prompts, and compares with people on just those.
        shared = len(passages["verses"][: settings.search.verses])
        first = {kind: each[:shared] for kind, each in passages.items()}
        numbers |= _prefixed("writer_prompts", _scores(scorer, first))
        write_json(paths.SIGNATURES, _signatures(scorer))
    if name in CORPORA:
        numbers |= flatten(estimates(HeldOutLosses(**_read(paths.PERPLEXITY)[name]), settings.seed))
    margins = DiscriminatorMargins(passages.get("discriminator_margins", ()))
    numbers |= flatten(estimates(margins, settings.seed))
    for prefix, variant in passages.get("variants", {}).items():
        scores = scorer.score_text(variant["verses"], variant["couplets"])
        numbers |= _prefixed(prefix, flatten(scores))
    write_json(paths.metrics_file(name), numbers)


def _signatures(scorer: VerseScorer) -> dict[str, str]:
    corpus = hashlib.sha256(TRAIN.read_bytes() + TEST.read_bytes()).hexdigest()[:12]
    return {"corpus": corpus, "intervals": f"bootstrap:{RESAMPLES}|level:95"} | scorer.signatures


def _read(path: Path) -> Any:
    if not path.is_file():
        raise UserError(f"there is no {path} to score; check the name, or run `dvc repro` first")
    return json.loads(path.read_text(encoding="utf-8"))


def _scores(scorer: VerseScorer, passages: dict[str, Any]) -> dict[str, float]:
    verses, couplets = passages["verses"], passages["couplets"]
    sizes = {"couplets": len(couplets), "verses": len(verses)}
    return flatten(scorer.score(verses, couplets)) | sizes


def _prefixed(prefix: str, numbers: dict[str, float]) -> dict[str, float]:
    return {f"{prefix}_{name}": number for name, number in numbers.items()}
