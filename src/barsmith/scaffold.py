"""Makes a new experiment repo out of this project's own files."""

import shutil
import subprocess
import tomllib
from pathlib import Path

from barsmith.utils.errors import UserError

_PACKAGE = Path(__file__).parent
_TEMPLATE = "template"
_GIT_STEPS = (
    ["init", "--initial-branch", "main"],
    ["add", "--all", "--force"],  # whatever the user's global excludes are
    # DVC's experiments need a commit to start from, and Git may not know the user yet.
    [
        *("-c", "user.name=Barsmith", "-c", "user.email=barsmith@localhost"),
        *("commit", "--no-gpg-sign", "--message", "Start an experiment repo"),
    ],
)


def init(folder: str | Path) -> Path:
    """Put the pipeline, its code and the sample in a new or empty folder, as one Git commit."""
    folder = Path(folder).expanduser()
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UserError(f"{folder} is not an empty folder; name a new or empty one")
    if not shutil.which("git"):
        raise UserError("an experiment repo needs Git; install it and run this again")
    for name, source in _template().items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if source.is_dir():
            skipped = shutil.ignore_patterns("__pycache__", ".*", _TEMPLATE)
            shutil.copytree(source, folder / name, ignore=skipped)
        else:
            shutil.copy(source, folder / name)
    for step in _GIT_STEPS:
        done = subprocess.run(["git", *step], cwd=folder, capture_output=True, text=True)
        if done.returncode:
            cause = " ".join(done.stderr.split())
            raise UserError(f"Git failed ({cause}); fix that, empty {folder} and run this again")
    return folder


def _template() -> dict[str, Path]:
    """The source of each path in a new repo. pyproject.toml has the list, for the wheel's sake."""
    in_wheel = _PACKAGE / _TEMPLATE
    root = in_wheel if in_wheel.is_dir() else _PACKAGE.parents[1]  # the checkout, when editable
    project = tomllib.loads((root / "pyproject.toml").read_text(encoding="utf-8"))
    names = project["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
    return {"src/barsmith": _PACKAGE} | {name: root / name for name in names}
