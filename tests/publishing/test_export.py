"""Exports the smoke run's models."""

import json
import re
import shutil
from contextlib import chdir

import pytest
import torch
from huggingface_hub import ModelCard
from transformers import AutoModelForCausalLM

import barsmith
from barsmith.cli.main import main
from barsmith.lyrics.song import load_songs
from barsmith.publishing.model_card import model_card
from barsmith.utils.files import write_json
from barsmith.utils.model_files import CAUSAL_MODEL_FILES


@pytest.fixture(scope="module", params=["mitislurs", "writer"])
def exported(request, smoke, tmp_path_factory):
    folder = tmp_path_factory.mktemp("empty")
    return request.param, barsmith.export(request.param, folder, smoke.path / "docs")


@pytest.fixture
def lab(smoke, tmp_path):
    """Only what an export reads, since a copy of the whole run is slow."""
    (tmp_path / ".dvc").mkdir()
    for name in ("metrics", "models/slurs", "models/writer", "src/barsmith/conf/budget"):
        shutil.copytree(smoke.path / name, tmp_path / name)
    for name in ("params.yaml", "dvc.yaml", "dvc.lock"):
        shutil.copy(smoke.path / name, tmp_path)
    with chdir(tmp_path):
        yield tmp_path


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def test_the_card_s_own_code_loads_the_trained_weights_and_samples(smoke, exported, capsys):
    name, folder = exported
    [code] = re.findall(r"^```python\n(.*?)^```", (folder / "README.md").read_text(), re.M | re.S)
    with chdir(folder):
        exec(code, names := {})
    assert "I left the light on" in capsys.readouterr().out
    trained = AutoModelForCausalLM.from_pretrained(smoke.path / "models" / name)
    torch.testing.assert_close(names["model"].state_dict(), trained.state_dict(), rtol=0, atol=0)


def test_no_lyric_index_or_path_leaves(smoke, exported):
    _, folder = exported
    assert {file.name for file in folder.iterdir()} == {*CAUSAL_MODEL_FILES, "README.md"}
    text = "".join(file.read_text() for file in folder.iterdir() if file.suffix != ".safetensors")
    songs = load_songs(smoke.path / "data/prepared/train.jsonl")
    assert [line for song in songs for line in song.lines if line in text] == []
    assert not re.search(f"{smoke.path}|data/sample", text)


def test_the_card_has_the_run_s_own_figures(smoke, exported):
    name, folder = exported
    card = ModelCard.load(folder / "README.md")
    scores, corpus, cost = (
        json.loads((smoke.path / f"metrics/{file}.json").read_text())
        for file in (name, "corpus", f"cost/{name}")
    )
    assert card.data.library_name == "transformers"
    assert card.data.base_model is None
    assert "Random models" in card.text
    assert f"| Verse RD ↑ | {scores['verse_rhyme_density']:.2f}" in card.text
    assert f"| Lines | {corpus.get(f'{name}_lines', corpus['lines']):,} |" in card.text
    assert f"| {cost['watts']:g} | {cost['kwh'] * 1000:.2f} |" in card.text
    assert ("not trained on it" in card.text) == (cost["steps"] == 0)
    assert "budget: smoke" in card.text
    assert "lookback:15" in card.text


@pytest.mark.parametrize(
    ("base", "named", "licence"),
    [
        ("openai-community/gpt2", "openai-community/gpt2", "mit"),
        ("openai-community/gpt2@main", "openai-community/gpt2", "mit"),
        ("someone/other", "someone/other", "unknown"),
        ("/home/private/mine", None, "unknown"),
    ],
)
def test_the_card_names_the_base_and_its_licence_but_no_path(lab, base, named, licence):
    edit(lab / "params.yaml", "budget: smoke", "budget: quick")
    edit(lab / "params.yaml", "base: openai-community/gpt2\n", f"base: {base}\n")
    card = ModelCard(model_card("slurs", lab))
    assert (card.data.base_model, card.data.license) == (named, licence)
    assert "private" not in card.content


def test_the_card_names_no_judge_s_folder_and_no_outside_system(lab):
    edit(lab / "params.yaml", "judge: openai-community/gpt2-medium", "judge: /home/private/mine")
    signatures = lab / "metrics/signatures.json"
    signatures.write_text(signatures.read_text().replace("random", "/home/private/mine"))
    write_json(lab / "metrics/outside/private.json", {})
    write_json(lab / "metrics/outside/signatures/private.json", {"prompts": "earlier"})
    card = model_card("slurs", lab)
    assert "tokenizer:mine" in card
    assert "private" not in card


@pytest.mark.parametrize(
    ("model", "change", "cause"),
    [
        ("gan", None, "transformers cannot load"),
        ("baseline", None, "the corpus's own phrases"),
        ("chat", None, "your own server"),
        ("retrieval", None, "no model 'retrieval'.*choose one of writer, slurs, mitislurs"),
        ("../data", None, "no model"),
        ("mitislurs", None, "no trained mitislurs model"),
        ("writer", "untuned", "no weights of its own.*writer.tune"),
        ("slurs", "damaged", "model.safetensors is cut short"),
        ("slurs", "other scores", "metrics/slurs.json is not what dvc.lock records"),
        ("slurs", "other weights", "models/slurs is not what dvc.lock records"),
        ("slurs", "other settings", "settings or scores of slurs are not those of its weights"),
    ],
)
def test_a_refusal_is_one_line_and_leaves_nothing(lab, capsys, monkeypatch, model, change, cause):
    monkeypatch.setattr("barsmith.cli.main.tune_process", lambda: None)
    if change == "untuned":
        for name in CAUSAL_MODEL_FILES:
            (lab / "models/writer" / name).unlink()
    elif change == "damaged":
        (lab / "models/slurs/model.safetensors").write_bytes(b"")
    elif change == "other scores":
        shutil.copy(lab / "metrics/gan.json", lab / "metrics/slurs.json")
    elif change == "other weights":
        shutil.copytree(lab / "models/writer", lab / "models/slurs", dirs_exist_ok=True)
    elif change == "other settings":
        edit(lab / "params.yaml", "lr: 5.0e-4", "lr: 1.0e-5")
    assert main(["export", model, "out"]) == 2
    assert re.fullmatch(f"barsmith: .*{cause}.*\n", capsys.readouterr().err)
    assert not (lab / "out").exists()


def test_a_folder_in_use_is_left_alone(lab):
    with pytest.raises(barsmith.UserError, match="not an empty folder"):
        barsmith.export("slurs", "metrics")
    assert (lab / "metrics/slurs.json").exists()


@pytest.mark.slow
def test_a_tuned_writer_leaves_its_word_counts_behind(repo):
    repo.edit("params.yaml", "tune: false", "tune: true")
    repo.run("dvc", "repro", "evaluate@writer")
    repo.run("barsmith", "export", "writer", "data/exported")
    assert (repo.path / "models/writer/word_counts.json").exists()
    names = {file.name for file in (repo.path / "data/exported").iterdir()}
    assert names == {*CAUSAL_MODEL_FILES, "README.md"}
