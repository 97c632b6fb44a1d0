from pathlib import Path

import pytest
from omegaconf import OmegaConf

from barsmith.conf.settings import BUDGETS, Decoding, load_settings
from barsmith.utils.errors import UserError

ROOT = Path(__file__).parents[2]
PARAMS = ROOT / "params.yaml"


@pytest.fixture
def load_with(tmp_path):
    def load(*changes):
        params = OmegaConf.merge(OmegaConf.load(PARAMS), OmegaConf.from_dotlist(list(changes)))
        OmegaConf.save(params, tmp_path / "params.yaml")
        return load_settings(tmp_path / "params.yaml")

    return load


def keys(block, prefix=""):
    if not (isinstance(block, dict) and block):
        return {prefix}
    return {key for name, value in block.items() for key in keys(value, f"{prefix}.{name}")}


@pytest.mark.parametrize("budget", BUDGETS)
def test_each_budget_loads_and_overrides_no_setting(load_with, budget):
    settings = load_with(f"budget={budget}")
    assert settings.gpt2.tiny == (budget == "smoke")
    assert (settings.gpt2.max_steps is None) == (budget == "full")
    caps, params = (
        keys(OmegaConf.to_container(OmegaConf.load(path)))
        for path in (ROOT / f"src/barsmith/conf/budget/{budget}.yaml", PARAMS)
    )
    assert not caps & params


def test_models_without_a_params_file_decode_as_the_pipeline_does(load_with):
    settings, defaults = load_with("budget=full"), Decoding()  # the budget with no caps
    for block in (*Decoding.model_fields, "gan_decode"):
        assert getattr(defaults, block) == getattr(settings, block)


def test_a_rate_as_dvc_writes_it_is_a_number(tmp_path):
    rest = [line for line in PARAMS.read_text().splitlines() if not line.startswith("lr:")]
    (tmp_path / "params.yaml").write_text("\n".join([*rest, "lr: 1e-05"]))
    assert load_settings(tmp_path / "params.yaml").lr == 1e-5


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (["lr=-1"], "lr is -1: it should be greater than 0"),
        (["lr=fast"], "lr is 'fast'"),
        (["lr=.nan"], "lr is nan"),
        (["gpt2.epoch=2"], r"gpt2\.epoch is not a setting"),
        (["budget=huge"], "budget is 'huge'; choose one of cpu, full, quick, smoke"),
        (["hardware.devices=0"], r"hardware\.devices is 0"),
        (["hardware.precision=fp8"], "'auto', 'bf16' or 'fp32'"),
        (["enhance.masked_words=4"], r"enhance\.masked_words is 4"),
        (["sampling.min_tokens=99"], "min_tokens is above max_tokens"),
        (["seed=-1", "search.density=2"], r"search\.density is 2.*; seed is -1"),
    ],
)
def test_a_mistake_is_named_in_one_line(load_with, changes, message):
    with pytest.raises(UserError, match=message) as mistake:
        load_with(*changes)
    assert "\n" not in str(mistake.value)


def test_a_stage_reports_any_stages_mistake_before_it_imports_torch(unrun_repo):
    unrun_repo.edit("params.yaml", "top_k:", "topk:")
    result = unrun_repo.run(
        "python", "-X", "importtime", "src/run.py", "train_gpt2", "slurs", status=2
    )
    lines = result.stderr.splitlines()
    imported = {line.split()[-1] for line in lines if line.startswith("import time:")}
    assert "pydantic" in imported
    assert "torch" not in imported
    assert [line for line in lines if not line.startswith("import time:")] == [
        "barsmith: params.yaml: sampling.topk is not a setting (check its spelling)"
    ]
