"""The rules that lead from a word as it is written back to the listed words that it spells."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import TypeVar

from barsmith.text.lemmas import is_known, lemma, restore_g

RULES = Path(__file__).with_name("rules.toml")
_LISTS = tomllib.loads(RULES.read_text(encoding="utf-8"))
_ROOTS: list[str] = _LISTS["roots"].split()
_GLUE = frozenset(_LISTS["glue"].split())
_ORDINARY = frozenset(_LISTS["ordinary"].split())
ORDINARY_PHRASES: list[str] = _LISTS["ordinary_phrases"]

_DIGITS = [str.maketrans("013456789@$!+", f"o{one}easgtbgasit") for one in "il"]
_NUMBER = re.compile(r"[$*\d+]+|\$?\d+(?:s|k|m|g|th)")  # 455 and 45s spell nothing
_TRIPLES = re.compile(r"(\w)\1{2,}")
_REPEATED = re.compile(r"(.)(?=\1)")
# Where no word has an x.
_CROSSED = re.compile(r"(?<=[^\Waeioux])x(?:x+|(?=[^\Waeiou]|$))|(?<=^[^\Waeiouxy])x(?=[aeiou])")
_LONGEST_PIECE = 24
_Key = TypeVar("_Key")


class Spellings:
    """The inflected, stretched, starred, glued and digit spellings of some words."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = dict.fromkeys(words)
        self._roots = {root: _root_pattern(root) for root in _ROOTS if root in self._words}
        self._any_root = re.compile("|".join(root.pattern for root in self._roots.values()))
        self._regular = _index((form, word) for word in self._words for form in _inflect(word))
        self._forms = _index(
            [(word, word) for word in [*self._roots, *self._words]]
            + [(form, word) for form, words in self._regular.items() for word in words]
            + [(form, word) for word in self._words for form in _slang(word)]
        )

    def has_no_bases(self, known: str) -> bool:
        """A quick test for a dictionary word, which may miss some that have none."""
        return known not in self._forms and lemma(known) not in self._words

    def has_no_root(self, known: str) -> bool:
        return not (self._roots and self._any_root.search(_doubled(known)))

    def bases(self, word: str) -> list[str]:
        """The listed words that a folded word spells, likeliest first."""
        found = [word] if word in self._words else []
        if word.isalpha():
            return found + self._of_letters(restore_g(word))
        if _NUMBER.fullmatch(word):
            return found
        for digits in _DIGITS:
            plain = word.translate(digits)
            found += self.bases(plain) if plain.isalpha() else self._of_starred(plain)
            if is_known(plain):
                return found
        return found or self._of_starred(re.sub("[@$!#%]", "*", word))

    def inside(self, word: str) -> list[str]:
        """The listed words that a longer word is built from."""
        if _NUMBER.fullmatch(word):
            return []
        plain = word.translate(_DIGITS[0])
        crossed = _uncrossed(plain) if "x" in word and not is_known(restore_g(word)) else []
        doubled = _doubled(" ".join(crossed) or plain)
        if is_known(word.strip("*")):  # the stars mark a footnote
            doubled = doubled.strip("*")
        roots = [root for root, pattern in self._roots.items() if pattern.search(doubled)]
        return roots or ([] if is_known(restore_g(plain)) else self._of_glued(plain))

    def _of_letters(self, word: str) -> list[str]:
        base = lemma(word)
        found = [form for form in (word, base) if form in self._words]
        if is_known(word):  # a real word is no disguise, and "has" is no plural of "ha"
            return [*found, *self._regular.get(word, ())] if len(word) > 3 else found
        found += self._forms.get(word) or self._of_stretched(word)
        return found or [base for form in _uncrossed(word) for base in self._of_starred(form)]

    def _of_stretched(self, word: str) -> list[str]:
        doubled = _doubled(word)
        if doubled != word:
            for short in doubled, _TRIPLES.sub(r"\1", word):
                if is_known(restore_g(short)):
                    return self.bases(short)  # goood is good, not god
        return [
            base
            for form in self._by_skeleton.get(_skeleton(word), ())
            if len(form) > 3 or doubled != word  # one doubled letter makes a new short word
            if all(have >= need for have, need in zip(_runs(word), _runs(form), strict=True))
            for base in self._forms[form]
        ]

    def _of_starred(self, word: str) -> list[str]:
        """A star stands for a letter, unless the stars only mark *emphasis* or a footnote*."""
        bare = word.strip("*")
        if "*" not in word or not bare:
            return []
        if bare != word and (
            word[0] == word[-1] or (len(word) == len(bare) + 1 and is_known(bare))
        ):
            return self.bases(bare)
        forms: Sequence[str] = self._by_length.get(len(word), ())
        for at, letter in enumerate(word):
            if letter != "*":
                forms = [form for form in forms if form[at] == letter]
        found = [base for form in forms for base in self._forms[form]]
        return found or self.bases(word.replace("*", ""))

    def _of_glued(self, word: str) -> list[str]:
        """Cut the word into listed words and glue. `cuts[i]` holds the listed ones before `i`."""
        cuts: dict[int, list[str]] = {0: []}
        for start in (at for at in range(len(word)) if at in cuts):
            for end in range(start + 1, min(start + _LONGEST_PIECE, len(word)) + 1):
                piece = word[start:end]
                if piece in _GLUE or (piece == "s" and end == len(word)):
                    cuts[end] = cuts.get(end) or cuts[start]
                elif len(piece) > 2 and piece in self._forms and (bases := self.bases(piece)):
                    cuts[end] = list(dict.fromkeys(cuts[start] + bases))
        return cuts.get(len(word), [])

    @cached_property
    def _by_skeleton(self) -> dict[str, tuple[str, ...]]:
        return _index((_skeleton(form), form) for form in self._forms)

    @cached_property
    def _by_length(self) -> dict[int, tuple[str, ...]]:
        return _index((len(form), form) for form in self._forms)


def is_ordinary(word: str) -> bool:
    """Whether a word is known to be innocent, although the rules reach it."""
    plain = restore_g(_doubled(word.strip("*").translate(_DIGITS[0])))
    return not _ORDINARY.isdisjoint([plain, plain.removesuffix("s"), lemma(plain)])


def _root_pattern(root: str) -> re.Pattern[str]:
    middle = "".join(rf"(?:{letter}{{1,2}}|\*)" for letter in root[1:-1])
    return re.compile(rf"{root[0]}(?:{middle}{root[-1]}|\*{{{len(root) - 1}}}(?=[a-z]))")


def _inflect(word: str) -> Iterator[str]:
    if not word.endswith("s"):
        yield word + "s"
    if word.endswith(("s", "x", "z", "ch", "sh", "o")):
        yield word + "es"
    if word.endswith("y"):
        yield from (word[:-1] + "ies", word[:-1] + "ied")
    for stem in _stems(word):
        yield from (stem + "ed", stem + "ing")


def _slang(word: str) -> Iterator[str]:
    yield word + "z"
    yield from (form[:-1] + "z" for form in _inflect(word) if form.endswith("es"))
    for stem in _stems(word):
        yield from (stem + ending for ending in ("in", "er", "ers", "erz", "y"))
    if word.endswith("er"):
        yield from (word[:-2] + ending for ending in ("a", "as", "az"))


def _stems(word: str) -> list[str]:
    """What an ending that starts with a vowel is added to."""
    if len(word) < 3:
        return []
    if re.fullmatch("[^aeiou]+[aeiou][^aeiouwxy]", word):
        return [word + word[-1]]
    doubled = [word + word[-1]] if re.search("[^aeiou][aeiou][^aeiouswxy]$", word) else []
    return [re.sub("(?<=[^eo])e$", "", word), *doubled]


def _uncrossed(word: str) -> list[str]:
    """With a star for each x that hides a letter, and with one for each run of them."""
    is_abbreviation = len(word) < 3 or (len(word) == 3 and word[-1] not in "aeiou")  # txt
    if is_abbreviation or not _CROSSED.search(word):
        return []
    return [_CROSSED.sub(lambda run: "*" * len(run[0]), word), _CROSSED.sub("*", word)]


def _doubled(word: str) -> str:
    return _TRIPLES.sub(r"\1\1", word)


def _skeleton(word: str) -> str:
    return _REPEATED.sub("", word)


def _runs(word: str) -> list[int]:
    return [len(list(run)) for _, run in groupby(word)]


def _index(pairs: Iterable[tuple[_Key, str]]) -> dict[_Key, tuple[str, ...]]:
    """Tuples, unlike lists, are left alone by the garbage collector."""
    index = defaultdict(list)
    for key, value in pairs:
        index[key].append(value)
    return {key: tuple(values) for key, values in index.items()}
