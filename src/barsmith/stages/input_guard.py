"""Fails a stage whose inputs change under it: DVC records them only after the stage has ended."""

import hashlib
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path
from typing import Any, NoReturn

import yaml
from omegaconf import OmegaConf
from omegaconf.errors import OmegaConfBaseException

from barsmith.conf import paths
from barsmith.stages.locked_paths import LockedPaths
from barsmith.utils.errors import UserError

_VARIABLE = re.compile(r"\$\{([\w.]+)\}")
_FIRST_PROCESS_SETTINGS = "BARSMITH_SETTINGS_SHA256"


class InputGuard:
    """Made before a stage reads anything.

    Settings are read once, so only their values count: one that is changed and put back, as
    `dvc exp run --queue -S` does, harms nothing. Code and data can be read at any moment, so any
    write to them counts.
    """

    def __init__(self, locked: LockedPaths) -> None:
        self._locked = locked
        budgets = paths.BUDGET_FOLDER.absolute()
        self._settings_files = {paths.PARAMS.absolute()}
        self._settings_files |= {path for path in locked.inputs if path.parent == budgets}
        self._stamps = _stamps(locked.inputs | self._settings_files)
        self._settings = {file: _read_settings(file) for file in self._settings_files}
        stages = yaml.load(paths.PIPELINE.read_bytes(), yaml.CSafeLoader)["stages"]
        address = os.environ["DVC_STAGE"]  # such as ../dvc.yaml:generate@slurs
        stage = stages.get(address.rpartition(":")[2].partition("@")[0], {})
        self._stage = stage.get("do", stage)
        self._is_first_process = _FIRST_PROCESS_SETTINGS not in os.environ

    def check_start(self) -> None:
        """Once the settings are loaded: are they what DVC and the stage's first process saw?"""
        for file, stamp in _stamps(self._settings_files).items():
            if stamp != self._stamps[file]:
                self._refuse(os.path.relpath(file))
        locked = {path.resolve() for path in self._locked.inputs}
        for template in self._listed_paths():
            path = _VARIABLE.sub(self._value_of, template)
            if path != template and "${" not in path and Path(path).resolve() not in locked:
                self._refuse(f"{_VARIABLE.findall(template)[0]} in {paths.PARAMS}")
        # Lightning starts this program again for each further device.
        digest = hashlib.sha256(repr(sorted(self._settings.items())).encode()).hexdigest()
        if os.environ.setdefault(_FIRST_PROCESS_SETTINGS, digest) != digest:
            self._refuse(str(paths.PARAMS))

    def check_end(self) -> None:
        if not self._is_first_process:
            return
        for file, before in self._settings.items():
            if (now := _read_settings(file)) != before:
                show_edit_to_git(file)
                for key in self._listed_keys():
                    if _select(now, key) != _select(before, key):
                        self._refuse(f"{key or 'a setting'} in {os.path.relpath(file)}")
        stamps = _stamps(self._locked.inputs - self._settings_files)
        for file in sorted((stamps.keys() | self._stamps.keys()) - self._settings_files):
            if stamps.get(file) != self._stamps.get(file):
                self._refuse(os.path.relpath(file))

    def _listed_paths(self) -> Iterator[str]:
        yield from self._stage.get("deps", [])
        for entry in self._stage.get("params", []):
            yield from entry if isinstance(entry, dict) else ()

    def _listed_keys(self) -> Iterator[str]:
        """The empty key stands for a whole file."""
        for entry in self._stage.get("params", [""]):
            for keys in entry.values() if isinstance(entry, dict) else [[entry]]:
                yield from ("" if "${" in key else key for key in keys or [""])

    def _value_of(self, variable: re.Match[str]) -> str:
        value = _select(self._settings[paths.PARAMS.absolute()], variable[1])
        return variable[0] if value is None else str(value)

    def _refuse(self, changed: str) -> NoReturn:
        for output in self._locked.outputs:  # or Git could commit metrics of other settings
            if output.is_dir():
                shutil.rmtree(output)
            output.unlink(missing_ok=True)
        raise UserError(
            f"{changed} changed while DVC was running, so this stage's result is dropped;"
            " keep or undo that change, and run again"
        )


def show_edit_to_git(file: Path) -> None:
    """`-S` can keep a file's size and its time to the second, and `git restore` then skips it."""
    with suppress(OSError):
        status = file.stat()
        os.utime(file, (status.st_atime, status.st_mtime + 1))


def _read_settings(file: Path) -> Any:
    try:
        return OmegaConf.to_container(OmegaConf.load(file))
    except (OSError, ValueError, yaml.YAMLError, OmegaConfBaseException):
        return None


def _select(settings: Any, key: str) -> Any:
    for name in filter(None, key.split(".")):
        settings = settings.get(name) if isinstance(settings, dict) else None
    return settings


def _stamps(roots: set[Path]) -> dict[Path, tuple[int, ...]]:
    """What any write changes, even one that puts back the old bytes and modification time."""
    ignored = Path(".dvcignore").read_text(encoding="utf-8").splitlines()
    code = Path("src").absolute()
    stamps: dict[Path, tuple[int, ...]] = {}
    waiting = list(roots)
    while waiting:
        path = waiting.pop()
        with suppress(OSError):  # it is gone, which the comparison shows
            if path.is_dir() and (path in roots or not path.is_symlink()):
                waiting += [
                    child
                    for child in path.iterdir()
                    if not any(fnmatch(child.name, pattern) for pattern in ignored)
                ]
                if path.is_relative_to(code):  # Python's own __pycache__ would change it
                    continue
            status = path.stat()
            stamps[path] = (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    return stamps
