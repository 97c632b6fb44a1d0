"""A verse of 16 bars, all rules on, beside one plain sample of as many tokens from its base."""

import time
from statistics import mean

import torch
from inputs import couplets, songs
from tables import Row, figure
from torch.nn.functional import cross_entropy
from transformers import AutoModelForCausalLM, AutoTokenizer
from trials import MACHINES, apart, seconds

from barsmith.generation.request import Request
from barsmith.registry import Shelf
from barsmith.utils.hub import pretrained
from barsmith.writer.rules.instructions import instruction

PLAIN_TOKENS = 190
VERSES_READ, TOKENS_READ = 8, 128


@torch.inference_mode()
def loss(network, tokenizer):
    verses = ["\n".join(song.verses[0]) for song in songs("test")[:VERSES_READ]]
    texts = [torch.tensor(tokenizer.encode(verse)[:TOKENS_READ]) for verse in verses]
    return mean(cross_entropy(network(ids[None]).logits[0, :-1], ids[1:]).item() for ids in texts)


def ours():
    """Seconds to load, to the first new line and for the whole verse; and the network's loss."""
    shelf, (couplet,) = Shelf(), couplets(1)
    loading = seconds(lambda: shelf.writer)
    shelf.writer.decoder.tree_for(Request(), couplet[0])  # the first verse ever stores the prompt
    start = time.perf_counter()
    lines = shelf.writer.continue_verse(couplet[:1], Request(), shelf.gate())
    times = [time.perf_counter() - start for _ in lines]
    return loading, times[0], times[-1], loss(*shelf.writer.decoder.model)


def peer(dtype, with_loss):
    (couplet,) = couplets(1)
    base = Shelf().settings.writer_base or Shelf().require("writer")
    network = pretrained(AutoModelForCausalLM, base, dtype=getattr(torch, dtype))
    tokenizer = pretrained(AutoTokenizer, base)
    prompt = tokenizer(instruction(Request(), couplet[0]), return_tensors="pt")
    length = {"min_new_tokens": PLAIN_TOKENS, "max_new_tokens": PLAIN_TOKENS}
    network.generate(**prompt, max_new_tokens=1)  # brings the weights into memory
    spent = seconds(lambda: network.generate(**prompt, do_sample=True, **length))
    return spent, with_loss and loss(network, tokenizer)


def rows():
    exact = None
    for machine, environment in MACHINES.items():
        own, rivals = apart(ours, environment=environment), {}
        loading, first, whole, own_loss = own.value
        for dtype in ("float32", "bfloat16") if machine == "bf16" else ("float32",):
            rivals[dtype] = apart(peer, dtype, not exact, environment=environment)
            exact = exact or rivals[dtype].value[1]
        dtype, rival = min(rivals.items(), key=lambda item: item[1].value[0])
        yield Row(
            f"{machine}: a verse of 16 bars",
            figure(own, f"{whole:.0f} s"),
            figure(rival, f"`generate`, {dtype}: {rival.value[0]:.0f} s"),
            f"{whole / rival.value[0]:.2f} × the time",
        )
        yield Row(f"{machine}: its first line", f"{first:.0f} s")
        yield Row(f"{machine}: loading", f"{loading:.1f} s")
        yield Row(f"{machine}: loss", f"{own_loss:.3f}", f"float32: {exact:.3f}")
