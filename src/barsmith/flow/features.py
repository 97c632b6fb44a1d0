"""What the network knows of each syllable, as a row of small numbers."""

import numpy as np

from barsmith.flow.stanzas import Stanzas, earlier
from barsmith.rhyme.rimes import IDS, Accent, Ints

# How many values each feature takes. A larger value counts as the last.
KINDS = {
    "stress_in_word": 12,
    "weak_word": 128,
    "vowel": IDS,
    "coda": IDS // 2 + 1,
    "accent": len(Accent) + 1,
    "pause": 2,
    "line_number": 4,
    "end_rhymes": 32,
    "repeated": 4,
}
COUNTS = {
    "letters": 9,
    "since_line_start": 12,
    "until_line_end": 16,
    "line_length": 18,
    "previous_line_length": 16,
    "next_line_length": 16,
    "since_vowel": 18,
    "until_vowel": 18,
}
SIZES = KINDS | COUNTS
_LARGEST = np.array(list(SIZES.values()))[:, None] - 1
_FIRST_IDS = np.cumsum([0, *SIZES.values()])[:-1, None]
_NEARBY = 20  # syllables


def syllable_features(stanzas: Stanzas) -> Ints:
    """Embedding ids, by feature and syllable."""
    sounds, lines, lengths = stanzas.sounds, stanzas.lines_in_stanza, stanzas.line_lengths
    line, since_start, until_end = stanzas.in_line
    stressed, last = sounds.stress > 0, stanzas.line_ends
    ending = sounds.vowel[np.where(stressed[last] | (lengths == 1), last, last - 1)]
    end_rhymes = sum(
        (ending == earlier(ending, lines, back)) * 2**bit for bit, back in enumerate((1, -1, 2, -2))
    )
    since_vowel, until_vowel = _repeats(sounds.vowel, stanzas.in_stanza.group)
    distances = _repeats(sounds.word, stanzas.in_stanza.group)
    just_said, soon_said = (distances > 0) & (distances < _NEARBY)
    values = {
        "stress_in_word": 4 * sounds.stress + 2 * sounds.starts_word + sounds.ends_word,
        "weak_word": sounds.weak_rank,
        "vowel": sounds.vowel,
        "coda": sounds.coda,
        "accent": sounds.accent,
        "pause": sounds.pause * (until_end > 0),
        "line_number": lines.before[line],
        "end_rhymes": 2 * np.asarray(end_rhymes)[line] + (until_end < 2),
        "repeated": 2 * just_said + soon_said,
        "letters": sounds.letters,
        "since_line_start": since_start,
        "until_line_end": until_end,
        "line_length": lengths[line],
        "previous_line_length": earlier(lengths, lines, 1)[line],
        "next_line_length": earlier(lengths, lines, -1)[line],
        "since_vowel": since_vowel * stressed,
        "until_vowel": until_vowel * stressed,
    }
    ids: Ints = np.minimum([values[name] for name in SIZES], _LARGEST) + _FIRST_IDS
    return ids


def _repeats(values: Ints, stanza: Ints) -> Ints:
    """How far back, and how far ahead, each value occurs again in its stanza; 0 if it does not."""
    order = np.argsort(values, kind="stable")
    same = (np.diff(values[order]) == 0) & (np.diff(stanza[order]) == 0)
    distances = np.zeros((2, len(values)), np.intp)
    distances[0, order[1:]] = distances[1, order[:-1]] = np.diff(order) * same
    return distances
