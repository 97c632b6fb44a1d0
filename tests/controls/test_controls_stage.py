import json

import pytest

import barsmith
from barsmith.registry import MODELS


def read(smoke, name):
    return json.loads((smoke.path / f"{name}.json").read_text())


def test_the_search_alone_rhymes_and_stays_clean_on_the_writer_s_prompts(smoke):
    ours, writer = (read(smoke, f"data/generated/{name}") for name in ("untrained", "writer"))
    assert [verse[0] for verse in ours["verses"]] == [verse[0] for verse in writer["verses"]]
    scores = read(smoke, "metrics/untrained")
    assert scores["rhyming_couplets"] >= 0.75  # the two may pronounce a word differently
    assert scores["profane_lines"] == scores["copied_lines"] == 0


def test_retrieval_copies_and_takes_every_prompt(smoke):
    scores, human = read(smoke, "metrics/retrieval"), read(smoke, "metrics/human")
    assert scores["copied_lines"] > 0.8
    assert (scores["couplets"], scores["verses"]) == (human["couplets"], human["verses"])


@pytest.mark.parametrize("name", ["retrieval", "untrained"])
def test_a_control_is_in_the_report_and_never_writes_for_a_person(smoke, name):
    assert f"<h3>{name.capitalize()}" in (smoke.path / "data/report/index.html").read_text()
    assert name not in MODELS
    with pytest.raises(barsmith.UserError, match="there is no model"):
        barsmith.write("Steam on the window", model=name)
