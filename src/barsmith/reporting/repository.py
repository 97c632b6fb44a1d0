"""Asks Git and DVC about an experiment repo. Nothing here needs a cache, a remote or a run."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import yaml

from barsmith.utils.errors import UserError


@dataclass(frozen=True)
class Repository:
    root: Path

    @classmethod
    def around(cls, folder: Path) -> Self:
        folder = folder.resolve()
        for root in (folder, *folder.parents):
            if (root / ".dvc").is_dir():
                return cls(root)
        raise UserError(f"{folder} is in no DVC repo; run this inside your experiment repo")

    def commit(self, revision: str) -> str:
        found = self._git("rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
        if found is None:
            raise UserError(
                f"Git knows no revision {revision}; name a branch, tag or commit, "
                "and `git fetch` it first if this clone lacks it"
            )
        return found.strip()

    def committed_json(self, commit: str, path: Path) -> Any:
        """A JSON file as a commit has it, or None."""
        text = self._git("show", f"{commit}:./{path.relative_to(self.root).as_posix()}")
        return None if text is None else json.loads(text)

    def dvc(self, *arguments: str) -> Any:
        done = subprocess.run(
            [sys.executable, "-P", "-m", "dvc", *arguments, "--json"],
            cwd=self.root,
            env=os.environ | {"DVC_NO_ANALYTICS": "1"},
            capture_output=True,
            text=True,
            check=False,
        )
        # DVC only warns of a file that it cannot parse, and leaves it out of the diff.
        if done.returncode or "failed to load" in done.stderr:
            cause = " ".join(done.stderr.split())[:300]
            raise UserError(f"`dvc {' '.join(arguments)}` failed; fix what it reports: {cause}")
        return json.loads(done.stdout)

    def stale_stages(self) -> dict[str, list[str]]:
        """The stages whose recorded results predate their inputs, with what has changed.

        A fresh clone lacks every cached output, which alone says nothing about the metrics.
        """
        status = self.dvc("status")
        lock = self.root / "dvc.lock"
        stages = yaml.safe_load(lock.read_bytes()).get("stages", {}) if lock.exists() else {}
        outputs = {
            out["path"]: out.get("md5") for each in stages.values() for out in each.get("outs", ())
        }
        stale = {}
        for stage, reports in status.items():
            causes = [cause for report in reports for cause in _causes(report)]
            # An absent input can still be known to be newer: its own stage has run since.
            causes += [
                dep["path"]
                for dep in stages.get(stage, {}).get("deps", ())
                if outputs.get(dep["path"], dep.get("md5")) != dep.get("md5")
            ]
            if stage not in stages and not stage.endswith(".dvc"):
                stale[stage] = ["never run"]
            elif causes:
                stale[stage] = list(dict.fromkeys(causes))
        return stale

    def _git(self, *arguments: str) -> str | None:
        done = subprocess.run(
            ["git", *arguments], cwd=self.root, capture_output=True, encoding="utf-8", check=False
        )
        return None if done.returncode else done.stdout


def _causes(report: str | dict[str, dict[str, Any]]) -> list[str]:
    """What one entry of `dvc status` names as changed, and not merely absent."""
    if isinstance(report, str):
        return ["its command"] if report == "changed command" else []
    causes: list[str] = []
    for changes in report.values():
        for path, change in changes.items():
            if isinstance(change, dict):
                causes += change
            elif change in ("modified", "new"):
                causes.append(path)
    return causes
