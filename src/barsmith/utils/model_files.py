"""Saving models with checksums, and refusing to load damaged ones."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from zlib_ng import zlib_ng

from barsmith.utils.dvc_lock import changed_since_run
from barsmith.utils.errors import UserError
from barsmith.utils.file_formats import is_well_formed
from barsmith.utils.files import files_in, replacing, write_json

CHECKSUMS = "checksums.json"
TRANSFORMERS_FILES = ("config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json")
CAUSAL_MODEL_FILES = (*TRANSFORMERS_FILES, "generation_config.json")


class ModelFileError(UserError):
    def __init__(self, path: Path, problem: str) -> None:
        super().__init__(
            f"{path} is {problem}; restore it with `dvc checkout --force`, "
            "or make it again with `make repro`"
        )


@contextmanager
def saving_model(folder: Path) -> Iterator[Path]:
    """Yield an empty folder to save into. With its checksums, it then becomes `folder`."""
    with _explaining_write_errors(folder), replacing(folder) as draft:
        draft.mkdir()
        yield draft
        checksums = {name: _checksum(draft / name) for name in files_in(draft)}
        write_json(draft / CHECKSUMS, checksums)


@contextmanager
def saving_model_file(path: Path) -> Iterator[Path]:
    """The same for a single file. Its stage must list `checksums_beside(path)` as an output too:

    with saving_model_file(Path("models/lexicon.csv")) as draft:  # models/lexicon.checksums.json
        save_lexicon(draft, lexicon)
    """
    with _explaining_write_errors(path), replacing(path) as draft:
        yield draft
        write_json(checksums_beside(path), {path.name: _checksum(draft)})


def checksums_beside(file: Path) -> Path:
    return file.with_suffix(f".{CHECKSUMS}")


@contextmanager
def loading_model(folder: Path, required: Sequence[str]) -> Iterator[None]:
    """Check a folder before the block reads it. One without checksums must hold `required`."""
    if not folder.is_dir():
        raise ModelFileError(folder, "missing")
    if (folder / CHECKSUMS).exists():
        _verify(folder / CHECKSUMS)
        yield
        return
    _inspect(folder, [folder / name for name in required])
    try:
        yield
    except UserError:
        raise
    except Exception as error:  # of any type: tokenizers raises Exception itself
        cause = f"{type(error).__name__}: {error}".splitlines()[0]
        raise ModelFileError(folder, f"damaged ({cause})") from error


def check_model_file(path: Path) -> None:
    if checksums_beside(path).exists():
        _verify(checksums_beside(path))
    else:
        _inspect(path, [path])


def _verify(checksums: Path) -> None:
    try:
        saved = json.loads(checksums.read_bytes())
        records = {checksums.parent / name: dict(record) for name, record in saved.items()}
        sizes = {file: int(record["size"]) for file, record in records.items()}
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise ModelFileError(checksums, "damaged") from error
    for file, record in records.items():
        if not file.is_file():
            raise ModelFileError(file, "missing")
        if file.stat().st_size < sizes[file]:
            raise ModelFileError(file, "cut short")
        if _checksum(file) != record:
            raise ModelFileError(file, "not as it was saved")


def _inspect(model: Path, files: Sequence[Path]) -> None:
    """What can be told without checksums of the model's own, as in format 1."""
    for file in files:
        if not file.is_file():
            raise ModelFileError(file, "missing")
        if not is_well_formed(file):
            raise ModelFileError(file, "cut short or damaged")
    if changed := changed_since_run(model):
        raise ModelFileError(changed, "not as dvc.lock records it")


def _checksum(file: Path) -> dict[str, int]:
    """CRC-32 finds accidents as well as a cryptographic hash does, and is faster on weights."""
    crc = 0
    with file.open("rb") as stream:
        while chunk := stream.read(2**20):
            crc = zlib_ng.crc32(chunk, crc)
    return {"size": file.stat().st_size, "crc32": crc}


@contextmanager
def _explaining_write_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        # safetensors and tokenizers give the system's error only as text.
        from_rust = re.search(r"([^:]+) \(os error \d+\)", str(error))
        if not (from_rust or isinstance(error, OSError)):
            raise
        cause = from_rust[1].strip() if from_rust else getattr(error, "strerror", None) or error
        raise UserError(
            f"cannot save {path} ({cause}); make sure that its disk has room and can be "
            "written to, and run the stage again"
        ) from error
