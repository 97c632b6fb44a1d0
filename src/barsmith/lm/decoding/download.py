"""Fetches a base model once, saying first how large it is."""

import errno
import sys
from functools import partial
from pathlib import Path

from huggingface_hub import HfApi, RepoFile, snapshot_download
from huggingface_hub.errors import LocalEntryNotFoundError
from huggingface_hub.utils import filter_repo_objects, httpx  # type: ignore[attr-defined]
from tqdm import tqdm

from barsmith.utils.errors import UserError
from barsmith.utils.hub import name_and_revision

TIMEOUT = 10  # seconds, for the hub's first answer
_FILES = ["*.json", "*.txt", "*.jinja", "tokenizer.model", "model*.safetensors"]
_WEIGHTS = (".safetensors", ".bin")
_SUBFOLDERS = ["*/*"]  # other runtimes' copies


_fetch = partial(snapshot_download, allow_patterns=_FILES, ignore_patterns=_SUBFOLDERS)


def local_folder(source: str | Path) -> Path | None:
    """The folder of a model, if no download is needed."""
    name, revision = name_and_revision(source)
    if Path(name).is_dir():
        return Path(name)
    try:
        folder = Path(_fetch(name, revision=revision, local_files_only=True))
    except (LocalEntryNotFoundError, ValueError):
        return None
    # Another program may have fetched only its tokenizer.
    return folder if any(file.suffix in _WEIGHTS for file in folder.iterdir()) else None


def model_folder(source: str | Path) -> Path:
    """The folder of a model, which may be a name on the Hugging Face hub."""
    if folder := local_folder(source):
        return folder
    name, revision = name_and_revision(source)
    try:
        size = tqdm.format_sizeof(_size(name, revision), "B")
        print(f"Downloading {name}, once: {size}", file=sys.stderr)
        return Path(_fetch(name, revision=revision))
    except (OSError, ValueError, httpx.HTTPError) as error:
        if getattr(error, "errno", None) == errno.ENOSPC:
            raise UserError(f"no room to download {name}; free some, or set HF_HOME") from error
        raise UserError(
            f"cannot download the model {name}; check its name, go online and run this again, "
            "or set writer.base to a folder that holds it"
        ) from error


def _size(name: str, revision: str | None) -> int:
    hub = HfApi()
    hub.model_info(name, revision=revision, timeout=TIMEOUT)  # the one call that takes a timeout
    listing = hub.list_repo_tree(name, revision=revision)
    sizes = {file.path: file.size for file in listing if isinstance(file, RepoFile)}
    wanted = filter_repo_objects(sizes, allow_patterns=_FILES, ignore_patterns=_SUBFOLDERS)
    return sum(sizes[file] for file in wanted)
