"""Compares rhyme enhancement weights on the GAN's continuations of validation lines.

Run it in a folder where the pipeline has run.
"""

from statistics import mean

import torch

from barsmith.conf.gan import EnhanceSettings
from barsmith.conf.paths import split_file
from barsmith.gan.bert.masking import logits_at, tokenize
from barsmith.gan.enhancer import Enhancer
from barsmith.generation.passages import continue_first_lines
from barsmith.lyrics.prompts import choose_passages
from barsmith.lyrics.song import load_songs
from barsmith.phonetics.endings import matching_syllables
from barsmith.registry import Shelf
from barsmith.rhyme.density import rhyme_density
from barsmith.text.words import words

COUPLETS = 200
CHANGES = [
    {},
    {"masked_words": 1},
    {"w1": 0.05},
    {"w1": 0.5},
    {"w2": 0.002},
    {"w3": 0.5},
    {"candidates": 500},
]


@torch.inference_mode()
def end_word_rank(enhancer: Enhancer, lines: list[str]) -> int:
    """The median place of a line's last word among all of BERT's guesses for it."""
    tokenizer = enhancer.tokenizer
    masked = [[*words(line)[:-1], tokenizer.mask_token] for line in lines]
    ids = tokenize(tokenizer, masked).to(enhancer.bert.device)
    logits = logits_at(enhancer.bert, ids, ids == tokenizer.mask_token_id).cpu()
    ends = tokenizer.convert_tokens_to_ids([words(line)[-1] for line in lines])
    return int((logits > logits[range(len(lines)), ends, None]).sum(1).median())


def main() -> None:
    human = choose_passages(load_songs(split_file("validation")), COUPLETS, 0, seed=0)
    shelf = Shelf()
    plain = continue_first_lines(shelf.model("gan"), human.couplets, seed=0, gate=None)
    enhancer = shelf.enhancer

    def report(name: object, couplets: list[list[str]]) -> None:
        rhymed = mean(matching_syllables(*couplet) > 0 for couplet in couplets)
        density = mean(rhyme_density(couplet, lookback=10) for couplet in couplets)
        rank = end_word_rank(enhancer, [line for _, line in couplets])
        print(f"| {name} | {rhymed:.0%} | {density:.2f} | {rank} |")

    print("| Settings | Rhyming couplets | RD | Median BERT rank |\n| --- | --- | --- | --- |")
    report("no enhancement", plain)
    for change in CHANGES:
        enhancer.settings = EnhanceSettings(**change)
        report(change or "defaults", enhancer.enhance(plain, [1] * len(plain)))


if __name__ == "__main__":
    main()
