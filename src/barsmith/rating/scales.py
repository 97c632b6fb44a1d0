"""What raters are asked."""

from typing import NamedTuple


class Scale(NamedTuple):
    name: str
    lowest: int
    highest: int | None  # None: a count of lines, up to as many as are marked
    question: str


SCALES = (
    Scale("sense", 1, 5, "Do the lines mean something, and follow from each other?"),
    Scale("subject", 1, 5, "Does the verse stay with the prompt's subject and attitude?"),
    Scale(
        "rhyme", 1, 5, "How good is the rhyming to a listener? Forced end words count against it."
    ),
    Scale(
        "overall",
        1,
        10,
        "10: a professional would release it. 5: a fair amateur's draft. 1: word salad.",
    ),
    Scale("keep", 0, None, "How many of the lines would a rapper keep as they stand?"),
)

_INSTRUCTIONS = """\
How to mark these verses

Each row of your sheet has a prompt and a rap verse. The prompt is the verse's first line, or a
brief that says what to write. Mark only the lines in the verse column. Capitals and punctuation
were taken out of every verse, and each was cut to length, so hold neither against it.

Give each verse all five marks, as numbers. Higher is better.

{scales}

Work alone, judge each verse by itself, and do not look any up. To skip a verse, leave all five
marks empty. Leave the id column as it is, and save the sheet as CSV.
"""


def instructions() -> str:
    scales = (
        f"{name} ({lowest} to {highest or 'the number of lines'})\n    {question}"
        for name, lowest, highest, question in SCALES
    )
    return _INSTRUCTIONS.format(scales="\n".join(scales))
