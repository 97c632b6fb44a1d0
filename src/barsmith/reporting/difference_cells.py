"""The outcome of a test, as the cells of a table and the note under it."""

from collections.abc import Sequence

from barsmith.reporting.rendering import Cell
from barsmith.reporting.scores import Score
from barsmith.reporting.significance import FEWEST_PAIRS, LEVEL, Difference

DIFFERENCE_HEADER = ("Difference", "95% interval", "p", "Pairs")
TOO_FEW = f"A test needs at least {FEWEST_PAIRS} verses; a larger budget has more."
_METHODS = {
    "paired": "a paired randomization test over test prompts",
    "seeds": "a t-test over both seeds and test prompts",
    "unpaired": "Welch's test on the two intervals",
}


def difference_cells(difference: Difference | None, number_format: str) -> list[Cell]:
    if difference is None:
        return [Cell("")] * len(DIFFERENCE_HEADER)
    value, interval, p = difference.value, difference.interval, difference.p
    signed = f"+z{number_format}"
    pairs = f"{difference.pairs:,}" if difference.method != "unpaired" else "unpaired"
    return [
        Cell(format(value, signed), score=Score(value, interval)),
        Cell(" to ".join(format(end, signed) for end in interval or ())),
        Cell("") if p is None else Cell(f"{p:.3f}" if p >= 0.001 else "<0.001", score=Score(p)),
        Cell(pairs),
    ]


def method_note(differences: Sequence[Difference]) -> str:
    """Empty if none of them had enough verses."""
    methods = [each.method for each in differences if each.p is not None]
    if not methods:
        return ""
    names = " or ".join(text for method, text in _METHODS.items() if method in methods)
    corrected = f", corrected for {len(methods)} measures" * (len(methods) > 1)
    return f"Each p comes from {names}{corrected}; a verdict needs p under {LEVEL}."
