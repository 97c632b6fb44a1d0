"""Top-k sampling beside transformers' `generate` and CTranslate2."""

import os
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from inputs import couplets, songs
from tables import Row, race
from transformers import AutoModelForCausalLM, AutoTokenizer
from trials import MACHINES, apart, seconds

from barsmith.generation.request import Request
from barsmith.lm.network.loading import load
from barsmith.metrics.perplexity import verse_counts
from barsmith.raply.format import MARKER, as_text
from barsmith.registry import Shelf

FOLDER = Path("models/slurs")
NEW_LINES, NEW_TOKENS = 4, 52  # about as much text either way
LONE_PROMPTS, VERSES_READ = 4, 16


def batches(size):
    prompts = [couplet[:1] for couplet in couplets(max(size, LONE_PROMPTS))]
    return [prompts[start : start + size] for start in range(0, len(prompts), size)]


def rate(sample, size):
    """`sample` takes a batch of prompts and says how many tokens it wrote."""
    work, written = batches(size), []
    sample(work[0][:1])
    spent = seconds(lambda: written.extend(map(sample, work)))
    return sum(written) / spent


def ours(size):
    raply = Shelf().model("slurs")

    def sample(prompts):
        verses = raply.continue_verses(prompts, Request(bars=1 + NEW_LINES), None)
        return sum(len(raply.model.encode(as_text(list(lines)))) for lines in verses)

    return rate(sample, size)


def generate(size, dtype):
    settings = Shelf().settings
    network = AutoModelForCausalLM.from_pretrained(FOLDER, dtype=dtype)
    tokenizer = AutoTokenizer.from_pretrained(FOLDER, padding_side="left")
    tokenizer.pad_token = tokenizer.eos_token

    def sample(prompts):
        texts = [tokenizer.eos_token + as_text(prompt) + MARKER for prompt in prompts]
        network.generate(
            **tokenizer(texts, padding=True, return_tensors="pt"),
            do_sample=True,
            top_k=settings.sampling.top_k,
            min_new_tokens=NEW_TOKENS,
            max_new_tokens=NEW_TOKENS,
            pad_token_id=tokenizer.eos_token_id,
        )
        return NEW_TOKENS * len(prompts)

    return rate(sample, size)


def convert(folder):
    from ctranslate2.converters import TransformersConverter

    TransformersConverter(str(FOLDER)).convert(folder, quantization="int8", force=True)


def ctranslate2(size, folder):
    from ctranslate2 import Generator

    generator = Generator(folder, compute_type="int8", intra_threads=os.cpu_count())
    tokenizer, top_k = AutoTokenizer.from_pretrained(FOLDER), Shelf().settings.sampling.top_k

    def sample(prompts):
        texts = [tokenizer.eos_token + as_text(prompt) + MARKER for prompt in prompts]
        results = generator.generate_batch(
            [tokenizer.tokenize(text) for text in texts],
            sampling_topk=top_k,
            min_length=NEW_TOKENS,
            max_length=NEW_TOKENS,
            include_prompt_in_result=False,
        )
        return sum(len(result.sequences_ids[0]) for result in results)

    return rate(sample, size)


def loss(as_sampled):
    model = Shelf().model("slurs").model if as_sampled else load(FOLDER)
    verses = [song.verses[0] for song in songs("test")[:VERSES_READ]]
    nats, tokens, _ = zip(*(verse_counts(model, as_text(verse)) for verse in verses), strict=True)
    return sum(nats) / sum(tokens)


def rows():
    exact = apart(loss, False, environment=list(MACHINES.values())[-1]).value
    with TemporaryDirectory() as converted:
        apart(convert, converted)
        for machine, environment in MACHINES.items():
            trial = partial(apart, environment=environment)
            dtypes = ("float32", "bfloat16") if machine == "bf16" else ("float32",)
            for size in (1, 64):
                work, own = f"{machine}: batch {size}", trial(ours, size)
                peer, dtype = max((trial(generate, size, dtype), dtype) for dtype in dtypes)
                yield race(work, own, f"`generate`, {dtype}", peer, "tokens/s")
                peer = trial(ctranslate2, size, converted)
                yield race(work, own, "CTranslate2 int8", peer, "tokens/s")
            yield Row(f"{machine}: loss", f"{trial(loss, True).value:.3f}", f"float32: {exact:.3f}")
