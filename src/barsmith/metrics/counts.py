"""What is counted in one passage. Most scores are a sum of parts over a sum of wholes.

`barsmith diff` imports this with only DVC, NumPy and SciPy, so other libraries load on first use.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from barsmith.metrics.bootstrap import ratio
from barsmith.metrics.inputs import Continuations, Lines
from barsmith.phonetics.endings import matching_syllables
from barsmith.text.words import words

if TYPE_CHECKING:
    from barsmith.metrics.embedder import Vectors

PartAndWhole = tuple[float, float]

RUN_CAP = 4
LOOP_RUN = 6
RARE_ZIPF = 4.0
DISTINCT_WINDOW = 100
PHRASE_WORDS = 3


def total(values: Iterable[float]) -> PartAndWhole:
    """Their sum and their number, which make a mean."""
    listed = list(values)
    return sum(listed), len(listed)


def line_totals(texts: Continuations, value: Callable[[str], float]) -> list[PartAndWhole]:
    """For each prompt, the total of `value` over its generated lines."""
    return [total(map(value, lines)) for lines in texts.generated]


def unfit_lines(texts: Continuations) -> list[PartAndWhole]:
    """Each generated line is read after the one before it."""
    by_prompt = [[pair for pair in pairwise(lines) if words(pair[1])] for lines in texts.passages]
    flags = iter(texts.resources.categories([p for each in by_prompt for p in each]))
    return [total(bool(next(flags)) for _ in pairs) for pairs in by_prompt]


def slur_scores(texts: Continuations) -> list[PartAndWhole]:
    from barsmith.profanity.score import line_score

    return line_totals(texts, lambda line: line_score(line, texts.resources.matcher))


def density(runs: Sequence[int]) -> PartAndWhole:
    """Passages weigh the same, however many words they have, as in the papers."""
    return ratio(sum(runs), len(runs)), 1


def capped_density(runs: Sequence[int]) -> PartAndWhole:
    return density([min(run, RUN_CAP) for run in runs])


def loops(runs: Sequence[int]) -> PartAndWhole:
    return sum(run > LOOP_RUN for run in runs), len(runs)


def rhyming_couplets(lines: Lines, syllables: int) -> PartAndWhole:
    """Lines 1-2, 3-4, ... whose ends agree in at least so many syllables."""
    couplets = list(zip(lines[::2], lines[1::2], strict=False))
    return sum(matching_syllables(a, b) >= syllables for a, b in couplets), len(couplets)


def rare_words(lines: Lines) -> PartAndWhole:
    from wordfreq import zipf_frequency

    found = _words(lines)
    return sum(zipf_frequency(word, "en") < RARE_ZIPF for word in found), len(found)


def distinct_words(lines: Lines) -> PartAndWhole:
    opening = _words(lines)[:DISTINCT_WINDOW]
    return len(set(opening)), len(opening)


def line_length(lines: Lines) -> PartAndWhole:
    return len(_words(lines)), len(lines)


def repetition(lines: Lines) -> PartAndWhole:
    """Three-word phrases that the passage has already used."""
    phrases = _phrases(lines)
    return len(phrases) - len(set(phrases)), len(phrases)


def own_phrases(passages: Sequence[Lines]) -> list[PartAndWhole]:
    """For each passage, its three-word phrases that no other passage has."""
    if len(passages) < 2:
        return []
    phrases = [set(_phrases(lines)) for lines in passages]
    users = Counter(phrase for each in phrases for phrase in each)
    return [(sum(users[phrase] == 1 for phrase in each), len(each)) for each in phrases]


def neighbour_similarity(verse: "Vectors") -> PartAndWhole:
    """The summed cosines of each line and the next, and how many such pairs there are."""
    return float((verse[:-1] * verse[1:]).sum()), len(verse) - 1


def shuffled_similarity(verses: Sequence["Vectors"]) -> list[PartAndWhole]:
    """The same for each verse's lines beside every line of the other verses.

    This is the mean over all shuffles across verses, so it carries no noise from drawing one.
    """
    if len(verses) < 2:
        return []
    sums = [verse.sum(axis=0).astype(float) for verse in verses]
    everything, lines = sum(sums), sum(map(len, verses))
    return [
        (float(own @ (everything - own)), len(verse) * (lines - len(verse)))
        for own, verse in zip(sums, verses, strict=True)
    ]


def _words(lines: Lines) -> list[str]:
    return words("\n".join(lines))


def _phrases(lines: Lines) -> list[tuple[str, ...]]:
    found = _words(lines)
    return list(zip(*(found[start:] for start in range(PHRASE_WORDS)), strict=False))
