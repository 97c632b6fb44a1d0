"""Fine-tuning BERT on rap lines as a masked language model."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import torch
from pytorch_lightning import LightningModule
from torch import Tensor
from torch.nn.functional import cross_entropy
from transformers import AutoTokenizer, BertConfig, BertForMaskedLM, BertTokenizer

from barsmith.gan.bert.masking import CLOSING_TOKENS, MOST_TOKENS, logits_at, tokenize
from barsmith.training.batches import Examples
from barsmith.utils.errors import UserError
from barsmith.utils.hub import pretrained

if TYPE_CHECKING:
    from barsmith.conf.gan import BertSettings

Lines = Sequence[Sequence[str]]
_UNSCORED = -100


def load_bert(settings: "BertSettings", lines: Lines) -> tuple[Any, Any]:
    """The model to start from, and its tokenizer."""
    if settings.tiny:
        tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ".", *_by_frequency(lines)[:1000]]
        config = BertConfig(
            vocab_size=len(tokens),
            hidden_size=32,
            num_hidden_layers=2,
            num_attention_heads=2,
            intermediate_size=64,
            max_position_embeddings=MOST_TOKENS,
        )
        return BertForMaskedLM(config), BertTokenizer({t: i for i, t in enumerate(tokens)})
    if pretrained(BertConfig, settings.model).model_type != "bert":
        raise UserError(f"{settings.model} is not a BERT; set bert.model to one")
    return pretrained(BertForMaskedLM, settings.model), pretrained(AutoTokenizer, settings.model)


def candidate_words(tokenizer: Any, lines: Lines, most: int) -> list[str]:
    """The commonest words of `lines` that are one whole token: all that may fill a mask."""
    tokens = tokenizer.get_vocab()
    return [
        word
        for word in _by_frequency(lines)
        if word in tokens and word.isalpha() and (len(word) > 1 or word in "ai")
    ][:most]


def masked_examples(tokenizer: Any, lines: Lines, settings: "BertSettings") -> Examples:
    """Token ids with some of them hidden, and the labels of those."""
    ids = tokenize(tokenizer, lines)
    last = (ids != tokenizer.pad_token_id).sum(1, keepdim=True) - CLOSING_TOKENS - 1
    places = torch.arange(ids.shape[1])
    draws = torch.rand(ids.shape).masked_fill((places == 0) | (places > last), torch.inf)
    hidden = draws < settings.mask_share
    hidden |= (places == last) & (torch.rand(last.shape) < settings.end_mask_share)
    hidden |= ~hidden.any(1, keepdim=True) & (places == draws.argmin(1, keepdim=True))
    # Only masks are ever filled, so BERT's trick of leaving some hidden tokens in is not needed.
    return ids.masked_fill(hidden, tokenizer.mask_token_id), ids.masked_fill(~hidden, _UNSCORED)


class BertTuning(LightningModule):
    def __init__(self, bert: Any, settings: "BertSettings") -> None:
        super().__init__()
        self.hparams.update(settings.model_dump())
        self.bert = bert
        layers = bert.bert.encoder.layer
        if settings.trained_layers < len(layers):
            bert.bert.embeddings.requires_grad_(False)
            layers[: -settings.trained_layers].requires_grad_(False)

    def configure_optimizers(self) -> torch.optim.Optimizer:
        weights = [weight for weight in self.parameters() if weight.requires_grad]
        lr, decay = self.hparams["lr"], self.hparams["weight_decay"]
        return torch.optim.AdamW(weights, lr, weight_decay=decay, fused=True)

    def training_step(self, batch: Examples) -> Tensor:
        loss = self._loss(*batch)
        self.log("train_loss", loss)
        return loss

    def validate(self, batch: Examples) -> dict[str, Tensor]:
        return {"validation_loss": self._loss(*batch)}

    def _loss(self, ids: Tensor, labels: Tensor) -> Tensor:
        hidden = labels != _UNSCORED
        return cross_entropy(logits_at(self.bert, ids, hidden), labels[hidden])


def _by_frequency(lines: Lines) -> list[str]:
    return [word for word, _ in Counter(word for line in lines for word in line).most_common()]
