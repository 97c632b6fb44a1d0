"""Asks Git and DVC about an experiment repo. Nothing here needs a cache, a remote or a run."""

import json
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

from barsmith.utils.errors import UserError

State = Literal["finished", "queued", "failed"]

# DVC keeps a finished experiment as a ref, and the others as entries of two stashes.
_FINISHED = re.compile(r"^(\w+) refs/exps/([0-9a-f]{2})/([0-9a-f]+)/(.+)$", re.MULTILINE)
_STASHED = re.compile(r"^(\w+) .*dvc-exp:\w+:(\w+):([^:\n]+)", re.MULTILINE)
_STASHES: dict[State, str] = {
    "queued": "refs/exps/celery/stash",
    "failed": "refs/exps/celery/failed",
}


class Experiment(NamedTuple):
    name: str
    state: State
    commit: str
    baseline: str
    """The commit that it was run on."""

    @property
    def trouble(self) -> str:
        """Why an unfinished one has no results."""
        if self.state == "failed":
            return f"the experiment {self.name} failed; `dvc queue logs {self.name}` says why"
        return f"the experiment {self.name} is still queued; run `dvc exp run --run-all`"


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
        """Of a branch, tag or commit, or else of a finished experiment."""
        found = self.experiment(revision)
        if found.state != "finished":
            raise UserError(found.trouble)
        return found.commit

    def knows(self, name: str) -> bool:
        return bool(self.group(name) or self._find(name))

    def experiment(self, revision: str) -> Experiment:
        """A branch, tag or commit counts as a finished one."""
        if found := self._find(revision):
            return found
        if self.group(revision):
            raise UserError(f"{revision} is a group of experiments; use `barsmith compare`")
        raise UserError(
            f"there is no revision or experiment {revision}; name a branch, tag or commit "
            "(`git fetch` it first if this clone lacks it), or one of `dvc exp list -A`"
        )

    def _find(self, name: str) -> Experiment | None:
        if commit := self.git_commit(name):
            return Experiment(name, "finished", commit, commit)
        return next((each for each in self.experiments if each.name == name), None)

    def git_commit(self, revision: str) -> str | None:
        found = self.git("rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
        return found and found.strip()

    @cached_property
    def experiments(self) -> list[Experiment]:
        """Those on the commit that is checked out come first, and then the newest."""
        form = "--format=%(objectname) %(refname)"
        refs = self.git("for-each-ref", "--sort=-committerdate", form, "refs/exps") or ""
        found = [
            Experiment(name, "finished", commit, start + rest)
            for commit, start, rest, name in _FINISHED.findall(refs)
        ]
        for state, stash in _STASHES.items():
            entries = self.git("log", "--walk-reflogs", "--format=%H %gs", stash, "--") or ""
            found += [
                Experiment(name, state, commit, baseline)
                for commit, baseline, name in _STASHED.findall(entries)
            ]
        head = self.git_commit("HEAD")
        latest: dict[tuple[str, str], Experiment] = {}
        for each in sorted(found, key=lambda each: each.baseline != head):
            latest.setdefault((each.name, each.baseline), each)  # a retry replaces a failure
        return list(latest.values())

    def group(self, name: str) -> list[Experiment]:
        """NAME-1, NAME-2 and so on, as DVC names a sweep, all on one commit."""
        stem = re.escape(name.removesuffix("-*"))  # as a shell would match them
        member = re.compile(rf"{stem}-[0-9]+")
        members = [each for each in self.experiments if member.fullmatch(each.name)]
        together = (each for each in members if each.baseline == members[0].baseline)
        return sorted(together, key=lambda each: (len(each.name), each.name))

    def read(self, commit: str | None, path: Path) -> str | None:
        """A file as a commit has it, or with no commit as the workspace does."""
        if commit:
            return self.git("show", f"{commit}:./{path.as_posix()}")
        file = self.root / path
        return file.read_text(encoding="utf-8", errors="replace") if file.is_file() else None

    def files(self, commit: str | None, folder: Path) -> list[Path]:
        if commit:
            names = self.git("ls-tree", "-z", "--name-only", commit, f"{folder.as_posix()}/") or ""
            return [Path(name) for name in names.split("\0") if name]
        return sorted(file.relative_to(self.root) for file in (self.root / folder).glob("*"))

    def dvc(self, *arguments: str, **options: Any) -> "subprocess.CompletedProcess[str]":
        # The queue and the stages find `dvc` and `python` by name.
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ.get('PATH', '')}"
        done = subprocess.run(
            [sys.executable, "-P", "-m", "dvc", *arguments],
            cwd=self.root,
            env=os.environ | {"DVC_NO_ANALYTICS": "1", "PATH": path},
            text=True,
            check=False,
            **(options or {"capture_output": True}),
        )
        if done.returncode:
            cause = " ".join((done.stderr or "see above").split())[:300]
            raise UserError(f"`dvc {' '.join(arguments)}` failed; fix what it reports: {cause}")
        return done

    def dvc_json(self, *arguments: str) -> Any:
        return json.loads(self.dvc(*arguments, "--json").stdout)

    def changes_on_disk(self) -> dict[str, list[str]]:
        """By stage that DVC would run, what has changed in the workspace.

        A fresh clone lacks every cached output, which alone says nothing about the metrics.
        """
        return {
            stage: [cause for report in reports for cause in _causes(report)]
            for stage, reports in self.dvc_json("status").items()
        }

    def git(self, *arguments: str) -> str | None:
        """What Git prints, or None if it fails."""
        done = subprocess.run(
            ["git", *arguments],
            cwd=self.root,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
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
