"""The one lemmatizer, and the dictionary behind it."""

from functools import lru_cache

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


@lru_cache(maxsize=2**17)
def is_known(word: str) -> bool:
    """Whether the English dictionary has this spelling."""
    import simplemma  # `barsmith diff` imports this module where only DVC and SciPy are installed

    return bool(word) and word not in _RARE_WORDS and simplemma.is_known(word, lang="en")


def restore_g(word: str) -> str:
    """The word without outer apostrophes, and with any dropped g: runnin and basin', not basin."""
    bare = word.strip("'")
    if bare.endswith("in") and is_known(bare + "g") and (word == bare + "'" or not is_known(bare)):
        return bare + "g"
    return bare


@lru_cache(maxsize=2**17)
def lemma(word: str) -> str:
    """The dictionary form, in lower case, of a word as `barsmith.text.words` gives it."""
    import simplemma

    whole = restore_g(word)
    base = simplemma.lemmatize(whole, lang="en").lower() if whole else word
    return _RARE_LEMMAS.get(base, base)
