"""The tables of results, by name."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from barsmith.metrics.definitions import METRICS
from barsmith.metrics.metric import Metric
from barsmith.reporting.annotations import annotated, ranking, score_records
from barsmith.reporting.comparison import (
    PROMPT_COUNTS,
    by_metric,
    by_system,
    note,
    prompts_cell,
    score_cells,
    title,
)
from barsmith.reporting.published import LSTM_GAN, RAPLY, RAPLY_CORPORA
from barsmith.reporting.rendering import Cell, Table, score_cell
from barsmith.reporting.results import HUMAN, Results, System, spell, system_named
from barsmith.reporting.scores import Score
from barsmith.reporting.significance import Paired, Unpaired, paired_tests, unpaired_tests

DOPELEARNING = System("DopeLearning", "dopelearning")
SUMMARY_MEASURES = (
    *("rhyme_density", "capped_rhyme_density", "rhyming_couplets", "end_word_cost"),
    *("slur_score", "smog", "perplexity"),
)
_TWO_WAYS = (
    "The paper takes its models' rhyme density Raply's way, and people's over two lines, as in "
    "the first column."
)


def summary(results: Results) -> Table:
    return _compared(by_system, results, results.systems, _named(*SUMMARY_MEASURES))


def best(results: Results) -> Table:
    """Who is best at what: each measure on which one model leads another."""
    rows, metrics = [], []
    for metric in METRICS.values():
        ranks = ranking(results, results.models, metric)
        if len(ranks) > 1:
            row = [Cell(title(metric))]
            for group in ranks[:2]:
                names = Cell(", ".join(system.label for system in group))
                row += [names, *score_cells(results, group[0], [metric])]
            row[2] = row[2]._replace(is_best=True)
            for system in (HUMAN, *results.controls):
                row += score_cells(results, system, [metric])
            rows.append(row)
            metrics.append(metric)
    references = (system.label for system in (HUMAN, *results.controls))
    header = ["Measure", "Best model", "Best score", "Next model", "Next score", *references]
    caution = "A lead may be within noise, which barsmith compare tests." if rows else ""
    table = Table(header, rows, note(results, caution, _fewer_verses(results)))
    return annotated(table, results, metrics)


def quality(results: Results) -> Table:
    """Every measure that the run has."""
    return _compared(by_metric, results, results.systems, _measured(results, results.systems))


def writer(results: Results) -> Table:
    """The writer beside people on the same prompts, the controls, and any DopeLearning."""
    systems = [system_named("writer"), results.writer_reference]
    peers = [DOPELEARNING] if DOPELEARNING.name in results.files else []
    return _compared(
        by_metric, results, systems + results.controls + peers, _measured(results, systems)
    )


def beside_people(results: Results, model: System) -> Table:
    """One model on each of its measures, and people on the same prompts."""
    people = results.writer_reference if model.name == "writer" else HUMAN
    return _compared(by_metric, results, [model, people], _measured(results, [model]))


def raply(results: Results) -> Table:
    """Each published figure follows our scores for the same measure."""
    systems = [*map(system_named, RAPLY), *results.controls]
    their_way = METRICS["raply_rhyme_density"]
    has_their_way = their_way in _measured(results, systems)
    density, *others = _named("rhyme_density", "slur_score", "perplexity")
    further = _named("untuned_perplexity", "perplexity_common")

    columns = [[Cell("Model"), *(Cell(system.label) for system in systems)]]
    groups = [[density, their_way] if has_their_way else [density], *([each] for each in others)]
    for group in groups:
        columns += [_column(results, systems, metric) for metric in group]
        papers = (_published(RAPLY.get(system.name, {}), group[:1]) for system in systems)
        columns.append([Cell("paper"), *(cell for [cell] in papers)])
    columns += [_column(results, systems, metric) for metric in further]
    columns.append([Cell(PROMPT_COUNTS), *(prompts_cell(results, system) for system in systems)])

    header, *rows = map(list, zip(*columns, strict=True))
    remarks = note(results, _TWO_WAYS if has_their_way else "", _mitigation(results))
    table = Table([cell.text for cell in header], rows, remarks)
    return annotated(table, results, [metric for group in (*groups, further) for metric in group])


def papers(results: Results) -> Table:
    metrics = _named(
        *("rhyme_density", "verse_rhyme_density", "rhyming_couplets", "slur_score", "smog"),
        *("distinct_words", "repetition", "distinct_verses"),
    )
    rows = []
    for system in results.systems:
        main, prompts = score_cells(results, system, metrics), prompts_cell(results, system)
        variants = results.variants(system) if system in results.models else []
        scored = {each.label: score_cells(results, each, metrics) for each in variants}
        if main not in scored.values():
            rows.append([Cell(system.label), *main, prompts])
        for label, cells in scored.items():
            rows.append([Cell(label + " (default)" * (cells == main)), *cells, prompts])
        if paper := LSTM_GAN.get(system.name):
            label = f"{system.label}, in its paper"
            rows.append([Cell(label), *_published(paper, metrics), Cell("")])
    table = Table(["Model", *map(title, metrics), PROMPT_COUNTS], rows, note(results))
    return annotated(table, results, metrics)


def measures(results: Results) -> Table:
    """What each measure of the run means."""
    rows = [
        [metric.label, metric.name, metric.direction.value, metric.definition]
        for metric in _measured(results, results.systems)
    ]
    return Table(["Measure", "Key", "Better", "Definition"], [list(map(Cell, row)) for row in rows])


def corpus(results: Results) -> Table:
    slur_score = METRICS["slur_score"]
    rows = []
    for name, paper in RAPLY_CORPORA.items():
        numbers = results.files.get("corpus", {})
        row = [Cell(name.capitalize())]
        for key, size in paper.items():
            row += [score_cell(Score.find(numbers, f"{name}_{key}"), ",.0f"), Cell(f"{size:,}")]
        score = Score.find(numbers, f"{name}_{slur_score.name}")
        rows.append([*row, score_cell(score, slur_score.number_format)])
    return Table(["Corpus", "Songs", "paper", "Words", "paper's tokens", slur_score.label], rows)


def cost(results: Results) -> Table:
    runs = results.costs
    rows = [
        [
            spell(name),
            f"{run['steps']:,}",
            f"{run['seconds'] / 60:.1f}",
            f"{run['watts']:g}",
            f"{run['kwh'] * 1000:.2f}",
            _hardware(run),
        ]
        for name, run in runs.items()
    ]
    seconds, kwh = (sum(run[key] for run in runs.values()) for key in ("seconds", "kwh"))
    rows.append(["All", "", f"{seconds / 60:.1f}", "", f"{kwh * 1000:.2f}", ""])
    return Table(
        ["Training run", "Steps", "Minutes", "Watts", "Watt-hours", "Hardware"],
        [list(map(Cell, row)) for row in rows],
        "Energy is time multiplied by an assumed power, as in Raply, whose two models took "
        "13 hours at 250 W: 3,250 watt-hours.",
    )


TABLES: dict[str, Callable[[Results], Table]] = {
    "summary": summary,
    "best": best,
    "raply": raply,
    "papers": papers,
    "quality": quality,
    "writer": writer,
    "sample_writer": writer,
    "measures": measures,
    "corpus": corpus,
    "cost": cost,
}


def _compared(
    layout: Callable[[Results, Sequence[System], Sequence[Metric[Any]]], Table],
    results: Results,
    systems: Sequence[System],
    metrics: Sequence[Metric[Any]],
) -> Table:
    table = annotated(layout(results, systems, metrics), results, metrics)
    return replace(table, records=score_records(results, systems, metrics))


def _column(results: Results, systems: Sequence[System], metric: Metric[Any]) -> list[Cell]:
    cells = (cell for system in systems for cell in score_cells(results, system, [metric]))
    return [Cell(title(metric)), *cells]


def _named(*names: str) -> list[Metric[Any]]:
    return [METRICS[name] for name in names]


def _measured(results: Results, systems: Sequence[System]) -> list[Metric[Any]]:
    """The measures that any of these systems has a score for."""
    return [
        metric
        for metric in METRICS.values()
        if any(results.score(system, metric.name) for system in systems)
    ]


def _fewer_verses(results: Results) -> str:
    if results.writer_reference == HUMAN:
        return ""
    few, every = (
        "{:,} couplets and {:,} verses".format(*results.prompt_counts(system))
        for system in (results.writer_reference, HUMAN)
    )
    return f"The writer's search is scored on {few}, and the rest on {every}."


def _mitigation(results: Results) -> str:
    """Raply's central claim, as far as this run bears it out."""
    metric = METRICS["slur_score"]
    systems = list(map(system_named, RAPLY_CORPORA))
    full, mitigated = (results.score(system, metric.name) for system in systems)
    if results.has_random_models or full is None or mitigated is None or not full.value:
        return ""
    a, b = (results.counts(system, metric.name) for system in systems)
    if a and b:
        [difference] = paired_tests([Paired.of(metric, [a], [b])])
    else:
        prompts = max(results.prompt_counts(systems[0]))
        [difference] = unpaired_tests([Unpaired(metric, full, mitigated, prompts)])
    endings = {
        "too few verses": "on too few verses to say",
        "within noise": "which is within noise",
    }
    ending = endings.get(difference.verdict(metric.direction), "which is beyond noise")
    change = mitigated.value / full.value - 1
    side = "above" if change > 0 else "below"
    return f"Mitislurs' slur score is {abs(change):.0%} {side} Slurs', {ending}."


def _published(paper: Mapping[str, float], metrics: Sequence[Metric[Any]]) -> list[Cell]:
    return [Cell(f"{paper[each.name]:g}" if each.name in paper else "") for each in metrics]


def _hardware(cost: Mapping[str, object]) -> str:
    return f"{cost.get('device')}, {cost.get('precision')}, threads: {cost.get('threads')}"
