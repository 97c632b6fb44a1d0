"""Learns the word vectors and the tf-idf weights."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from gensim.models import TfidfModel, Word2Vec

from barsmith.gan.data.embeddings import Embeddings
from barsmith.gan.network.constants import BREAK, MARKERS, UNKNOWN
from barsmith.utils.errors import UserError

if TYPE_CHECKING:
    from barsmith.conf.gan import DataSettings


def learn_embeddings(lines: Sequence[list[str]], settings: "DataSettings", seed: int) -> Embeddings:
    """Each line is a sentence to Word2Vec and a document to tf-idf."""
    common = Counter(term for line in lines for term in line).most_common(settings.max_words)
    words = [*MARKERS, *(word for word, count in common if count >= settings.min_count)]
    if len(words) == len(MARKERS):
        raise UserError(f"no word occurs {settings.min_count} times; lower gan.data.min_count")
    ids = {word: place for place, word in enumerate(words)}
    encoded = [[ids.get(term, UNKNOWN) for term in line] for line in lines]

    # The markers get vectors too, as the generator reads and predicts them.
    sentences = [list(MARKERS), *([words[i] for i in (*line, BREAK)] for line in encoded)]
    model = Word2Vec(
        sentences,
        vector_size=settings.vector_size,
        epochs=settings.epochs,
        min_count=1,
        seed=seed,
        workers=1,  # more would race, and the seed would not repeat
    )
    idfs = TfidfModel(Counter(line).items() for line in encoded).idfs
    idf = np.array([idfs.get(place, 0) for place in range(len(words))], dtype=np.float32)
    return Embeddings(words, model.wv[words], idf)
