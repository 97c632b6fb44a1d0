from types import SimpleNamespace

import pytest

from barsmith.conf.lm import Sampling
from barsmith.generation.request import Request
from barsmith.profanity.matcher import Matcher
from barsmith.raply.decoding.sampling import Raply
from barsmith.text.words import words
from barsmith.utils.errors import UserError

SHORT = Sampling(min_tokens=2, max_tokens=4)


def favour(model, *pieces):
    tokens = [token for piece in pieces for token in model.encode(piece)]

    def boost(_module, _inputs, logits):
        logits[..., tokens] += 20

    model.network.lm_head.register_forward_hook(boost)


def new_lines(raply, prompts, bars, seed=0, is_clean=None):
    gate = is_clean and SimpleNamespace(refusal=lambda line, _: not is_clean(line))
    return list(map(list, raply.continue_verses(prompts, Request(bars, seed=seed), gate)))


def test_a_verse_is_the_same_in_a_batch_as_alone_with_its_own_seed(model):
    favour(model, " go on now and the rain")
    raply, prompts = Raply(model, SHORT), [["a much longer prompt than that"], ["yo"], ["yo"]]
    batch = new_lines(raply, prompts, 3, seed=5)
    for index, prompt in enumerate(prompts):
        assert new_lines(raply, [prompt], 3, Request(seed=5).for_verse(index).seed) == [
            batch[index]
        ]
    assert batch[1] != batch[2]


def test_a_seed_repeats(model):
    raply = Raply(model, SHORT)
    first, again, other = (new_lines(raply, [["  Yo!"], []], 3, seed) for seed in (1, 1, 2))
    assert first == again != other
    assert [len(lines) for lines in first] == [2, 3]


def test_a_line_arrives_before_the_next_is_written(model):
    judged = []
    gate = SimpleNamespace(refusal=lambda line, _: judged.append(line))
    (lines,) = Raply(model, SHORT).continue_verses([["yo"]], Request(), gate)
    assert [next(lines)] == judged


def test_a_banned_word_cannot_return_in_pieces(model):
    favour(model, " darn", " d", "ar", "n", " go", " on")
    raply, prompts, matcher = Raply(model, SHORT), [["yo"]] * 20, Matcher(ban=["darn"])
    assert "darn" in words(str(new_lines(raply, prompts, 4)))
    assert "darn" not in words(str(new_lines(raply, prompts, 4, is_clean=matcher.is_clean)))


def test_a_filter_that_nothing_passes_is_a_clear_error(model):
    with pytest.raises(UserError, match="no allowed line"):
        new_lines(Raply(model, SHORT), [["yo"]], 2, is_clean=lambda line: False)


def test_a_verse_may_outgrow_the_models_context(model):
    favour(model, " go on now")
    (lines,) = new_lines(Raply(model, Sampling()), [["yo " * 600]], 14)
    assert len(lines) == 13


def test_a_rejected_line_leaves_no_trace(model):
    favour(model, " go on now and the rain")
    greedy, verdicts = Raply(model, Sampling(top_k=1, max_tokens=6)), iter([True, False] * 3)
    retried = new_lines(greedy, [["yo"]], 4, is_clean=lambda line: next(verdicts))
    assert retried == new_lines(greedy, [["yo"]], 4)


def test_more_prompts_than_a_batch_keep_their_order(model):
    prompts = [["yo " * (1 + number % 7) + str(number)] * (1 + number % 3) for number in range(120)]
    verses = new_lines(Raply(model, SHORT), prompts, 3)
    assert [len(lines) for lines in verses] == [3 - len(prompt) for prompt in prompts]
