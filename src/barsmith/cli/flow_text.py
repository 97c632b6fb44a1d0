"""A stanza's flow as text for the terminal: a row a bar, a column a beat."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from barsmith.flow.bar import STEPS, STEPS_IN_BEAT
from barsmith.flow.grid import PlacedSyllable
from barsmith.utils.terminal import printable

FLOW_HEADING = "One likely flow (a row a bar, | between beats, . for a sixteenth with no syllable)"
_WIDEST_BEAT = 24


def flow_rows(stanza: Iterable[tuple[str, Sequence[PlacedSyllable]]]) -> Iterator[str]:
    """`stanza` holds each line with its syllables."""
    bars: dict[int, list[str]] = defaultdict(lambda: ["."] * STEPS)
    for line, syllables in stanza:
        for syllable, following in zip(syllables, [*syllables[1:], None], strict=False):
            letters = printable(line[syllable.start : syllable.end]).strip(".-")
            word_goes_on = following is not None and following.word == syllable.word
            bars[syllable.bar][syllable.step] = f"{letters}-" if word_goes_on else letters or "-"
    rows = [
        [" ".join(steps[at : at + STEPS_IN_BEAT]) for at in range(0, STEPS, STEPS_IN_BEAT)]
        for steps in bars.values()
    ]
    widths = [min(max(map(len, beat)), _WIDEST_BEAT) for beat in zip(*rows, strict=True)]
    for row in rows:
        yield " | ".join(map(str.ljust, row, widths)).rstrip()
