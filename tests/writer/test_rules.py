import random

import numpy as np
import pytest

from barsmith.conf.writer import Search
from barsmith.profanity.lexicon import load_lexicon
from barsmith.profanity.matcher import Matcher
from barsmith.rhyme.density import VowelStream
from barsmith.text.copy_index import CopyIndex
from barsmith.text.words import words
from barsmith.writer.corpus.word_counts import WordCounts
from barsmith.writer.decoding.draft import NEVER, Draft
from barsmith.writer.decoding.rules.clean import Clean
from barsmith.writer.decoding.rules.diction import Diction
from barsmith.writer.decoding.rules.end_rhyme import Answer, Opening, is_same_word
from barsmith.writer.decoding.rules.internal_rhyme import TAIL, InternalRhyme
from barsmith.writer.decoding.rules.length import Length, range_near
from barsmith.writer.decoding.rules.original import Original
from barsmith.writer.decoding.rules.topic import Topic
from barsmith.writer.decoding.vocabulary import Vocabulary


@pytest.fixture
def score(vocabulary):
    """What a rule's method gives the last of some words, after the others."""

    def of(method, text):
        *before, word = (vocabulary.index[word] for word in words(text))
        draft = Draft(tuple(before), int(vocabulary.syllables[before].sum()))
        return np.broadcast_to(method([draft]), (1, len(vocabulary)))[0, word]

    return of


def test_length(vocabulary, score):
    rule = Length(vocabulary, (3, 4))
    assert [score(rule.ending, f"the {end}") for end in ("rain", "window")] == [NEVER, 0]
    assert [score(rule.going_on, f"in the {end}") for end in ("rain", "window")] == [0, NEVER]
    assert rule.accepts("in the window")
    assert not rule.accepts("out in the window")
    assert range_near(["Steam on the window of the last bus home"]) == (8, 12)


def test_clean(vocabulary, score):
    rule = Clean(vocabulary, Matcher(ban=["darn", "cold rain"]), ["darn it is cold"])
    assert score(rule.reward, "darn") == NEVER
    assert rule.accepts("the rain")
    assert not rule.accepts("the cold rain")
    assert not rule.accepts("rain again")  # the phrase would cross the line break


def test_original(vocabulary, score):
    training = CopyIndex.of(["we ride the last bus home at night"])
    rule = Original(vocabulary, training, ["Rain on the window"], 1.0)
    assert not rule.accepts("rain on the window")
    assert not rule.accepts("They ride the last bus home at night")
    assert rule.accepts("They ride the last bus home at noon")
    assert (
        score(rule.reward, "a window") < score(rule.reward, "a the") < score(rule.reward, "a bus")
    )


def test_diction_rewards_one_rare_word_more_than_a_second(vocabulary, score):
    rule = Diction(vocabulary, Search(rap_word=0))
    first, second = (vocabulary.words[n] for n in np.flatnonzero(rule.is_rare)[:2])
    alone, after = (score(rule.reward, f"{word} {second}") for word in ("the", first))
    assert alone > after > score(rule.reward, "the time")


def test_topic_rewards_its_own_words_and_no_small_ones(vocabulary, score):
    rule = Topic(vocabulary, ["the", "kitchen"], 2.0)
    assert (score(rule.reward, "kitchen"), score(rule.reward, "the")) == (2, 0)


def test_internal_rhyme_agrees_with_the_metric(vocabulary):
    draws = random.Random(0)
    common = vocabulary.numbers(words("I my like night time we see the day rain money it in"))
    for _ in range(30):
        line = tuple(draws.choices(common, k=draws.randrange(20)))
        runs = InternalRhyme(vocabulary, [], 1.0).runs(Draft(line))
        stream = VowelStream()
        stream.extend([vocabulary.words[word] for word in line])
        for word in common + draws.sample(range(len(vocabulary)), 60):
            measured = sum(stream.copy().extend([vocabulary.words[word]]))
            assert (runs[word] if runs[word] > 1 else 0) == min(measured, TAIL)


@pytest.mark.parametrize(
    ("a", "b", "same"),
    [
        ("night", "nights", True),
        ("runnin'", "running", True),
        ("night", "midnight", True),
        ("bear", "bare", True),
        ("night", "light", False),
        ("rain", "train", False),
    ],
)
def test_same_word(a, b, same):
    assert is_same_word(a, b) == same


def test_answer(vocabulary, score):
    rule = Answer(vocabulary, [["black", "plate"]], [], 2, long_rhyme=4)
    assert {score(rule.ending, f"cold {word}") for word in ("bus", "plate", "plates")} == {NEVER}
    assert score(rule.ending, "flat gate") == pytest.approx(score(rule.ending, "cold gate") + 4)
    assert score(rule.going_on, "the flat") > score(rule.going_on, "the cold")
    assert rule.prefers("the flat gate")


def test_opening(vocabulary, score):
    rule = Opening(vocabulary, [["plate"]], ["the last bus"], needs_answer=True)
    assert {score(rule.ending, word) for word in ("gate", "the", "every", "bus")} == {NEVER}
    assert score(rule.ending, "night") == 0


def test_a_touchy_word_is_offered_only_when_asked_for(vocabulary):
    known = Vocabulary(WordCounts.of(["naked thighs muffin"]), vocabulary.model)

    def offered(matcher):
        return ~known.forbidden(matcher)[known.numbers(["naked", "thighs", "muffin"])]

    assert offered(Matcher(load_lexicon())).tolist() == [False, False, True]
    assert offered(Matcher(load_lexicon(), allow=["thigh"])).tolist() == [False, True, True]
    assert offered(Matcher()).all()


def test_the_default_vocabulary_is_clean_by_the_surge_list_too(vocabulary, shared_data):
    surge = Matcher(load_lexicon(shared_data / "profanity/profanity_en.csv"))
    offered = ~vocabulary.forbidden(Matcher(load_lexicon()))
    assert [
        vocabulary.words[n] for n in np.flatnonzero(offered & vocabulary.forbidden(surge))
    ] == []
