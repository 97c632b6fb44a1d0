"""The step of the bar on which each syllable of a text falls."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, islice

from barsmith.flow.network import FlowNetwork, fitted_network
from barsmith.flow.stanzas import Stanzas, sound_rows
from barsmith.flow.viterbi import best_steps
from barsmith.rhyme.rimes import Ints

# A longer line or stanza is placed as several, which keeps time linear and memory flat.
_LONGEST_LINE = 32  # syllables
_LONGEST_STANZA = 64  # lines
_LINES_AT_ONCE = 256
_BATCH = 2048  # syllables, were every stanza as long as the batch's longest

_Stanza = list[Ints]


def likely_flow(
    lines: Iterable[str], stanzas: Iterable[int] = (), network: FlowNetwork | None = None
) -> list[list[int]]:
    """For each line, each syllable's step in its bar, 0 to 15.

    Each stanza is placed by itself. One ends at a line with no syllable, and after each of the
    numbers of lines in `stanzas`.
    """
    network = network or fitted_network()
    sounds = [rows for block in _blocks(lines) for rows in sound_rows(block)]
    batches = map(Stanzas, _batches(_stanzas(sounds, set(accumulate(stanzas)))))
    steps = (step for batch in batches for step in best_steps(network.probabilities(batch), batch))
    return [list(islice(steps, len(line))) for line in sounds]


def _blocks(lines: Iterable[str]) -> Iterator[list[str]]:
    rest = iter(lines)
    while block := list(islice(rest, _LINES_AT_ONCE)):
        yield block


def _stanzas(lines: Sequence[Ints], starts: set[int]) -> Iterator[_Stanza]:
    stanzas: list[_Stanza] = [[]]
    for number, line in enumerate(lines):
        if number in starts or not len(line):
            stanzas.append([])
        stanzas[-1] += [line[at : at + _LONGEST_LINE] for at in range(0, len(line), _LONGEST_LINE)]
    for stanza in stanzas:
        for at in range(0, len(stanza), _LONGEST_STANZA):
            yield stanza[at : at + _LONGEST_STANZA]


def _batches(stanzas: Iterable[_Stanza]) -> Iterator[list[_Stanza]]:
    batch: list[_Stanza] = []
    longest = 0
    for stanza in stanzas:
        length = sum(map(len, stanza))
        if batch and max(longest, length) * (len(batch) + 1) > _BATCH:
            yield batch
            batch, longest = [], 0
        batch.append(stanza)
        longest = max(longest, length)
    if batch:
        yield batch
