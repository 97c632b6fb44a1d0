"""The metrics' pinned pronunciations: eSpeak NG, word by word.

A change to what this module or `spelling` returns changes published scores, and so needs new
signatures. `pronounce` is the place to mend a word.
"""

import threading
from collections.abc import Iterable
from functools import cache
from typing import Any

from barsmith.phonetics.spelling import EXCEPTIONS, respell
from barsmith.utils.errors import UserError

Phones = tuple[str, ...]

_CACHE_SIZE = 500_000  # words; keeps a long-running server's memory flat
_cache: dict[str, Phones] = {}
_lock = threading.Lock()  # eSpeak silently mixes up the words of two threads


def espeak_phones(words: Iterable[str]) -> dict[str, Phones]:
    """The IPA phones of each word, with stress marks before vowels; none for a silent word.

    One call for many words is far faster than a call for each.
    """
    wanted = dict.fromkeys(words)
    with _lock:
        if len(_cache) > _CACHE_SIZE:
            _cache.clear()
        if new := [word for word in wanted if word not in _cache]:
            _cache.update(zip(new, _phonemize(new), strict=True))
        return {word: _cache[word] for word in wanted}


def _phonemize(words: list[str]) -> list[Phones]:
    from phonemizer.separator import Separator

    spellings = [respell(word) for word in words]
    # A list of single words, since eSpeak fuses the neighbours in a line ("for the").
    transcripts = _backend().phonemize(
        [spelling for spelling, _ in spellings], separator=Separator(phone=" ", word="|")
    )
    spoken = []
    for (spelling, drops_g), transcript in zip(spellings, transcripts, strict=True):
        phones = EXCEPTIONS.get(spelling) or tuple(transcript.replace("|", " ").split())
        if drops_g:
            phones = (*phones[:-2], *("n" if phone == "ŋ" else phone for phone in phones[-2:]))
        spoken.append(phones)
    return spoken


@cache
def _backend() -> Any:
    import espeakng_loader
    from phonemizer.backend import EspeakBackend
    from phonemizer.backend.espeak.wrapper import EspeakWrapper

    # Without both paths, phonemizer exits or quietly takes the system's eSpeak.
    EspeakWrapper.set_library(espeakng_loader.get_library_path())
    EspeakWrapper.set_data_path(espeakng_loader.get_data_path())
    try:
        return EspeakBackend("en-us", with_stress=True, language_switch="remove-flags")
    except RuntimeError as error:
        raise UserError(
            "eSpeak NG did not load; run `pip install --force-reinstall espeakng-loader`"
        ) from error
