"""The Lightning module that fine-tunes Raply's models and the writer."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any

import torch
from pytorch_lightning import LightningModule
from torch import Tensor
from torch.nn.functional import cross_entropy

from barsmith.conf.lm import FineTuning
from barsmith.lm.network.attention import choose_attention
from barsmith.lm.network.head import centred_if_frozen
from barsmith.lm.network.loading import LanguageModel, load_base
from barsmith.lm.training.frozen import freeze, in_int8
from barsmith.lm.training.packing import pack
from barsmith.lm.training.sampled_softmax import SampledSoftmax
from barsmith.training.batches import Examples, count_steps
from barsmith.training.fit import Fitted, Run, fit
from barsmith.training.trainer import for_training
from barsmith.utils.hardware import device_of, may_use_int8

WARMUP_SHARE = 0.05


class CausalLanguageModule(LightningModule):
    def __init__(self, network: Any, lr: float, steps: int, schedule: str, dropout: bool) -> None:
        super().__init__()
        self.save_hyperparameters(ignore="network")
        self.network = network
        self.sampled_softmax: SampledSoftmax | None = None

    def on_train_batch_start(self, batch: Examples, batch_idx: int) -> None:
        self.network.train(self.hparams["dropout"])

    def training_step(self, batch: Examples) -> Tensor:
        inputs, labels = batch
        if self.sampled_softmax:
            logits, labels = self.sampled_softmax(inputs, labels)
        else:
            logits = self.network(inputs, use_cache=False).logits
        # Autocast would copy the logits, by far the largest tensor, to fp32.
        with torch.autocast(self.device.type, enabled=False):
            losses = cross_entropy(logits.flatten(0, 1), labels.flatten(), reduction="none")
        loss = losses.float().sum() / (labels >= 0).sum()
        self.log("train_loss", loss)
        return loss

    def validate(self, batch: Examples) -> dict[str, Tensor]:
        inputs, labels = batch
        logits = self.network(inputs, use_cache=False).logits
        return {"validation_loss": cross_entropy(logits.flatten(0, 1), labels.flatten())}

    def configure_optimizers(self) -> Any:
        trained = [weight for weight in self.parameters() if weight.requires_grad]
        optimizer = torch.optim.Adam(trained, lr=self.hparams["lr"], fused=True)
        schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, self._rate)
        return [optimizer], [{"scheduler": schedule, "interval": "step"}]

    def _rate(self, step: int) -> float:
        if self.hparams["schedule"] == "constant":
            return 1.0
        steps: int = self.hparams["steps"]
        return min((step + 1) / (WARMUP_SHARE * steps + 1), 1 - step / steps)


def fine_tune(
    train: Sequence[str], validation: Sequence[str], settings: FineTuning, lr: float, run: Run
) -> tuple[LanguageModel, Fitted]:
    device = device_of(for_training(run.hardware))
    model = load_base(settings.base, settings.tiny, train, run.seed)
    frozen = freeze(model.network, 0 if settings.tiny else settings.frozen)
    choose_attention(model.network, device)
    needed = settings.max_steps and settings.max_steps * settings.batch_size
    tokenizer, start = model.tokenizer, model.start_token
    examples = pack(train, tokenizer, settings.block, needed, run.seed, start)
    held_out = pack(validation, tokenizer, settings.block, settings.validation_blocks, 0, start)
    steps = count_steps(examples, settings.batch_size, settings.epochs, settings.max_steps)
    module = CausalLanguageModule(model.network, lr, steps, settings.schedule, settings.dropout)
    approximates = bool(frozen) and may_use_int8(run.hardware)
    module.hparams.update(frozen=settings.frozen, approximates=approximates)
    if approximates:
        module.sampled_softmax = SampledSoftmax(model.network, examples[1])
    rounding = in_int8(frozen) if approximates else nullcontext()
    with centred_if_frozen(model.network), rounding:
        fitted = fit(
            module, examples, held_out, steps=steps, batch_size=settings.batch_size, run=run
        )
    return model, fitted
