"""The one lemmatizer, and the dictionary behind it."""

from functools import lru_cache

import simplemma


def is_known(word: str) -> bool:
    """Whether the English dictionary has this spelling."""
    return bool(word) and simplemma.is_known(word, lang="en")


@lru_cache(maxsize=2**17)
def lemma(word: str) -> str:
    """The dictionary form, in lower case, of a word as `barsmith.words` gives it."""
    bare = word.strip("'")
    # runnin and basin' have dropped a g; basin has not.
    if bare.endswith("in") and is_known(bare + "g") and (word == bare + "'" or not is_known(bare)):
        bare += "g"
    return simplemma.lemmatize(bare, lang="en").lower() if bare else word
