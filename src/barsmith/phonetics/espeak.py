"""The metrics' pinned pronunciations: eSpeak NG, word by word.

A change to what this module or `spelling` returns changes published scores, and so needs new
signatures and a run of scripts/precompute_words.py. `pronounce` is the place to mend a word.
"""

import re
import threading
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from barsmith.phonetics.spelling import EXCEPTIONS, respell
from barsmith.utils.errors import UserError

Phones = tuple[str, ...]

PRECOMPUTED_PHONES = Path(__file__).with_name("espeak_phones.tsv")

_PUNCTUATION = re.compile(r"""(?:\s*[;:,.!?¡¿—…"«»“”(){}\[\]]+\s*)+""")
_LANGUAGE_FLAG = re.compile(r"\(.+?\)")
_lock = threading.Lock()  # eSpeak silently mixes up the words of two threads


def espeak_phones(words: Iterable[str]) -> dict[str, Phones]:
    return {word: word_phones(word) for word in words}


@lru_cache(maxsize=500_000)
def word_phones(word: str) -> Phones:
    """The IPA phones of a word, with stress marks before vowels; none for a silent word."""
    load_espeak()  # so that a broken install shows at once, and not at the first rare word
    stored = _precomputed().get(word)
    return tuple(stored.split()) if stored else phonemize(word)


def phonemize(word: str) -> Phones:
    """Ask eSpeak. A word at a time, since it fuses the neighbours in a line ("for the")."""
    spelling, drops_g = respell(word)
    phones = EXCEPTIONS.get(spelling)
    if not phones:
        with _lock:
            transcript = load_espeak().text_to_phonemes(_PUNCTUATION.sub(" ", spelling).strip())
        phones = tuple(_LANGUAGE_FLAG.sub("", transcript).replace("_", " ").split())
    return without_g(phones) if drops_g else phones


def without_g(phones: Phones) -> Phones:
    return (*phones[:-2], *("n" if phone == "ŋ" else phone for phone in phones[-2:]))


@cache
def _precomputed() -> dict[str, str]:
    cells = PRECOMPUTED_PHONES.read_text(encoding="utf-8").replace("\t", "\n").splitlines()
    return dict(zip(cells[::2], cells[1::2], strict=True))


@cache
def load_espeak() -> Any:
    """phonemizer's thin wrapper: its backend spends longer on a word than eSpeak does."""
    import espeakng_loader
    from phonemizer.backend.espeak.wrapper import EspeakWrapper

    # Without both paths, phonemizer exits or quietly takes the system's eSpeak.
    EspeakWrapper.set_library(espeakng_loader.get_library_path())
    EspeakWrapper.set_data_path(espeakng_loader.get_data_path())
    try:
        espeak = EspeakWrapper()
        espeak.set_voice("en-us")
    except RuntimeError as error:
        raise UserError(
            "eSpeak NG did not load; run `pip install --force-reinstall espeakng-loader`"
        ) from error
    return espeak
