"""Checks every setting, runs a stage, and checks that its inputs stayed as they were."""

import gc
import os
import shutil
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from barsmith.conf import paths
from barsmith.conf.settings import load_settings
from barsmith.stages.input_guard import InputGuard, show_edit_to_git
from barsmith.stages.locked_paths import locked_paths
from barsmith.stages.records import finished_checkpoints
from barsmith.utils.errors import UserError
from barsmith.utils.process import tune_process


def launch(stage: str = "", *names: str) -> None:
    module = f"barsmith.stages.{stage}"
    if not stage.isidentifier() or not find_spec(module):
        raise UserError(f"there is no stage {stage!r}; `dvc stage list` shows them")
    tune_process()
    if "DVC_EXP_NAME" in os.environ and "LOCAL_RANK" not in os.environ:
        for file in paths.PARAMS, *paths.BUDGET_FOLDER.glob("*.yaml"):
            show_edit_to_git(file)
    locked = locked_paths()
    guard = InputGuard(locked) if locked else None
    settings = load_settings()
    if guard:
        guard.check_start()
    _import_quickly(module).run(settings, *names)
    if guard:
        guard.check_end()
    for folder in finished_checkpoints:
        shutil.rmtree(folder, ignore_errors=True)


def _import_quickly(module: str) -> ModuleType:
    """Collecting garbage takes over a quarter of the time that torch and transformers import in."""
    gc.disable()
    imported = import_module(module)
    gc.freeze()
    gc.enable()
    return imported
