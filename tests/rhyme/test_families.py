import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from barsmith.rhyme import families
from barsmith.rhyme.families import find_rhymes

VERSE = [
    "I stack the crates by the gate till it's late in the day",
    "Then I wait for my pay and I'm on my way",
    "The kettle is cold and the window is black",
    "I sleep in my coat with the wall at my back",
]


def rhymed(text):
    lines = text.split("/")
    return [
        [lines[line].split()[word] for line, word in family]
        for family in find_rhymes(lines).families
    ]


@pytest.mark.parametrize(
    ("text", "scheme"),
    [
        ("/".join(VERSE), "A A B B"),
        ("night/stone/light/alone", "A B A B"),
        ("orange/silver/purple/month", "A B C D"),
        ("cat/dog", "A B"),
        ("I am so happy/I got the money", "A B"),
        ("we keep running/they keep on walking", "A B"),
        ("I bide my time/the day is mine", "A A"),
        ("the book I read/I went to bed", "A A"),
        ("the book I read/I plant a seed", "A A"),
        ("the bread I'm makin'/the ground is shaking", "A A"),
        ("a real show stopper/and now I got her", "A A"),
        ("I keep it real/you know the deal/I'm on the street/I bring the heat", "A A B B"),
        ("I missed the train (yeah)/I walk in the rain (come on)", "A A"),
        ("let it go/let it go", "A A"),
        ("cat//.../hat", "A   A"),
    ],
)
def test_schemes(text, scheme):
    assert " ".join(find_rhymes(text.split("/")).scheme) == scheme


def test_internal_rhymes():
    assert any({"crates", "gate", "late"} <= set(family) for family in rhymed("/".join(VERSE)))
    assert rhymed("the cat in the hat") == [["cat", "hat"]]


def test_a_rhyme_across_words():
    found = rhymed("I eat off a paper plate/you cut with a razor blade")
    assert {word for family in found for word in family} == {"paper", "plate", "razor", "blade"}


def test_repetition_is_no_rhyme():
    assert rhymed("let it go/let it go") == []


def test_positions_count_in_split():
    found = find_rhymes(["", "-- well (oh, oh)  the CAT,", 'a "hat"!'])
    assert found.families == [[(1, 5), (2, 1)]]


def test_labels_go_on_past_z():
    scheme = find_rhymes(["orange", "silver", "purple", "month", "wolf", "angst"] * 5).scheme
    assert scheme[24:28] == ["Y", "Z", "A2", "B2"]


def test_a_family_carries_over_the_edge_of_a_block(monkeypatch):
    lines = VERSE * 12
    whole = find_rhymes(lines)
    monkeypatch.setattr(families, "_BLOCK", 97)
    assert find_rhymes(lines).scheme == whole.scheme


TOKENS = st.sampled_from([*" ".join(VERSE).split(), "(", "(yeah)", "...", "read", "42", "你好"])


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.lists(TOKENS, max_size=12).map(" ".join) | st.text(), max_size=10))
def test_any_text_gives_valid_positions(lines):
    found = find_rhymes(lines)
    positions = [position for family in found.families for position in family]
    assert len(found.scheme) == len(lines)
    assert len(positions) == len(set(positions))
    assert all(word < len(lines[line].split()) for line, word in positions)


@pytest.mark.slow
def test_cross_validated_accuracy(shared_data):
    script = Path(__file__).parents[2] / "benchmarks/rhyme_accuracy.py"
    report = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    f1 = dict(re.findall(r"^(\w+) +precision.*F1 (\S+)", report.stdout, re.MULTILINE))
    assert float(f1["MCFlow"]) >= 0.65
    assert float(f1["Chicago"]) >= 0.92
