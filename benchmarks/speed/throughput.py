"""Tokens a second in fine-tuning: on a GPU if there is one, and on a CPU without bf16."""

import torch
from tables import Row, race
from trainers import Stopwatch, train_ours, train_peer
from trials import MACHINES, apart

from barsmith.conf.settings import load_settings

BATCH_SIZE = 8  # Trainer's default


def ours(steps):
    return _tokens(steps) / train_ours(steps, batch_size=BATCH_SIZE)


def peer(steps):
    train_peer(stopwatch := Stopwatch(steps))
    return _tokens(steps) / stopwatch.seconds


def _tokens(steps):
    return steps * BATCH_SIZE * load_settings().gpt2.block


def _race(work, steps, environment):
    trials = [apart(each, steps, environment=environment) for each in (ours, peer)]
    return race(f"{work}, {steps} steps", trials[0], "`Trainer`", trials[1], "tokens/s")


def rows():
    if torch.cuda.is_available():
        yield _race(torch.cuda.get_device_name(), 500, {})
    else:
        yield Row("GPU", "not measured: the machine has none")
    for machine, environment in MACHINES.items():
        yield _race(machine, 3, environment)
