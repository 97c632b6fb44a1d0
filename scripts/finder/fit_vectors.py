"""Write the word vectors by which `barsmith rhymes --about` ranks.

python scripts/finder/fit_vectors.py
"""

import numpy as np
from transformers import AutoModel, AutoTokenizer
from wordfreq import top_n_list

from barsmith.metrics.embedder import Embedder
from barsmith.phonetics.stress import WEAK_RANKS
from barsmith.rhyme.finder.entries import load_entries
from barsmith.rhyme.finder.topics import SCALE, VECTORS
from barsmith.utils.hub import pretrained

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
TOPIC_WORDS = 15_000  # the commonest in English, names among them
DIMENSIONS = 96
BATCH = 256


def main() -> None:
    listed = {*" ".join(load_entries().texts).split(), *top_n_list("en", TOPIC_WORDS)}
    words = [word for word in listed - WEAK_RANKS.keys() if word.isascii() and word.isalpha()]
    tokenizer = pretrained(AutoTokenizer, MODEL)
    words.sort(key=lambda word: (len(tokenizer.tokenize(word)), word))  # so that none is padded
    embedder = Embedder(pretrained(AutoModel, MODEL), tokenizer)
    full = np.vstack([embedder.embed(words[at : at + BATCH]) for at in range(0, len(words), BATCH)])
    full -= full.mean(0)
    _, axes = np.linalg.eigh(full.T @ full)
    vectors = full @ axes[:, -DIMENSIONS:]
    vectors *= SCALE / np.linalg.norm(vectors, axis=1, keepdims=True)
    np.savez_compressed(
        VECTORS,
        words=np.frombuffer(" ".join(words).encode(), np.uint8),
        vectors=vectors.round().astype(np.int8),
    )
    print(f"{len(words):,} words")


if __name__ == "__main__":
    main()
