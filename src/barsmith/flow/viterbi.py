"""From the probabilities of steps to one flow."""

import numpy as np

from barsmith.flow.bar import GAPS, SAME_IN_BAR, SAME_IN_BEAT, STEPS
from barsmith.flow.crf import Pairs
from barsmith.flow.stanzas import Stanzas
from barsmith.rhyme.rimes import Floats

_CREDIT = SAME_IN_BEAT + 0.5 * SAME_IN_BAR
_PLAUSIBILITY = 0.03  # what a gap's log-probability counts for beside that credit
_LEAST_PROBABILITY = 1e-12
_LONGEST_GAP = 8  # steps, within a line
# By pair of steps. Two syllables never share a step.
_BARRED = np.where(GAPS == 0, -np.inf, 0).astype(np.float32)
_BARRED_IN_LINE = np.where(GAPS > _LONGEST_GAP, -np.inf, _BARRED).astype(np.float32)
_CHUNK = 16  # links
_ROUNDING = 1e-4
_COUNTDOWN = np.arange(STEPS, dtype=np.uint8)[::-1, None, None]


def best_steps(probabilities: Pairs, stanzas: Stanzas) -> list[int]:
    """The flow with the most syllables expected right, in the beat and in the bar.

    The likeliest step of each syllable alone would make no flow, so unlikely gaps cost something.
    """
    gains = probabilities.syllables + _LEAST_PROBABILITY
    np.log(gains, out=gains)
    gains *= _PLAUSIBILITY
    gains += (probabilities.by_step() @ _CREDIT)[:, None]
    opens_line = stanzas.in_line.before == 0
    openings = gains[opens_line] + _BARRED
    gains += _BARRED_IN_LINE
    gains[opens_line] = openings
    starts = stanzas.in_stanza.before == 0  # these owe nothing to the stanza before
    gains[starts] = gains[starts].max(1, keepdims=True)
    return best_path(gains)


def best_path(gains: Floats) -> list[int]:
    """The later step of each link, on the path of the highest total gain.

    Viterbi's algorithm, on all chunks of the chain side by side. Each chunk starts from where the
    one before it ended last time, until that no longer changes: paths soon forget their start.
    """
    whole, rest = divmod(len(gains), _CHUNK)
    chunks = whole + 1  # so there is a link of padding, which picks the best last step
    links = np.zeros((_CHUNK, STEPS, STEPS, chunks), np.float32)
    by_chunk = links.transpose(3, 0, 1, 2)
    by_chunk[:whole] = gains[: whole * _CHUNK].reshape(whole, _CHUNK, STEPS, STEPS)
    by_chunk[whole, :rest] = gains[whole * _CHUNK :]
    best = np.zeros((_CHUNK + 1, STEPS, chunks), np.float32)
    for _ in range(chunks):
        for link, so_far, then in zip(links, best[:, :, None], best[1:], strict=False):
            np.maximum.reduce(link + so_far, out=then)
        starts = (best[-1] - best[-1].max(0))[:, :-1]
        if np.abs(starts - best[0, :, 1:]).max(initial=0) < _ROUNDING:
            break
        best[0, :, 1:] = starts
    links += best[:-1, :, None]
    # As argmax would, which is far slower along so short an axis.
    earlier_steps = STEPS - 1 - ((links == best[1:, None]) * _COUNTDOWN).max(1)
    pointers, step, steps = earlier_steps.transpose(2, 0, 1).tobytes(), 0, []
    for link_start in range(len(gains) * STEPS, 0, -STEPS):
        steps.append(step := pointers[link_start + step])
    return steps[::-1]
