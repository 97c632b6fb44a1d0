"""What the flow model knows of each syllable, as a row of small numbers."""

import re
from collections.abc import Sequence
from itertools import chain

import numpy as np

from barsmith.rhyme.encoding import encode_line
from barsmith.rhyme.rimes import IDS, Ints

# How many values each feature takes. A larger value counts as the last.
SIZES = {
    "stress_in_word": 12,
    "weak_word": 128,
    "vowel": IDS,
    "pause": 2,
    "since_line_start": 12,
    "until_line_end": 16,
    "line_length": 18,
    "previous_line_length": 16,
    "next_line_length": 16,
    "line_number": 4,
    "end_rhymes": 32,
    "since_vowel": 18,
    "until_vowel": 18,
}
_FIRST_IDS = np.cumsum([0, *SIZES.values()])[:-1]
_PAUSE = re.compile(r"""[,.;:!?…—–][)"'”’]*$""")


def syllable_features(stanzas: Sequence[Sequence[str]]) -> tuple[Ints, Ints]:
    """A row of embedding ids for each syllable, and each line's number of syllables.

    Every line must have a syllable.
    """
    lines = list(chain.from_iterable(stanzas))
    sounds = [sound for line in lines for sound in encode_line(line)]
    tokens = [line.split() for line in lines]
    token_lengths = np.array([len(sound.stresses) for sound in sounds])
    token, in_token, left_in_token = _places(token_lengths)
    line = _places(np.array(list(map(len, tokens))))[0][token]
    line_lengths = np.bincount(line)
    _, in_line, left_in_line = _places(line_lengths)
    stanza, in_stanza, left_in_stanza = _places(np.array(list(map(len, stanzas))))

    stress = np.array(list(map(int, "".join(sound.stresses for sound in sounds))))
    vowel = np.fromiter(chain.from_iterable(sound.vowel_codes for sound in sounds), np.intp)
    pause = np.array([bool(_PAUSE.search(text)) for text in chain.from_iterable(tokens)])
    last = np.flatnonzero(left_in_line == 0)
    rhymed = np.where((stress[last] == 0) & (in_line[last] > 0), last - 1, last)
    ending = stanza * IDS + vowel[rhymed]
    end_rhymes = sum(
        (ending == _shifted(ending, lines_back)) << bit
        for bit, lines_back in enumerate((1, -1, 2, -2))
    )
    since_vowel, until_vowel = _repeats(stanza[line] * IDS + vowel)
    values = {
        "stress_in_word": 4 * stress + 2 * (in_token == 0) + (left_in_token == 0),
        "weak_word": np.array([sound.weak_rank for sound in sounds])[token],
        "vowel": vowel,
        "pause": pause[token] & (left_in_token == 0) & (left_in_line > 0),
        "since_line_start": in_line,
        "until_line_end": left_in_line,
        "line_length": line_lengths[line],
        "previous_line_length": (_shifted(line_lengths, 1) * (in_stanza > 0))[line],
        "next_line_length": (_shifted(line_lengths, -1) * (left_in_stanza > 0))[line],
        "line_number": in_stanza[line],
        "end_rhymes": 2 * end_rhymes[line] + (left_in_line < 2),
        "since_vowel": since_vowel * (stress > 0),
        "until_vowel": until_vowel * (stress > 0),
    }
    rows = np.stack([np.minimum(values[name], size - 1) for name, size in SIZES.items()], axis=1)
    return rows + _FIRST_IDS, line_lengths


def _places(lengths: Ints) -> tuple[Ints, Ints, Ints]:
    """For each member of groups of these lengths: its group, and how many precede and follow it."""
    group = np.repeat(np.arange(len(lengths)), lengths)
    following = lengths.cumsum()[group] - 1 - np.arange(len(group))
    return group, lengths[group] - 1 - following, following


def _shifted(values: Ints, back: int) -> Ints:
    """The value `back` places earlier, or 0 beyond the ends."""
    margin = np.zeros(abs(back), np.intp)
    return np.concatenate([margin, values, margin])[abs(back) - back :][: len(values)]


def _repeats(values: Ints) -> tuple[Ints, Ints]:
    """How far back, and how far ahead, each value occurs again; 0 if it does not."""
    order = np.argsort(values, kind="stable")
    distances = np.diff(order) * (np.diff(values[order]) == 0)
    back, ahead = np.zeros((2, len(values)), np.intp)
    back[order[1:]] = ahead[order[:-1]] = distances
    return back, ahead
