"""The flow that users get, on model-written lines."""

import json
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from barsmith.analysis.analyze import analyze
from barsmith.cli.flow_text import FLOW_HEADING, flow_rows
from barsmith.cli.main import main
from barsmith.flow.grid import placed_syllables
from barsmith.flow.letters import syllable_spans
from barsmith.flow.placing import likely_flow
from barsmith.flow.stress import stress_pattern

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")  # as from an overflow

VERSE = [
    "Steam on the window of the last bus home",
    "I count the streetlights, got no charge on my phone",
    "Mama left a plate and a note on the stove",
    "Said the rent went up, but she's holding her own",
]
HOOK = ["Ride it to the end of the line", "Tell me that we're gonna be fine"]
TOKENS = ["a", "window,", "24/7", "$5", "(yeah)", "...", "F.B.I.", "runnin’", "雨", "🎤", "[Hook]"]


def onsets(syllables):
    return [16 * syllable.bar + syllable.step for syllable in syllables]


def test_a_plain_verse_takes_about_a_bar_a_line_with_its_stresses_on_eighths():
    grid = analyze(VERSE).flow_grid()
    ends = [onsets(line)[-1] for line in grid]
    assert all(14 <= later - earlier <= 18 for earlier, later in pairwise(ends))
    on_eighths = [one.step % 2 == 0 for line in grid for one in line if one.stress == 1]
    assert sum(on_eighths) > 0.75 * len(on_eighths)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.lists(st.sampled_from(TOKENS), max_size=20).map(" ".join), max_size=6))
def test_every_syllable_has_its_own_step_and_letters(lines):
    found = analyze(lines)
    for line, stress, steps, syllables in zip(
        lines, found.stress, found.flow, found.flow_grid(), strict=True
    ):
        assert [one.step for one in syllables] == steps
        assert set(steps) <= set(range(16))
        assert "".join(str(one.stress) for one in syllables) == stress
        assert all(1 <= b - a <= 8 for a, b in pairwise(onsets(syllables[:32])))
        assert all(a.end <= b.start for a, b in pairwise(syllables))
        assert all(line[one.start : one.end] in line.split()[one.word] for one in syllables)


@pytest.mark.parametrize(
    ("lines", "counts"),
    [
        ([], []),
        (["", "..."], [0, 0]),
        (["go"], [1]),
        (["go now " * 20], [40]),
        (["window " * 2000, "go"], [4000, 1]),
        (["the " * 32] * 64, [32] * 64),
        (["-".join(["go"] * 100)], [100]),
        (["go"] * 300, [1] * 300),
        (["go", ""] * 300, [1, 0] * 300),
    ],
)
def test_any_length(lines, counts):
    assert list(map(len, likely_flow(lines))) == counts


def test_a_stanza_does_not_depend_on_the_others():
    verse, hook = likely_flow(VERSE), likely_flow(HOOK)
    assert analyze([*HOOK, "", *VERSE, "[Hook]", *HOOK]).flow == [*hook, [], *verse, [], *hook]
    assert likely_flow(HOOK + VERSE, stanzas=[2, 4]) == hook + verse


def test_stress_pattern_is_the_one_that_analyze_shows():
    assert stress_pattern("Nobody missed the train!") == "120101"
    assert list(map(stress_pattern, VERSE)) == analyze(VERSE).stress


@pytest.mark.parametrize(
    "cut",
    [
        *("win|dow", "home|boy", "time|less", "ta|ble", "go|ing", "did|n't", "rhy|thm", "fi|re"),
        *("pock|et", "box|es", "wan|ted", "ra|di|o", "mo|ther", "run|nin’", "ca|fé", "be|lieve"),
        *("NO|THING", "hip-|hop", "2|4|"),
    ],
)
def test_letters_of_each_syllable(cut):
    token = f'"{cut.replace("|", "")},"'
    assert "|".join(token[a:b] for a, b in syllable_spans(token, cut.count("|") + 1)) == cut


def test_a_row_is_a_bar():
    lines = ["The window, 7", "go"]
    grid = placed_syllables(lines, [[15, 0, 2, 8, 9], [9]])
    assert list(flow_rows(zip(lines, grid, strict=True))) == [
        ". . . .      | . . . . | . . . .  | . . . The",
        "win- . dow . | . . . . | 7- - . . | . . . .",
        ". . . .      | . . . . | . go . . | . . . .",
    ]


def test_the_command_gives_and_draws_the_same_flow_as_python(tmp_path, capsys):
    song = tmp_path / "song.txt"
    song.write_text("\n".join([*VERSE, "", *HOOK]))
    assert main(["analyze", str(song), "--json"]) == 0
    flow = json.loads(capsys.readouterr().out)[0]["flow"]
    assert flow == [steps for steps in analyze(song.read_text()).flow if steps]

    assert main(["analyze", str(song)]) == 0
    rows = [row for row in capsys.readouterr().out.split(FLOW_HEADING)[1].split("\n") if "|" in row]
    drawn = [enumerate(row.replace("|", "").split()) for row in rows]
    steps = [step for cells in drawn for step, cell in cells if cell != "."]
    assert steps == [step for line in flow for step in line]
