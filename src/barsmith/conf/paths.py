"""The paths of an experiment repo, relative to its root. dvc.yaml names the same ones."""

import os
from pathlib import Path

PARAMS = Path("params.yaml")
PIPELINE = Path("dvc.yaml")
BUDGET_FOLDER = Path("src/barsmith/conf/budget")
CHECKPOINTS = Path(".checkpoints")

DATA = Path("data")
RAW = DATA / "raw"
FETCHED = DATA / "fetched.json"
SOURCES_FOUND = DATA / "sources_found"
PREPARED = DATA / "prepared"
CORPUS_COUNTS = PREPARED / "counts.json"
ANNOTATED = DATA / "annotated"
PROFANITY = ANNOTATED / "profanity.json"
PROMPTS = DATA / "prompts.json"
WRITER_TEXT = DATA / "writer"
LOADERS = DATA / "loaders.safetensors"
TIMINGS = DATA / "timings"
GENERATED = DATA / "generated"
PERPLEXITY = GENERATED / "perplexity.json"
OUTSIDE_VERSES = DATA / "outside"
REPORT = DATA / "report/index.html"  # quotes lyrics, so it lies where Git ignores it

MODELS_FOLDER = Path("models")
LEXICON = MODELS_FOLDER / "lexicon.csv"
COPY_INDEX = MODELS_FOLDER / "copy_index.npy"
EMBEDDINGS = MODELS_FOLDER / "embeddings"
PRETRAINED = MODELS_FOLDER / "pretrained"

METRICS_FOLDER = Path("metrics")
CORPUS_METRICS = METRICS_FOLDER / "corpus.json"
SIGNATURES = METRICS_FOLDER / "signatures.json"
OUTSIDE_METRICS = METRICS_FOLDER / "outside"
CURVES = METRICS_FOLDER / "curves"
COST = METRICS_FOLDER / "cost"
PLOTS = METRICS_FOLDER / "plots"


def workspace() -> Path:
    """The user's own repo, also from the copy that a temporary or queued experiment runs in."""
    return Path(os.environ.get("DVC_ROOT", "."))


def split_file(split: str, corpus: Path = PREPARED) -> Path:
    return corpus / f"{split}.jsonl"


def generated_file(model: str) -> Path:
    return GENERATED / f"{model}.json"


def metrics_file(model: str) -> Path:
    return METRICS_FOLDER / f"{model}.json"


def counts_file(metrics: Path) -> Path:
    """The per-verse counts behind a model's or an outside system's metrics file."""
    return metrics.parent / "counts" / metrics.name


def signatures_file(outside_metrics: Path) -> Path:
    """The signatures that an outside system was scored under."""
    return outside_metrics.parent / "signatures" / outside_metrics.name
