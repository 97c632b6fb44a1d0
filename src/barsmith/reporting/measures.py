"""How each metric is named, printed and compared."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

HIGHER, NEITHER, LOWER = 1, 0, -1


@dataclass(frozen=True)
class Measure:
    label: str
    style: str
    better: int = NEITHER

    def show(self, number: float) -> str:
        return format(number, self.style)


MEASURES = {
    "rhyme_density": Measure("Rhyme density", ".2f", HIGHER),
    "verse_rhyme_density": Measure("Verse RD", ".2f", HIGHER),
    "capped_rhyme_density": Measure("Capped RD", ".2f", HIGHER),
    "loops": Measure("Loops", ".1%", LOWER),
    "rhyming_couplets": Measure("Rhyming couplets", ".1%", HIGHER),
    "multisyllable_couplets": Measure("Multi-syllable couplets", ".0%", HIGHER),
    "rare_words": Measure("Rare words", ".1%", HIGHER),
    "end_word_cost": Measure("End-word cost", ".1f", LOWER),
    "other_word_cost": Measure("Other-word cost", ".1f", LOWER),
    "distinct_words": Measure("Distinct words", ".0%", HIGHER),
    "repetition": Measure("Repetition", ".1%", LOWER),
    "distinct_verses": Measure("Distinct verses", ".0%", HIGHER),
    "coherence": Measure("Coherence", ".3f", HIGHER),
    "shuffled_coherence": Measure("Coherence, shuffled", ".3f"),
    "line_words": Measure("Words a line", ".1f"),
    "slur_score": Measure("Slur score", ".3f", LOWER),
    "profane_lines": Measure("Profane lines", ".1%", LOWER),
    "copied_lines": Measure("Copied lines", ".1%", LOWER),
    "smog": Measure("SMOG", ".1f"),
    "perplexity": Measure("Perplexity", ".1f", LOWER),
    "perplexity_common": Measure("Perplexity on Slurs", ".1f", LOWER),
    "untuned_perplexity": Measure("Untuned perplexity", ".1f"),
    "untuned_perplexity_common": Measure("Untuned perplexity on Slurs", ".1f"),
    "bits_per_byte": Measure("Bits per byte", ".3f", LOWER),
    "accuracy": Measure("Accuracy", ".1%", HIGHER),
}


def measure_of(key: str) -> Measure:
    """The measure behind a metric, which may carry a variant's prefix."""
    fitting = [name for name in MEASURES if key == name or key.endswith(f"_{name}")]
    return MEASURES[max(fitting, key=len)] if fitting else Measure(key, ".8g")


class Score(NamedTuple):
    value: float
    interval: tuple[float, float] | None = None

    @classmethod
    def find(cls, numbers: Mapping[str, float], key: str) -> Self | None:
        if key not in numbers:
            return None
        low, high = numbers.get(f"{key}_low"), numbers.get(f"{key}_high")
        return cls(numbers[key], None if low is None or high is None else (low, high))


Verdict = Literal["better", "worse", "within noise", "higher", "lower"]


def verdict(old: Score, new: Score, better: int) -> Verdict:
    """Whether a change is more than the two intervals explain, and if so, which way it goes.

    The margins that face each other add in quadrature (Newcombe's interval for a difference).
    Asking that the intervals do not overlap would hide many real changes.
    """
    lower, upper = sorted((old, new), key=lambda score: score.value)
    above = lower.interval[1] - lower.value if lower.interval else 0.0
    below = upper.value - upper.interval[0] if upper.interval else 0.0
    if upper.value - lower.value <= math.hypot(above, below):
        return "within noise"
    rose = new.value > old.value
    if better == NEITHER:
        return "higher" if rose else "lower"
    return "better" if rose == (better == HIGHER) else "worse"
