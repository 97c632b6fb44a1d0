import io
import json
import shutil

import pytest

import barsmith
from barsmith.cli.main import VERBS, main
from barsmith.conf.writer import DEFAULT_BASE
from barsmith.registry import MODELS
from barsmith.text.words import words

PROMPT = "Disability divulge"


@pytest.fixture
def run(smoke, monkeypatch, capsys):
    monkeypatch.chdir(smoke.path / "data/sample")  # models are found from a subfolder

    def command(*arguments, stdin="", status=0):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        assert main(arguments) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return command


@pytest.mark.parametrize("verb", VERBS)
def test_help_has_an_example(verb, capsys):
    with pytest.raises(SystemExit):
        main([verb, "--help"])
    assert f"barsmith {verb}" in capsys.readouterr().out.partition("example:")[2]


@pytest.mark.parametrize("model", [name for name, spec in MODELS.items() if spec.stage])
def test_every_model_continues_a_prompt_cleanly(run, model):
    (verse,) = json.loads(run("write", PROMPT, "--model", model, "--bars", "6", "--json"))
    assert verse["lines"][0] == PROMPT
    assert len(verse["lines"]) == 6
    assert verse["rhyme_density"] >= 0
    assert all(map(barsmith.Matcher(barsmith.load_lexicon()).is_clean, verse["lines"]))


def test_profanity_needs_explicit_or_allow(smoke):
    def text(**options):
        return " ".join(
            barsmith.write("", "baseline", bars=128, models=smoke.path / "models", **options).lines
        )

    assert "shit" in text(explicit=True)
    assert "shit" in text(allow=["shit"])
    assert "shit" not in text() + text(explicit=True, ban=["shit"])


def test_the_command_and_the_function_agree(run):
    printed = run("write", "-", "--bars", "3", "--seed", "4", stdin=f"{PROMPT}\n")
    assert printed.splitlines() == barsmith.write(PROMPT, bars=3, seed=4).lines


def test_a_brief_words_and_an_ending_need_no_first_line(run):
    asked = ("--brief", "a diss", "--use", "Marcus", "--use", "rent", "--end", "day")
    lines = run("write", *asked, "--bars", "4", "--seed", "0").splitlines()
    options = {"brief": "a diss", "use": ["Marcus", "rent"], "end": "day"}
    assert lines == barsmith.write(bars=4, **options).lines
    assert {"marcus", "rent"} <= set(words(" ".join(lines)))
    assert (len(lines), words(lines[-1])[-1]) == (4, "day")


def test_only_a_steerable_model_finishes_a_half_line(run):
    first, finished = run("write", f"{PROMPT}\nAnd then I...", "--bars=2", "--seed=0").splitlines()
    assert (first, words(finished)[:3], "..." in finished) == (PROMPT, ["and", "then", "i"], False)
    assert run("write", "And I...", "--bars=2", "--model=baseline").startswith("And I...\n")


def test_a_file_of_prompts_with_enhancement(run):
    options = ("--model", "baseline", "--bars", "4", "--seed", "0", "--json")
    plain, enhanced = (
        json.loads(run("write", "--prompts", "-", *options, *more, stdin="One day\n\nTwo\n"))
        for more in ((), ("--enhance",))
    )
    assert [verse["lines"][0] for verse in enhanced] == ["One day", "Two"]
    assert enhanced != plain


def test_a_prompt_cannot_drive_the_terminal(run):
    assert "\x1b" not in run("write", "\x1b[2Jhey", "--model", "baseline", "--bars", "2")


def test_models_work_away_from_their_repo(run, smoke, tmp_path, no_downloads):
    shutil.copytree(smoke.path / "models/writer", tmp_path / "kept/writer")
    assert len(run("write", "--bars", "2", "--models", str(tmp_path / "kept")).splitlines()) == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--bars", "500"], "128 bars"),
        (["--syllables", "many"], "such as 12 or 10-14"),
        (["--model", "gpt5"], "invalid choice"),
        (["--model", "gan", "--scheme", "ABAB"], "only the writer"),
        (["--model", "slurs", "--brief", "a diss"], "only the writer"),
        (["--model", "baseline", "--use", "bus"], "only the writer"),
        (["--model", "baseline", "--end", "bus"], "only the writer"),
        (["--use", "..."], "a word, a name or a phrase"),
        (["--enhance"], "another --model"),
        (["--models", "nowhere"], "no folder"),
        (["--prompts", "missing.txt"], "missing.txt"),
    ],
)
def test_a_mistake_gives_one_line(run, arguments, cause):
    (message,) = run("write", *arguments, status=2).splitlines()
    assert cause in message


@pytest.mark.parametrize("command", [["write", PROMPT], ["clean", "verse.txt"]])
@pytest.mark.parametrize("project", [[], ["dvc.yaml", "params.yaml"]], ids=["bare", "foreign"])
def test_any_folder_needs_only_the_network(command, project, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "verse.txt").write_text("The damn bus is late")
    for name in project:
        (tmp_path / name).write_text("stages: {}")
    assert main(command) == 2
    (message,) = capsys.readouterr().err.splitlines()
    assert "granite" in message
    assert "go online" in message


def test_the_untuned_writer_needs_no_pipeline_run(unrun_repo, smoke, monkeypatch, capsys):
    monkeypatch.setattr("barsmith.conf.settings.Settings.may_download", False)
    unrun_repo.edit("params.yaml", "budget: smoke", "budget: quick")
    unrun_repo.edit("params.yaml", DEFAULT_BASE, str(smoke.path / "models/writer"))
    monkeypatch.chdir(unrun_repo.path)
    assert main(["write", PROMPT, "--bars=2", "--seed=0"]) == 0
    assert len(capsys.readouterr().out.splitlines()) == 2
    assert "damn" not in barsmith.clean("The damn bus is late").lines[0]


def test_clean_edits_only_what_is_profane_and_not_the_file(run, tmp_path):
    lyrics, text = tmp_path / "verse.txt", "[Verse]\nThe damn bus is late\n\n\tStill here\n"
    lyrics.write_text(text)
    edit = json.loads(run("clean", str(lyrics), "--json"))
    (change,) = edit["changes"]
    assert (change["line"], change["before"]) == (1, "The damn bus is late")
    assert edit["lines"] == ["[Verse]", change["after"], "", "\tStill here"]
    assert run("clean", "-", stdin=text).splitlines() == edit["lines"]
    assert lyrics.read_text() == text
