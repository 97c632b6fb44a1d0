"""Which stages a change reruns."""

import json
import re
import shutil

import dvc.repo
import networkx
import pytest
from omegaconf import OmegaConf

from barsmith.registry import MODELS

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:dvc")

GPT2 = {"train_gpt2@slurs", "train_gpt2@mitislurs"}
SAMPLERS = {"generate@slurs", "generate@mitislurs"}
SCORERS = {"evaluate_human", *(f"evaluate@{name}" for name, spec in MODELS.items() if spec.stage)}
SCORERS |= {"evaluate@retrieval", "evaluate@untrained"}
SEARCHES = {"generate_writer", "generate_controls"}
TRAINERS = GPT2 | {"train_writer", "embed", "pretrain", "train_gan", "train_bert", "train_baseline"}


@pytest.fixture(scope="module")
def one_copy(smoke, tmp_path_factory):
    return smoke.copy(tmp_path_factory.mktemp("reruns") / "repo")


@pytest.fixture
def edited(one_copy):
    yield one_copy
    one_copy.run("git", "restore", ".")


def change(repo, setting):
    path = repo.path / "params.yaml"
    OmegaConf.save(OmegaConf.merge(OmegaConf.load(path), OmegaConf.from_dotlist([setting])), path)


def stale_and_retrained(repo):
    """The stages that are out of date, and the trainers among or after them."""
    with dvc.repo.Repo(str(repo.path)) as project, pytest.MonkeyPatch.context() as patch:
        patch.chdir(repo.path)
        stale = set(project.status())
        needs = networkx.relabel_nodes(project.index.graph, lambda stage: stage.addressing)
    return stale, TRAINERS & stale.union(*(networkx.ancestors(needs, stage) for stage in stale))


@pytest.mark.parametrize(
    ("setting", "stale", "retrained"),
    [
        ("lr=1e-5", GPT2, GPT2),
        ("writer.lr=1e-5", {"prepare_writer", "train_writer"}, {"train_writer"}),
        ("gan.adversarial.lr=1e-5", {"train_gan"}, {"train_gan"}),
        ("enhance.w1=0.9", {"generate_gan"}, set()),
        ("search.density=0.2", SEARCHES, set()),
        (
            "writer.base=other",
            {"prepare_writer", "train_writer", "generate_writer"},
            {"train_writer"},
        ),
        ("sampling.top_k=3", SAMPLERS, set()),
        ("hardware.cpu_watts=60", {"cost"}, set()),
        ("hardware.gpu_watts=60", {"cost"}, set()),
        ("evaluate.embedder=other", SCORERS, set()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_setting_reruns_only_the_stages_that_read_it(edited, setting, stale, retrained):
    change(edited, setting)
    assert stale_and_retrained(edited) == (stale, retrained)


@pytest.mark.parametrize(
    ("files", "stale"),
    [
        (["writer/decoding/model.py"], SEARCHES),
        (["raply/decoding/sampling.py"], SAMPLERS),
        (["gan/enhancer.py", "gan/decoding/model.py"], {"generate_gan"}),
        (["baselines/decoding/ngram_model.py"], {"generate_baseline"}),
        (["metrics/definitions.py", "metrics/smog.py"], SCORERS | {"report"}),
        (["rhyme/density.py"], SCORERS | SEARCHES | {"report"}),
        (["reporting/page.html", "reporting/figures.py"], {"report"}),
        (["cli/main.py", "scaffold.py", "utils/terminal.py", "utils/errors.py"], set()),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_code_that_decodes_scores_or_reports_retrains_nothing(edited, files, stale):
    for name in files:
        path = edited.path / "src/barsmith" / name
        path.write_text(path.read_text() + "\n")
    assert stale_and_retrained(edited) == (stale, set())


def stages_run(repo, *command):
    return set(re.findall(r"Running stage '(.+)'", repo.run("dvc", *command).stdout))


def metrics(repo, name):
    return json.loads((repo.path / f"metrics/{name}.json").read_text())


def test_other_watts_give_a_new_report_of_the_same_training(smoke, repo):
    assert stages_run(repo, "exp", "run", "-S", "hardware.cpu_watts=3600") == {"cost", "report"}
    before, after = metrics(smoke, "cost/slurs"), metrics(repo, "cost/slurs")
    assert after == before | {"watts": 3600, "kwh": pytest.approx(before["seconds"] / 1000)}
    changes = json.loads(repo.run("dvc", "metrics", "diff", "--json").stdout)
    assert changes["metrics/cost/slurs.json"]["watts"]["new"] == 3600


def test_a_matcher_that_chooses_the_same_text_retrains_nothing(repo):
    with (repo.path / "src/barsmith/profanity/matcher.py").open("a") as code:
        code.write("# An edit\n")
    assert stages_run(repo, "repro", *TRAINERS) == {"annotate", "prepare_writer"}


@pytest.mark.slow
def test_a_matcher_that_chooses_other_text_retrains_the_writer(repo):
    change(repo, "writer.tune=true")
    repo.run("dvc", "repro", "train_writer")
    with (repo.path / "src/barsmith/profanity/matcher.py").open("a") as code:
        code.write("Matcher.is_clean = lambda self, line: 'the' not in line\n")
    assert stages_run(repo, "repro", "train_writer") == {"prepare_writer", "train_writer"}


@pytest.mark.slow
def test_another_density_decodes_and_scores_only_the_writer_and_its_control(repo):
    ran = stages_run(repo, "exp", "run", "-S", "search.density=1")
    assert ran == SEARCHES | {"evaluate@writer", "evaluate@untrained", "report"}


def test_editing_your_own_lexicon_reruns_annotate(repo):
    shutil.copy(repo.path / "src/barsmith/profanity/lexicon.csv", repo.path / "mine.csv")
    change(repo, "lexicon=mine.csv")
    repo.run("dvc", "repro", "annotate")
    assert stale_and_retrained(repo) == (set(), set())
    (repo.path / "mine.csv").write_text("text,category,severity\ndarn,mild oath,1\n")
    assert stale_and_retrained(repo) == ({"annotate"}, GPT2)


def test_an_experiment_retrains_gpt2_alone_and_changes_its_metrics(repo):
    ran = stages_run(repo, "exp", "run", "-S", "lr=1e-5")
    scorers = {"perplexity", "evaluate@slurs", "evaluate@mitislurs"}
    assert ran - {"cost"} == GPT2 | SAMPLERS | scorers | {"report"}  # the times may be the same
    diff = json.loads(repo.run("dvc", "exp", "diff", "--json").stdout)
    assert diff["params"]["params.yaml"]["lr"]["new"] == 1e-5
    changed = {name for name in diff["metrics"] if not name.startswith("metrics/cost/")}
    assert changed == {"metrics/slurs.json", "metrics/mitislurs.json"}
    assert all(diff["metrics"][name]["perplexity"]["diff"] > 0 for name in changed)
    repo.run("git", "restore", "params.yaml")
    assert "Running stage" not in repo.run("dvc", "repro", "train_gpt2").stdout
