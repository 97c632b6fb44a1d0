"""What a table of scores needs in order to be read away from its run."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from barsmith.metrics.metric import Direction, Metric
from barsmith.reporting.comparison import by_metric, title
from barsmith.reporting.rendering import Cell, Table, join_signatures
from barsmith.reporting.results import OUTSIDE, UNTRAINED, Results, System, proves_nothing
from barsmith.utils.terminal import printable

DAGGER = "†"
_SEARCH_WINS = (
    f"{DAGGER} The search alone wins this: over an untrained network, it does as well as every "
    "model of the pipeline that lacks it."
)


def annotated(table: Table, results: Results, metrics: Sequence[Metric[Any]]) -> Table:
    """With these measures' signatures, and a dagger on those that the search alone wins."""
    marked = {title(each): title(each) + DAGGER for each in metrics if search_wins(results, each)}
    remarks = [table.note, *[_SEARCH_WINS] * bool(marked), *map(_left_out, results.outdated)]
    return replace(
        table,
        header=[marked.get(text, text) for text in table.header],
        rows=[[Cell(marked.get(first.text, first.text)), *rest] for first, *rest in table.rows],
        note=" ".join(remarks),
        signatures=signatures_of(results.signatures, metrics),
    )


def search_wins(results: Results, metric: Metric[Any]) -> bool:
    """Whether the untrained search does as well as every model that is without that search.

    Outside systems are left out, so that adding one cannot change what a measure is worth.
    """
    rivals = [
        each
        for each in results.models
        if each.name != "writer" and not each.name.startswith(OUTSIDE)
    ]
    ranks = ranking(results, [UNTRAINED, *rivals], metric)
    return sum(map(len, ranks)) > 1 and UNTRAINED in ranks[0]


def ranking(results: Results, systems: Sequence[System], metric: Metric[Any]) -> list[list[System]]:
    """The best first, in groups of equal digits. Empty for a measure that ranks no model."""
    is_ranked = metric.ranks_models and metric.direction is not Direction.NEITHER
    if results.has_random_models or not is_ranked:
        return []
    scores = {each: score.value for each in systems if (score := results.score(each, metric.name))}
    ordered = sorted(scores, key=scores.__getitem__, reverse=metric.direction is Direction.HIGHER)
    groups = groupby(ordered, key=lambda system: format(scores[system], metric.number_format))
    return [sorted(group, key=systems.index) for _, group in groups]


def _left_out(name: str) -> str:
    return (
        f"{printable(name)} is left out, since it was scored on other prompts or measures; "
        "run barsmith score on its verses again."
    )


def signatures_of(signatures: Mapping[str, str], metrics: Sequence[Metric[Any]]) -> dict[str, str]:
    keys = {"corpus", "prompts", "intervals"}
    keys |= {each.signature.key for each in metrics if each.signature}
    return {key: text for key, text in signatures.items() if key in keys}


def score_records(
    results: Results, systems: Sequence[System], metrics: Sequence[Metric[Any]]
) -> list[dict[str, object]]:
    records: list[dict[str, object]] = []
    for metric, row in zip(metrics, by_metric(results, systems, metrics).rows, strict=False):
        for system, cell in zip(systems, row[1:], strict=True):
            if cell.score:
                low, high = cell.score.interval or (None, None)
                couplets, verses = results.prompt_counts(system)
                records.append(
                    {
                        "model": system.label,
                        "measure": metric.name,
                        "value": cell.score.value,
                        "low": low,
                        "high": high,
                        "better": metric.direction.value,
                        "best": cell.is_best,
                        "search_alone_wins": search_wins(results, metric),
                        "proves_nothing": proves_nothing(metric, system.name),
                        "couplets": couplets,
                        "verses": verses,
                        "random_models": results.has_random_models,
                        "signature": join_signatures(signatures_of(results.signatures, [metric])),
                    }
                )
    return records
