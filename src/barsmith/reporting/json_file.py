"""Reads what a stage wrote."""

import json
from pathlib import Path
from typing import Any

from barsmith.utils.errors import UserError


def read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_text(encoding="utf-8"))
    except ValueError as error:
        raise UserError(f"{path} is not valid JSON ({error}); run dvc repro to remake it") from None
