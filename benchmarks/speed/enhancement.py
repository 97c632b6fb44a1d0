"""Rhyme enhancement beside transformers' fill-mask pipeline, each filling one mask a line."""

from pathlib import Path

from inputs import couplets
from tables import race
from transformers import pipeline
from trials import apart, seconds

from barsmith.conf.gan import EnhanceSettings
from barsmith.gan.enhancer import Enhancer
from barsmith.text.words import words


def rate(enhance, lines):
    pairs = couplets(lines)
    enhance([["Warming up", "an empty cup"]])
    return len(pairs) / seconds(enhance, pairs)


def ours(lines):
    enhancer = Enhancer.load(Path("models"), EnhanceSettings(masked_words=1))
    return rate(lambda pairs: enhancer.enhance(pairs, [1] * len(pairs)), lines)


def peer(lines):
    fill = pipeline("fill-mask", "models/bert")

    def enhance(pairs):
        return [fill(" ".join([*words(line)[:-1], "[MASK] ."])) for _, line in pairs]

    return rate(enhance, lines)


def rows():
    for lines in (8, 256):
        own, rival = apart(ours, lines), apart(peer, lines)
        yield race(f"{len(couplets(lines))} lines", own, "fill-mask", rival, "lines/s", 4)
