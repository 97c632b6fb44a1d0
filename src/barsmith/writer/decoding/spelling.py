"""Which tokens may come next, so that a line is always real words."""

import re
from bisect import bisect_left
from collections.abc import Iterable

import numpy as np
from wordfreq import top_n_list

from barsmith.lm.network.loading import LanguageModel

KNOWN_WORDS = 50_000
_PIECE = re.compile(r" ?[A-Za-z']+| ?[0-9]+| |[,-]")
_BARE_PIECE = re.compile(r" ?[A-Za-z']+")
_STOP = re.compile(r"[.,;!?]?[ \r]*\n\s*|[.!?]")
_WORD = re.compile(r"[aio]|(?=.*[aeiouy])[a-z]+'?[a-z]+")
_NUMBER = re.compile(r"[1-9][0-9]{0,3}")
_CLITIC = re.compile(r"(?<=[a-z])'(s|d|ll?|re?|ve?)?$")
_CLIPPED = ("'cause", "'em", "'til", "'bout", "'round", "tv", "dj", "mc")
_LAST_WORD = re.compile(r"[\w']*$")


class Speller:
    def __init__(self, model: LanguageModel, extra_words: Iterable[str], is_bare: bool) -> None:
        tokenizer, self.is_bare = model.tokenizer, is_bare
        # Some tokenizers drop the space of a text's first token, so each is read after another.
        anchor = model.encode("a")
        alone, *joined = tokenizer.batch_decode(
            [anchor, *([*anchor, token] for token in range(len(tokenizer)))],
            clean_up_tokenization_spaces=False,
        )
        self.texts: list[str] = [text.removeprefix(alone) for text in joined]
        piece = _BARE_PIECE if is_bare else _PIECE
        self.pieces = np.flatnonzero([bool(piece.fullmatch(text)) for text in self.texts])
        stops = [token for token, text in enumerate(self.texts) if _STOP.fullmatch(text)]
        self.stops = np.array([*stops, tokenizer.eos_token_id])
        self.newline = model.encode("a\n")[-1]
        known = {*filter(_WORD.fullmatch, top_n_list("en", KNOWN_WORDS)), *extra_words, *_CLIPPED}
        self._known = known | {word[:-1] + "'" for word in known if word.endswith("ing")}
        self._sorted = sorted(self._known)

    def ends_word(self, text: str) -> bool:
        """Whether a new word may follow."""
        word = _last_word(text)
        if not word:
            return not text.endswith((" ", "-"))
        stem = word if word.endswith(("'", "'l", "'r", "'v")) else _CLITIC.sub("", word)
        return word in self._known or stem in self._known or bool(_NUMBER.fullmatch(word))

    def begins_word(self, token: int) -> bool:
        return self.texts[token].startswith(" ")

    def allows(self, text: str, token: int) -> bool:
        piece, word = self.texts[token], _last_word(text)
        if not text and piece.startswith(" ") != self.is_bare:
            return False
        if piece[0] in " ,-" and not (self.ends_word(text) and (word or piece[0] == " ")):
            return False
        if text.endswith(",") and piece[0] != " ":
            return False
        if text.endswith(" ") and not piece.isdigit():  # a number's space is a token of its own
            return False
        if word and piece[0].isupper() and not text[-1].isupper():
            return False
        grown = _last_word(text + piece)
        if not grown or _NUMBER.fullmatch(grown) or self._is_prefix(grown):
            return True
        return bool(_CLITIC.search(grown)) and _CLITIC.sub("", grown) in self._known

    def _is_prefix(self, start: str) -> bool:
        at = bisect_left(self._sorted, start)
        return at < len(self._sorted) and self._sorted[at].startswith(start)


def _last_word(text: str) -> str:
    match = _LAST_WORD.search(text[-32:])
    return match[0].lower() if match else ""
