"""Which stages a change reruns."""

import json
import re
import shutil

import dvc.repo
import networkx
import pytest
from omegaconf import OmegaConf

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:dvc")

GPT2 = {"train_gpt2@slurs", "train_gpt2@mitislurs"}
SAMPLERS = {"generate@slurs", "generate@mitislurs"}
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
        ("writer.lr=1e-5", {"train_writer"}, {"train_writer"}),
        ("gan.adversarial.lr=1e-5", {"train_gan"}, {"train_gan"}),
        ("enhance.w1=0.9", {"generate_gan"}, set()),
        ("search.drafts=3", {"generate_writer"}, set()),
        ("sampling.top_k=3", SAMPLERS, set()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_setting_reruns_only_the_stages_that_read_it(edited, setting, stale, retrained):
    change(edited, setting)
    assert stale_and_retrained(edited) == (stale, retrained)


@pytest.mark.parametrize(
    ("files", "stale"),
    [
        (["writer/search.py", "writer/rules/end_rhyme.py"], {"generate_writer"}),
        (["gpt2/sampling.py"], SAMPLERS),
        (["gan/enhancer.py", "gan/penalties.py"], {"generate_gan"}),
        (["scoring/smog.py"], {"evaluate"}),
        (["phonetics/density.py"], {"generate_writer", "evaluate"}),
        (["reporting/page.html", "reporting/figures.py"], {"report"}),
        (["cli/main.py", "scaffold.py", "shelf.py"], set()),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_code_that_decodes_scores_or_reports_retrains_nothing(edited, files, stale):
    for name in files:
        path = edited.path / "src/barsmith" / name
        path.write_text(path.read_text() + "\n")
    assert stale_and_retrained(edited) == (stale, set())


def test_editing_your_own_lexicon_reruns_annotate(repo):
    shutil.copy(repo.path / "src/barsmith/profanity/lexicon.csv", repo.path / "mine.csv")
    change(repo, "lexicon=mine.csv")
    repo.run("dvc", "repro", "--single-item", "annotate")
    assert stale_and_retrained(repo) == (set(), set())
    (repo.path / "mine.csv").write_text("text,category,severity\ndarn,mild oath,1\n")
    assert stale_and_retrained(repo) == ({"annotate"}, GPT2)


def test_an_experiment_retrains_gpt2_alone_and_changes_its_metrics(repo):
    output = repo.run("dvc", "exp", "run", "-S", "lr=1e-5").stdout
    ran = set(re.findall(r"Running stage '(.+)'", output))
    assert ran == GPT2 | SAMPLERS | {"perplexity", "evaluate", "report"}
    diff = json.loads(repo.run("dvc", "exp", "diff", "--json").stdout)
    assert diff["params"]["params.yaml"]["lr"]["new"] == 1e-5
    changed = {name for name in diff["metrics"] if not name.startswith("metrics/cost/")}
    assert changed == {"metrics/slurs.json", "metrics/mitislurs.json"}
    assert all(diff["metrics"][name]["perplexity"]["diff"] > 0 for name in changed)
    repo.run("git", "restore", "params.yaml")
    assert "Running stage" not in repo.run("dvc", "repro", "train_gpt2").stdout
