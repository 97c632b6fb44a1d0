"""`barsmith prompts` and `barsmith score`, on the smoke run."""

import json
import shutil
from dataclasses import replace

import pytest

import barsmith
from barsmith.cli.main import main
from barsmith.conf.settings import load_settings
from barsmith.lyrics.prompts import check_passages
from barsmith.lyrics.song import load_songs, save_songs
from barsmith.stages import evaluate
from barsmith.stages import prompts as prompts_stage


@pytest.fixture
def run(smoke, tmp_path, monkeypatch):
    """What scoring reads of the smoke run."""
    for folder in ("data/prepared", "data/generated", "metrics"):
        shutil.copytree(smoke.path / folder, tmp_path / folder)
    (tmp_path / "models").mkdir()
    (tmp_path / ".dvc").mkdir()
    for file in ("params.yaml", "data/prompts.json", "models/lexicon.csv"):
        shutil.copy(smoke.path / file, tmp_path / file)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def read(path):
    return json.loads(path.read_text())


def peoples_answers(run):
    human = read(run / "data/prompts.json")
    passages = human["verses"] + human["couplets"][len(human["verses"]) :]
    return [{"id": number, "lines": lines} for number, lines in enumerate(passages)]


def saved(run, records):
    (run / "theirs.jsonl").write_text("".join(json.dumps(each) + "\n" for each in records))
    return str(run / "theirs.jsonl")


def test_prompts_have_an_id_a_length_and_an_artist_and_ignore_the_seed(run, capsys):
    test = run / "data/prepared/test.jsonl"
    save_songs(test, [replace(song, artist="MC Test") for song in load_songs(test)])
    before = (run / "data/prompts.json").read_text()
    prompts_stage.run(load_settings().model_copy(update={"seed": 7}))
    assert (run / "data/prompts.json").read_text() == before
    assert main(["prompts"]) == 0
    assert list(map(json.loads, capsys.readouterr().out.splitlines())) == [
        {"id": n, "lines": each["lines"][:1], "bars": 16 if n < 2 else 2, "artist": "MC Test"}
        for n, each in enumerate(peoples_answers(run))
    ]


def test_peoples_verses_from_outside_score_as_people_do(run):
    answers = peoples_answers(run)
    for each in answers:
        each["id"] = (str, float)[each["id"] % 2](each["id"])
        each["lines"] = [each["lines"][0].upper() + "!", "", "\n".join(each["lines"][1:])]
    scores = barsmith.score(saved(run, reversed(answers)), "theirs", run / "metrics")
    human = {k: n for k, n in read(run / "metrics/human.json").items() if "writer_prompts" not in k}
    assert scores == read(run / "metrics/outside/theirs.json") == pytest.approx(human, rel=1e-3)
    assert {each.verdict for each in barsmith.compare("human", "theirs").measures} == {
        *("within noise", "too few verses")
    }
    assert barsmith.make_rating_sheets(["theirs"], bars=4).verses["theirs"] == 2
    assert barsmith.score("data/outside/theirs.json", "again") == scores

    in_git = "".join(file.read_text() for file in run.glob("metrics/outside/**/*.json")).lower()
    assert not any(answer["lines"][0].lower()[:15] in in_git for answer in answers)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda answers: answers[:5] + answers[7:], "ids 5, 6: missing"),
        (lambda answers: [], "ids 0, 1, 2, 3, 4, 5, 6, 7: missing"),
        (lambda answers: [*answers, answers[3]], "id 3 comes twice"),
        (lambda answers: [*answers, answers[3] | {"id": 8}], "id 8: not among the test prompts"),
        (lambda answers: [*answers[1:], answers[1] | {"id": 0}], "id 0: the first line is not"),
        (lambda answers: [a | {"lines": a["lines"][:8]} for a in answers], "ids 0, 1: not 16 bars"),
        (lambda answers: [*answers[:7], {"id": 7, "lines": ["a", "b" * 2001]}], "id 7 has a line"),
        (lambda answers: [answers[0], {"id": 1, "lines": "one text"}], "record 2: not of the form"),
        (lambda answers: [{"id": True, "lines": []}], "record 1: not of the form"),
    ],
)
def test_other_prompts_missing_ones_and_other_lengths_are_refused_by_id(run, spoil, cause):
    with pytest.raises(barsmith.UserError, match=cause):
        barsmith.score(saved(run, spoil(peoples_answers(run))), "theirs")
    assert [*run.glob("*/outside/*.json")] == []


@pytest.mark.parametrize("name", ["slurs", "Human", "signatures", "../up", "", "=cmd"])
def test_a_name_that_is_taken_or_no_file_name_is_refused(run, name):
    with pytest.raises(barsmith.UserError, match="name"):
        barsmith.score(saved(run, peoples_answers(run)), name)


@pytest.mark.parametrize("typed", ["dont checkin", "DON’T CHECK IN!", "don ' t check - in"])
def test_the_prompt_may_come_back_with_any_punctuation(typed):
    human = [["Don't check-in", "yet"]]
    check_passages({0: [typed, "now"]}, human, "theirs")
    with pytest.raises(barsmith.UserError, match="not the prompt"):
        check_passages({0: [f"{typed} here", "now"]}, human, "theirs")


def test_a_run_that_is_out_of_date_or_absent_is_refused(run):
    answers = saved(run, peoples_answers(run))
    (run / "metrics/signatures.json").write_text("{}")
    with pytest.raises(barsmith.UserError, match="run `dvc repro` first"):
        barsmith.score(answers, "theirs")
    (run / "data/prompts.json").unlink()
    with pytest.raises(barsmith.UserError, match="dvc repro prompts"):
        barsmith.prompts()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [(reversed, "the first line is not"), (lambda verses: (v[:8] for v in verses), "not 16 bars")],
)
def test_the_pipeline_refuses_such_verses_too(run, spoil, cause):
    file = run / "data/generated/baseline.json"
    file.write_text(json.dumps(read(file) | {"verses": list(spoil(read(file)["verses"]))}))
    with pytest.raises(barsmith.UserError, match=f"ids 0, 1: {cause}"):
        evaluate.run(load_settings(), "baseline")
