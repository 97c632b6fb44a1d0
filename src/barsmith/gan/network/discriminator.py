"""Three dense layers that tell rap from other text by its tf-idf-weighted mean vector."""

import torch
from torch import Tensor, nn

from barsmith.gan.network.constants import MARKERS
from barsmith.gan.network.generator import count_words
from barsmith.gan.network.stored_network import Network


class Discriminator(Network):
    vectors: Tensor
    idf: Tensor

    def __init__(self, words: int, size: int, hidden: int) -> None:
        super().__init__(words=words, size=size, hidden=hidden)
        self.register_buffer("vectors", torch.zeros(words, size))
        self.register_buffer("idf", torch.zeros(words))
        self.layers = nn.Sequential(
            nn.Linear(size, hidden),
            nn.ReLU(),
            nn.Linear(hidden, hidden),
            nn.ReLU(),
            nn.Linear(hidden, 1),
        )

    def set_embeddings(self, vectors: Tensor, idf: Tensor) -> None:
        self.vectors, self.idf = vectors, idf

    def sentence_vectors(self, counts: Tensor) -> Tensor:
        """The mean, over a line's known words, of vector × tf-idf, from each word's count."""
        known = slice(len(MARKERS), None)
        counts = counts[:, known]
        tf_idf = counts * self.idf[known]
        # Soft counts must matter for an absent word too, where the slope of count² would be 0.
        uses = counts.detach().clamp(min=1)
        return (uses * tf_idf) @ self.vectors[known] / counts.sum(1, keepdim=True).clamp(min=1)

    def forward(self, counts: Tensor) -> Tensor:
        """The logit that each line is real rap."""
        logits: Tensor = self.layers(self.sentence_vectors(counts))
        return logits.squeeze(1).float()

    def line_logits(self, lines: Tensor) -> Tensor:
        logits: Tensor = self(count_words(lines, len(self.idf)))
        return logits

    def margins(self, pairs: Tensor) -> Tensor:
        """For each rap line and news sentence, the logit of the right answer."""
        logits = self.line_logits(pairs.flatten(0, 1)).view(-1, 2)
        return logits * logits.new_tensor([1, -1])
