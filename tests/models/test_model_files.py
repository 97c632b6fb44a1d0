"""A missing or damaged model file is named in one line, with the fix."""

import json
import resource
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import save_file
from tokenizers import Tokenizer

import barsmith
from barsmith.cli.main import main
from barsmith.gan.enhancer import Enhancer
from barsmith.registry import MODELS, Shelf
from barsmith.utils.errors import UserError
from barsmith.utils.files import files_in
from barsmith.utils.model_files import CHECKSUMS, loading_model, saving_model, saving_model_file

FILES = files_in(Path(__file__).parents[1] / "fixtures/format_1/models")
USERS = {
    **{folder: ["--model", name] for name, spec in MODELS.items() for folder in spec.folders},
    "writer": [],
    "bert": ["--model", "baseline", "--enhance"],
    "lexicon.csv": ["--model", "baseline"],
}


def delete(file):
    file.unlink()


def empty(file):
    file.write_bytes(b"")


def halve(file):
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])


def cut_the_end(file):
    file.write_bytes(file.read_bytes()[:-2])


def flip_a_bit(file):
    content = bytearray(file.read_bytes())
    content[-3] ^= 1
    file.write_bytes(content)


def drop_the_last_row(file):
    file.write_text("".join(file.read_text().splitlines(keepends=True)[:-1]))


def save_with_checksums(models):
    for path in list(models.iterdir()):
        if path.is_dir():
            with saving_model(path) as draft:
                shutil.copytree(path, draft, dirs_exist_ok=True)
        else:
            with saving_model_file(path) as draft:
                shutil.copy(path, draft)


@pytest.fixture
def assert_refused(capsys):
    def check(models, name, damage, named=None):
        file = models / name
        whole = file.read_bytes()
        damage(file)
        assert main(["write", "--bars=2", f"--models={models}", *USERS[name.split("/")[0]]]) == 2
        printed = capsys.readouterr()
        (message,) = printed.err.splitlines()
        assert (printed.out, f"{named or file} is " in message) == ("", True), message
        assert "make repro" in message
        file.write_bytes(whole)

    return check


@pytest.mark.parametrize("name", FILES)
def test_any_file_of_format_1(models, assert_refused, name):
    models.with_name("dvc.lock").unlink()
    shutil.rmtree(models.with_name("data"))  # or the copy index would be made again from it
    for damage in delete, empty, halve, cut_the_end:
        assert_refused(models, name, damage)


@pytest.mark.parametrize("name", FILES)
def test_any_file_with_checksums(models, assert_refused, name):
    save_with_checksums(models)
    for damage in delete, empty, halve, cut_the_end, flip_a_bit:
        assert_refused(models, name, damage)


def test_any_file_that_the_pipeline_saves(smoke, tmp_path, assert_refused):
    models = shutil.copytree(smoke.path / "models", tmp_path / "models")
    names = [name for name in files_in(models) if name.split("/")[0] in USERS]
    assert {name.split("/")[0] for name in names} == set(USERS)
    for name in names:
        for damage in [halve] if name.endswith(CHECKSUMS) else [delete, halve, flip_a_bit]:
            assert_refused(models, name, damage)


def test_whole_models_with_checksums_write_as_before(models, shelf):
    save_with_checksums(models)
    before, after = (barsmith.write("", "gan", enhance=True, models=m) for m in (shelf, models))
    assert before == after


def test_a_missing_folder_is_named(models):
    shutil.rmtree(models / "embeddings")
    with pytest.raises(UserError, match=r"no trained embeddings .* `make repro`"):
        barsmith.write(model="gan", models=models)


@pytest.mark.parametrize("damage", [delete, halve])
def test_the_enhancer_checks_its_own_files(models, damage):
    damage(models / "bert/tokenizer.json")
    with pytest.raises(UserError, match=r"bert/tokenizer\.json is "):
        Enhancer.load(models)


@pytest.mark.parametrize("name", ["baseline/ngrams.json", "slurs/tokenizer.json"])
def test_other_json_in_a_files_place_is_no_traceback(models, assert_refused, name):
    models.with_name("dvc.lock").unlink()
    assert_refused(models, name, lambda file: file.write_text("{}"), (models / name).parent)


def test_dvc_lock_finds_damage_that_leaves_a_file_well_formed(models, assert_refused):
    assert_refused(models, "lexicon.csv", drop_the_last_row)
    assert_refused(models, "gan/softmax.safetensors", flip_a_bit, named=models / "gan")


def test_dvcs_cache_names_the_file_and_vouches_for_other_runs(models, assert_refused):
    def dvc(*arguments):
        command = [sys.executable, "-m", "dvc", *arguments]
        subprocess.run(command, cwd=models.parent, check=True, capture_output=True)

    (models.parent / ".dvc").mkdir()
    (models.parent / ".dvc/config").write_text("[core]\nno_scm = true\nanalytics = false\n")
    drop_the_last_row(models / "lexicon.csv")  # as an experiment with another lexicon would
    dvc("add", "models/gan", "models/lexicon.csv")
    assert Shelf(models).matcher().is_clean("night")
    assert_refused(models, "gan/softmax.safetensors", flip_a_bit)


@pytest.mark.parametrize("change", [("md5: ", "md5: 0"), ("stages:", "<<<<<<< HEAD\nstages:")])
def test_the_dvc_lock_of_another_run_refuses_nothing(models, shelf, change):
    lock = models.with_name("dvc.lock")
    lock.write_text(lock.read_text().replace(*change))
    assert barsmith.write("", "gan", models=models) == barsmith.write("", "gan", models=shelf)


def test_a_users_own_file_in_a_models_folder_is_no_damage(models):
    (models / "baseline/README.md").write_text("My notes")
    assert len(barsmith.write("", "baseline", bars=2, models=models).lines) == 2


@contextmanager
def room_for(size):
    """A real failure to write, at the point where a disk would be full."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("library", ["json", "numpy", "safetensors", "tokenizers"])
def test_a_full_disk_is_one_line_and_keeps_the_earlier_model(format_1, tmp_path, library):
    tokenizer = Tokenizer.from_file(str(format_1 / "models/slurs/tokenizer.json"))
    save = {
        "json": lambda file: file.write_text(json.dumps([0] * 10_000)),
        "numpy": lambda file: np.save(file, np.zeros(10_000)),
        "safetensors": lambda file: save_file({"weights": np.zeros(10_000)}, file),
        "tokenizers": lambda file: tokenizer.save(str(file)),
    }[library]
    folder = tmp_path / "model"
    with saving_model(folder) as draft:
        (draft / "earlier.json").write_text("1")
    refusal = pytest.raises(UserError, match=rf"^cannot save {folder} \(.*disk has room.*\Z")
    with refusal, room_for(1000), saving_model(folder) as draft:
        save(draft / "later")
    with loading_model(folder, []):
        assert files_in(tmp_path) == [f"model/{CHECKSUMS}", "model/earlier.json"]
