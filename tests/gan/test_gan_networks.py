import copy

import pytest
import torch

from barsmith.conf.gan import AdversarialSettings, PretrainSettings
from barsmith.conf.hardware import Hardware
from barsmith.gan.network.constants import BREAK, FEWEST_WORDS, LOSSES, MOST_WORDS, UNKNOWN
from barsmith.gan.network.discriminator import Discriminator
from barsmith.gan.network.generator import Generator, count_words
from barsmith.gan.training.modules import (
    AdversarialTraining,
    DiscriminatorPretraining,
    GeneratorPretraining,
    windows,
)
from barsmith.training.fit import Run, fit

PRETRAIN = PretrainSettings(
    layers=2,
    hidden_size=16,
    discriminator_size=16,
    generator_epochs=1,
    discriminator_epochs=1,
    every_word=True,
    batch_size=8,
    lr=0.03,
    weight_decay=0,
)
PROMPTS = torch.tensor([[2, 3, 4, BREAK], [5, 6, 7, BREAK]] * 4)
REAL = torch.tensor([[2, 3, 2, 3, BREAK]] * 8)


@pytest.fixture(autouse=True)
def _checkpoints_elsewhere(tmp_path, monkeypatch):
    monkeypatch.setenv("DVC_ROOT", str(tmp_path))


def train(module, examples, steps, precision="fp32"):
    run = Run("test", 0, Hardware(accelerator="cpu", precision=precision))
    return fit(module, examples, None, steps=steps, batch_size=8, run=run)


def adversarial(generator, discriminator, rehearsal=0, head_start=0, lr_decay=False):
    settings = AdversarialSettings(
        epochs=1,
        rehearsal=rehearsal,
        head_start=head_start,
        batch_size=8,
        lr=0.01,
        lr_decay=lr_decay,
        weight_decay=0,
    )
    return AdversarialTraining(generator, discriminator, settings)


def moved(before, after):
    pairs = zip(before.parameters(), after.parameters(), strict=True)
    return {not torch.equal(old, new) for old, new in pairs}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ([2, BREAK, BREAK], [2, 0]),  # [1, 0] × 1 × 2
        ([2, 3, BREAK], [1, 0.75]),  # ([1, 0] × 1 × 2 + [0, 3] × 1 × 0.5) / 2
        ([2, 3, 2], [8 / 3, 0.5]),  # (twice [1, 0] × 2 × 2 + [0, 3] × 1 × 0.5) / 3
        ([UNKNOWN, 3, BREAK], [0, 1.5]),
        ([UNKNOWN, BREAK, BREAK], [0, 0]),
    ],
)
def test_the_discriminator_reads_the_tf_idf_weighted_mean_vector(line, expected):
    discriminator = Discriminator(words=4, size=2, hidden=2)
    vectors = torch.tensor([[9.0, 9], [9, 9], [1, 0], [0, 3]])
    discriminator.set_embeddings(vectors, idf=torch.tensor([9, 9, 2, 0.5]))
    [vector] = discriminator.sentence_vectors(count_words(torch.tensor([line]), 4))
    assert vector.tolist() == pytest.approx(expected)


@pytest.mark.parametrize("precision", ["fp32", "auto"])
@pytest.mark.parametrize("loss", LOSSES)
def test_each_adversarial_step_moves_one_network(make_networks, loss, precision):
    start = adversarial(*make_networks(loss))
    one, two, three = (copy.deepcopy(start) for _ in range(3))
    for steps, module in enumerate((one, two, three), start=1):
        train(module, (REAL, PROMPTS, PROMPTS), steps, precision)
    # With no weight decay and no rehearsal, only the discriminator's gradient can move a weight.
    for before, after, turn in ((start, one, "d"), (one, two, "g"), (two, three, "d")):
        assert moved(before.discriminator, after.discriminator) == {turn == "d"}
        assert moved(before.generator, after.generator) == {turn == "g"}


@pytest.mark.parametrize("extra", [{"rehearsal": 1}, {"head_start": 2}])
@pytest.mark.parametrize("loss", LOSSES)
def test_only_the_softmax_generator_departs_from_the_paper(make_networks, loss, extra):
    plain, other = (adversarial(*make_networks(loss), **options) for options in ({}, extra))
    for module in (plain, other):
        train(module, (REAL, PROMPTS, PROMPTS), 4)
    assert moved(plain.generator, other.generator) == {loss == "softmax"}


@pytest.mark.parametrize(("lr_decay", "last"), [(True, 0.0025), (False, 0.01)])
def test_the_learning_rate_falls_in_a_line(make_networks, lr_decay, last):
    module = adversarial(*make_networks("mse"), lr_decay=lr_decay)
    train(module, (REAL, PROMPTS, PROMPTS), 4)
    assert module.trainer.optimizers[0].param_groups[0]["lr"] == pytest.approx(last)


def test_the_generator_learns_to_fool_a_fixed_discriminator(make_networks):
    generator, discriminator = make_networks("softmax")
    pairs = torch.stack([REAL[:, :4], generator.write(PROMPTS)[:, :4]], dim=1)
    train(DiscriminatorPretraining(discriminator, PRETRAIN), (pairs,), 10)

    def fooled():
        return (
            (discriminator.line_logits(generator.write(PROMPTS.repeat(20, 1))) > 0).float().mean()
        )

    before = fooled()
    module = adversarial(generator, discriminator)
    module.configure_optimizers = lambda: torch.optim.Adam(generator.parameters(), 0.01)
    train(module, (REAL, PROMPTS, PROMPTS), 60)
    assert before < 0.3 < 0.9 < fooled()


def test_the_discriminator_sees_whole_generated_words(make_networks):
    generator, _ = make_networks("softmax")
    lines = generator.write(PROMPTS)
    counts = generator.word_counts(PROMPTS, lines)
    assert counts.requires_grad
    assert torch.equal(counts, count_words(lines, counts.shape[1]))


@pytest.mark.parametrize("loss", LOSSES)
def test_pretraining_teaches_the_generator_a_line(make_networks, loss, tmp_path):
    generator, _ = make_networks(loss)
    line = [2, 3, 4, 5, 6, 7, BREAK]
    examples = (windows(torch.tensor(line * 8), 4, every_word=True),)
    train(GeneratorPretraining(generator, PRETRAIN), examples, 80)
    generator.save(tmp_path / "g.safetensors")
    loaded = Generator.load(tmp_path / "g.safetensors")
    assert loaded.write(torch.tensor([line[-4:]]), temperature=0.1)[0, :7].tolist() == line


def test_pretraining_teaches_the_discriminator_which_side_is_rap(make_networks):
    _, discriminator = make_networks("mse")
    pairs = torch.tensor([[[2, 3], [8, 9]], [[3, 4], [9, 10]]])
    train(DiscriminatorPretraining(discriminator, PRETRAIN), (pairs,), 15)
    rap, news = discriminator.line_logits(torch.tensor([[2, 4], [8, 10]]))
    assert rap > 0 > news


@pytest.mark.parametrize(("every_word", "scored"), [(True, slice(1, None)), (False, slice(3, 4))])
def test_windows_make_each_word_a_target_once(every_word, scored):
    targets = windows(torch.arange(10), 3, every_word)[:, scored].flatten().tolist()
    assert targets == list(range(1 if every_word else 3, 10))


def test_the_published_loss_is_the_squared_error_on_the_last_word(make_networks):
    generator, _ = make_networks("mse")
    error = generator(torch.tensor([[2, 3, 4]]))[0, -1] - generator.vectors[5]
    loss = generator.next_word_loss(torch.tensor([[2, 3, 4, 5]]), every_word=False)
    assert loss.item() == pytest.approx(error.square().mean().item())


def test_lines_have_enough_words_and_none_unknown(make_networks):
    generator, _ = make_networks("softmax")
    generator.log_prior[[BREAK, UNKNOWN]] = 50
    lines = generator.write(PROMPTS)
    assert (lines[:, :FEWEST_WORDS] > UNKNOWN).all()
    assert (lines[:, FEWEST_WORDS:] == BREAK).all()


def test_the_lstm_is_kept_out_of_cudas_autocast(make_networks):
    generator, _ = make_networks("softmax")
    seen = []
    for layer in (generator.lstm, generator.dense):
        layer.register_forward_hook(
            lambda layer, *_: seen.append((layer, torch.is_autocast_enabled("cuda")))
        )
    torch.set_autocast_enabled("cuda", True)
    try:
        generator(PROMPTS)
        generator.write(PROMPTS)
    finally:
        torch.set_autocast_enabled("cuda", False)
    assert set(seen) == {(generator.lstm, False), (generator.dense, True)}


def test_words_are_sampled_as_often_as_they_are_likely(make_networks):
    generator, _ = make_networks("softmax")
    generator.keys.zero_()
    generator.log_prior[:] = -torch.inf
    generator.log_prior[[2, 5, 11]] = torch.tensor([0.7, 0.2, 0.1]).log()
    prompts, rng = PROMPTS.repeat(50, 1), torch.Generator().manual_seed(0)
    lines = generator.write(prompts, noise=torch.rand(len(prompts), MOST_WORDS, generator=rng))
    words, counts = lines.unique(return_counts=True)
    assert words.tolist() == [2, 5, 11]
    assert (counts / lines.numel()).tolist() == pytest.approx([0.7, 0.2, 0.1], abs=0.02)
