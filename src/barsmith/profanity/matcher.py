"""The one profanity matcher."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from itertools import chain, product
from typing import NamedTuple

from barsmith.profanity.lexicon import Entry, Lexicon, load_lexicon
from barsmith.profanity.spellings import ORDINARY_PHRASES, RULES, Spellings, is_ordinary
from barsmith.profanity.tokens import (
    CAPITALISED,
    JOINER,
    LETTERS,
    MASK,
    PART,
    STRIKE,
    TOKEN,
    fold,
    folded_words,
    muted,
    starred,
)
from barsmith.text.lemmas import is_known
from barsmith.utils.errors import UserError

BANNED = "banned"
"""The category of the words given as `ban`."""
MASKED = Entry("****", "masked", 2.0)
CLITIC = re.compile("'(?:s|z|d|ll|re|ve)$")
_NO_BASES: frozenset[str] = frozenset()
_ELLIPSIS = re.compile(r"\.\.\.|\u2026")
_STUB = re.compile("[^aeiouy]*|.")  # what is left of a word that was struck out: sh--, a--
# Where speech breaks off far more often than a word is struck out.
_BROKEN_OFF = re.compile(r"[aio]\W|(?:a[ns]|[bh]e|go|she|who)\W{1,3}", re.IGNORECASE)


class Hit(NamedTuple):
    """A profanity at `line[start:end]`."""

    start: int
    end: int
    text: str
    category: str
    severity: float


class _Word(NamedTuple):
    start: int
    end: int
    plain: str
    bases: frozenset[str]
    entry: Entry | None


class Matcher:
    """Finds the lexicons' words and phrases, and the `ban` ones, however they are spelt.

    `allow` exempts a word or phrase and its forms. `ban` outranks `allow`, and an earlier lexicon
    outranks a later one.
    """

    def __init__(
        self, *lexicons: Lexicon, ban: Iterable[str] = (), allow: Iterable[str] = ()
    ) -> None:
        ban, allow = tuple(ban), tuple(allow)
        self._lexicons, self._ban, self._allow = lexicons, ban, allow
        # An allowed word or phrase is listed too, with None for its entry.
        self._listed: dict[tuple[str, ...], Entry | None] = {
            _typed(text): Entry(text, BANNED, 3.0) for text in ban
        }
        banned = {word for key in self._listed for word in key}
        innocent = [text for text in ORDINARY_PHRASES if banned.isdisjoint(text.split())]
        for text in allow:
            self._listed.setdefault(_typed(text), None)
        for lexicon in lexicons:
            for entry in lexicon:
                self._listed.setdefault(folded_words(entry.text), entry)
        for text in innocent:
            self._listed.setdefault(_typed(text), None)

        self._singles = {key[0]: entry for key, entry in self._listed.items() if len(key) == 1}
        self._phrases: dict[tuple[str, ...], list[tuple[str, ...]]] = {}  # by first two words
        for phrase in (key for key in self._listed if len(key) > 1):
            self._phrases.setdefault(phrase[:2], []).append(phrase)
            if len(glued := "".join(phrase)) > 4 and not is_known(glued):
                self._singles.setdefault(glued, self._listed[phrase])
        self._spellings = Spellings(self._singles)
        self._phrase_spellings = Spellings(w for key in self._listed if len(key) > 1 for w in key)
        self._read = lru_cache(maxsize=2**18)(self._read_token)
        self._look_up = lru_cache(maxsize=2**18)(self._look_up_word)

    def stricter(self, lexicon: Lexicon) -> "Matcher":
        """With one more lexicon, unless there is none: that is what explicit means."""
        if not self._lexicons:
            return self
        return Matcher(*self._lexicons, lexicon, ban=self._ban, allow=self._allow)

    def find(self, line: str) -> list[Hit]:
        """The profanities in a line, from left to right, without overlaps."""
        spans = list(self._spans(line))
        if not spans:
            return []
        places = [
            (token.start() + word.start, token.start() + word.end)
            for token in TOKEN.finditer(line)
            for word in self._read(token[0])
        ]
        hits = []
        for first, last, entry in spans:
            start, end = places[first][0], places[last][1]
            hits.append(Hit(start, end, line[start:end], entry.category, entry.severity))
        return hits

    def find_spoken(self, line: str) -> list[Hit]:
        """Those, and the words that somebody has masked already: the rapper still says them."""
        hits = self.find(line)
        if self._lexicons and "***" in line and LETTERS.search(line):
            masks = [
                Hit(*m.span(), m[0], MASKED.category, MASKED.severity) for m in MASK.finditer(line)
            ]
            return sorted(hits + masks)
        return hits

    def listed_as(self, text: str) -> str:
        """The listed word or phrase that a hit's text spells, or the text if there is none."""
        return next((entry.text for _, _, entry in self._spans(text)), text)

    def allows(self, word: str) -> bool:
        return fold(word) in map(fold, self._allow)

    def is_clean(self, line: str) -> bool:
        return next(self._spans(line), None) is None

    def mask(self, line: str) -> str:
        """The line with a star for each character of its profanities."""
        characters = list(line)
        for hit in self.find(line):
            characters[hit.start : hit.end] = muted(hit.text)
        return "".join(characters)

    @cached_property
    def signature(self) -> str:
        """Names the words and rules in use. Scores compare only under the same signature."""
        listed = sorted((key, e.severity if e else 0) for key, e in self._listed.items())
        digest = hashlib.sha256((repr(listed) + RULES.read_text(encoding="utf-8")).encode())
        entries = sum(entry is not None for entry in self._listed.values())
        return f"lexicon:{digest.hexdigest()[:12]}|entries:{entries}|lemmas:simplemma"

    def _spans(self, line: str) -> Iterator[tuple[int, int, Entry]]:
        """The first and last word of each hit. Phrases and spaced letters come before words."""
        words = list(chain.from_iterable(map(self._read, TOKEN.findall(line))))
        last = len(words) - 1
        done = letters_done = -1
        for at, (_, _, plain, bases, entry) in enumerate(words):
            if at <= done:
                continue
            if len(plain) == 1 and at > letters_done:
                letters_done = at
                while letters_done < last and len(words[letters_done + 1].plain) == 1:
                    letters_done += 1
                if letters_done - at > 1 and (span := self._spaced(words, at, letters_done)):
                    done = span[1]
                    yield span
                    continue
            if bases and at < last and words[at + 1].bases and (phrase := self._phrase(words, at)):
                done, entry = at + len(phrase) - 1, self._listed[phrase]
            if entry:
                yield at, max(at, done), entry

    def _phrase(self, words: Sequence[_Word], at: int) -> tuple[str, ...] | None:
        if self._phrases.keys().isdisjoint(product(words[at].bases, words[at + 1].bases)):
            return None
        fitting = [
            phrase
            for opening in product(words[at].bases, words[at + 1].bases)
            for phrase in self._phrases.get(opening, ())
            if at + len(phrase) <= len(words)
            and all(part in words[at + n].bases for n, part in enumerate(phrase))
        ]
        return max(fitting, key=lambda phrase: (len(phrase), phrase), default=None)

    def _spaced(
        self, words: Sequence[_Word], first: int, last: int
    ) -> tuple[int, int, Entry] | None:
        """Read a run of single letters as a word. Its ends may be real words, like "a" and "I"."""
        for end, start in product([last, last - 1], [first, first + 1]):
            spelt = "".join(word.plain for word in words[start : end + 1])
            if len(spelt) > 2 and (entry := self._look_up(spelt)[1]):
                is_word = end == last and words[last].plain in "ai" and spelt != entry.text
                if not (is_word and self._look_up(spelt[:-1])[1]):
                    return start, end, entry
            if is_known(spelt):
                break
        return None

    def _read_token(self, token: str) -> list[_Word]:
        """The words of a token: its parts, unless it takes all of them to spell something."""
        if token.isascii() and token.isalpha() and self._is_unrelated(plain := token.lower()):
            return [_Word(0, len(token), plain, _NO_BASES, None)]  # most words
        if only := PART.fullmatch(token):
            return self._read_part(token, only)
        parts = list(PART.finditer(token))
        by_part = [self._read_part(token, part) for part in parts]
        is_listed = [any(word.entry for word in words) for words in by_part]
        if not any(is_listed) and (whole := self._joined(token, 0, len(token))):
            return [whole]
        for at, part in enumerate(parts):  # a word may be struck out inside a compound
            strike = STRIKE.match(token, part.end())
            if strike and by_part[at] and not any(is_listed[at : at + 2]):
                end = parts[at + 1].end() if at + 1 < len(parts) else strike.end()
                if struck := self._joined(token, part.start(), end):
                    by_part[at : at + 2] = [struck], []
        return [word for words in by_part for word in words]

    def _is_unrelated(self, plain: str) -> bool:
        return (
            is_known(plain)
            and self._spellings.has_no_bases(plain)
            and self._phrase_spellings.has_no_bases(plain)
            and self._spellings.has_no_root(plain)
        )

    def _joined(self, token: str, start: int, end: int) -> _Word | None:
        """The listed word that some parts spell together with the dashes or dots between them."""
        text = token[start:end].replace(" ", "")
        for plain in _whole_spellings(text):
            bases = self._spellings.bases(plain)
            if not bases and "**" in plain and "." not in text:
                bases = self._spellings.inside(plain)
            if entry := self._choose(plain, bases):
                return _Word(start, end, plain, _NO_BASES, entry)
        return None

    def _read_part(self, token: str, part: re.Match[str]) -> list[_Word]:
        """The part as one word, unless a word hides between its digits, symbols or capitals."""
        whole = self._word(part)
        if whole.entry or (whole.plain.isalpha() and is_known(whole.plain)):
            return [whole]
        pieces = list(map(self._word, LETTERS.finditer(token, *part.span())))
        if any(word.entry for word in pieces):
            return pieces
        pieces = list(map(self._word, CAPITALISED.finditer(token, *part.span())))
        hides_word = any(word.entry and len(word.plain) > 2 for word in pieces)  # not SoHo
        return pieces if hides_word and part[0].isascii() else [whole]

    def _word(self, match: re.Match[str]) -> _Word:
        plain = fold(match[0])
        return _Word(*match.span(), plain, *self._look_up(plain))

    def _look_up_word(self, plain: str) -> tuple[frozenset[str], Entry | None]:
        """The words of phrases that a word spells, and the entry that it matches alone."""
        word = plain if plain in self._singles else CLITIC.sub("", plain)
        entry = None
        if bases := self._spellings.bases(word):
            entry = self._choose(word, bases)
        elif bases := self._spellings.inside(word):
            entry = next(filter(None, (self._choose(word, [base]) for base in bases)), None)
        return frozenset(self._phrase_spellings.bases(plain)) or _NO_BASES, entry

    def _choose(self, word: str, bases: Sequence[str]) -> Entry | None:
        entries = [self._singles[base] for base in bases]
        for entry in entries:
            if entry and entry.category == BANNED:
                return entry
        if not entries or None in entries or (word not in bases and is_ordinary(word)):
            return None
        return entries[0]


@cache
def builtin_matcher() -> Matcher:
    return Matcher(load_lexicon())


def _whole_spellings(token: str) -> Iterator[str]:
    """A token's readings as one word: dar-n without its joiners, d-rn and d--- with stars."""
    if _BROKEN_OFF.fullmatch(token):
        return
    parts = folded_words(token)
    joined, has_tail = "".join(parts), bool(JOINER.match(token[-1]))
    if len(parts) > 1 and len(joined) > 3:
        yield joined
    if len(parts) + has_tail > 2 or not joined.replace("'", "").isalpha():
        return
    if len(parts) == 2 and _ELLIPSIS.search(token) and _is_pause(*parts):
        return
    is_speech = all(is_known(part) and not _STUB.fullmatch(part) for part in parts[:2])
    for plain in starred(token):
        gap = plain.count("*")
        if gap == 1 and len(parts) == 2:
            fits = len(plain) > 3 and not is_known(joined)
        else:  # "he--" and "so--it" only break off
            long_gap = gap > 2 and len(plain) == len(token) and "." not in token
            fits = gap > 1 and (long_gap or not is_speech)
        if fits:
            yield plain


def _is_pause(before: str, after: str) -> bool:
    """Whether the dots between them follow a stutter or a whole word, and so hide no letters."""
    is_word = before in ("a", "i") or (is_known(before) and not _STUB.fullmatch(before))
    return is_word or after.startswith(before)


def _typed(text: str) -> tuple[str, ...]:
    if key := folded_words(text):
        return key
    raise UserError(f"{text!r} holds no word to ban or allow; give a word or a phrase")
