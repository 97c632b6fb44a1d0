"""The one lemmatizer, and the dictionary behind it."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING
from unicodedata import normalize

if TYPE_CHECKING:
    from simplemma.strategies import DictionaryLookupStrategy

# Where simplemma prefers a rare or obsolete word to the everyday one.
_RARE_WORDS = frozenset({"actin", "bein", "checkin", "jerkin", "livin", "makin", "parkin", "takin"})
_RARE_LEMMAS = {
    f"{word}e": word
    for word in (
        "ass",
        "blow",
        "develop",
        "fix",
        "grow",
        "mix",
        "play",
        "sing",
        "swear",
        "swing",
        "think",
    )
} | {"gan": "go", "wive": "wife"}


@cache
def _dictionary() -> "DictionaryLookupStrategy":
    # `barsmith diff` imports this module where only DVC and SciPy are installed.
    from simplemma.strategies import DictionaryLookupStrategy

    return DictionaryLookupStrategy()


@lru_cache(maxsize=2**17)
def _listed_lemma(word: str) -> str | None:
    return _dictionary().get_lemma(normalize("NFC", word), "en") if word else None


def is_known(word: str) -> bool:
    """Whether the English dictionary has this spelling."""
    return word not in _RARE_WORDS and _listed_lemma(word) is not None


def restore_g(word: str) -> str:
    """The word without outer apostrophes, and with any dropped g: runnin and basin', not basin."""
    bare = word.strip("'")
    if bare.endswith("in") and is_known(bare + "g") and (word == bare + "'" or not is_known(bare)):
        return bare + "g"
    return bare


@lru_cache(maxsize=2**17)
def lemma(word: str) -> str:
    """The dictionary form, in lower case, of a word as `barsmith.text.words` gives it."""
    whole = restore_g(word)
    listed = _listed_lemma(whole) if whole.isalpha() else None  # far quicker than the whole search
    base = (listed or _guessed_lemma(whole)).lower() if whole else word
    return _RARE_LEMMAS.get(base, base)


def _guessed_lemma(word: str) -> str:
    import simplemma

    return simplemma.lemmatize(word, lang="en")
