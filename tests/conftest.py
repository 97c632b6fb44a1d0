import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from filelock import FileLock

ROOT = Path(__file__).parents[1]
TRACING = ROOT / "tests/pipeline/tracing"
AUTHOR = {"NAME": "Test", "EMAIL": "test@example.invalid"}

# No test may reach a real model, in the hub or its cache, or the tester's own chat server.
# This comes before any import of huggingface_hub, which reads the environment once.
OWN_ENVIRONMENT = dict(os.environ)
EMPTY_CACHE = TemporaryDirectory()
os.environ.update(HF_HUB_OFFLINE="1", HF_HUB_CACHE=EMPTY_CACHE.name)
for variable in ("URL", "MODEL", "KEY"):
    os.environ.pop(f"BARSMITH_CHAT_{variable}", None)


class Repo:
    """An experiment repo, in which commands run as they would in an activated shell."""

    def __init__(self, path):
        self.path = path
        self.environment = os.environ | {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            **{f"GIT_{who}_{k}": v for who in ("AUTHOR", "COMMITTER") for k, v in AUTHOR.items()},
        }

    def run(self, *command, status=0, **options):
        options = {"cwd": self.path, "env": self.environment, **options}
        result = subprocess.run(command, capture_output=True, text=True, check=False, **options)
        assert status in (None, result.returncode), result.stdout + result.stderr
        return result

    def edit(self, name, old, new):
        text = (self.path / name).read_text()
        assert old in text
        (self.path / name).write_text(text.replace(old, new, 1))

    def commit(self, message):
        self.run("git", "add", "--all")
        self.run("git", "commit", "--message", message)

    def copy(self, path):
        return Repo(shutil.copytree(self.path, path, symlinks=True))


def new_smoke_repo(path):
    """A copy of the working tree, set to the smoke budget and not yet run."""
    listing = Repo(ROOT).run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    for name in filter(None, listing.stdout.split("\0")):
        if (ROOT / name).is_file() and not name.startswith(("metrics/", "dvc.lock")):
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, path / name)
    repo = Repo(path)
    repo.edit("params.yaml", "budget: quick", "budget: smoke")
    repo.run("git", "init", "--initial-branch", "main")
    repo.commit("Start")
    return repo


def pytest_addoption(parser):
    parser.addoption("--smoke-repo", help="keep the smoke run in this folder, and reuse it")


def pytest_collection_modifyitems(items):
    """One worker starts on the smoke run, while the others take the files that do not need it."""
    waiting = list(dict.fromkeys(item.path for item in items if "smoke" in item.fixturenames))
    first = [path for path in waiting if path.name == "test_smoke_run.py"]
    items.sort(key=lambda item: (item.path not in first, item.path in waiting))


@pytest.fixture(scope="session")
def smoke(request, tmp_path_factory):
    """The one smoke run that tests share. To change anything in it, take `repo`."""
    own = tmp_path_factory.getbasetemp()
    is_worker = "PYTEST_XDIST_WORKER" in os.environ
    default = (own.parent if is_worker else own) / "smoke"
    path = Path(request.config.getoption("--smoke-repo") or default)
    with FileLock(f"{path}.lock"):
        if not (path / "dvc.lock").exists():
            repo = new_smoke_repo(path)
            repo.run("dvc", "repro", env=repo.environment | {"PYTHONPATH": str(TRACING)})
            repo.commit("Run at the smoke budget")
    # Even a DVC command that only reads takes the repo's lock.
    return Repo(path).copy(own / "smoke") if is_worker else Repo(path)


@pytest.fixture
def repo(smoke, tmp_path):
    return smoke.copy(tmp_path / "repo")


@pytest.fixture
def no_downloads(monkeypatch):
    """Outside a repo too, the content classifier goes by words alone, as at the smoke budget."""
    monkeypatch.setattr("barsmith.conf.settings.Decoding.may_download", False)


@pytest.fixture
def unrun_repo(tmp_path):
    return new_smoke_repo(tmp_path / "unrun")


@pytest.fixture(scope="session")
def own_environment():
    """The tester's, in which a slow test may download a model."""
    return OWN_ENVIRONMENT


@pytest.fixture(scope="session")
def shared_data():
    if not os.environ.get("BARSMITH_DATA"):
        pytest.skip("BARSMITH_DATA does not name the folder of real test data")
    return Path(os.environ["BARSMITH_DATA"]).resolve()
