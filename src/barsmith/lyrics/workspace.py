"""Where the user's own lyrics live, and keeping them out of Git."""

import subprocess
from pathlib import Path

from barsmith.conf.paths import RAW, workspace
from barsmith.lyrics.formats.folders import walk
from barsmith.utils.errors import UserError


def genius_folder() -> Path:
    return workspace() / RAW / "genius"


def has_unused_lyrics(corpus: Path) -> bool:
    """Whether data/raw holds files while the corpus lies somewhere else."""
    raw = workspace() / RAW
    if not raw.is_dir() or corpus.is_relative_to(RAW):
        return False
    return any(not file.resolve().is_relative_to(corpus.resolve()) for file in walk(raw))


def check_private(corpus: Path) -> None:
    """Refuse files that Git neither tracks nor ignores: `dvc exp run` would commit them."""
    command = ["git", "--literal-pathspecs", "ls-files", "--others", "--exclude-standard"]
    command += ["--exclude=.DS_Store", "--"]
    # Git prints nothing for a path outside the repository, which no experiment commits.
    if subprocess.run([*command, corpus], capture_output=True, check=False).stdout:
        raise UserError(
            f"{corpus} has files that Git neither tracks nor ignores, so `dvc exp run` would"
            f" commit them; move them to {RAW}/, or `git add` them if they are yours to publish"
        )
