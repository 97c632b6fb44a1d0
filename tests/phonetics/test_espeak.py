from concurrent.futures import ThreadPoolExecutor
from itertools import product

import espeakng_loader
import pytest

from barsmith.metrics.smog import smog_counts
from barsmith.phonetics import espeak as module
from barsmith.phonetics.endings import matching_syllables
from barsmith.phonetics.espeak import espeak_phones
from barsmith.phonetics.phones import syllabify
from barsmith.rhyme.density import rhyme_runs
from barsmith.text.words import words
from barsmith.utils.errors import UserError

NONSENSE = ["".join(parts) for parts in product("bdfglmps", "aeiou", "bdgkmnpt", "aeiou", "kz")]


def said(text):
    spoken = words(text)
    return [phone for word in spoken for phone in espeak_phones(spoken)[word]]


def test_the_bundled_espeak_is_used():
    assert module.load_espeak().version == (1, 52, 0)


def test_a_missing_library_is_an_error_that_names_the_fix(monkeypatch, tmp_path):
    with monkeypatch.context() as patch:
        patch.setattr(espeakng_loader, "get_library_path", lambda: str(tmp_path / "none.so"))
        with pytest.raises(UserError, match="espeakng-loader"):
            module.load_espeak.__wrapped__()
    assert module.load_espeak.__wrapped__().version == (1, 52, 0)


def test_results_stay_with_their_words():
    assert espeak_phones(["cat", "...", "你好", "hat"]) == {
        "cat": ("k", "ˈæ", "t"),
        "...": (),
        "你好": (),
        "hat": ("h", "ˈæ", "t"),
    }


def test_neighbours_are_not_fused():
    assert all(espeak_phones(["run", "for", "the", "hills"]).values())


@pytest.mark.parametrize("stem", ["mak", "rid", "com", "ball", "go", "be", "try", "sing", "noth"])
@pytest.mark.parametrize("ending", ["in'", "in’", "in"])
def test_a_dropped_g_changes_only_the_last_sound(stem, ending):
    assert said(stem + ending) == [*said(stem + "ing")[:-1], "n"]


@pytest.mark.parametrize(
    ("word", "vowel"), [("cabin", "æ"), ("begin", "ɪ"), ("robin", "ɑ"), ("rain", "eɪ")]
)
def test_real_in_words_are_left_alone(word, vowel):
    assert [part.vowel for part in syllabify(tuple(said(word))) if part.stress == 1] == [vowel]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("d*mn", "damn"),
        ("h*ll", "hell"),
        ("sooo", "so"),
        ("cooool", "cool"),
        ("ii", "two"),
        ("US", "us"),
        ("1999", "nineteen ninety nine"),
        ("42", "forty two"),
        ("'til", "till"),
        ("real", "reel"),
    ],
)
def test_spellings_of_lyrics(written, meant):
    assert said(written) == said(meant)


def test_threads_agree_with_one_word_after_another():
    with ThreadPoolExecutor(4) as pool:
        in_threads = list(pool.map(module.phonemize, NONSENSE))
    assert len(NONSENSE) > 3000
    assert in_threads == list(map(module.phonemize, NONSENSE))


def test_the_metrics_keep_their_pinned_pronunciations():
    lines = [
        "They're in LA with 1,000 Nikes",
        "I worry, my cereal playa",
        "A VIP messiah, my buddy",
    ]
    assert rhyme_runs(lines) == [0, 0, 0, 0, 0, 0, 2, 3, 0, 3, 0, 2, 0, 2, 4, 6]
    assert smog_counts(lines) == (3, 3)
    assert matching_syllables("the playa", "messiah") == 2
