"""Chooses the verses that the writer learns from, and puts them in its format."""

import random
from collections.abc import Sequence
from itertools import pairwise

from barsmith.phonetics.endings import matching_syllables
from barsmith.profanity.matcher import Matcher
from barsmith.writer.corpus.format import line_text, spoken_words, topic_text
from barsmith.writer.corpus.word_counts import WordCounts

TOPIC_SHARE = 0.3
TOPIC_WORDS = 3
FULL_VERSE = 12


def quality_score(verse: Sequence[str], matcher: Matcher) -> float:
    """High for a full, clean verse of bar-length lines that rhyme and do not repeat themselves."""
    lines = [spoken_words(line) for line in verse]
    endings = [" ".join(line[-2:]) for line in lines]
    rhymes = sum(min(matching_syllables(a, b), 2) for a, b in pairwise(endings))
    opening = [word for line in lines for word in line][:100]
    bar_length = sum(6 <= len(line) <= 12 for line in lines)
    profane = sum(not matcher.is_clean(line) for line in verse)
    variety = len(set(opening)) / 100
    return (0.7 * rhymes + bar_length - 2 * profane) / max(len(verse), FULL_VERSE) + 2 * variety


def best_verses(
    verses: Sequence[list[str]], matcher: Matcher, wanted_words: int | None
) -> list[list[str]]:
    """As many of the best verses as a capped run has time to read."""
    if wanted_words is None:
        return list(verses)
    chosen = []
    for verse in sorted(verses, key=lambda verse: -quality_score(verse, matcher)):
        chosen.append(verse)
        wanted_words -= sum(len(line.split()) for line in verse)
        if wanted_words <= 0:
            break
    return chosen


def training_texts(verses: Sequence[list[str]], counts: WordCounts, seed: int) -> list[str]:
    """Each verse as text, with plans on a random share of its lines and sometimes a topic."""
    draws = random.Random(seed)
    common = sum(counts.uses.values()) / 5000
    texts = []
    for verse in verses:
        lines = [spoken for line in verse if (spoken := spoken_words(line))]
        telling = [word for line in lines for word in line if counts.uses.get(word, 0) < common]
        size = min(len(telling), draws.randint(1, TOPIC_WORDS))
        topic = draws.sample(telling, size) if draws.random() < TOPIC_SHARE else []
        plan_share = draws.uniform(0, 0.8)
        body = [line_text(line, counts.spellings, draws.random() < plan_share) for line in lines]
        texts.append(topic_text(topic, counts.spellings) + "".join(body))
    return texts
