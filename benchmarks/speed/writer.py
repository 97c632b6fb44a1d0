"""The writer beside sampling and reranking, with the same model and four times the time."""

import time
from statistics import fmean, median

import torch
from inputs import couplets
from tables import Row, figure, verdict
from transformers import AutoModelForCausalLM, AutoTokenizer
from trials import WITHOUT_BF16, apart

from barsmith.generation.request import Request
from barsmith.metrics.counts import RUN_CAP
from barsmith.registry import Shelf
from barsmith.rhyme.density import rhyme_runs
from barsmith.utils.hardware import device_of, dtype_of
from barsmith.writer.corpus.folder import WORD_COUNTS
from barsmith.writer.corpus.format import LINE_END, line_text, spoken_words
from barsmith.writer.corpus.word_counts import WordCounts

VERSES, PEER_TIME = 4, 4
CANDIDATES, LINE_TOKENS, FEWEST_WORDS = 16, 20, 5


def capped_density(lines):
    return fmean([min(run, RUN_CAP) for run in rhyme_runs(lines)] or [0])


def ours(bars, verses=VERSES):
    """Mean capped density, and the median seconds for a verse and for its first line."""
    shelf = Shelf()
    list(shelf.writer.continue_verse(["Warming up"], Request(bars=3), shelf.matcher()))
    densities, whole, first = [], [], []
    for couplet in couplets(verses):
        start, verse = time.perf_counter(), couplet[:1]
        lines = shelf.writer.continue_verse(couplet[:1], Request(bars=bars), shelf.matcher())
        verse.append(next(lines))
        first.append(time.perf_counter() - start)
        verse += lines
        whole.append(time.perf_counter() - start)
        densities.append(capped_density(verse))
    return fmean(densities), median(whole), median(first)


class Reranker:
    def __init__(self):
        shelf = Shelf()
        hardware, folder = shelf.settings.hardware, shelf.require("writer")
        self.matcher, self.spellings = (
            shelf.matcher(),
            WordCounts.load(folder / WORD_COUNTS).spellings,
        )
        self.network = AutoModelForCausalLM.from_pretrained(folder, dtype=dtype_of(hardware))
        self.network.to(device_of(hardware))
        self.tokenizer = AutoTokenizer.from_pretrained(folder)

    def candidates(self, verse):
        tokenizer = self.tokenizer
        read = (line_text(spoken_words(line), self.spellings) for line in verse)
        text = tokenizer.eos_token + "".join(read)
        prompt = tokenizer(text, return_tensors="pt").to(self.network.device)
        drawn = self.network.generate(
            **prompt,
            do_sample=True,
            num_return_sequences=CANDIDATES,
            max_new_tokens=LINE_TOKENS,
            eos_token_id=tokenizer.encode(LINE_END)[-1],
            pad_token_id=tokenizer.eos_token_id,
        )[:, prompt.input_ids.shape[1] :]
        texts = tokenizer.batch_decode(drawn, skip_special_tokens=True)
        lines = [text.rpartition("]")[2].strip() for text in texts]  # without its plan
        return [
            line
            for line in lines
            if len(line.split()) >= FEWEST_WORDS and self.matcher.is_clean(line)
        ]

    def verse(self, opening, bars, allowed_seconds):
        """Each line is the densest of all that can be sampled in its share of the time."""
        verse, start = [opening], time.perf_counter()
        for line in range(1, bars):
            pool = []
            while not pool or time.perf_counter() - start < allowed_seconds * line / (bars - 1):
                pool += self.candidates(verse)
            verse.append(max(pool, key=lambda candidate: capped_density([*verse, candidate])))
        return capped_density(verse), time.perf_counter() - start


def peer(bars, allowed_seconds):
    torch.manual_seed(0)
    reranker = Reranker()
    verses = [reranker.verse(couplet[0], bars, allowed_seconds) for couplet in couplets(VERSES)]
    return [fmean(column) for column in zip(*verses, strict=True)]


def rows():
    for bars in (4, 16):
        own = apart(ours, bars)
        density, whole, first = own.value
        rival = apart(peer, bars, PEER_TIME * whole)
        their_density, their_seconds = rival.value
        yield Row(
            f"Capped RD, {bars} bars",
            figure(own, f"{density:.2f} in {whole:.1f} s"),
            figure(rival, f"reranking: {their_density:.2f} in {their_seconds:.1f} s"),
            f"{density / their_density:.1f} ×",
            verdict("higher", density > their_density),
        )
    yield Row("A verse of 16 bars", f"{whole:.1f} s", target=verdict("5 s", whole <= 5))
    yield Row("Its first line", f"{first:.2f} s", target=verdict("1 s", first <= 1))
    older = apart(ours, 16, 1, environment=WITHOUT_BF16)
    yield Row("16 bars, CPU without bf16", figure(older, f"{older.value[1]:.1f} s"))
