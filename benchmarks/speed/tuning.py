"""How long our recipe needs to reach the loss that a peer has after one minute and after ten."""

from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from tables import Row, figure
from torch.nn.functional import cross_entropy
from trainers import clock, texts, train_ours, train_peer
from transformers import AutoTokenizer, TrainerCallback
from trials import apart

from barsmith.conf.hardware import Hardware
from barsmith.conf.settings import load_settings
from barsmith.lm.decoding.inference import for_inference
from barsmith.lm.network.loading import load
from barsmith.lm.training.packing import pack

MINUTES = (1, 10)
FIRST_STEPS, HELD_OUT_BLOCKS = 10, 32
PAPER = {
    **{"bf16": False, "learning_rate": 1e-5, "lr_scheduler_type": "constant"},
    **{"block": 32, "per_device_train_batch_size": 32},  # 32 couplets
}
PEERS = {"`Trainer`": {}, "the paper's recipe": PAPER}


class Snapshots(TrainerCallback):
    """Saves the model at each of MINUTES, with the clock stopped meanwhile."""

    def __init__(self, folder):
        self.folder, self.seconds = folder, {}

    def on_train_begin(self, *_, **__):
        self.start = clock()

    def on_step_end(self, args, state, control, model, **_):
        minutes, spent = MINUTES[len(self.seconds)], clock() - self.start
        if spent >= 60 * minutes or state.global_step == state.max_steps:
            self.seconds[self.folder / str(minutes)] = spent
            model.save_pretrained(self.folder / str(minutes))
            self.start = clock() - spent
            control.should_training_stop = minutes == MINUTES[-1]


def peer_snapshots(folder, options):
    snapshots = Snapshots(folder)
    train_peer(snapshots, **options)
    for saved in snapshots.seconds:
        AutoTokenizer.from_pretrained(load_settings().gpt2.base).save_pretrained(saved)
    return snapshots.seconds


@torch.inference_mode()
def held_out_loss(folder):
    network, tokenizer = for_inference(load(folder), Hardware(precision="fp32"))
    blocks = pack(texts("test"), tokenizer, load_settings().gpt2.block, HELD_OUT_BLOCKS, 0)
    losses = [
        cross_entropy(network(ids[None], use_cache=False).logits[0], labels).item()
        for ids, labels in zip(*(each.to(network.device) for each in blocks), strict=True)
    ]
    return sum(losses) / len(losses)


def our_runs(folder, goal):
    """Separate runs of doubling length, since the rate's schedule depends on the length."""
    for doublings in count():
        trial = apart(train_ours, FIRST_STEPS * 2**doublings, folder)
        loss = apart(held_out_loss, folder).value
        print(f"ours: loss {loss:.3f} in {trial.value:.0f} s", flush=True)
        yield trial, loss
        if loss <= goal or trial.value > 60 * MINUTES[-1] / 2:
            return


def rows():
    with TemporaryDirectory() as scratch:
        marks = []
        for name, options in PEERS.items():
            peer = apart(peer_snapshots, Path(scratch, str(len(marks))), options)
            for saved, spent in peer.value.items():
                loss = apart(held_out_loss, saved).value
                print(f"{name}: loss {loss:.3f} in {spent:.0f} s", flush=True)
                marks.append((loss, spent, name, peer))
        runs = list(our_runs(Path(scratch, "ours"), min(mark[0] for mark in marks)))
    for goal, spent, name, peer in marks:
        ours, loss = next((run for run in runs if run[1] <= goal), runs[-1])
        ratio = spent / ours.value
        yield Row(
            f"Loss {goal:.3f}",
            figure(ours, f"{loss:.3f} in {ours.value:.0f} s"),
            figure(peer, f"{name}: {spent:.0f} s"),
            f"{ratio:.1f} ×" if loss <= goal else "not reached",
        )
