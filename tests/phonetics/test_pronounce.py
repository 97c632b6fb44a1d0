from concurrent.futures import ThreadPoolExecutor
from itertools import product

import espeakng_loader
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from barsmith.phonetics import pronounce as module
from barsmith.phonetics.pronounce import pronounce
from barsmith.phonetics.syllables import (
    CONSONANTS,
    VOWELS,
    Syllable,
    count_syllables,
    syllable_counts,
    syllables,
)
from barsmith.text.words import words
from barsmith.utils.errors import UserError

NONSENSE = ["".join(parts) for parts in product("bdfglmps", "aeiou", "bdgkmnpt", "aeiou", "kz")]


def said(text):
    spoken = words(text)
    return [phone for word in spoken for phone in pronounce(spoken)[word]]


def test_the_bundled_espeak_is_used():
    assert module._backend().version() == (1, 52, 0)


def test_a_missing_library_is_an_error_that_names_the_fix(monkeypatch, tmp_path):
    with monkeypatch.context() as patch:
        patch.setattr(espeakng_loader, "get_library_path", lambda: str(tmp_path / "none.so"))
        with pytest.raises(UserError, match="espeakng-loader"):
            module._backend.__wrapped__()
    assert module._backend.__wrapped__().version() == (1, 52, 0)


def test_results_stay_with_their_words():
    assert pronounce(["cat", "...", "你好", "hat"]) == {
        "cat": ("k", "ˈæ", "t"),
        "...": (),
        "你好": (),
        "hat": ("h", "ˈæ", "t"),
    }


def test_neighbours_are_not_fused():
    assert all(pronounce(["run", "for", "the", "hills"]).values())


@pytest.mark.parametrize("stem", ["mak", "rid", "com", "ball", "go", "be", "try", "sing", "noth"])
@pytest.mark.parametrize("ending", ["in'", "in’", "in"])
def test_a_dropped_g_changes_only_the_last_sound(stem, ending):
    assert said(stem + ending) == [*said(stem + "ing")[:-1], "n"]


@pytest.mark.parametrize(
    ("word", "vowel"), [("cabin", "æ"), ("begin", "ɪ"), ("robin", "ɑ"), ("rain", "eɪ")]
)
def test_real_in_words_are_left_alone(word, vowel):
    assert [part.vowel for part in syllables(word) if part.stress == 1] == [vowel]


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


def test_threads_and_single_calls_agree_with_one_batch():
    with ThreadPoolExecutor(4) as pool:
        one_by_one = list(pool.map(lambda word: pronounce([word])[word], NONSENSE))
    assert len(NONSENSE) > 3000
    assert one_by_one == module._phonemize(NONSENSE)


def test_memory_is_bounded(monkeypatch):
    monkeypatch.setattr(module, "_CACHE_SIZE", 10)
    for word in NONSENSE[:50]:
        assert pronounce([word, "cat"])["cat"]
    assert len(module._cache) <= 12


def test_a_word_in_syllables():
    assert syllables("extra") == (
        Syllable((), "ɛ", ("k",), 1),
        Syllable(("s", "t", "ɹ"), "ə", (), 0),
    )


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("", 0),
        ("... --", 0),
        ("home alone", 3),
        ("home\nalone", 3),
        ("people", 2),
        ("wasn't", 2),
        ("idea", 3),
        ("tryna", 2),
        ("skrrrt", 1),
        ("hip-hop", 2),
        ("café", 2),
    ],
)
def test_syllable_counts(text, count):
    assert count_syllables(text) == count


def test_many_words_are_counted_in_one_call():
    counts = syllable_counts(iter(["home", "idea", "home", "你好"]))
    assert counts == {"home": 1, "idea": 3, "你好": 0}
    assert count_syllables("home, home idea") == 5


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.text() | st.text("aeginsy'*09é "))
def test_any_word_is_made_of_known_sounds(text):
    for part in (part for word in words(text) for part in syllables(word)):
        assert part.vowel in VOWELS
        assert set(part.onset + part.coda) <= set(CONSONANTS)
