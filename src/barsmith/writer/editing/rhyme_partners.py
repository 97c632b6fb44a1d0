"""The end rhymes that an edited line has to keep."""

from collections.abc import Sequence
from typing import NamedTuple

from barsmith.rhyme.similarity import RHYME_THRESHOLD, end_rhyme
from barsmith.writer.rules.end_rhyme import heard_words, is_same_word

RHYME_LINES = 2  # on each side
KEPT_SHARE = 0.75  # so that a perfect rhyme does not become a faint one


class Partner(NamedTuple):
    words: list[str]
    repeated: bool  # it ended in the very same word, and may again
    score: float  # of the rhyme as it was

    def rhymes_with(self, ending: list[str]) -> bool:
        if is_same_word(ending[-1], self.words[-1]):
            return self.repeated
        return end_rhyme(ending, self.words) >= max(RHYME_THRESHOLD, KEPT_SHARE * self.score)


def partners(number: int, lines: Sequence[str], edited: Sequence[str]) -> list[Partner]:
    """The nearby lines, as they now stand, that this one's ending rhymed with or repeated."""
    own, found = heard_words(lines[number]), []
    for near in range(max(0, number - RHYME_LINES), min(len(lines), number + RHYME_LINES + 1)):
        other = heard_words(lines[near])
        repeated, score = own[-1:] == other[-1:], end_rhyme(own, other)
        # A later line with the same last word will follow this one's choice.
        if near < number if repeated else score >= RHYME_THRESHOLD:
            is_muted = edited[near].rstrip(" ,.!?\"')").endswith("*")
            found.append(Partner(other if is_muted else heard_words(edited[near]), repeated, score))
    return found
