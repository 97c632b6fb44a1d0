"""A diff in words: for a terminal, or in Markdown for a pull request."""

import json
from collections import Counter
from collections.abc import Sequence

from barsmith.metrics.bootstrap import DECIMALS
from barsmith.metrics.definitions import metric_of
from barsmith.reporting.diff import Diff, MetricChange, SettingChange
from barsmith.reporting.difference_cells import (
    DIFFERENCE_HEADER,
    TOO_FEW,
    difference_cells,
    method_note,
)
from barsmith.reporting.rendering import RANDOM_MODELS, Cell, Table, escape, score_cell
from barsmith.reporting.scores import Score

# A comment on GitHub holds 65,536 characters.
MOST_ROWS = 100
MOST_CHARACTERS = 80
MOST_CAUSES = 4
_UNDECIDED = {"within noise": "Within noise", "too few verses": "Too few verses"}
_ORDER = ("worse", "better", "higher", "lower", "added", "removed", *_UNDECIDED)
_TRAINING_NOISE = "That leaves out the noise of training, so confirm a change with barsmith seeds."
_UNPAIRED = (
    "Rows marked unpaired have other prompts, or a run without per-verse counts, so only large "
    "changes show in them."
)


def as_text(diff: Diff) -> str:
    blocks = [f"{_title(diff)}. {_headline(diff)}"]
    blocks += [f"{title}\n{table.text()}" for title, table in _titled_tables(diff).items()]
    return "\n\n".join(blocks)


def as_markdown(diff: Diff) -> str:
    blocks = [f"## {escape(_title(diff))}", _headline(diff)]
    for title, table in _titled_tables(diff).items():
        if title in _UNDECIDED.values():
            blocks.append(
                f"<details><summary>{title}</summary>\n\n{table.markdown()}\n\n</details>"
            )
        else:
            blocks.append(f"### {title}\n\n{table.markdown()}")
    return "\n\n".join(blocks)


def _title(diff: Diff) -> str:
    opening = f"{diff.other} compared" if diff.other else "Compared"
    return f"{opening} with {diff.revision}"


def _headline(diff: Diff) -> str:
    marks = Counter(map(_mark, diff.metrics))
    tally = ", ".join(
        f"{marks[mark]} {'with ' * (mark == 'too few verses')}{mark}"
        for mark in _ORDER
        if marks[mark]
    )
    sentences = [f"Metrics: {tally}." if tally else "No metric changed."]
    if diff.stale:
        sentences.append("The metrics are older than the code or settings.")
    if diff.conditions:
        sentences.append("The two runs were not made under the same conditions.")
    if diff.only_seed_differs:
        sentences.append("Only the seed differs, so even a small p shows only the noise of seeds.")
    if diff.random_models and tally:
        sentences.append(RANDOM_MODELS)
    return " ".join(sentences)


def _titled_tables(diff: Diff) -> dict[str, Table]:
    ranked = sorted(diff.metrics, key=lambda change: _ORDER.index(_mark(change)))
    decided = [each for each in ranked if each.verdict not in _UNDECIDED]
    noise, few = ([each for each in ranked if each.verdict == mark] for mark in _UNDECIDED)
    fix = "Run make repro, then commit dvc.lock and metrics/."
    tables = {
        "Out of date": _table(
            ["Stage", "Changed since it ran"],
            [[Cell(stage), Cell(_first_causes(causes))] for stage, causes in diff.stale.items()],
            "Later stages are affected too." + f" {fix}" * (diff.other is None),
        ),
        "Different conditions": _setting_table(
            "Condition", diff.conditions, "These move the metrics too, whatever the change does."
        ),
        "Settings": _setting_table("Setting", diff.settings),
        "Metrics": _metric_table(decided, _method(diff)),
        "Within noise": _metric_table(noise, "" if decided else _method(diff)),
        "Too few verses": _metric_table(few, TOO_FEW),
    }
    return {title: table for title, table in tables.items() if table.rows}


def _method(diff: Diff) -> str:
    tested = [each.difference for each in diff.metrics if each.difference]
    if not (note := method_note(tested)):
        return ""
    has_unpaired = any(each.method == "unpaired" for each in tested)
    return " ".join([note, _TRAINING_NOISE, *[_UNPAIRED] * has_unpaired])


def _setting_table(kind: str, changes: Sequence[SettingChange], note: str = "") -> Table:
    rows = [[Cell(each.name), _value(each.old), _value(each.new)] for each in changes]
    return _table([kind, "Before", "After"], rows, note)


def _value(value: object) -> Cell:
    return Cell(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))


def _metric_table(changes: Sequence[MetricChange], note: str = "") -> Table:
    rows = []
    for change in changes:
        number_format = _number_format(change)
        scores = (
            score_cell(each and Score(each.value), number_format)
            for each in (change.old, change.new)
        )
        tested = difference_cells(change.difference, number_format)
        rows.append(
            [Cell(change.model), Cell(change.metric), *scores, *tested, Cell(_mark(change))]
        )
    return _table(["Model", "Metric", "Before", "After", *DIFFERENCE_HEADER, "Change"], rows, note)


def _number_format(change: MetricChange) -> str:
    """The metric's usual format, with as many more digits as it takes to show the change."""
    metric = metric_of(change.metric)
    usual = metric.number_format if metric else ".8g"
    if not (change.old and change.new):
        return usual
    old, new = change.old.value, change.new.value
    digits = int("".join(filter(str.isdigit, usual)) or 0)
    finer = (f".{digits + more}{usual[-1]}" for more in range(DECIMALS + 1))
    return next((each for each in finer if format(old, each) != format(new, each)), usual)


def _mark(change: MetricChange) -> str:
    return change.verdict or ("added" if change.new else "removed")


def _first_causes(causes: Sequence[str]) -> str:
    names = [cause.removeprefix("src/barsmith/") for cause in causes[:MOST_CAUSES]]
    return ", ".join(names + ["…"] * (len(causes) > MOST_CAUSES))


def _table(header: list[str], rows: list[list[Cell]], note: str) -> Table:
    if len(rows) > MOST_ROWS:
        note = f"{len(rows) - MOST_ROWS} more rows are shown by --json. {note}".strip()
    shown = [[each._replace(text=_short(each.text)) for each in row] for row in rows[:MOST_ROWS]]
    return Table(header, shown, note)


def _short(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= MOST_CHARACTERS else f"{line[: MOST_CHARACTERS - 1]}…"
