"""A model card, from what the run recorded. It holds no lyric, artist or path of the user's."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml
from jinja2 import Environment, StrictUndefined

from barsmith.conf import paths
from barsmith.conf.lm import FineTuning
from barsmith.conf.settings import Settings, load_settings
from barsmith.raply.format import MARKER, as_text
from barsmith.registry import DEFAULT_MODEL
from barsmith.reporting.published import RAPLY_CORPORA
from barsmith.reporting.rendering import RANDOM_MODELS, Table, escape
from barsmith.reporting.results import Results, system_named
from barsmith.reporting.tables import beside_people, cost

TEMPLATE = Path(__file__).with_name("model_card.md")
LICENCES = {
    "HuggingFaceTB/SmolLM2-135M": "apache-2.0",
    "ibm-granite/granite-3.3-2b-instruct": "apache-2.0",
    "openai-community/gpt2": "mit",
}
_EXAMPLE = "I left the light on in the hall"


def model_card(model: str, root: Path) -> str:
    results = Results.load(root / paths.METRICS_FOLDER)
    settings = load_settings(root / paths.PARAMS)
    recipe, blocks = _recipe(model, settings)
    base = _public_name(recipe.base, root) if recipe and not recipe.tiny else None
    on_hub = base and "/" in base and base.partition("@")[0]
    metadata = {
        "language": "en",
        "license": LICENCES.get(on_hub or "", "unknown"),
        "base_model": on_hub,
        "library_name": "transformers",
        "pipeline_tag": "text-generation",
        "tags": ["rap", "lyrics", "barsmith"],
    }
    scores = beside_people(replace(results, outdated=()), system_named(model))
    own_cost = {name: run for name, run in results.costs.items() if name == model}
    costs = cost(replace(results, costs=own_cost))
    environment = Environment(undefined=StrictUndefined, trim_blocks=True)
    environment.filters.update(
        text=escape, yaml=lambda value: yaml.safe_dump(value, sort_keys=False).strip()
    )
    return environment.from_string(TEMPLATE.read_text(encoding="utf-8")).render(
        metadata={key: value for key, value in metadata.items() if value},
        label=system_named(model).label,
        base=base,
        warning=RANDOM_MODELS if results.has_random_models else "",
        trained=all(run["steps"] for run in own_cost.values()),
        is_writer=model == DEFAULT_MODEL,
        prompt=as_text([_EXAMPLE]) + MARKER if model in RAPLY_CORPORA else f" {_EXAMPLE}\n",
        counts=_data_counts(model, results),
        settings={"budget": settings.budget, "seed": settings.seed} | blocks,
        scores=scores.markdown(),
        signatures={key: _public(text, settings, root) for key, text in scores.signatures.items()},
        energy=Table(costs.header, costs.rows[: len(own_cost)]).markdown(),
    )


def _recipe(model: str, settings: Settings) -> tuple[FineTuning | None, dict[str, Any]]:
    """How it was fine-tuned, if Barsmith knows, and the settings behind its weights and scores."""
    keys: set[str]
    if model in RAPLY_CORPORA:
        recipe, keys = settings.gpt2, {"lr", "prepare", "annotate", "gpt2", "sampling"}
    elif model == DEFAULT_MODEL:
        recipe, keys = settings.writer, {"prepare", "writer", "search"}
    else:
        return None, {"models": {model: settings.models.get(model, {})}}
    private = {"gpt2": {"base"}, "writer": {"base"}}  # it may be a path
    return recipe, settings.model_dump(mode="json", include=keys, exclude=private)


def _public(signature: str, settings: Settings, root: Path) -> str:
    """The judge and the embedder may be folders, and several signatures name them."""
    for model in sorted({settings.evaluate.judge, settings.evaluate.embedder}, key=len)[::-1]:
        signature = signature.replace(model, _public_name(model, root))
    return signature


def _public_name(model: str, root: Path) -> str:
    """A model's name on the hub, or only the last part of its folder's path."""
    is_folder = (root / model).is_dir() or model.count("/") > 1 or model.startswith(("/", ".", "~"))
    return Path(model).name if is_folder else model


def _data_counts(model: str, results: Results) -> dict[str, int]:
    corpus = results.files.get("corpus", {})
    prefix = f"{model}_" if model in RAPLY_CORPORA else ""
    names = ("songs", "verses", "lines", "words", "train_songs", "validation_songs", "test_songs")
    return {
        name.replace("_", " ").capitalize(): corpus[prefix + name]
        for name in names
        if prefix + name in corpus
    }
