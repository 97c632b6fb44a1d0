"""A verse of 16 bars, all rules on, beside one plain sample of as many tokens from its base."""

import time

import torch
from inputs import couplets
from tables import Row, figure
from transformers import AutoModelForCausalLM, AutoTokenizer
from trials import WITHOUT_BF16, apart, seconds

from barsmith.generation.request import Request
from barsmith.registry import Shelf
from barsmith.utils.hardware import device_of
from barsmith.utils.hub import pretrained
from barsmith.writer.rules.instructions import instruction

PLAIN_TOKENS = 190


def ours():
    """Seconds to load, to the first new line, and for the whole verse."""
    shelf, (couplet,) = Shelf(), couplets(1)
    loading = seconds(lambda: shelf.writer)
    start = time.perf_counter()
    lines = shelf.writer.continue_verse(couplet[:1], Request(), shelf.gate())
    times = [time.perf_counter() - start for _ in lines]
    return loading, times[0], times[-1]


def peer(dtype):
    settings, (couplet,) = Shelf().settings, couplets(1)
    base = settings.writer_base or Shelf().require("writer")
    network = pretrained(AutoModelForCausalLM, base, dtype=getattr(torch, dtype))
    network.to(device_of(settings.hardware))
    tokenizer = pretrained(AutoTokenizer, base)
    text = instruction(Request(), couplet[0])
    prompt = tokenizer(text, return_tensors="pt").to(network.device)
    length = {"min_new_tokens": PLAIN_TOKENS, "max_new_tokens": PLAIN_TOKENS}
    return seconds(lambda: network.generate(**prompt, do_sample=True, **length))


def rows():
    machines = {
        "": ({}, ["bfloat16", "float32"]),
        ", CPU without bf16": (WITHOUT_BF16, ["float32"]),
    }
    for machine, (environment, dtypes) in machines.items():
        own = apart(ours, environment=environment)
        loading, first, whole = own.value
        rivals = {dtype: apart(peer, dtype, environment=environment) for dtype in dtypes}
        dtype, rival = min(rivals.items(), key=lambda item: item[1].value)
        yield Row(
            f"A verse of 16 bars{machine}",
            figure(own, f"{whole:.0f} s"),
            figure(rival, f"`generate`, {dtype}: {rival.value:.0f} s"),
            f"{whole / rival.value:.1f} × the time",
        )
        yield Row(f"Its first line; loading{machine}", f"{first:.0f} s; {loading:.0f} s")
