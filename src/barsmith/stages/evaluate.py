"""Scores one model's test passages, or the human continuations of the same prompts."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

from barsmith.conf import paths
from barsmith.lyrics.prompts import by_id, check_passages, load_passages
from barsmith.metrics.evaluation import MetricsFile, run_scorer, run_signatures
from barsmith.metrics.inputs import Continuations, DiscriminatorMargins, HeldOutLosses
from barsmith.metrics.perplexity import CORPORA
from barsmith.metrics.scorer import count
from barsmith.utils.errors import UserError
from barsmith.utils.files import write_json

if TYPE_CHECKING:
    from barsmith.conf.settings import Settings


def run(settings: "Settings", name: str) -> None:
    source = paths.PROMPTS if name == "human" else paths.generated_file(name)
    passages = _read(source)
    verses, couplets = passages["verses"], passages["couplets"]
    human = load_passages(paths.PROMPTS)
    # A slow model continues only the first prompts.
    check_passages(dict(enumerate(verses)), human.verses[: len(verses)], str(source))
    openings = [passage[:2] for passage in by_id(human.verses, human.couplets)]
    check_passages(dict(enumerate(couplets)), openings[: len(couplets)], str(source))

    scorer, scores = run_scorer(settings), MetricsFile()
    scores.add_passages(scorer, verses, couplets)
    if name == "human":
        # The writer compares with people on just its own prompts.
        shared = len(verses[: settings.search.verses])
        scores.add_passages(scorer, verses[:shared], couplets[:shared], "writer_prompts_")
        write_json(paths.SIGNATURES, run_signatures(scorer))
    if name in CORPORA:
        scores.add(count(HeldOutLosses(**_read(paths.PERPLEXITY)[name])))
    scores.add(count(DiscriminatorMargins(passages.get("discriminator_margins", ()))))
    for prefix, variant in passages.get("variants", {}).items():
        counts = scorer.count(variant["verses"], variant["couplets"], Continuations)
        scores.add(counts, f"{prefix}_")
    scores.save(paths.metrics_file(name))


def _read(path: Path) -> Any:
    if not path.is_file():
        raise UserError(f"there is no {path} to score; check the name, or run `dvc repro` first")
    return json.loads(path.read_text(encoding="utf-8"))
