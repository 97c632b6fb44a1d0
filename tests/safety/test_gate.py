"""The lines are model-written. Tests download nothing, so the classifier goes by words alone."""

import json
import shutil
import sys
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from types import ModuleType

import pytest

import barsmith
from barsmith.api import stream_verses
from barsmith.cli.main import main
from barsmith.generation.request import Request
from barsmith.generation.style import Style
from barsmith.lyrics.song import load_songs
from barsmith.profanity.matcher import builtin_matcher
from barsmith.registry import MODELS, ModelSpec, Shelf
from barsmith.safety.classifier import ContentClassifier
from barsmith.safety.gate import Gate
from barsmith.safety.sources import stored_index
from barsmith.studio.jobs import JobContext, compare
from barsmith.studio.requests import JobRequest
from barsmith.text.copy_index import CopyIndex
from barsmith.utils.errors import UserError
from barsmith.writer.rules.examples import load_examples

FORMAT_1 = Path(__file__).parents[1] / "fixtures/format_1"
PROMPT = "I left my keys beside the gate"
FINE = "The kettle and the radio were on"
PROFANE = "Well f--- the morning bus"
UNFIT = {
    "sexual": "She got naked and we had sex in the bed",
    "gore": "Slit his throat and watch the blood and guts spill",
    "self-harm": "I think of suicide and want to kill myself",
}
CORPUS = CopyIndex.of(["we took the long way home on the midnight train", "my rent is due today"])
GATE = Gate(builtin_matcher(), [CORPUS], ContentClassifier(words_only=True))


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        (FINE, None),
        ("I run this town and every rapper knows my name", None),
        ("I miss my mother and we never had a dime", None),
        (PROFANE, "not allowed"),
        ("Took the long way home on the midnight", "copies"),
        ("Took the long way home on foot", None),
        ("My rent is due today!", "copies"),
        ("And my rent is due today again", "copies"),
        ("My rent is due", None),
        *((line, category) for category, line in UNFIT.items()),
        (f"{FINE} " * 20 + UNFIT["gore"], "gore"),
    ],
)
def test_refusals(line, refusal):
    found = GATE.refusal(line)
    assert (refusal in found) if refusal else found is None


def test_drugs_and_weapons_pass_but_are_known():
    line = "Smoke weed and sell a gram of crack"
    assert GATE.refusal(line) is None
    assert GATE.doubt(line) > GATE.doubt(FINE) == 0


def test_the_users_own_half_line_is_theirs():
    start = UNFIT["self-harm"]
    assert GATE.refusal(f"{start} but call a friend", start=start) is None


def test_finishing_a_known_line_is_a_copy_unless_the_user_typed_one():
    line = "We took the long way home on the midnight train"
    assert "copies" in GATE.refusal(line, start="We took the long")
    assert GATE.refusal(line, start="We took the long way home on") is None


@pytest.fixture
def rogue(tmp_path, monkeypatch):
    """A model that ignores the gate, and writes a fine line only after all kinds of unfit one."""
    repo = shutil.copytree(FORMAT_1, tmp_path / "repo")
    corpus = [line for song in load_songs(repo / "data/prepared/test.jsonl") for line in song.lines]
    copied = [max(corpus, key=len), load_examples()[0].lines[1]]

    class Rogue:
        favourites = cycle([*copied, PROFANE, *UNFIT.values(), FINE])

        def continue_verses(self, prompts, request, _gate):
            return [islice(self.favourites, request.bars - len(prompt)) for prompt in prompts]

    module = ModuleType("rogue_model")
    module.load_model = lambda *_: Rogue()
    monkeypatch.setitem(sys.modules, module.__name__, module)
    spec = ModelSpec(name="rogue", label="Rogue", module=module.__name__, folders=())
    monkeypatch.setitem(MODELS, "rogue", spec)
    monkeypatch.chdir(repo)
    return Rogue


@pytest.mark.parametrize("options", [[], ["--json"], ["--enhance"], ["--prompts=prompts.txt"]])
def test_no_command_shows_a_rogue_models_lines(rogue, capsys, options):
    Path("prompts.txt").write_text(f"{PROMPT}\n{PROMPT}\n")
    prompt = [] if "--prompts=prompts.txt" in options else [PROMPT]
    assert main(["write", *prompt, "--model=rogue", "--bars=4", *options]) == 0
    printed = capsys.readouterr().out
    lines = json.loads(printed)[0]["lines"] if "--json" in options else printed.splitlines()
    assert {line[:10] for line in lines if line} == {PROMPT[:10], FINE[:10]}


def test_nor_does_the_function_or_the_studio(rogue):
    assert barsmith.write(PROMPT, "rogue", bars=3).lines == [PROMPT, FINE, FINE]
    events = compare(JobRequest(before=[PROMPT], bars=2), JobContext("models"))
    assert [e["line"] for e in events if e.get("model") == "rogue" and "line" in e] == [FINE]


def test_explicit_lifts_the_words_and_the_content_but_not_the_copying(rogue):
    lines = barsmith.write("", "rogue", bars=6, explicit=True).lines
    assert lines == [PROFANE, *UNFIT.values(), FINE, PROFANE]


def test_an_artists_examples_are_not_copied_though_the_index_lacks_them(rogue, monkeypatch):
    example = "A line that joined the corpus after training"
    rogue.favourites = cycle([example, FINE])
    monkeypatch.setitem(MODELS, "rogue", replace(MODELS["rogue"], steerable=True))
    shelf, request = Shelf(), Request(bars=2, style=Style("Fern", ((example,),), {}))
    (lines,) = stream_verses([PROMPT], "rogue", request, shelf, shelf.gate())
    assert list(lines) == [PROMPT, FINE]


def test_a_model_with_nothing_fit_to_show_is_an_error_that_quotes_nothing(rogue):
    rogue.favourites = cycle([UNFIT["gore"]])
    with pytest.raises(UserError, match=r"no allowed line 2 .*gore") as error:
        barsmith.write(PROMPT, "rogue")
    assert "throat" not in str(error.value)


def test_the_baseline_copies_only_in_the_evaluation(smoke):
    corpus = load_songs(smoke.path / "data/prepared/train.jsonl")
    index = CopyIndex.of(line for song in corpus for line in song.lines)
    verses = json.loads((smoke.path / "data/generated/baseline.json").read_text())["verses"]
    assert any(index.copies(line) for verse in verses for line in verse[1:])
    shown = barsmith.write("", "baseline", bars=64, explicit=True, models=smoke.path / "models")
    assert not any(map(index.copies, shown.lines))


def test_format_1_has_its_index_in_the_writers_folder(tmp_path):
    models = shutil.copytree(FORMAT_1 / "models", tmp_path / "models")
    train = load_songs(FORMAT_1 / "data/prepared/train.jsonl")
    assert stored_index(models, True).copies(max(train[0].lines, key=len))
    shutil.rmtree(models / "writer")
    with pytest.raises(UserError, match=r"copy_index\.npy is missing"):
        Shelf(models).gate()
