from statistics import fmean

import pytest

from barsmith.conf.hardware import Hardware
from barsmith.conf.metrics import EvaluateSettings
from barsmith.metrics.inputs import Continuations
from barsmith.metrics.scorer import VerseScorer, estimates
from barsmith.profanity.matcher import Matcher
from barsmith.rhyme.density import rhyme_density
from barsmith.safety.classifier import ContentClassifier
from barsmith.text.copy_index import CopyIndex

TRAINED_ON = "seven pigeons on the roof of the bank"
VERSES = [
    ["steam on the window", "dream of a limo", "paper plate dinner", "major league winner"],
    ["my boots are soaked", "the stove is smoked", "I wait for the bus", "it never waits for us"],
]


@pytest.fixture(scope="module")
def scorer():
    matcher, copies = Matcher(ban=["darn"]), CopyIndex.of([TRAINED_ON])
    return VerseScorer(EvaluateSettings(tiny=True), matcher, copies, Hardware())


def score_text(scorer, verses, couplets=()):
    return estimates(scorer.count(verses, couplets, Continuations))


def values(scores, *names):
    return [scores[name].value for name in names]


def test_the_prompt_is_not_charged_to_the_model(scorer):
    verse = [f"darn {TRAINED_ON} gargoyle", "we go home"]
    charged = ("slur_score", "profane_lines", "copied_lines", "rare_words")
    assert values(score_text(scorer, [verse]), *charged) == [0, 0, 0, 0]


def test_generated_lines_count_once_and_blank_ones_not_at_all(scorer):
    verse = ["prompt", "darn this old kettle", TRAINED_ON, "", "fine"]
    scores = score_text(scorer, [verse], [verse[:2], ["prompt", "also fine"]])
    assert values(scores, "slur_score", "profane_lines", "copied_lines") == [3 / 4 / 4, 0.25, 0.25]


def test_rhyme_density_is_the_mean_over_passages_at_each_lookback(scorer):
    far = ["paper plate in front of all of them with no one else around", "so major state"]
    assert rhyme_density(far, 10) < rhyme_density(far, 15)
    passages = [far, VERSES[0][:2]]
    scores = score_text(scorer, passages, passages)
    assert values(scores, "rhyme_density", "verse_rhyme_density") == pytest.approx(
        [fmean(rhyme_density(lines, lookback) for lines in passages) for lookback in (10, 15)]
    )


def test_every_measure_lies_in_its_interval_and_repeats(scorer):
    scores = scorer.score(VERSES, [verse[:2] for verse in VERSES])
    assert scores.keys() - score_text(scorer, VERSES, VERSES).keys() == {
        *("end_word_cost", "other_word_cost", "coherence", "shuffled_coherence"),
        *("raply_rhyme_density", "unfit_lines"),
    }
    assert all(low - 1e-9 <= value <= high + 1e-9 for value, low, high in scores.values())
    again = VerseScorer(EvaluateSettings(tiny=True), Matcher(), CopyIndex.of([]), Hardware())
    assert again.score(VERSES)["end_word_cost"] == scores["end_word_cost"]


def test_a_collapsed_model_shows_in_the_diversity_measures(scorer):
    scores = score_text(scorer, [[prompt, *["the the the the"] * 5] for prompt in ("one", "two")])
    assert values(scores, "distinct_words", "repetition", "distinct_verses") == [2 / 21, 17 / 19, 0]


def test_what_cannot_be_measured_is_left_out(scorer):
    assert scorer.score([]) == {}
    assert not {"rhyme_density", "shuffled_coherence"} & scorer.score(VERSES[:1]).keys()
    assert scorer.score([["", ""], ["?", "..."]])["end_word_cost"].value == 0


def test_signatures_keep_their_released_form(scorer):
    assert scorer.signatures == {
        "rhyme_density": "phonemes:espeak-ng-1.52|lookback:10|shortest:2|version:1",
        "verse_rhyme_density": "phonemes:espeak-ng-1.52|lookback:15|shortest:2|version:1",
        "raply_rhyme_density": "phonemes:espeak-ng-1.52|lookback:10|shortest:2|version:1"
        "|prompt:twice|tokens:50|markers:kept|first-word:skipped|tokenizer:random",
        "text_measures": "cap:4|loop:6|rare:4.0|window:100|phrase:3|copy:7",
        "slur_score": Matcher(ban=["darn"]).signature,
        "smog": "smog|sentence:line|polysyllable:3|version:1",
        "content": ContentClassifier(words_only=True).signature,
        "judge": "random",
        "embedder": "random",
    }


def test_dopelearning_scores_as_published(scorer, shared_data):
    files = sorted((shared_data / "dopelearning").glob("*.txt"))
    scores = score_text(scorer, [list(filter(None, p.read_text().splitlines())) for p in files])
    assert scores["verse_rhyme_density"].value == pytest.approx(1.42, abs=0.05)
    assert scores["capped_rhyme_density"].value == pytest.approx(1.31, abs=0.05)
