"""What is counted in one passage. Most scores are a sum of parts over a sum of wholes."""

from collections import Counter
from collections.abc import Sequence

from wordfreq import zipf_frequency

from barsmith.metrics.bootstrap import ratio
from barsmith.phonetics.endings import matching_syllables
from barsmith.text.words import words

Lines = Sequence[str]
Share = tuple[float, float]

RUN_CAP = 4
LOOP_RUN = 6
RARE_ZIPF = 4.0
DISTINCT_WINDOW = 100
PHRASE_WORDS = 3
SIGNATURE = (
    f"cap:{RUN_CAP}|loop:{LOOP_RUN}|rare:{RARE_ZIPF}|window:{DISTINCT_WINDOW}|phrase:{PHRASE_WORDS}"
)


def density(runs: Sequence[int]) -> Share:
    """Passages weigh the same, however many words they have, as in the papers."""
    return ratio(sum(runs), len(runs)), 1


def capped_density(runs: Sequence[int]) -> Share:
    return density([min(run, RUN_CAP) for run in runs])


def loops(runs: Sequence[int]) -> Share:
    return sum(run > LOOP_RUN for run in runs), len(runs)


def rhyming_couplets(lines: Lines, syllables: int) -> Share:
    """Lines 1-2, 3-4, ... whose ends agree in at least so many syllables."""
    couplets = list(zip(lines[::2], lines[1::2], strict=False))
    return sum(matching_syllables(a, b) >= syllables for a, b in couplets), len(couplets)


def rare_words(lines: Lines) -> Share:
    found = _words(lines)
    return sum(zipf_frequency(word, "en") < RARE_ZIPF for word in found), len(found)


def distinct_words(lines: Lines) -> Share:
    opening = _words(lines)[:DISTINCT_WINDOW]
    return len(set(opening)), len(opening)


def line_length(lines: Lines) -> Share:
    return len(_words(lines)), len(lines)


def repetition(lines: Lines) -> Share:
    """Three-word phrases that the passage has already used."""
    phrases = _phrases(lines)
    return len(phrases) - len(set(phrases)), len(phrases)


def own_phrases(passages: Sequence[Lines]) -> list[Share]:
    """For each passage, its three-word phrases that no other passage has."""
    phrases = [set(_phrases(lines)) for lines in passages]
    users = Counter(phrase for each in phrases for phrase in each)
    return [(sum(users[phrase] == 1 for phrase in each), len(each)) for each in phrases]


def _words(lines: Lines) -> list[str]:
    return words("\n".join(lines))


def _phrases(lines: Lines) -> list[tuple[str, ...]]:
    found = _words(lines)
    return list(zip(*(found[start:] for start in range(PHRASE_WORDS)), strict=False))
