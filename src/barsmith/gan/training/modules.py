"""Pre-training each network, then training them against each other."""

from typing import TYPE_CHECKING

import torch
from pytorch_lightning import LightningModule
from torch import Tensor
from torch.func import functional_call
from torch.nn.functional import logsigmoid

from barsmith.gan.network.discriminator import Discriminator
from barsmith.gan.network.generator import Generator
from barsmith.training.batches import Examples

if TYPE_CHECKING:
    from barsmith.conf.gan import AdversarialSettings, GanOptimisation, PretrainSettings


def windows(stream: Tensor, context: int, every_word: bool) -> Tensor:
    """Runs of `context` words and one more, in which each word is a target once."""
    return stream.unfold(0, context + 1, context if every_word else 1)


class _WithAdam(LightningModule):
    def __init__(self, settings: "GanOptimisation") -> None:
        super().__init__()
        self.hparams.update(settings.model_dump())

    def configure_optimizers(self) -> torch.optim.Optimizer:
        lr, decay = self.hparams["lr"], self.hparams["weight_decay"]
        return torch.optim.Adam(self.parameters(), lr, weight_decay=decay, fused=True)

    def on_train_batch_start(self, batch: Examples, step: int) -> None:
        if self.hparams["lr_decay"]:
            [group] = self.trainer.optimizers[0].param_groups
            group["lr"] = self.hparams["lr"] * (1 - step / self.trainer.num_training_batches)


class GeneratorPretraining(_WithAdam):
    def __init__(self, generator: Generator, settings: "PretrainSettings") -> None:
        super().__init__(settings)
        self.generator, self.every_word = generator, settings.every_word

    def training_step(self, batch: Examples) -> Tensor:
        loss = self.generator.next_word_loss(batch[0], self.every_word)
        self.log("train_loss", loss)
        return loss

    def validate(self, batch: Examples) -> dict[str, Tensor]:
        return {"validation_loss": self.generator.next_word_loss(batch[0], self.every_word)}


class DiscriminatorPretraining(_WithAdam):
    """Binary cross-entropy on pairs of a rap line and a news sentence."""

    def __init__(self, discriminator: Discriminator, settings: "PretrainSettings") -> None:
        super().__init__(settings)
        self.discriminator = discriminator

    def training_step(self, batch: Examples) -> Tensor:
        loss = -logsigmoid(self.discriminator.margins(batch[0])).mean()
        self.log("train_loss", loss)
        return loss

    def validate(self, batch: Examples) -> dict[str, Tensor]:
        margins = self.discriminator.margins(batch[0])
        return {
            "validation_loss": -logsigmoid(margins).mean(),
            "validation_accuracy": (margins > 0).float().mean(),
        }


class AdversarialTraining(_WithAdam):
    """Even steps move the discriminator up the minimax loss, odd ones the generator down it.

    One Adam serves both, as it leaves alone every weight that a step gave no gradient.
    """

    def __init__(
        self, generator: Generator, discriminator: Discriminator, settings: "AdversarialSettings"
    ) -> None:
        super().__init__(settings)
        self.generator, self.discriminator = generator, discriminator
        published = generator.loss == "mse"
        self.rehearsal = 0 if published else settings.rehearsal
        self.head_start = 0 if published else settings.head_start

    def training_step(self, batch: Examples, step: int) -> Tensor:
        real_lines, prompts, rehearsed = batch
        lines = self.generator.write(prompts)
        # Autocast would reuse the weights that it cast, without a gradient, while writing.
        torch.clear_autocast_cache()
        # Against a discriminator that knows only news, the generator's loss has no floor.
        if step % 2 == 0 or step < min(self.head_start, self.trainer.num_training_batches / 2):
            real, fake = (
                self.discriminator.line_logits(real_lines),
                self.discriminator.line_logits(lines),
            )
            return -self._minimax(real, fake)

        fixed = {name: weight.detach() for name, weight in self.discriminator.named_parameters()}
        fake = functional_call(
            self.discriminator, fixed, self.generator.word_counts(prompts, lines)
        )
        loss = self._minimax(self.discriminator.line_logits(real_lines).detach(), fake)
        if self.rehearsal:
            loss = loss + self.rehearsal * self.generator.next_word_loss(rehearsed)
        return loss

    def _minimax(self, real: Tensor, fake: Tensor) -> Tensor:
        """log D(x) + log(1 − D(G(z))), from logits."""
        loss = logsigmoid(real).mean() + logsigmoid(-fake).mean()
        self.log("minimax_loss", loss)
        self.log("real_score", real.sigmoid().mean())
        self.log("generated_score", fake.sigmoid().mean())
        return loss
