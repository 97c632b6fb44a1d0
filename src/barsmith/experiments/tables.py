"""A comparison, and a summary of seeds, as tables."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from barsmith.experiments.compare import Comparison
from barsmith.experiments.groups import named_measures
from barsmith.experiments.seeds import SeedSummary, Spread, SystemScores
from barsmith.metrics.definitions import METRICS
from barsmith.metrics.metric import Metric
from barsmith.registry import MODELS
from barsmith.reporting.annotations import signatures_of
from barsmith.reporting.comparison import PROMPT_COUNTS, legend, mark_best, mark_gated, title
from barsmith.reporting.difference_cells import (
    DIFFERENCE_HEADER,
    TOO_FEW,
    difference_cells,
    method_note,
)
from barsmith.reporting.rendering import RANDOM_MODELS, Cell, Table, join_signatures, score_cell
from barsmith.reporting.results import proves_nothing, system_named
from barsmith.reporting.scores import Score
from barsmith.reporting.significance import LEVEL, Difference
from barsmith.reporting.snapshot import is_outside
from barsmith.reporting.tables import SUMMARY_MEASURES

_NAME_A_MEASURE = (
    "An interval is for its measure alone, and so can leave out 0 within noise. A measure that "
    "is named beforehand, with --measure, needs no such correction."
)


def comparison_table(comparison: Comparison) -> Table:
    rows = []
    for each in comparison.measures:
        metric = METRICS[each.measure]
        model = [Cell(system_named(each.model).label)] if each.model else []
        scores = (score_cell(Score(value), metric.number_format) for value in (each.a, each.b))
        tested = difference_cells(each.difference, metric.number_format)
        rows.append([*model, Cell(title(metric)), *scores, *tested, Cell(each.verdict)])
    a, b, differences = comparison.a, comparison.b, [e.difference for e in comparison.measures]
    header = ["Measure", a, b, *DIFFERENCE_HEADER, "Verdict"]
    note = _joined(
        RANDOM_MODELS * comparison.random_models,
        f"Differences and verdicts are of {b} against {a}, on the prompts that both have.",
        _runs_note(comparison),
        method_note(differences),
        _NAME_A_MEASURE * (len(differences) > 1 and any(map(_is_hidden, differences))),
        TOO_FEW * any(each.p is None for each in differences),
        _unfinished_note(comparison.unfinished),
        _listing("Out of date until dvc repro runs:", comparison.outdated),
        _listing("Left out, since these signatures differ:", comparison.unequal_signatures),
    )
    metrics = [METRICS[each.measure] for each in comparison.measures]
    has_models = comparison.measures[0].model is not None
    signatures = signatures_of(comparison.signatures, metrics)
    return Table(["Model"] * has_models + header, rows, note, signatures)


def _is_hidden(difference: Difference) -> bool:
    """Whether the interval shows a difference that the corrected p does not."""
    low, high = difference.interval or (0, 0)
    return low * high > 0 and (difference.p or 0) >= LEVEL


def _runs_note(comparison: Comparison) -> str:
    if comparison.runs == (1, 1):
        return "With one run of each, the noise of training is left out."
    return "Scores are means of {} and {} runs.".format(*comparison.runs)


def seeds_table(summary: SeedSummary, measures: Sequence[str] = ()) -> Table:
    """One row a system. Its records hold every measure, unless some are named."""
    named = named_measures(measures)
    metrics = _measured(summary, named or named_measures(SUMMARY_MEASURES))
    rows = [
        [Cell(_label(system)), *cells, *_size_cells(summary, system)]
        for system, *cells in zip(
            summary.systems, *(_column(summary, metric) for metric in metrics), strict=True
        )
    ]
    unfinished = {run.name: run.state for run in summary.runs if run.state != "finished"}
    note = _joined(
        RANDOM_MODELS * summary.random_models,
        "Mean ± standard deviation over seeds. An arrow points the better way.",
        legend(rows),
        _unfinished_note(unfinished),
        _listing("The runs do not compare, since these differ:", summary.unequal_signatures),
        _listing("Left out until scored again under these signatures:", summary.left_out),
    )
    return Table(
        ["Model", *map(title, metrics), "Seeds", PROMPT_COUNTS],
        rows,
        note,
        signatures_of(summary.signatures, metrics),
        _records(summary, _measured(summary, named or METRICS.values())),
    )


def _measured(summary: SeedSummary, metrics: Iterable[Metric[Any]]) -> list[Metric[Any]]:
    return [m for m in metrics if any(m.name in system.scores for system in summary.systems)]


def _label(system: SystemScores) -> str:
    return ", ".join(filter(None, (system_named(system.model).label, system.group)))


def _column(summary: SeedSummary, metric: Metric[Any]) -> list[Cell]:
    cells = [
        mark_gated(_spread_cell(system.scores.get(metric.name), metric), metric, system.model)
        for system in summary.systems
    ]
    if summary.random_models or summary.unequal_signatures:
        return cells
    contends = [each.model in MODELS or is_outside(each.model) for each in summary.systems]
    return mark_best(cells, contends, metric)


def _spread_cell(spread: Spread | None, metric: Metric[Any]) -> Cell:
    cell = score_cell(Score(spread.mean) if spread else None, metric.number_format)
    if spread is None or spread.sd is None:
        return cell
    margin = f"±{spread.sd:{metric.number_format}}".removesuffix("%")
    return cell._replace(interval=margin, margin=margin)


def _size_cells(summary: SeedSummary, system: SystemScores) -> list[Cell]:
    asked = _runs_asked(summary, system)
    seeds = str(asked) if asked == system.seeds else f"{system.seeds} of {asked}"
    return [Cell(seeds if system.group else ""), Cell(f"{system.couplets:,} / {system.verses:,}")]


def _runs_asked(summary: SeedSummary, system: SystemScores) -> int:
    return sum(run.group == system.group for run in summary.runs) or system.seeds


def _records(summary: SeedSummary, metrics: Sequence[Metric[Any]]) -> list[dict[str, object]]:
    return [
        {
            "model": _label(system),
            "measure": metric.name,
            **vars(system.scores[metric.name]),
            "seeds": system.seeds,
            "unfinished": _runs_asked(summary, system) - system.seeds,
            "better": metric.direction.value,
            "best": cell.is_best,
            "proves_nothing": proves_nothing(metric, system.model),
            "couplets": system.couplets,
            "verses": system.verses,
            "random_models": summary.random_models,
            "signature": join_signatures(signatures_of(summary.signatures, [metric])),
        }
        for metric in metrics
        for system, cell in zip(summary.systems, _column(summary, metric), strict=True)
        if cell.score
    ]


def _unfinished_note(states: Mapping[str, str]) -> str:
    return _listing("Left out:", [f"{name} ({state})" for name, state in states.items()])


def _listing(opening: str, names: Sequence[str]) -> str:
    return f"{opening} {', '.join(names)}." if names else ""


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
