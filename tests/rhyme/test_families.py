import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from barsmith.analysis.analyze import analyze
from barsmith.rhyme import families
from barsmith.rhyme.families import find_rhymes
from barsmith.rhyme.phrases import with_phrases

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


COUPLETS = [
    "rain pain late gate",
    "night light grind mind",
    "time rhyme life knife",
    "cat hat back track",
    "road code home dome",
    "see free street heat",
    "rock block top drop",
    "game fame face place",
    "cold gold stone phones",
    "day way made paid",
    "luck truck love above",
    "room broom truth booth",
    "making taking paper vapor",
    "night light time mind",
]
OPENINGS = ["I was thinking of the", "Nobody told me about", "They keep on saying", "All I want is"]


def scheme_of(ends):
    return "".join(find_rhymes(list(map(" ".join, zip(OPENINGS, ends, strict=True)))).scheme)


@pytest.mark.parametrize("ends", COUPLETS)
def test_lines_that_share_only_a_vowel_get_their_own_letters(ends):
    a, b, c, d = ends.split()
    assert scheme_of([a, b, c, d]) == "".join(find_rhymes([a, b, c, d]).scheme) == "AABB"
    assert scheme_of([a, c, b, d]) == "ABAB"


@pytest.mark.parametrize(
    "ends",
    [
        "rain pain chain brain",
        "night light fights ride",
        "time mine line shine",
        "cat cap back rap",
    ],
)
def test_one_rhyme_kept_up_has_one_letter(ends):
    assert scheme_of(ends.split()) == "AAAA"


@pytest.mark.parametrize(
    ("first", "second", "syllables"),
    [
        ("I woke up to a [cereal bowl]", "Now I chase [material goals]", 4),
        ("I eat off my [paper plate]", "you cut with a [razor blade]", 3),
        ("she is a real show [stopper]", "and now I [got her]", 2),
        ("they never [hit the floor]", "until we [kick the door]", 3),
        ("he drove a [black truck]", "it is my [bad luck]", 2),
    ],
)
def test_a_rhyme_across_words_is_one_rhyme(first, second, syllables):
    marked = [first.split(), second.split()]
    spans = [
        (line, next(at for at, word in enumerate(words) if "[" in word), len(words) - 1)
        for line, words in enumerate(marked)
    ]
    found = analyze([re.sub(r"[][]", "", line) for line in (first, second)])
    assert found.phrase_rhymes == [{"syllables": syllables, "spans": spans}]
    positions = [(line, at) for line, a, b in spans for at in range(a, b + 1)]
    assert any(set(positions) <= set(family) for family in found.whole_rhymes())


def test_a_phrase_rhyme_can_be_kept_up():
    lines = ["I eat off my paper plate", "you cut with a razor blade", "we pick some later date"]
    spans = [(0, 4, 5), (1, 4, 5), (2, 3, 4)]
    assert find_rhymes(lines).phrases == [{"syllables": 3, "spans": spans}]


@pytest.mark.parametrize("text", ["I missed the train/I walk in the rain", "hold you/told you"])
def test_a_repeated_word_does_not_lengthen_a_rhyme(text):
    assert find_rhymes(text.split("/")).phrases == []


@pytest.mark.parametrize("pause", ["—", "–", "--", "...", ",", "/"])
def test_words_with_no_space_between_them_rhyme_apart(pause):
    found = find_rhymes(
        [f"I drove all night{pause}somebody", f"turned on the light{pause}whatever"]
    )
    assert found.families == [[(0, 3), (1, 3)]]
    assert found.scheme == ["A", "B"]


def test_internal_rhymes():
    assert any({"crates", "gate", "late"} <= set(family) for family in rhymed("/".join(VERSE)))
    assert rhymed("the cat in the hat") == [["cat", "hat"]]
    assert rhymed("I drove all night, he knew/turn on the light, come in") == [["night,", "light,"]]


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
    assert find_rhymes(lines).phrases == whole.phrases


TOKENS = st.sampled_from(
    [*" ".join(VERSE).split(), "(", "(yeah)", "...", "read", "42", "a—b", "cat—hat", "你好"]
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.lists(TOKENS, max_size=12).map(" ".join) | st.text(), max_size=10))
def test_any_text_gives_valid_positions(lines):
    found = find_rhymes(lines)
    shown = with_phrases(found.families, found.phrases)
    positions = [position for family in shown for position in family]
    assert all(len(set(family)) == len(family) > 1 for family in found.families)
    assert len(found.scheme) == len(lines)
    assert len(positions) == len(set(positions))
    assert all(word < len(lines[line].split()) for line, word in positions)


@pytest.mark.slow
def test_cross_validated_accuracy(shared_data):
    script = Path(__file__).parents[2] / "benchmarks/rhyme_accuracy.py"
    report = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    f1 = dict(re.findall(r"^(\w+) +precision.*F1 (\S+)", report.stdout, re.MULTILINE))
    assert float(f1["MCFlow"]) >= 0.73
    assert float(f1["Chicago"]) >= 0.955
