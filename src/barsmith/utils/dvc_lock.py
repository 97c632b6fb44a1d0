"""Compares a model with the checksums that DVC took when it was made."""

import hashlib
import json
from pathlib import Path
from typing import Any

import yaml

from barsmith.utils.files import files_in


def changed_since_run(model: Path) -> Path | None:
    """The file of `model` that differs from dvc.lock; without DVC's cache, `model` itself.

    dvc.lock may describe another run, as after `git pull`. So it is believed only if the other
    models agree with it, and whatever DVC's cache holds counts as whole.
    """
    repo = model.parent.parent
    outputs = _outputs(repo / "dvc.lock")

    def is_known(path: Path) -> bool:
        md5 = _md5(path)
        return md5 == outputs[path]["md5"] or _cached(repo, md5).exists()

    if model not in outputs or is_known(model):
        return None
    others = [path for path in model.parent.iterdir() if path in outputs and path != model]
    if not (others and all(map(is_known, others))):
        return None
    if model.is_file():
        return model
    listing = _cached(repo, outputs[model]["md5"])
    if not listing.exists():
        has_added_files = len(files_in(model)) > outputs[model].get("nfiles", 0)
        return None if has_added_files else model
    saved = {model / entry["relpath"]: entry["md5"] for entry in json.loads(listing.read_bytes())}
    return next((f for f, md5 in saved.items() if not f.is_file() or _md5(f) != md5), None)


def is_as_locked(repo: Path, output: Path) -> bool:
    """Whether this output is there, and is the one that dvc.lock records."""
    path, outputs = repo / output, _outputs(repo / "dvc.lock")
    return path in outputs and path.exists() and _md5(path) == outputs[path]["md5"]


def _outputs(lock: Path) -> dict[Path, Any]:
    try:
        stages = yaml.load(lock.read_bytes(), yaml.CSafeLoader)["stages"].values()
        outputs = [output for stage in stages for output in stage.get("outs", [])]
        return {lock.parent / output["path"]: output for output in outputs if "md5" in output}
    except (AttributeError, KeyError, OSError, TypeError, yaml.YAMLError):
        return {}  # no lock, or one in the middle of a merge, says nothing about the models


def _md5(path: Path) -> str:
    """As DVC computes it: for a folder, from the list of its files' checksums."""
    if path.is_file():
        with path.open("rb") as stream:
            return hashlib.file_digest(stream, "md5").hexdigest()
    listing = [{"md5": _md5(path / name), "relpath": name} for name in files_in(path)]
    return f"{hashlib.md5(json.dumps(listing).encode()).hexdigest()}.dir"


def _cached(repo: Path, md5: str) -> Path:
    return repo / ".dvc/cache/files/md5" / md5[:2] / md5[2:]
