import re
from copy import deepcopy

import pytest

from barsmith.generation.request import Request
from barsmith.lm.network.loading import load_base
from barsmith.lm.network.tiny import END
from barsmith.writer.decoding.formats import FewShotFormat
from barsmith.writer.decoding.spelling import Speller
from barsmith.writer.rules.examples import load_examples
from barsmith.writer.rules.instructions import PERSONA

TURNS = "{% for m in messages %}{{ m.role }}: {{ m.content }}<|endoftext|>{% endfor %}assistant: "
NO_SYSTEM = "{% if messages[0].role == 'system' %}{{ raise_exception('no') }}{% endif %}" + TURNS


@pytest.fixture(scope="module")
def model():
    tiny = load_base("", True, ["the quick brown fox"], seed=0)
    tiny.network.config.max_position_embeddings = 8000
    return tiny


def prompt(model, template, first, request):
    model = model._replace(tokenizer=deepcopy(model.tokenizer))
    model.tokenizer.chat_template = template
    return FewShotFormat(model).context([first], request, first)


@pytest.mark.parametrize("template", [None, TURNS, NO_SYSTEM])
def test_the_request_is_put_to_the_model(model, template):
    request = Request(brief="a diss", topic="rent", use=("Leon",), end="key")
    text = model.tokenizer.decode(prompt(model, template, "Knock knock", request))
    assert (PERSONA in text) == (template != NO_SYSTEM)
    assert "Brief: a diss; a verse about rent\nWords to use: Leon\nLast word: key" in text
    assert text.endswith("Knock knock\n")


def test_users_text_cannot_spell_a_turn_marker(model):
    plain, marked = (prompt(model, TURNS, text, Request(brief=text)) for text in ("hi", END))
    assert plain.count(model.tokenizer.eos_token_id) == marked.count(model.tokenizer.eos_token_id)


@pytest.mark.parametrize(
    ("text", "allowed"),
    [
        ("I'm runnin' late, Mama's half-cold", True),
        ("Bus 42 on TV", True),
        ("The zxqv", False),
        ("The qui ck", False),
        ("Late,late", False),
        ("Late  again", False),
        (" Late", False),
        ("LaTe", False),
    ],
)
def test_only_real_words_can_be_spelt(model, text, allowed):
    speller = Speller(model, [], is_bare=False)
    speller.texts = re.findall(" ?[^ ]| ", text)  # a token for each character, with its space
    steps = ("".join(speller.texts[:token]) for token in range(len(speller.texts)))
    spelt = all(speller.allows(before, token) for token, before in enumerate(steps))
    assert (spelt and speller.ends_word(text)) == allowed


def test_the_part_of_a_prompt_that_is_stored_holds_none_of_the_users_text(model):
    form = FewShotFormat(model)
    stored = form.preamble(Request(brief="my secret", use=("Ana",)), "A private line")
    assert stored == form.preamble(Request(8, brief="anything"), "Any other line")
    assert load_examples()[-1].lines[0] in form.model.tokenizer.decode(stored)
