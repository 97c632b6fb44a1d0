"""Loading and saving Hugging Face models, each default one at a pinned revision."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from huggingface_hub import try_to_load_from_cache
from transformers.utils.logging import set_tqdm_hook

from barsmith.utils.errors import UserError

REVISIONS = {
    "HuggingFaceTB/SmolLM2-135M": "93efa2f097d58c2a74874c7e644dbc9b0cee75a2",
    "cross-encoder/nli-deberta-v3-xsmall": "a150876415327c80daeff35ca6f68f5ed8cf5c24",
    "google-bert/bert-base-uncased": "86b5e0934494bd15c9632b12f734a8a67f723594",
    "ibm-granite/granite-3.3-2b-instruct": "707f574c62054322f6b5b04b6d075f0a8f05e0f0",
    "openai-community/gpt2": "607a30d783dfa663caf39e06633721c8d4cfcd7e",
    "openai-community/gpt2-medium": "6dcaa7a952f72f9298047fd5137cd6e4f05f41da",
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "sentence-transformers/all-mpnet-base-v2": "e8c3b32edf5434bc2275fc9bab85f82640a19130",
}


def name_and_revision(source: str | Path) -> tuple[str, str | None]:
    """For a folder, `NAME` or `NAME@REVISION`. A folder or an unpinned name has no revision."""
    if isinstance(source, Path) or Path(source).is_dir():
        return str(source), None
    name, _, revision = source.partition("@")
    return name, revision or REVISIONS.get(name)


def pretrained(kind: Any, source: str | Path, **options: Any) -> Any:
    """`kind.from_pretrained`, for a name on the Hugging Face hub or a folder."""
    name, revision = name_and_revision(source)
    if hasattr(kind, "from_config") or hasattr(kind, "set_use_kernels"):  # a class of networks
        # On a GPU, Hub kernels are downloaded at each switch between training and evaluation,
        # and those for evaluation may have no backward pass.
        options["use_kernels"] = False
    try:
        with _without_progress_bars():
            # With the network down, each file that a model lacks would be asked for six times.
            if revision and _is_cached_commit(name, revision):
                with suppress(OSError):  # the weights are not there yet
                    return kind.from_pretrained(
                        name, revision=revision, local_files_only=True, **options
                    )
            return kind.from_pretrained(name, revision=revision or "main", **options)
    except (OSError, ValueError) as error:
        cause = str(error).splitlines()[0]
        raise UserError(
            f"cannot load the model {source} ({cause}); check its name and the network"
        ) from error


def _is_cached_commit(name: str, revision: str) -> bool:
    """Goes by the tokenizer, the one part that loads with no error when its file is missing."""
    return bool(re.fullmatch(r"[0-9a-f]{40}", revision)) and isinstance(
        try_to_load_from_cache(name, "tokenizer.json", revision=revision), str
    )


def save_pretrained(folder: Path, *parts: Any) -> None:
    """Save a network and its tokenizer."""
    with _without_progress_bars():
        for part in parts:
            part.save_pretrained(folder)


@contextmanager
def _without_progress_bars() -> Iterator[None]:
    """Hides transformers' bars for reading and writing weights. A download still shows its own."""
    previous = set_tqdm_hook(lambda bar, args, options: bar(*args, **options | {"disable": True}))
    try:
        yield
    finally:
        set_tqdm_hook(previous)
