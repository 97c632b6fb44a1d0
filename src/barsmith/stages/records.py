"""Saves what a training run measured."""

import csv
import shutil
from pathlib import Path

from barsmith.training.fit import Fitted
from barsmith.utils.files import replacing, write_json


def save_records(name: str, fitted: Fitted) -> None:
    """A training stage's last act, after which the run needs its checkpoint no more."""
    columns = list(dict.fromkeys(column for point in fitted.curves for column in point))
    with replacing(Path(f"metrics/curves/{name}.csv")) as draft, draft.open("w") as file:
        table = csv.DictWriter(file, columns, lineterminator="\n")
        table.writeheader()
        table.writerows({key: f"{value:.7g}" for key, value in p.items()} for p in fitted.curves)
    write_json(Path(f"metrics/cost/{name}.json"), fitted.cost)
    shutil.rmtree(fitted.checkpoints, ignore_errors=True)
