"""The LSTM that predicts the next word's vector."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from barsmith.conf.gan import Loss
from barsmith.gan.network.constants import BREAK, FEWEST_WORDS, MOST_WORDS, UNKNOWN
from barsmith.gan.network.stored_network import Network

_LOGIT_SCALE = 20  # turns cosines into logits, so that a gradient can pass through "nearest word"
_State = tuple[Tensor, Tensor]


class Generator(Network):
    vectors: Tensor
    keys: Tensor
    log_prior: Tensor

    def __init__(
        self, words: int, size: int, hidden: int, layers: int, context: int, loss: Loss
    ) -> None:
        super().__init__(
            words=words, size=size, hidden=hidden, layers=layers, context=context, loss=loss
        )
        self.context, self.loss = context, loss
        self.register_buffer("vectors", torch.zeros(words, size))
        self.register_buffer("keys", torch.zeros(words, size))
        self.register_buffer("log_prior", torch.zeros(words))
        self.lstm = nn.LSTM(size, hidden, layers, batch_first=True)
        self.dense = nn.Linear(hidden, size)

    def set_embeddings(self, vectors: Tensor, stream: Tensor) -> None:
        """Take the word vectors, which stay fixed, and the training text's word frequencies."""
        if self.loss == "mse":
            self.vectors, self.keys = vectors, functional.normalize(vectors)
            return
        # Raw vectors share one large direction, and a frequent word's is far longer than others.
        self.vectors = functional.normalize(vectors - vectors.mean(0)) * vectors.shape[1] ** 0.5
        self.keys = self.vectors / 2
        self.log_prior = (stream.bincount(minlength=len(vectors)) + 0.1).log()

    def forward(self, ids: Tensor) -> Tensor:
        """The predicted vector of the word after each of `ids`."""
        predicted: Tensor = self.dense(self._run_lstm(ids)[0])
        return predicted

    def _run_lstm(self, ids: Tensor, state: _State | None = None) -> tuple[Tensor, _State]:
        # Autocast runs cuDNN's LSTM in fp16 even when asked for bf16, and no loss is scaled.
        with torch.autocast("cuda", enabled=False):
            outputs, (hidden, cell) = self.lstm(self.vectors[ids], state)
        return outputs, (hidden, cell)

    def logits(self, predicted: Tensor) -> Tensor:
        if self.loss == "mse":
            predicted = functional.normalize(predicted, dim=-1) * _LOGIT_SCALE
        return predicted @ self.keys.T + self.log_prior

    def next_word_loss(self, windows: Tensor, every_word: bool = True) -> Tensor:
        """The loss on each window's last word, or on every word after its first."""
        scored = slice(None) if every_word else slice(-1, None)
        predicted, targets = self(windows[:, :-1])[:, scored], windows[:, 1:][:, scored]
        if self.loss == "mse":
            return functional.mse_loss(predicted, self.vectors[targets])
        return functional.cross_entropy(
            self.logits(predicted).flatten(0, 1), targets.flatten().long()
        )

    @torch.no_grad()
    def write(self, prompts: Tensor, temperature: float = 1, noise: Tensor | None = None) -> Tensor:
        """One line after each prompt, padded with BREAK. Under `mse`, the nearest words.

        `noise` has MOST_WORDS numbers in [0, 1) for each prompt, in place of torch's own.
        """
        lines = prompts.new_full((len(prompts), MOST_WORDS), BREAK)
        rows, ids, state = torch.arange(len(prompts), device=prompts.device), prompts, None
        for place in range(MOST_WORDS):
            outputs, state = self._run_lstm(ids, state)
            logits = self.logits(self.dense(outputs[:, -1])).float()
            logits[:, [UNKNOWN] if place >= FEWEST_WORDS else [UNKNOWN, BREAK]] = -torch.inf
            if self.loss == "mse":
                chosen = logits.argmax(1)
            else:
                uniforms = torch.rand(len(rows)) if noise is None else noise[rows, place]
                chosen = _sample(logits / temperature, uniforms)
            lines[rows, place] = chosen.to(lines.dtype)
            going = chosen != BREAK
            if not going.any():
                break
            rows, ids = rows[going], chosen[going, None]
            state = state[0][:, going], state[1][:, going]
        return lines

    def word_counts(self, prompts: Tensor, lines: Tensor) -> Tensor:
        """How often each word is in `lines`, with the gradient of its soft weight at each place.

        This is the straight-through estimator: the discriminator sees whole words, as it does in
        real lines, and its gradient still reaches the generator.
        """
        predicted = self(torch.cat([prompts, lines[:, :-1]], dim=1))[:, -lines.shape[1] :]
        rows, places = (lines != BREAK).nonzero(as_tuple=True)
        logits = self.logits(predicted[rows, places]).float()
        logits[:, [BREAK, UNKNOWN]] = -torch.inf  # these places hold words
        soft = logits.softmax(1)
        expected = soft.new_zeros(len(lines), soft.shape[1]).index_add(0, rows, soft)
        return count_words(lines, soft.shape[1]) + (expected - expected.detach())


def count_words(lines: Tensor, vocabulary: int) -> Tensor:
    counts = torch.zeros(len(lines), vocabulary, device=lines.device)
    return counts.scatter_add_(1, lines.long(), (lines != BREAK).float())


def _sample(logits: Tensor, uniforms: Tensor) -> Tensor:
    """One random number a row, where torch.multinomial would draw one for every word."""
    # In whole numbers, since CUDA has no deterministic cumulative sum of floats.
    totals = (logits.softmax(1) * 2**30).int().cumsum(1, dtype=torch.int32)
    share = 1 - uniforms[:, None]
    whole = totals[:, -1:]
    drawn = (share.to(logits.device) * whole).ceil().int().clamp(min=1).minimum(whole)
    return torch.searchsorted(totals, drawn).squeeze(1)
