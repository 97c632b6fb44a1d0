import pytest
import torch

from barsmith.gan.network.discriminator import Discriminator
from barsmith.gan.network.generator import Generator

WORDS, SIZE, CONTEXT = 12, 8, 4


@pytest.fixture
def make_networks():
    def make(loss):
        torch.manual_seed(0)
        vectors = torch.randn(WORDS, SIZE)
        generator = Generator(WORDS, SIZE, 16, 2, CONTEXT, loss)
        generator.set_embeddings(vectors, torch.arange(WORDS))
        discriminator = Discriminator(WORDS, SIZE, 16)
        discriminator.set_embeddings(vectors, torch.ones(WORDS))
        return generator, discriminator

    return make
