import numpy as np
import pytest
import torch
from transformers import pipeline

from barsmith.conf.gan import BertSettings, EnhanceSettings
from barsmith.gan.bert.finetune import BertTuning, candidate_words, load_bert, masked_examples
from barsmith.gan.bert.masking import logits_at, tokenize
from barsmith.gan.decoding import rhyme_score as penalties
from barsmith.gan.enhancer import Enhancer
from barsmith.text.words import words

BERT = BertSettings(
    model="none",
    epochs=1,
    trained_layers=1,
    mask_share=0.15,
    end_mask_share=1,
    words=100,
    batch_size=4,
    lr=1e-3,
    weight_decay=0,
    tiny=True,
)
LINES = [words(line) for line in ("we wait in the rain", "a train to the dog", "I'm b 22 in pain")]


@pytest.fixture(scope="module")
def bert():
    torch.manual_seed(0)
    return load_bert(BERT, LINES)


def enhancer(bert, masked_words=1):
    settings = EnhanceSettings(masked_words=masked_words, w1=0.1, w2=0.002, w3=0.1)
    return Enhancer(*bert, candidate_words(bert[1], LINES, 100), settings)


@pytest.mark.parametrize(
    ("target", "candidate", "shared"),
    [
        ("rain", "train", 3),
        ("rain", "pain", 2),
        ("rain", "rains", 0),
        ("cat", "cap", 0),
        ("cat", "pit", 1),
        ("night", "knight", 3),
        ("nation", "station", 4),
    ],
)
def test_s0_counts_phonemes_back_from_the_end(target, candidate, shared):
    table = penalties.sounds([target, candidate])
    assert penalties.shared_phonemes(table[0], table[1:]).tolist() == [shared]


def test_the_three_penalties():
    # arctan 1 = π/4 and arctan √3 = π/3.
    assert penalties.length_penalty(5, [5, 3, 7], 0.5) == pytest.approx([1, 0.5, 0.5])
    assert penalties.length_penalty(2, [3], 3**0.5) == pytest.approx([1 / 3])
    assert penalties.priority_penalty([0, 10, 10 * 3**0.5], 0.1) == pytest.approx([1, 0.5, 1 / 3])
    assert penalties.identity_penalty([True, False], 0.2) == pytest.approx([0.2, 1])


def test_the_score_is_their_product():
    table = penalties.sounds(["rain", "train", "dog"])
    settings = EnhanceSettings(w1=1, w2=1, w3=0.2)
    scores = penalties.rhyme_scores(table[0], table, np.array([True, False, False]), settings)
    assert scores == pytest.approx([3 * 1 * 1 * 0.2, 3 * 0.5 * 0.5 * 1, 0])


def test_candidates_are_whole_words_by_frequency(bert):
    assert candidate_words(bert[1], LINES, 2) == ["in", "the"]
    assert not {"i'm", "b", "22"} & set(candidate_words(bert[1], LINES, 100))


def test_training_masks_words_and_never_the_frame(bert):
    tokenizer = bert[1]
    ids, labels = masked_examples(tokenizer, LINES[:2] * 50, BERT)
    hidden = ids == tokenizer.mask_token_id
    assert torch.equal(torch.where(hidden, labels, ids), tokenize(tokenizer, LINES[:2] * 50))
    assert (labels[~hidden] < 0).all()
    assert hidden[:, 5].all()
    assert not hidden[:, [0, 6, 7]].any()
    assert 0.08 < hidden[:, 1:5].float().mean() < 0.22


def test_only_the_top_layers_are_trained():
    model, tokenizer = load_bert(BERT, LINES)
    BertTuning(model, BERT).validate(masked_examples(tokenizer, LINES, BERT))[
        "validation_loss"
    ].backward()
    layers = model.bert.encoder.layer
    assert [layer.output.dense.weight.grad is not None for layer in layers] == [False, True]


@pytest.mark.parametrize("training", [False, True])
def test_skipping_padding_changes_no_logit_and_no_gradient(training):
    model, tokenizer = load_bert(BERT, LINES)
    ids = tokenize(tokenizer, [["[MASK]"], ["we", "[MASK]", "in", "the", "[MASK]"], ["a"]])
    wanted, real = ids == tokenizer.mask_token_id, ids != tokenizer.pad_token_id

    def outcome(forward):
        torch.manual_seed(0)  # of the dropout
        logits = forward()
        return logits, torch.autograd.grad(logits.logsumexp(1).sum(), list(model.parameters()))

    model.train(training)
    torch.testing.assert_close(
        outcome(lambda: logits_at(model, ids, wanted)),
        outcome(lambda: model(ids, attention_mask=real).logits[wanted]),
    )


def test_a_line_that_many_verses_share_is_read_once_and_rhymed_for_each(bert):
    verses = [["in the rain", "walk the dog"], ["a rhyme for love", "walk the dog"]] * 40
    rewriter, read = enhancer(bert), []
    with rewriter.bert.cls.register_forward_hook(lambda _, __, logits: read.append(len(logits))):
        enhanced = rewriter.enhance(verses, [1] * len(verses))
    assert [line for _, line in enhanced] == ["walk the train", "walk the dog"] * 40
    assert read == [1]


def test_batched_logits_match_the_fill_mask_pipeline(bert):
    model, tokenizer = bert
    ids = tokenize(tokenizer, [["a", "[MASK]"], ["we", "wait", "in", "the", "[MASK]"]])
    chances = logits_at(model.eval(), ids, ids == tokenizer.mask_token_id).softmax(1)
    for guess in pipeline("fill-mask", model=model, tokenizer=tokenizer)("a [MASK] ."):
        assert chances[0, guess["token"]].item() == pytest.approx(guess["score"], rel=1e-4)


@pytest.mark.parametrize(
    ("verse", "keep", "expected"),
    [
        (["in the rain", "Walk the DOG, yeah... dog!"], 0, "Walk the DOG, yeah... train!"),
        (["in the rain", "Dog"], 1, "Train"),
        (["in the rain", "more rain"], 1, "more train"),
        (["in the rain", "İ see [MASK] don’t"], 1, "İ see [MASK] train"),
        (["in the rain", "dog " * 600 + "dog"], 1, "dog " * 600 + "train"),
        (["in the rain", "walk the dog"], 2, "walk the dog"),
        (["in the rain", "pick my Brain"], 1, "pick my Brain"),
        (["a rhyme for love", "walk the dog"], 1, "walk the dog"),
        (["...", "walk the dog"], 0, "walk the dog"),
        (["in the rain", ""], 0, ""),
    ],
    ids=range(10),
)
def test_the_second_line_takes_the_best_rhyme(bert, verse, keep, expected):
    given = list(verse)
    assert enhancer(bert).enhance([given], [keep]) == [[verse[0], expected]]
    assert given == verse


def test_every_pair_of_every_verse_is_enhanced(bert):
    verses = [["the rain", "a " * size + "dog", "the fog", "a cat", "odd"] for size in range(70)]
    expected = [[v[0], v[1].replace("dog", "train"), v[2], "a dog", v[4]] for v in verses]
    assert enhancer(bert).enhance(verses, [1] * len(verses)) == expected


def test_a_rhyme_that_is_not_allowed_gives_way_to_the_next(bert):
    verse = ["in the rain", "walk the dog"]
    [[_, line]] = enhancer(bert).enhance([verse], [1], lambda line: "train" not in line)
    assert line == "walk the pain"
    assert enhancer(bert).enhance([verse], [1], lambda line: False) == [verse]


@pytest.mark.parametrize(
    ("masked", "verse", "expected"),
    [
        (2, ["late fog, rain", "one two, three four"], "one two, dog train"),
        (3, ["late fog, rain", "one two, three four"], "one wait, dog train"),
        (3, ["late love, rain", "one two, three four"], "one wait, three train"),
        (3, ["late fog, rain", "four"], "train"),
        (2, ["fog love", "one " + "o*" * 20 + "f"], "dog " + "o*" * 20 + "f"),
        (3, ["rain", "one two, three four"], "one two, three train"),
    ],
)
def test_each_masked_word_rhymes_with_its_counterpart(bert, masked, verse, expected):
    assert enhancer(bert, masked).enhance([verse], [1]) == [[verse[0], expected]]
