"""How long our recipe needs to reach the loss that `Trainer` has after its first steps."""

from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from tables import Row, figure
from torch.nn.functional import cross_entropy
from trainers import Stopwatch, texts, train_ours, train_peer
from trials import MACHINES, apart

from barsmith.conf.hardware import Hardware
from barsmith.conf.settings import load_settings
from barsmith.lm.decoding.inference import for_inference
from barsmith.lm.network.loading import load
from barsmith.lm.training.packing import pack

PEER_STEPS, HELD_OUT_BLOCKS = 20, 32
OUR_STEPS = (20, 30, 45, 70, 100, 150)


def peer(folder):
    train_peer(stopwatch := Stopwatch(PEER_STEPS), folder)
    return stopwatch.seconds


@torch.inference_mode()
def held_out_loss(folder):
    network, tokenizer = for_inference(load(folder), Hardware(precision="fp32"))
    blocks = pack(texts("test"), tokenizer, load_settings().gpt2.block, HELD_OUT_BLOCKS, 0)
    losses = [
        cross_entropy(network(ids[None], use_cache=False).logits[0], labels).item()
        for ids, labels in zip(*(each.to(network.device) for each in blocks), strict=True)
    ]
    return sum(losses) / len(losses)


def trained(train, *arguments, environment):
    with TemporaryDirectory() as folder:
        trial = apart(train, *arguments, Path(folder), environment=environment)
        loss = apart(held_out_loss, Path(folder), environment={}).value
    print(f"{train.__name__}: loss {loss:.3f} in {trial.value:.0f} s", flush=True)
    return trial, loss


def rows():
    for machine, environment in MACHINES.items():
        rival, goal = trained(peer, environment=environment)
        for steps in OUR_STEPS:  # separate runs, since the rate's schedule depends on the length
            ours, loss = trained(train_ours, steps, environment=environment)
            if loss <= goal:
                break
        yield Row(
            machine,
            figure(ours, f"loss {loss:.3f} in {ours.value:.0f} s"),
            figure(rival, f"`Trainer`: {goal:.3f} in {rival.value:.0f} s"),
            f"{rival.value / ours.value:.1f} ×" if loss <= goal else "not reached",
        )
