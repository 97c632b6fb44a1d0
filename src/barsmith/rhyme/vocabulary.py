"""The words that rappers use, and how readily each ends a line."""

from pathlib import Path

VOCABULARY = Path(__file__).with_name("vocabulary.tsv")


def word_usability() -> dict[str, float]:
    """For each word, about the log10 of the number of rappers who end a line on it."""
    rows = (row.split("\t") for row in VOCABULARY.read_text(encoding="utf-8").splitlines())
    return {word: float(usability) for word, usability in rows}
