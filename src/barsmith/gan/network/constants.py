"""The few constants that training and decoding share."""

from typing import Literal

Loss = Literal["mse", "softmax"]
LOSSES: tuple[Loss, ...] = ("mse", "softmax")

BREAK, UNKNOWN = 0, 1
MARKERS = ("<break>", "<unknown>")
"""The first entries of the vocabulary. No word can be spelt like them."""

FEWEST_WORDS, MOST_WORDS = 4, 16
"""The length of a generated line."""
