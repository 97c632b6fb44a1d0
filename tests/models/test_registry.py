"""The table of models, and what every model's interface promises."""

import json
import subprocess
import sys
from dataclasses import replace
from types import ModuleType

import pytest
from pydantic import PositiveInt

import barsmith
from barsmith.cli.main import main
from barsmith.conf.block import SettingsBlock
from barsmith.conf.settings import load_settings
from barsmith.generation.line_by_line import sample_lines, start_verses
from barsmith.generation.request import Request
from barsmith.registry import MODELS, ModelSpec, Shelf
from barsmith.stages import generate
from barsmith.studio.jobs import JobContext, compare
from barsmith.studio.requests import JobRequest
from barsmith.utils.errors import UserError

PROMPT = "I left my keys beside the gate"
TRAINED = [name for name, spec in MODELS.items() if spec.stage]


class EchoSettings(SettingsBlock):
    words: PositiveInt = 1


class Echo:
    """Repeats the end of the prompt, so that it finds no clean line after a profane one."""

    def __init__(self, settings):
        self.words = settings.words

    def continue_verses(self, prompts, request, gate):
        return sample_lines(
            start_verses(prompts, request, gate),
            lambda verses: [" ".join(verse.lines[0].split()[-self.words :]) for verse in verses],
        )


@pytest.fixture
def echo(models, monkeypatch):
    """A repo with one more model, which is one module and one row and needs no training."""
    module = ModuleType("echo_model")
    module.load_model = lambda _, settings: Echo(settings.of_model("echo", EchoSettings))
    monkeypatch.setitem(sys.modules, module.__name__, module)
    spec = ModelSpec(name="echo", label="The echo", module=module.__name__, folders=())
    monkeypatch.setitem(MODELS, "echo", spec)
    monkeypatch.chdir(models.parent)
    passages = {"couplets": [["oh darn", "b"]], "verses": [["one two", "b", "c"], ["go", "b", "c"]]}
    (models.parent / "data/prompts.json").write_text(json.dumps(passages))
    return models.parent


def set_block(repo, block):
    with (repo / "params.yaml").open("a") as params:
        params.write(f"models: {block}\n")


def generated(repo, name):
    generate.run(load_settings(), name)
    return json.loads((repo / f"data/generated/{name}.json").read_text())


def test_the_table_imports_no_model():
    code = "import sys, barsmith.registry, barsmith.cli.write; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"torch", "transformers", *(spec.module for spec in MODELS.values())} & {*imported}


def test_a_new_row_reaches_the_command_with_its_settings(echo, capsys):
    set_block(echo, "{echo: {words: 2}}")
    assert main(["write", PROMPT, "--model", "echo", "--bars", "2"]) == 0
    assert capsys.readouterr().out.splitlines() == [PROMPT, "the gate"]


def test_a_new_row_reaches_the_studio(echo):
    events = list(compare(JobRequest(before=[PROMPT], bars=2, topic="keys"), JobContext("data")))
    assert events[-2:] == [
        {"model": "echo", "label": "The echo"},
        {"model": "echo", "line": "gate"},
    ]


def test_a_new_row_reaches_the_pipeline_unfiltered(echo):
    assert generated(echo, "echo") == {
        "couplets": [["oh darn", "darn"]],
        "verses": [["one two", "two", "two"], ["go", "go", "go"]],
    }


def test_a_row_may_cap_its_test_verses_or_stay_out_of_the_pipeline(echo):
    MODELS["echo"] = replace(MODELS["echo"], test_verses=lambda _: 1)
    assert generated(echo, "echo") == {
        "couplets": [["one two", "two"]],
        "verses": [["one two", "two", "two"]],
    }
    MODELS["echo"] = replace(MODELS["echo"], stage=None)
    with pytest.raises(UserError, match="not part of the pipeline"):
        generated(echo, "echo")


@pytest.mark.parametrize(
    ("block", "cause"),
    [
        ("{echo: {words: 0}}", "models.echo.words is 0"),
        ("{echo: {wrods: 2}}", "models.echo.wrods is not a setting"),
        ("{ecko: {words: 2}}", "models.ecko names no model"),
    ],
)
def test_a_mistake_in_a_models_block_is_named(echo, block, cause):
    set_block(echo, block)
    with pytest.raises(UserError, match=cause):
        barsmith.write(PROMPT, "echo")


def test_a_prompt_that_finds_no_line_costs_no_other_its_verse(echo, capsys):
    (echo / "prompts.txt").write_text("one two\noh darn\n\nthree four\n")
    command = ["write", "--prompts", "prompts.txt", "--model", "echo", "--bars", "2"]
    assert main(command) == 2
    printed = capsys.readouterr()
    assert printed.out == "one two\ntwo\n\noh darn\n\nthree four\nfour\n"
    (message,) = printed.err.splitlines()
    assert "prompt 2 of 3" in message

    assert main([*command, "--json"]) == 2
    printed = capsys.readouterr()
    first, failed, last = json.loads(printed.out)
    assert (first["lines"], last["lines"]) == (["one two", "two"], ["three four", "four"])
    assert set(first) == set(last) == {"lines", "rhyme_density"}
    assert "no allowed line" in failed["error"]
    assert printed.err.splitlines() == [message]


@pytest.mark.parametrize("name", TRAINED)
def test_verses_of_a_batch_differ_and_the_first_is_a_single_write(shelf, name):
    verses = shelf.model(name).continue_verses([[PROMPT]] * 3, Request(3, seed=7), shelf.gate())
    last, second, first = map(list, reversed(verses))  # they may be read in any order
    assert [PROMPT, *first] == barsmith.write(PROMPT, name, bars=3, seed=7, models=shelf).lines
    assert first != second != last != first


def test_a_gans_verse_does_not_depend_on_the_rest_of_its_batch(shelf):
    def second_verse(size):
        verses = shelf.model("gan").continue_verses([[PROMPT]] * size, Request(4), None)
        return list(verses[1])

    assert second_verse(2) == second_verse(5)


def test_batches_of_neighbouring_seeds_share_no_seed():
    seeds = [Request(seed=seed).for_verse(index).seed for seed in range(20) for index in range(50)]
    assert len(set(seeds)) == len(seeds)


def test_the_studio_compares_the_gan_with_its_enhancement(models):
    events = compare(JobRequest(before=[PROMPT], bars=2, seed=0), JobContext(models))
    (line,) = (event["line"] for event in events if event.get("model") == "gan" and "line" in event)
    plain, enhanced = (
        barsmith.write(PROMPT, "gan", bars=2, enhance=enhance, models=Shelf(models)).lines[1]
        for enhance in (False, True)
    )
    assert line == enhanced != plain
