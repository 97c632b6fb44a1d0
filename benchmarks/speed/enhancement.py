"""Rhyme enhancement beside transformers' fill-mask pipeline, each filling one mask a line."""

from pathlib import Path

from inputs import couplets
from tables import race
from transformers import pipeline
from trials import MACHINES, apart, seconds

from barsmith.conf.gan import EnhanceSettings
from barsmith.gan.enhancer import Enhancer
from barsmith.text.words import words

LINES = 32


def rate(enhance):
    pairs = couplets(LINES)
    enhance([["Warming up", "an empty cup"]])
    return len(pairs) / seconds(enhance, pairs)


def ours():
    enhancer = Enhancer.load(Path("models"), EnhanceSettings(masked_words=1))
    return rate(lambda pairs: enhancer.enhance(pairs, [1] * len(pairs)))


def peer():
    fill = pipeline("fill-mask", "models/bert")

    def enhance(pairs):
        return [fill(" ".join([*words(line)[:-1], "[MASK] ."])) for _, line in pairs]

    return rate(enhance)


def rows():
    for machine, environment in MACHINES.items():
        own, rival = (apart(each, environment=environment) for each in (ours, peer))
        yield race(f"{len(couplets(LINES))} lines, {machine}", own, "fill-mask", rival, "lines/s")
