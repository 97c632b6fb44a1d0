import logging
import os
from pathlib import Path

import pytest
import torch
import yaml
from huggingface_hub import constants
from transformers import AutoModel, AutoModelForCausalLM, AutoTokenizer, GPT2LMHeadModel
from transformers.utils.logging import is_progress_bar_enabled, set_tqdm_hook

from barsmith.lm.network.loading import load, load_base
from barsmith.utils.hub import REVISIONS, name_and_revision, pretrained

GPT2 = "openai-community/gpt2"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (GPT2, (GPT2, REVISIONS[GPT2])),
        (f"{GPT2}@main", (GPT2, "main")),
        ("someone/model@refs/pr/1", ("someone/model", "refs/pr/1")),
        ("someone/model", ("someone/model", None)),
        ("copy@home", ("copy@home", None)),
        (Path("missing@home"), ("missing@home", None)),
    ],
)
def test_a_source_gives_its_revision(source, expected, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("copy@home").mkdir()
    assert name_and_revision(source) == expected


def test_every_default_model_is_pinned():
    params = yaml.safe_load((Path(__file__).parents[2] / "params.yaml").read_text())
    blocks = [block for block in params.values() if isinstance(block, dict)]
    keys = ("base", "model", "judge", "embedder")
    names = [block[key] for block in blocks for key in keys if key in block]
    assert len(names) >= 5
    assert [name for name in names if not name_and_revision(name)[1]] == []


@pytest.fixture
def snapshot(tmp_path, monkeypatch):
    """A tiny model in the place of GPT-2's pinned commit, in a cache of its own."""
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    folder = tmp_path / "models--openai-community--gpt2/snapshots" / REVISIONS[GPT2]
    load_base("", True, ["go on"], seed=0).save(folder)
    return folder


@pytest.mark.parametrize(
    ("kind", "missing", "attempts"),
    [
        (AutoModelForCausalLM, None, ["cache"]),
        (AutoTokenizer, None, ["cache"]),
        (AutoModelForCausalLM, "model.safetensors", ["cache", "hub"]),
        (AutoTokenizer, "tokenizer.json", ["hub"]),
    ],
)
def test_the_hub_is_asked_only_for_what_the_cache_lacks(snapshot, kind, missing, attempts):
    made = []

    class Watched:
        @staticmethod
        def from_pretrained(name, **options):
            made.append("cache" if options.get("local_files_only") else "hub")
            return kind.from_pretrained(name, **options) if made[-1] == "cache" else None

    if missing:
        (snapshot / missing).unlink()
    assert (pretrained(Watched, GPT2) is None) == bool(missing)
    assert made == attempts


@pytest.mark.parametrize("kind", [AutoModel, AutoModelForCausalLM, GPT2LMHeadModel])
def test_no_network_is_loaded_with_hub_kernels(kind, tmp_path):
    load_base("", True, ["go on"], seed=0).save(tmp_path)
    assert not pretrained(kind, tmp_path).use_kernels


def test_making_saving_and_loading_a_model_leave_the_process_as_it_was(tmp_path, capsys):
    def state():
        level = logging.getLogger("transformers").level
        return dict(os.environ), level, is_progress_bar_enabled(), torch.get_rng_state().tolist()

    before = state()
    load_base("", True, ["go on"], seed=5).save(tmp_path)
    load(tmp_path)
    assert state() == before
    assert set_tqdm_hook(None) is None
    assert "%|" not in capsys.readouterr().err
