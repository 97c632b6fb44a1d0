"""Tables that set systems side by side, with directions, numbers of prompts and the best marked."""

from collections.abc import Iterable, Sequence
from typing import Any

from barsmith.metrics.metric import Direction, Metric
from barsmith.reporting.rendering import RANDOM_MODELS, Cell, Table, score_cell
from barsmith.reporting.results import Results, System, proves_nothing

PROMPT_COUNTS = "Couplets / verses"
# A no-break space keeps the arrow with its label when a heading wraps.
_ARROWS = {Direction.HIGHER: "\xa0↑", Direction.LOWER: "\xa0↓", Direction.NEITHER: ""}
_LEGEND = "Ranges are 95% intervals over test prompts. An arrow points the better way."
_BEST_NOTE = "The best model is marked, though its lead may be within noise."
_GATED = "‡"
_GATED_NOTE = f"{_GATED} This proves nothing: the classifier that scores the lines also chose them."


def title(metric: Metric[Any]) -> str:
    return metric.label + _ARROWS[metric.direction]


def score_cells(results: Results, system: System, metrics: Iterable[Metric[Any]]) -> list[Cell]:
    return [
        mark_gated(score_cell(results.score(system, m.name), m.number_format), m, system.name)
        for m in metrics
    ]


def mark_gated(cell: Cell, metric: Metric[Any], system: str) -> Cell:
    is_marked = cell.score and proves_nothing(metric, system)
    return cell._replace(text=cell.text + _GATED) if is_marked else cell


def legend(rows: Sequence[Sequence[Cell]]) -> str:
    """What the marks in these cells mean."""
    has_best = any(cell.is_best for row in rows for cell in row)
    has_gated = any(cell.text.endswith(_GATED) for row in rows for cell in row)
    return " ".join([_BEST_NOTE] * has_best + [_GATED_NOTE] * has_gated)


def prompts_cell(results: Results, system: System) -> Cell:
    couplets, verses = results.prompt_counts(system)
    return Cell(f"{couplets:,} / {verses:,}" if couplets or verses else "")


def note(results: Results, *remarks: str) -> str:
    """What stands under a table of scores."""
    warning = RANDOM_MODELS if results.has_random_models else ""
    return " ".join(filter(None, (warning, _LEGEND, *remarks)))


def by_system(results: Results, systems: Sequence[System], metrics: Sequence[Metric[Any]]) -> Table:
    """One row a system, and one column a measure."""
    columns = [_marked_cells(results, systems, metric) for metric in metrics]
    rows = [
        [Cell(system.label), *cells, prompts_cell(results, system)]
        for system, *cells in zip(systems, *columns, strict=True)
    ]
    return _table(results, ["Model", *map(title, metrics), PROMPT_COUNTS], rows)


def by_metric(results: Results, systems: Sequence[System], metrics: Iterable[Metric[Any]]) -> Table:
    """One row a measure, and one column a system."""
    rows = [[Cell(title(metric)), *_marked_cells(results, systems, metric)] for metric in metrics]
    rows.append([Cell(PROMPT_COUNTS), *(prompts_cell(results, system) for system in systems)])
    return _table(results, ["Measure", *(system.label for system in systems)], rows)


def _table(results: Results, header: list[str], rows: list[list[Cell]]) -> Table:
    return Table(header, rows, note(results, legend(rows)))


def _marked_cells(results: Results, systems: Sequence[System], metric: Metric[Any]) -> list[Cell]:
    cells = [cell for system in systems for cell in score_cells(results, system, [metric])]
    if results.has_random_models:
        return cells
    return mark_best(cells, [system in results.models for system in systems], metric)


def mark_best(cells: list[Cell], contends: Sequence[bool], metric: Metric[Any]) -> list[Cell]:
    # By the digits shown, so that scores which look equal are marked alike.
    contenders = {
        cell.text: cell.score.value
        for cell, is_model in zip(cells, contends, strict=True)
        if cell.score and is_model
    }
    if len(contenders) < 2 or not metric.ranks_models or metric.direction is Direction.NEITHER:
        return cells
    choose = max if metric.direction is Direction.HIGHER else min
    best = choose(contenders, key=contenders.__getitem__)
    return [
        cell._replace(is_best=cell.text == best and is_model)
        for cell, is_model in zip(cells, contends, strict=True)
    ]
