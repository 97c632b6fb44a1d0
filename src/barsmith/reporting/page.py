"""The report: one HTML page that loads nothing else."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from barsmith.metrics.definitions import METRICS
from barsmith.profanity.matcher import Matcher
from barsmith.reporting.comparison import RANDOM_MODELS, score_cells, title
from barsmith.reporting.results import Results, System, system_named
from barsmith.reporting.tables import TABLES

TEMPLATE = Path(__file__).with_name("page.html")
SAMPLES = 3


def render_page(
    results: Results,
    figures: Mapping[str, Mapping[str, str]],
    verses: Mapping[System, Sequence[Sequence[str]]],
    matcher: Matcher,
    budget: str,
) -> str:
    """`verses` holds people's and each model's, in prompt order. The first are shown, masked."""
    samples = [
        [(system.label, list(map(matcher.mask, each[place]))) for system, each in verses.items()]
        for place in range(min(SAMPLES, *map(len, verses.values())))
    ]
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["base64"] = lambda text: b64encode(text.encode()).decode()
    return environment.from_string(TEMPLATE.read_text(encoding="utf-8")).render(
        budget=budget,
        warning=RANDOM_MODELS if results.has_random_models else "",
        headlines=[] if results.has_random_models else _headlines(results),
        tables={name: build(results) for name, build in TABLES.items()},
        figures=figures,
        samples=samples,
        signatures=results.signatures,
    )


def _headlines(results: Results) -> list[dict[str, object]]:
    """Each shows one model's score, and the score on the same prompts that it is read beside."""
    chosen = (
        ("capped_rhyme_density", "writer", results.writer_reference),
        ("end_word_cost", "writer", results.writer_reference),
        ("slur_score", "mitislurs", system_named("slurs")),
        ("verse_rhyme_density", "gan", system_named("baseline")),
    )
    headlines: list[dict[str, object]] = []
    for key, name, other in chosen:
        metric, model = METRICS[key], system_named(name)
        [score], [beside] = (score_cells(results, each, [metric]) for each in (model, other))
        if score.text and beside.text:
            labels = {"measure": title(metric), "model": model.label, "other": other.label}
            headlines.append({**labels, "score": score, "beside": beside})
    return headlines
