"""How words are said: by a dictionary where one has the word, and else by eSpeak's guess."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from barsmith.phonetics.dictionary import cmu_entries, is_listed, lyric_entries
from barsmith.phonetics.disguises import BLEEP
from barsmith.phonetics.espeak import Phones as Phones
from barsmith.phonetics.espeak import without_g, word_phones
from barsmith.phonetics.initialisms import DOTTED, dotted
from barsmith.phonetics.phones import syllabify
from barsmith.phonetics.reading import read_token
from barsmith.phonetics.reconcile import reconciled
from barsmith.phonetics.spelling import EXCEPTIONS, respell
from barsmith.phonetics.stress import (
    BEFORE_NOUNS,
    BEFORE_VERBS,
    STRESS_SHIFTS,
    VARIANTS,
    WEAK_RANKS,
)

SHIFTING_WORDS = STRESS_SHIFTS | {f"{word}s" for word in STRESS_SHIFTS}
"""Those whose stress depends on the word before."""


def pronounce(words: Iterable[str]) -> dict[str, Phones]:
    """The usual IPA phones of each word, with stress marks before vowels; none if it is silent."""
    return {word: _of_written(word)[0] for word in words}


def all_pronunciations(words: Iterable[str]) -> dict[str, tuple[Phones, ...]]:
    """Every way to say each word, the usual one first."""
    return {word: _of_written(word) for word in words}


def pronunciations_after(before: str, word: str) -> tuple[Phones, ...]:
    """Every way to say a word, first the one that suits the word before: "I record", "a record"."""
    ways = _of_written(word)
    if len(ways) == 1 or word not in SHIFTING_WORDS:
        return ways
    is_verb = before.strip("'") in BEFORE_VERBS
    if not is_verb and before not in BEFORE_NOUNS:
        return ways
    return tuple(sorted(ways, key=lambda phones: (syllabify(phones)[0].stress == 1) == is_verb))


@lru_cache(maxsize=500_000)
def _of_written(word: str) -> tuple[Phones, ...]:
    if DOTTED.fullmatch(word):
        return _of_spoken(word)
    *earlier, last = [_of_spoken(said) for said in read_token(word)] or [((),)]
    start = tuple(chain.from_iterable(ways[0] for ways in earlier))
    return tuple(start + phones for phones in last)


def _of_spoken(word: str) -> tuple[Phones, ...]:
    if word == BLEEP:
        return (("ˈə",),)  # a beat that rhymes with next to nothing
    if letters := DOTTED.fullmatch(word):
        phones = _letter_names(letters[1])
        endings = {None: (), "d": ("d",), "in": ("ɪ", "n"), "ing": ("ɪ", "ŋ")}
        return (_with_s(phones) if letters[2] == "s" else phones + endings[letters[2]],)
    if ways := _listed(word) or _derived(word.strip("'")):
        return ways
    guess = word_phones(word)
    return reconciled(word, [guess], guess)


def _listed(word: str) -> tuple[Phones, ...]:
    bare = word.strip("'")
    if own := lyric_entries(bare) or VARIANTS.get(bare):
        return own
    spelling, drops_g = respell(word)
    if drops_g and (word.endswith("'") or is_listed(spelling)):
        return tuple(map(without_g, _listed(spelling)))
    entries = (EXCEPTIONS[bare],) if bare in EXCEPTIONS else cmu_entries(bare)
    if not entries:
        return ()
    if len(entries) > 1 and 1 < len(bare) < 4 and bare.isalpha():  # "us" is not "U.S."
        spelt = _unstressed(_letter_names(dotted(bare)))
        entries = tuple(phones for phones in entries if _unstressed(phones) != spelt) or entries
    ways = reconciled(bare, entries, word_phones(word))
    return ways[:1] if bare in WEAK_RANKS else ways


def _derived(word: str) -> tuple[Phones, ...]:
    """From a listed word that differs by an accent or an ending."""
    if not word.isascii():
        plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))
        ways = _listed(plain) if plain.isascii() else ()
        return tuple(phones for phones in ways if word[-1] != "é" or phones[-1].endswith("eɪ"))
    if plural := re.fullmatch(r"(.{2,}?[^sz'])'?[sz]|(.+s)'s", word):
        stem = plural[1] or plural[2]
        return tuple(map(_with_s, _listed(stem) or _with_a_for_er(stem)))
    return _with_a_for_er(word)


def _with_a_for_er(word: str) -> tuple[Phones, ...]:
    if slang := re.fullmatch(r"(.{3,})ah?", word):  # hustla, sistah
        ways = tuple(phones for phones in _listed(slang[1] + "er") if phones[-1] == "ɜ")
        return tuple((*phones[:-1], "ə") for phones in ways) + ways
    return ()


def _letter_names(letters: str) -> Phones:
    *earlier, last = (cmu_entries(f"{letter}.")[0] for letter in letters.split(".")[:-1])
    return (*(phone.replace("ˈ", "ˌ") for name in earlier for phone in name), *last)


def _unstressed(phones: Phones) -> str:
    return re.sub("[ˈˌ]", "", "".join(phones))


def _with_s(phones: Phones) -> Phones:
    if phones[-1] in ("s", "z", "ʃ", "ʒ", "tʃ", "dʒ"):
        return (*phones, "ɪ", "z")
    return (*phones, "s" if phones[-1] in ("p", "t", "k", "f", "θ") else "z")
