"""`barsmith init`, and installing outside the checkout."""

import json
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from barsmith.cli.main import main
from barsmith.scaffold import init
from barsmith.utils.errors import UserError

ROOT = Path(__file__).parents[1]


def files(repo):
    return set(repo.run("git", "ls-files").stdout.splitlines())


def new_environment(folder):
    """A venv with no Barsmith in it that borrows the dependencies of this one."""
    venv.create(folder, symlinks=True)
    packages = next(folder.glob("lib/*/site-packages"))
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    (folder / "bin/dvc").symlink_to(Path(sys.executable).with_name("dvc"))
    return folder / "bin"


def lab_from(source, checkout, home):
    """Install Barsmith, check that it works at once, and make an experiment repo with it."""
    programs = new_environment(home / "venv")
    user = type(checkout)(home)
    user.environment["PATH"] = f"{programs}:{user.environment['PATH']}"
    user.environment.pop("PYTHONPATH", None)
    user.run("python", "-m", "pip", "install", "--no-deps", "--ignore-installed", source)
    assert str(home) in user.run("python", "-c", "import barsmith; print(barsmith)").stdout

    verse = "I left the light on in the hall\nAnd waited up for you to call\n"
    (song,) = json.loads(user.run("barsmith", "analyze", "-", "--json", input=verse).stdout)
    assert song["scheme"] == ["A", "A"]
    untrained = user.run("barsmith", "write", "Hello", "--model", "baseline", status=2)
    assert "barsmith init DIR" in untrained.stderr

    user.run("barsmith", "init", "my lab")
    user.path = home / "my lab"
    assert files(user) == files(type(checkout)(init(home / "from the checkout")))
    return user


def test_a_new_repo_is_one_commit_of_the_projects_own_files(unrun_repo, tmp_path, monkeypatch):
    (tmp_path / "excludes").write_text("*.txt\n")
    (tmp_path / "gitconfig").write_text(f"[core]\nexcludesFile = {tmp_path / 'excludes'}\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))  # and it names no user
    lab = type(unrun_repo)(tmp_path / "lab")
    lab.path.mkdir()
    monkeypatch.chdir(lab.path)
    assert main(["init", "."]) == 0

    assert lab.run("git", "status", "--short", "--ignored").stdout == ""
    copied = files(lab)
    assert all((lab.path / name).read_bytes() == (ROOT / name).read_bytes() for name in copied)
    assert {name for name in files(unrun_repo) if name.startswith(("src/", "data/"))} <= copied
    assert not [name for name in copied if name.startswith(("dvc.lock", "metrics/", "data/raw"))]
    assert "train_writer" in lab.run("dvc", "stage", "list").stdout


@pytest.mark.parametrize("target", [".", "song.txt"])
def test_init_overwrites_nothing(tmp_path, target):
    (tmp_path / "song.txt").write_text("mine")
    with pytest.raises(UserError, match="is not an empty folder"):
        init(tmp_path / target)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_init_without_git_says_so_and_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(UserError, match="needs Git"):
        init(tmp_path / "lab")
    assert not (tmp_path / "lab").exists()


def check_pipeline_and_verse(lab, smoke):
    """The smoke run gives the checkout's scores, and the installed command writes with it."""
    lab.run("dvc", "repro")
    measured = smoke.run("git", "ls-files", "metrics", ":!metrics/cost").stdout.splitlines()
    assert "metrics/writer.json" in measured
    for name in measured:
        assert (lab.path / name).read_bytes() == (smoke.path / name).read_bytes(), name

    prompt = "Steam on the window of the last bus home"
    first, *new = lab.run("barsmith", "write", prompt, "--bars", "4").stdout.splitlines()
    assert (first, len(set(new))) == (prompt, 3)


@pytest.mark.slow
def test_a_wheel_makes_a_repo_that_repeats_the_smoke_run_exactly(smoke, unrun_repo, tmp_path):
    unrun_repo.run("python", "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, ".")
    lab = lab_from(next(tmp_path.glob("*.whl")), unrun_repo, tmp_path)
    check_pipeline_and_verse(lab, smoke)

    new_environment(lab.path / ".venv")  # so that pip finds the dependencies in place
    made = lab.run("make", "repro", f"PYTHON={sys.executable}").stdout
    assert "Running stage" not in made
    assert "source .venv/bin/activate" in made
    where = lab.run(".venv/bin/python", "-c", "import barsmith; print(barsmith.__file__)").stdout
    assert Path(where.strip()) == lab.path / "src/barsmith/__init__.py"


@pytest.mark.slow
def test_so_does_a_git_url(smoke, unrun_repo, tmp_path):
    lab = lab_from(f"git+{unrun_repo.path.as_uri()}", unrun_repo, tmp_path)
    check_pipeline_and_verse(lab, smoke)
