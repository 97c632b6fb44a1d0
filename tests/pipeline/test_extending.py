"""Follows docs/architecture.md, block by block, to add a model and a measure."""

import json
import re
import shlex
from pathlib import Path
from statistics import mean

import pytest

PAGE = Path(__file__).parents[2] / "docs/architecture.md"


def apply_block(repo, language, block):
    title, *lines = block.splitlines(keepends=True)
    path = repo.path / title.removeprefix("# ").strip()
    if language == "python":
        path.parent.mkdir(exist_ok=True)
        path.write_text("".join(lines))
    else:
        context = "\n" + "".join(line[1:] for line in lines if line.startswith(" "))
        text = path.read_text()
        assert text.count(context) == 1, f"{path.name} must have this once:{context}"
        path.write_text(text.replace(context, "\n" + "".join(line[1:] for line in lines)))


@pytest.mark.slow
def test_the_steps_add_a_model_and_a_measure(repo):
    blocks = re.findall(r"^```(\w+)\n(.*?)^```", PAGE.read_text(), re.M | re.S)
    for language, block in blocks:
        if language != "sh":
            apply_block(repo, language, block)
    repo.environment["PYTHONPATH"] = str(repo.path / "src")  # as in the repo's own .venv
    (commands,) = (block for language, block in blocks if language == "sh")
    _, run, verse = (repo.run(*shlex.split(command)).stdout for command in commands.splitlines())
    repo.run("lint-imports")

    assert re.findall(r"Running stage '((?:train|pretrain|embed).*)'", run) == ["train_unigram"]
    assert [len(line.split()) for line in verse.splitlines()[1:]] == [6] * 15

    written = json.loads((repo.path / "data/generated/unigram.json").read_text())
    passages = written["verses"] + written["couplets"][len(written["verses"]) :]
    expected = mean(len(line) for passage in passages for line in passage[1:])
    scores = json.loads((repo.path / "metrics/unigram.json").read_text())
    assert scores["line_characters"] == pytest.approx(expected, abs=0.01)
    assert "rhyme_density" in scores
    assert "line_characters" in json.loads((repo.path / "metrics/human.json").read_text())

    report = (repo.path / "data/report/index.html").read_text()
    assert "Unigram" in run
    assert all(text in report for text in ("Unigram", "Characters a line", f"{expected:.1f}"))
