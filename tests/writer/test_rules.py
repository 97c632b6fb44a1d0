import random

import pytest

from barsmith.generation.request import Request
from barsmith.profanity.lexicon import load_lexicon
from barsmith.profanity.matcher import Matcher
from barsmith.rhyme.density import VowelStream
from barsmith.safety.gate import Gate
from barsmith.text.copy_index import CopyIndex
from barsmith.text.words import words
from barsmith.writer.decoding.internal_rhyme import TAIL, InternalRhyme
from barsmith.writer.rules.end_rhyme import is_same_word, rhyme_reward, rhymed_syllables
from barsmith.writer.rules.examples import examples_index, load_examples
from barsmith.writer.rules.verse_plan import VersePlan

FIRST = "I left my only jacket in the rain"
CLEAN = Matcher(load_lexicon(), ban=["cold coffee", "rain check"])
CORPUS = CopyIndex.of(["we took the long way home on the midnight train"])


def fault(line, before=(FIRST,), after=(), sources=(CORPUS,), matcher=CLEAN, **options):
    request = Request(**{"syllables": (6, 16), **options})
    plan = VersePlan(request, before, "", Gate(matcher, sources))
    return plan.rules(before, after).fault(line)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("And had to run for the train", None),
        ("My back can't take the strain", None),
        ("The train", "2 syllables"),
        ("And had to run for the bus", "no fresh rhyme"),
        ("And stood there while it rains", "no fresh rhyme"),
        ("And ended a king's long reign", "no fresh rhyme"),
        ("And missed the damn last train", "not allowed"),
        ("And stood naked on the train", "not allowed"),
        ("Check the time and get the train", "not allowed"),
        ("I took the long way home on the midnight plane", "copies"),
    ],
)
def test_faults_of_an_answer(line, expected):
    assert (expected in fault(line)) if expected else fault(line) is None


@pytest.mark.parametrize(
    "before", ["I left my only jacket in LA", "I told the driver heeey (yeah)"]
)
def test_a_given_line_rhymes_as_it_is_said(before):
    assert fault("And had to run the whole way", [before]) is None


def test_asking_for_a_sensitive_word_or_for_explicit_lifts_it():
    line = "And stood naked on the train"
    assert fault(line, use=("naked",)) is None
    assert fault(line, matcher=Matcher()) is None


def test_a_banned_phrase_cannot_cross_into_the_next_line():
    line = "The night was long and the room was cold"
    assert fault(line, [], ["Tea in a cup that was chipped and old"]) is None
    assert "not allowed" in fault(line, [], ["Coffee in a cup that was chipped and old"])


def test_a_new_rhyme_differs_from_the_last_and_ends_on_a_strong_word():
    before = [FIRST, "And had to run for the train"]
    assert fault("I got to work about noon", before) is None
    assert "just used" in fault("I got to work pretty late", before)
    assert "weak" in fault("I got to work and I saw the", before)
    assert "repeats" in fault(FIRST, [FIRST], scheme="X", end="rain", bars=2)


def test_the_prompts_examples_may_not_be_copied():
    line = load_examples()[1].lines[0]
    assert "copies" in fault(line, [], sources=[examples_index()], syllables=(1, 32))


@pytest.mark.parametrize(
    ("a", "b", "same"),
    [
        ("rain", "strain", False),
        ("ring", "spring", False),
        ("light", "delight", False),
        ("light", "sunlight", True),
        ("done", "undone", True),
        ("runnin'", "running", True),
        ("night", "knight", True),
        ("day", "days", True),
    ],
)
def test_same_words(a, b, same):
    assert is_same_word(a, b) == is_same_word(b, a) == same


@pytest.mark.parametrize(
    ("a", "b", "count"),
    [("in a tie", "in a pie", 1), ("a trash bag", "my backpack", 2), ("cat", "dog", 0)],
)
def test_a_shared_word_is_no_part_of_a_rhyme(a, b, count):
    assert rhymed_syllables(words(a), words(b)) == count


def test_longer_and_closer_rhymes_earn_more():
    pairs = [("dollars", "collars"), ("light", "night"), ("light", "time")]
    rewards = [rhyme_reward([a], [b]) for a, b in pairs]
    assert rewards == sorted(rewards, reverse=True)
    assert rhyme_reward(["light"], ["delight"]) < rewards[1]


def test_examples_are_whole_and_clean():
    assert {len(example.lines) for example in load_examples()} == {8}
    shown = load_examples()
    assert all(CLEAN.is_clean(line) for example in shown for line in example.lines)


def test_internal_rhyme_predicts_the_runs_that_rhyme_density_counts(decoder):
    vocabulary, draws = decoder.vocabulary, random.Random(0)
    line = words("my paper plate is on the table by the")
    runs = InternalRhyme(vocabulary, [FIRST]).runs(line)
    for number in draws.sample(range(len(vocabulary)), 500) + vocabulary.numbers(line):
        stream = VowelStream()
        stream.extend(words(FIRST) + line)
        run = sum(stream.extend([vocabulary.words[number]]))
        assert min(run, TAIL) == (runs[number] if runs[number] > 1 else 0)
