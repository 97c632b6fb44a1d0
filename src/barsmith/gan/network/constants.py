"""The few constants that training and decoding share."""

from typing import get_args

from barsmith.conf.gan import Loss

LOSSES: tuple[Loss, ...] = get_args(Loss)

BREAK, UNKNOWN = 0, 1
MARKERS = ("<break>", "<unknown>")
"""The first entries of the vocabulary. No word can be spelt like them."""

FEWEST_WORDS, MOST_WORDS = 4, 16
"""The length of a generated line."""
