from functools import partial

import pytest

from barsmith.lm.network.tiny import tiny_tokenizer
from barsmith.metrics.judge import first_tokens
from barsmith.metrics.raply_density import raplyzer_density, scored_text


def test_the_prompt_comes_twice_and_the_sample_stops_after_fifty_tokens():
    by_bytes = partial(first_tokens, tiny_tokenizer([]))
    prompt, output = scored_text(["my prompt", "a" * 20, "<|endoftext|>bcdefghijk", "c"], by_bytes)
    assert prompt == "my prompt"
    assert output.split() == ["my", "prompt", "Line:", "a" * 20, "Line:", "<|endoftext|>bcd"]


@pytest.mark.parametrize(
    ("lines", "density"),
    [
        (["cold gate", "big plate"], 2 / 3),  # "plate" has a run of two, and "cold" does not count
        (["night", "Line: cup"], 2 / 2),  # the marker rhymes, as any word may
        (["gate"], 0),
        ([], 0),
    ],
)
def test_the_mean_leaves_out_the_first_word(lines, density):
    assert raplyzer_density(lines) == pytest.approx(density)
