"""Copies a model's weights and tokenizer, and nothing else that was made from lyrics."""

import shutil
from pathlib import Path

from barsmith.conf import paths
from barsmith.publishing.model_card import model_card
from barsmith.registry import DEFAULT_MODEL, MODELS
from barsmith.reporting.repository import Repository
from barsmith.reporting.snapshot import Snapshot
from barsmith.utils.dvc_lock import is_as_locked
from barsmith.utils.errors import UserError
from barsmith.utils.files import replacing
from barsmith.utils.model_files import CAUSAL_MODEL_FILES, loading_model

# Only these leave the repo, so a new file beside the weights stays private until it is listed.
_PUBLIC_FILES = (
    *CAUSAL_MODEL_FILES,
    *("model-*.safetensors", "model.safetensors.index.json"),
    *("chat_template.jinja", "tokenizer.model"),
)
_WITHOUT_WEIGHTS = {
    "baseline": "its n-grams are the corpus's own phrases",
    "gan": "transformers cannot load its networks",
    "chat": "it runs on your own server",
}


def export(model: str, folder: str | Path, repo: str | Path = ".") -> Path:
    """Make `folder` a transformers model with a card, from the experiment repo around `repo`."""
    root = Repository.around(Path(repo)).root
    source, folder = _source(model, root), Path(folder).expanduser().resolve()
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UserError(f"{folder} is not an empty folder; name a new or empty one")
    with loading_model(source, CAUSAL_MODEL_FILES):
        _check_records(model, root)
    card = model_card(model, root)
    with replacing(folder) as draft:
        draft.mkdir()
        for file in (file for pattern in _PUBLIC_FILES for file in source.glob(pattern)):
            shutil.copyfile(file, draft / file.name)
        (draft / "README.md").write_text(card, encoding="utf-8")
    return folder


def _source(model: str, root: Path) -> Path:
    folder = root / paths.MODELS_FOLDER / model
    able = ", ".join(name for name in MODELS if name not in _WITHOUT_WEIGHTS)
    if model not in MODELS:
        raise UserError(f"there is no model {model!r} to export; choose one of {able}")
    if model in _WITHOUT_WEIGHTS:
        cause = _WITHOUT_WEIGHTS[model]
        raise UserError(f"{model} cannot be exported, since {cause}; choose one of {able}")
    if not folder.is_dir():
        raise UserError(f"there is no trained {model} model in {folder.parent}; run `dvc repro`")
    if any((folder / name).exists() for name in CAUSAL_MODEL_FILES):
        return folder
    if model == DEFAULT_MODEL:
        raise UserError(
            "the writer has no weights of its own, since it uses its base model as it is;"
            " set writer.tune to true and run `dvc repro`"
        )
    raise UserError(f"{folder} is no transformers model; save it with `save_pretrained`")


def _check_records(model: str, root: Path) -> None:
    """The card must describe these very weights."""
    for path in paths.MODELS_FOLDER / model, paths.metrics_file(model):
        if not is_as_locked(root, path):
            raise UserError(
                f"{path} is not what dvc.lock records, so the model card could be wrong;"
                " run `dvc checkout` or `dvc repro`"
            )
    if not Snapshot(Repository(root)).is_current(model):
        raise UserError(
            f"the settings or scores of {model} are not those of its weights, so the model card"
            " would be wrong; restore params.yaml, or run `dvc repro`"
        )
