import pytest

from barsmith.conf.lm import Sampling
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


def test_a_prompt_continues_alike_alone_and_in_a_batch(model):
    favour(model, " go on now and the rain")
    greedy = Raply(model, Sampling(top_k=1, max_tokens=6))
    batch = greedy.continue_verses([["a much longer prompt than that"], ["yo"]], 3, seed=0)
    assert batch[1] == greedy.continue_verses([["yo"]], 3, seed=1)[0]


def test_a_seed_repeats_and_the_prompt_stays_as_typed(model):
    raply = Raply(model, SHORT)
    first, again, other = (raply.continue_verses([["  Yo!"], []], 3, seed) for seed in (1, 1, 2))
    assert first == again != other
    assert first[0][0] == "  Yo!"
    assert [len(verse) for verse in first] == [3, 3]


def test_a_banned_word_cannot_return_in_pieces(model):
    favour(model, " darn", " d", "ar", "n", " go", " on")
    raply, prompts = Raply(model, SHORT), [["yo"]] * 20
    assert "darn" in words(str(raply.continue_verses(prompts, 4, 0)))
    assert "darn" not in words(
        str(raply.continue_verses(prompts, 4, 0, Matcher(ban=["darn"]).is_clean))
    )


def test_a_filter_that_nothing_passes_is_a_clear_error(model):
    with pytest.raises(UserError, match="no allowed line"):
        Raply(model, SHORT).continue_verses([["yo"]], 2, 0, lambda line: False)


def test_a_verse_may_outgrow_the_models_context(model):
    favour(model, " go on now")
    (verse,) = Raply(model, Sampling()).continue_verses([["yo " * 600]], 14, seed=0)
    assert len(verse) == 14


def test_a_rejected_line_leaves_no_trace(model):
    favour(model, " go on now and the rain")
    greedy, verdicts = Raply(model, Sampling(top_k=1, max_tokens=6)), iter([True, False] * 3)
    retried = greedy.continue_verses([["yo"]], 4, 0, lambda line: next(verdicts))
    assert retried == greedy.continue_verses([["yo"]], 4, 0)


def test_more_prompts_than_a_batch_keep_their_order(model):
    prompts = [["yo " * (1 + number % 7) + str(number)] * (1 + number % 3) for number in range(120)]
    verses = Raply(model, SHORT).continue_verses(prompts, 3, seed=0)
    assert [verse[: len(prompt)] for verse, prompt in zip(verses, prompts, strict=True)] == prompts
    assert {len(verse) for verse in verses} == {3}
