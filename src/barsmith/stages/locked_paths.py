"""The paths that DVC will record for the stage that this process runs."""

import json
import os
from dataclasses import dataclass
from pathlib import Path

import psutil

# DVC fills in dvc.yaml's ${...} once, as it starts. Only its locks tell what it made of them.
_LOCKS = Path(".dvc/tmp/rwlock")


@dataclass(frozen=True)
class LockedPaths:
    inputs: set[Path]
    outputs: set[Path]


def locked_paths() -> LockedPaths | None:
    """None when DVC did not start this process, and so records nothing of it."""
    if "DVC_STAGE" not in os.environ or not _LOCKS.exists():
        return None
    locks = {"read": {}, "write": {}} | json.loads(_LOCKS.read_bytes())
    parents = {parent.pid for parent in psutil.Process().parents()}
    outputs = {Path(path) for path, owner in locks["write"].items() if owner["pid"] in parents}
    inputs = {
        Path(path)
        for path, readers in locks["read"].items()
        if any(reader["pid"] in parents for reader in readers)
    }
    return LockedPaths(inputs - outputs, outputs) if inputs else None  # DVC reads outputs too
