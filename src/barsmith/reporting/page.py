"""The report: one HTML page that loads nothing else."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from barsmith.profanity.matcher import Matcher
from barsmith.reporting.measures import MEASURES
from barsmith.reporting.rendering import cell
from barsmith.reporting.results import LABELS, SAME_PROMPTS, Results
from barsmith.reporting.tables import TABLES

TEMPLATE = Path(__file__).with_name("page.html")
SAMPLES = 3
# Each shows one model's score, and the score that it is best read beside.
HEADLINES = (
    ("capped_rhyme_density", "writer", "human", SAME_PROMPTS),
    ("end_word_cost", "writer", "human", SAME_PROMPTS),
    ("slur_score", "mitislurs", "slurs", ""),
    ("verse_rhyme_density", "gan", "baseline", ""),
)


def render_page(
    results: Results,
    figures: Mapping[str, Mapping[str, str]],
    verses: Mapping[str, Sequence[Sequence[str]]],
    matcher: Matcher,
    budget: str,
) -> str:
    """`verses` holds each model's verses in prompt order. The first are shown, masked."""
    samples = [
        {
            label: [matcher.mask(line) for line in verses[name][place]]
            for name, label in LABELS.items()
        }
        for place in range(min(SAMPLES, *map(len, verses.values())))
    ]
    headlines = [
        {
            "measure": MEASURES[key].label,
            "model": LABELS[model],
            "score": cell(results.score(model, key), MEASURES[key]),
            "other": LABELS[other],
            "beside": cell(results.score(other, prefix + key), MEASURES[key]),
        }
        for key, model, other, prefix in HEADLINES
    ]
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["base64"] = lambda text: b64encode(text.encode()).decode()
    return environment.from_string(TEMPLATE.read_text(encoding="utf-8")).render(
        budget=budget,
        headlines=headlines,
        tables={name: build(results) for name, build in TABLES.items()},
        figures=figures,
        samples=samples,
        signatures=results.files["signatures"],
    )
