"""The figures that the two papers published, by model and measure."""

# Raply's tables 1 and 2, with the two systems that it quotes.
RAPLY: dict[str, dict[str, float]] = {
    "human": {"rhyme_density": 0.6},
    "slurs": {"rhyme_density": 0.7, "slur_score": 0.02, "perplexity": 41.6},
    "mitislurs": {"rhyme_density": 0.8, "slur_score": 0.008, "perplexity": 46.3},
    "Ghostwriter": {"rhyme_density": 0.17},
    "DopeLearning": {"rhyme_density": 1.4, "slur_score": 0.23},
}
RAPLY_CORPORA = {
    "slurs": {"songs": 15_282, "words": 6_514_188},
    "mitislurs": {"songs": 10_748, "words": 4_531_673},
}
# The LSTM-GAN paper's evaluation. It gives neither the lookback nor the length of its texts.
LSTM_GAN: dict[str, dict[str, float]] = {
    "baseline": {"verse_rhyme_density": 0.33, "smog": 8.1},
    "gan": {"verse_rhyme_density": 0.65, "smog": 11.2},
}
