"""Checks every setting, then runs a stage."""

from importlib import import_module
from importlib.util import find_spec

from barsmith.conf.settings import load_settings
from barsmith.utils.errors import UserError


def launch(stage: str = "", *names: str) -> None:
    module = f"barsmith.stages.{stage}"
    if not stage.isidentifier() or not find_spec(module):
        raise UserError(f"there is no stage {stage!r}; `dvc stage list` shows them")
    settings = load_settings()
    import_module(module).run(settings, *names)
