"""Saves what a training run measured."""

import csv
from pathlib import Path
from typing import TYPE_CHECKING

from barsmith.conf import paths
from barsmith.utils.files import replacing, write_json

if TYPE_CHECKING:
    from barsmith.training.fit import Fitted

finished_checkpoints: list[Path] = []
"""Removed only once the whole stage has passed, so that a stage refused at its end resumes."""


def save_records(name: str, fitted: "Fitted") -> None:
    save_measurements(name, fitted.curves, fitted.cost)
    finished_checkpoints.append(fitted.checkpoints)


def save_measurements(name: str, curves: list[dict[str, float]], cost: object) -> None:
    columns = list(dict.fromkeys(["step", *(column for point in curves for column in point)]))
    with replacing(paths.CURVES / f"{name}.csv") as draft, draft.open("w") as file:
        table = csv.DictWriter(file, columns, lineterminator="\n")
        table.writeheader()
        table.writerows({key: f"{value:.7g}" for key, value in p.items()} for p in curves)
    write_json(paths.TIMINGS / f"{name}.json", cost)
