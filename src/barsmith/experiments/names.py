"""The names that users give to outside systems and to groups of experiments."""

import re
from pathlib import Path

from barsmith.conf import paths
from barsmith.registry import MODELS
from barsmith.reporting.results import CONTROLS
from barsmith.utils.errors import UserError

_NAME = re.compile(r"[A-Za-z0-9][\w.+-]{0,63}", re.ASCII)


def check_name(name: str, root: Path) -> None:
    """It must do for a file and a Git ref, and not be taken for one of the run's own."""
    if not _NAME.fullmatch(name) or ".." in name:
        raise UserError(
            f"{name!r} will not do as a name; use up to 64 letters, digits and . + - _,"
            " and start with a letter or digit"
        )
    own = [model for model, spec in MODELS.items() if spec.stage]
    own += [control.name for control in CONTROLS]
    own += [file.stem for file in (root / paths.METRICS_FOLDER).glob("*.json")]
    if name.lower() in own:
        raise UserError(f"the run itself uses the name {name}; choose another")
