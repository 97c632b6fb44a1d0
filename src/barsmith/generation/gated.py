"""The last check before a line is shown, which holds whatever a model does with the gate."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count

from barsmith.generation.request import Request
from barsmith.safety.gate import Gate
from barsmith.utils.errors import UserError

TRIES = 20

Rewrite = Callable[[Sequence[str], Request], Iterator[str]]
"""The lines that bring a verse, so far, to its length."""


def gated_lines(
    lines: Iterator[str],
    kept: Sequence[str],
    start: str,
    request: Request,
    gate: Gate,
    rewrite: Rewrite,
) -> Iterator[str]:
    """The lines that follow `kept`, the first of which finishes `start`.

    From a refused line on, the verse is written again with another seed.
    """
    verse, refusals = list(kept), 0
    seeds = (request.for_verse(-number).seed for number in count(1))
    while (line := next(lines, None)) is not None:
        if not (refusal := gate.refusal(line, "".join(verse[-1:]), start=start)):
            verse.append(line)
            start, refusals = "", 0
            yield line
        elif (refusals := refusals + 1) < TRIES:
            prompt = [*verse, f"{start}..."] if start else verse
            lines = rewrite(list(prompt), replace(request, seed=next(seeds)))
        else:
            raise UserError(
                f"this model wrote no allowed line {len(verse) + 1} in {TRIES} tries (of the last, "
                f"{refusal}); try another prompt, seed or model"
            )
