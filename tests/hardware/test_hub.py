import logging
import os
from pathlib import Path

import pytest
import torch
import yaml
from transformers import AutoConfig, AutoModel, AutoModelForCausalLM, GPT2LMHeadModel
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


def test_a_pinned_model_loads_from_the_cache_alone(tmp_path):
    snapshot = tmp_path / "models--openai-community--gpt2/snapshots" / REVISIONS[GPT2]
    load_base("", True, ["go on"], seed=0).save(snapshot)
    assert pretrained(AutoConfig, GPT2, cache_dir=tmp_path, local_files_only=True).n_embd == 32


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
