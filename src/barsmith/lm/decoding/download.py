"""Fetches a base model once, saying first how large it is."""

import errno
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

from huggingface_hub import snapshot_download
from huggingface_hub.errors import LocalEntryNotFoundError

from barsmith.utils.errors import UserError
from barsmith.utils.hub import name_and_revision

_FILES = ["*.json", "*.txt", "*.jinja", "tokenizer.model", "model*.safetensors"]
_SUBFOLDERS = ["*/*"]  # other runtimes' copies


def model_folder(source: str | Path) -> Path:
    """The folder of a model, which may be a name on the Hugging Face hub."""
    name, revision = name_and_revision(source)
    if Path(name).is_dir():
        return Path(name)
    fetch = partial(
        snapshot_download,
        name,
        revision=revision,
        allow_patterns=_FILES,
        ignore_patterns=_SUBFOLDERS,
    )
    try:
        with suppress(LocalEntryNotFoundError):
            return Path(fetch(local_files_only=True))
        size = sum(file.file_size for file in fetch(dry_run=True) if file.will_download)
        print(f"Downloading {name}, once: {size / 1e9:.1f} GB", file=sys.stderr)
        return Path(fetch())
    except (OSError, ValueError) as error:
        if getattr(error, "errno", None) == errno.ENOSPC:
            raise UserError(f"no room to download {name}; free some, or set HF_HOME") from error
        raise UserError(
            f"cannot download the model {name}; check its name, go online and run this again, "
            "or set writer.base to a folder that holds it"
        ) from error
