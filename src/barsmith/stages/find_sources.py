"""Checks that the corpora and the lexicon exist, before DVC deletes what was made from them.

Neither Git nor DVC keeps this stage's output, so it runs in each new clone and queued experiment.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from barsmith.conf import paths
from barsmith.utils.errors import UserError
from barsmith.utils.files import write_text

if TYPE_CHECKING:
    from barsmith.conf.settings import Settings


def run(settings: "Settings") -> None:
    sources = {f"corpus.{name}": path for name, path in settings.corpus}
    for key, path in (sources | {"lexicon": Path(settings.lexicon)}).items():
        if not path.exists():
            raise UserError(f"{key} is {path}, which {_cause_and_fix(path)}")
    write_text(paths.SOURCES_FOUND, "found\n")  # DVC warns of an empty file


def _cause_and_fix(path: Path) -> str:
    if (paths.workspace() / path).exists():
        return f"this experiment's copy of the repo lacks; run it again with `-C {path}`"
    return (
        "does not exist; put it there or correct params.yaml, or, to reuse what `dvc pull`"
        " brought, add `--allow-missing` to the command"
    )
