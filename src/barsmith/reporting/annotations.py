"""What a table of scores needs in order to be read away from its run."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from barsmith.metrics.metric import Metric
from barsmith.reporting.comparison import by_metric
from barsmith.reporting.rendering import Table, join_signatures
from barsmith.reporting.results import Results, System


def annotated(table: Table, results: Results, metrics: Sequence[Metric[Any]]) -> Table:
    """With the signatures of these measures."""
    return replace(table, signatures=signatures_of(results, metrics))


def signatures_of(results: Results, metrics: Sequence[Metric[Any]]) -> dict[str, str]:
    keys = {"corpus", "intervals", *(each.signature.key for each in metrics if each.signature)}
    return {key: text for key, text in results.signatures.items() if key in keys}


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
                        "couplets": couplets,
                        "verses": verses,
                        "random_models": results.has_random_models,
                        "signature": join_signatures(signatures_of(results, [metric])),
                    }
                )
    return records
