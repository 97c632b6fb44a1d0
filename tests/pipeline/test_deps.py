"""dvc.yaml lists what each stage reads."""

import runpy
from importlib.util import source_from_cache
from pathlib import Path

import dvc.repo
import pytest

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:dvc")

ROOT = Path(__file__).parents[2]
PACKAGE = Path("src/barsmith")


@pytest.fixture(scope="module")
def check_deps():
    return runpy.run_path(ROOT / "scripts/check_deps.py")


@pytest.fixture
def pipeline(check_deps, monkeypatch):
    monkeypatch.chdir(ROOT)
    return check_deps["read_pipeline"]()


def test_each_stage_lists_its_code(check_deps, pipeline):
    assert list(check_deps["problems"](pipeline)) == []


def test_the_pipeline_is_short():
    assert len((ROOT / "dvc.yaml").read_text().splitlines()) <= 330


@pytest.mark.parametrize(
    ("stage", "removed", "added", "problem"),
    [
        ("train_bert", "gan/bert", None, "uses src/barsmith/gan/bert/masking.py"),
        ("generate_baseline", "baselines", None, "uses src/barsmith/baselines/decoding/"),
        ("annotate", "profanity", None, "uses src/barsmith/profanity/rules.toml"),
        ("train_gpt2@slurs", None, "lm", "would retrain for a change to src/barsmith/lm/decoding"),
        ("train_writer", None, "profanity/matcher.py", "would retrain"),
        ("prompts", None, "studio", "does not use src/barsmith/studio"),
    ],
    ids=["imported", "loaded by name", "data", "decoding", "the matcher", "unused"],
)
def test_a_wrong_list_is_found(check_deps, pipeline, stage, removed, added, problem):
    _, listed = pipeline[stage]
    if removed:
        listed.remove(PACKAGE / removed)
    if added:
        listed.append(PACKAGE / added)
    assert any(line.startswith(f"{stage} {problem}") for line in check_deps["problems"](pipeline))


def test_a_stage_opens_no_file_that_it_does_not_list(smoke, check_deps):
    """What imports cannot show: the data and models that the smoke run really read."""
    launcher = "launch", "input_guard", "locked_paths", "records"
    everywhere = [
        *(Path(name) for name in ("params.yaml", "dvc.yaml", ".dvcignore", ".dvc", "src/run.py")),
        *(PACKAGE / f"stages/{name}.py" for name in launcher),
        Path("models/lexicon.checksums.json"),  # changes only with the lexicon
        Path("models/copy_index.checksums.json"),  # and this with the index
    ]
    with dvc.repo.Repo(str(smoke.path)) as project:
        stages = {stage.name: [*stage.deps, *stage.outs] for stage in project.index.stages}
    unlisted = {}
    for stage, entries in stages.items():
        listed = everywhere + [Path(entry.def_path) for entry in entries]
        for line in (smoke.path / ".dvc/tmp/opened" / stage).read_text().splitlines():
            file = smoke.path / (source_from_cache(line) if line.endswith(".pyc") else line)
            if file.is_relative_to(smoke.path) and file.is_file():
                file = file.relative_to(smoke.path)
                if not (check_deps["is_unlisted"](file) or check_deps["is_under"](file, listed)):
                    unlisted.setdefault(stage, set()).add(file)
    assert unlisted == {}
    assert "data/prepared/test.jsonl" in (smoke.path / ".dvc/tmp/opened/prompts").read_text()
