"""Rhyme density as Raply's code takes it, which is not how it takes people's."""

from collections.abc import Callable, Sequence

from barsmith.metrics.bootstrap import ratio
from barsmith.metrics.inputs import COUPLET_LOOKBACK, JudgedContinuations
from barsmith.rhyme.density import rhyme_runs

NEW_TOKENS = 50
MARKER = " Line:"  # before each line of a sample, where it is scored as one more word
SIGNATURE = f"prompt:twice|tokens:{NEW_TOKENS}|markers:kept|first-word:skipped"


def verse_counts(texts: JudgedContinuations) -> list[tuple[float, int]]:
    """Tokens are the judge's, which by default are GPT-2's, as in the paper."""
    scored = (scored_text(verse, texts.resources.judge.first_tokens) for verse in texts.verses)
    return [(raplyzer_density(lines), 1) for lines in scored]


def scored_text(verse: Sequence[str], first_tokens: Callable[[str, int], str]) -> list[str]:
    """The prompt, and then the decoder's whole output, which begins with the prompt again."""
    prompt, *lines = verse
    sample = first_tokens("".join(f"{MARKER} {line}" for line in lines), NEW_TOKENS)
    return [prompt, f"{prompt} {sample}"]


def raplyzer_density(lines: Sequence[str]) -> float:
    """Raplyzer leaves the first word, which has nothing to rhyme with, out of the mean."""
    runs = rhyme_runs(lines, COUPLET_LOOKBACK)[1:]
    return ratio(sum(runs), len(runs))
