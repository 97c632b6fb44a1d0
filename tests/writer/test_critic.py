import json
import runpy
from pathlib import Path

import numpy as np
import pytest

from barsmith.conf.writer import DEFAULT_BASE, SearchSettings
from barsmith.generation.request import Request
from barsmith.profanity.matcher import Matcher
from barsmith.safety.gate import Gate
from barsmith.writer.decoding import probe
from barsmith.writer.decoding.critic import Critic, line_states
from barsmith.writer.decoding.probe import Probe, load_probe

SCRIPTS = Path(__file__).parents[2] / "scripts"
PROMPT = ["Steam on the window of the last bus home"]


@pytest.mark.parametrize(
    "base", [DEFAULT_BASE, f"{DEFAULT_BASE}@main", "my/granite-3.3-2b-instruct"]
)
def test_the_default_base_has_a_critic_by_any_of_its_names(base):
    assert load_probe(base).weights.shape == (2 * 2048,)
    assert load_probe("openai-community/gpt2") is None


def test_the_critic_chooses_the_line(writer, monkeypatch):
    weights = np.random.default_rng(0).normal(size=64) * 20
    request = Request(bars=2, density=0)

    def score(sign):
        monkeypatch.setattr(writer.decoder, "critic", Critic(Probe(2, sign * weights)))
        (line,) = writer.continue_verse(PROMPT, request, Gate(Matcher()))
        decoder, tree = writer.decoder, writer.decoder.new_tree()
        root = tree.start(decoder.format.context(PROMPT, request, PROMPT[0]))
        tokens = decoder.model.encode(decoder.format.spell(line))
        return weights @ line_states(tree.extend([(root, tokens)])[0], len(tokens))

    assert score(1) > score(-1) + 10


def test_the_script_fits_a_critic_for_any_base(writer, tmp_path, monkeypatch, capsys):
    writer.decoder.model.save(tmp_path / "tiny")
    candidates = [
        {"lines": [*opener, f"{start} {end}"], "mark": mark}
        for opener in ([], ["I got on"])
        for start in ("I paid the", "And there goes my")
        for end, mark in (("fare", 7), ("phone", 2))
    ]
    groups = [{"before": [f"Line {n}"], "candidates": candidates} for n in range(8)]
    (tmp_path / "marks.jsonl").write_text("\n".join(map(json.dumps, groups)))
    monkeypatch.setattr(probe, "PROBES", tmp_path)
    monkeypatch.setattr("barsmith.utils.process.tune_process", lambda: None)
    monkeypatch.setattr(
        "sys.argv", ["", str(tmp_path / "tiny"), "--marks", str(tmp_path / "marks.jsonl")]
    )
    runpy.run_path(str(SCRIPTS / "fit_critic.py"), run_name="__main__")
    assert float(capsys.readouterr().out.split()[2]) > 0.9
    assert load_probe(str(tmp_path / "tiny")).weights.shape == (64,)


def test_settings_of_format_1_are_migrated_and_are_mistakes_beside_newer_ones():
    assert SearchSettings.model_validate({"density": 0.55, "drafts": 16}) == SearchSettings(
        density=0.55
    )
    with pytest.raises(ValueError, match="drafts"):
        SearchSettings.model_validate({"candidates": 8, "drafts": 16})
