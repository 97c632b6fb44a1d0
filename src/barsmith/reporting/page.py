"""The report: one HTML page that loads nothing else."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from barsmith.metrics.definitions import METRICS
from barsmith.profanity.matcher import Matcher
from barsmith.reporting.annotations import DAGGER, ranking, search_wins
from barsmith.reporting.comparison import title
from barsmith.reporting.formats import FORMATS
from barsmith.reporting.rendering import RANDOM_MODELS
from barsmith.reporting.results import Results, System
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
        leads=_leads(results),
        controls=[system.name for system in results.controls],
        definitions={title(metric): metric.definition for metric in METRICS.values()},
        dagger=DAGGER,
        formats=FORMATS,
        tables={name: build(results).one_figure_a_cell() for name, build in TABLES.items()},
        figures=figures,
        samples=samples,
        signatures=results.signatures,
    )


def _leads(results: Results) -> list[tuple[str, list[str]]]:
    """Each model that alone is best at something, with those measures."""
    leads: dict[System, list[str]] = {system: [] for system in results.models}
    for metric in METRICS.values():
        match ranking(results, results.models, metric):
            case [[leader], _, *_]:
                leads[leader].append(metric.label + DAGGER * search_wins(results, metric))
    return [(system.label, measures) for system, measures in leads.items() if measures]
