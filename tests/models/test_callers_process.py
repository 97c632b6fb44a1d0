"""Importing and calling the library leaves the caller's process as it was."""

import json
import os
import subprocess
import sys

INHERITED = ("HOME", "PATH", "PYTHONPATH", "LD_LIBRARY_PATH", "OMP_NUM_THREADS")
NO_HUB = ("HF_HUB_OFFLINE", "HF_HUB_CACHE")
# Libraries change the process when they are imported, so the program imports them first.
PROGRAM = """
import csv, ctypes, json, logging, os, random, sys, warnings

import numpy, phonemizer, pytorch_lightning, torch, transformers
from transformers import AutoModelForCausalLM, AutoTokenizer, BertForMaskedLM, GPT2LMHeadModel

allocator_calls = []
sys.addaudithook(lambda event, args: event == "ctypes.dlsym" and args[1].startswith("mall")
                 and allocator_calls.append(args[1]))

def state():
    loggers = ("", "transformers", "pytorch_lightning", "pytorch_lightning.trainer")
    return {
        **{f"${name}": value for name, value in os.environ.items()},
        "allocator": list(allocator_calls),
        "logging": [logging.getLogger(name).level for name in loggers],
        "handlers": len(logging.getLogger().handlers),
        "progress bars": transformers.utils.logging.is_progress_bar_enabled(),
        "warnings": [repr(each) for each in warnings.filters],
        "csv": csv.field_size_limit(),
        "random": hash(random.getstate()),
        "numpy": hash(numpy.random.get_state()[1].tobytes()),
        "torch": hash(torch.get_rng_state().numpy().tobytes()),
        "threads": torch.get_num_threads(),
        "grad": [torch.is_grad_enabled(), torch.is_inference_mode_enabled()],
        "deterministic": torch.are_deterministic_algorithms_enabled(),
    }

models, corpus = sys.argv[1:]
before = state()
import barsmith
shelf = barsmith.Shelf(models)
for model in shelf.trained():
    barsmith.write("Zorbly snorfed the gate", model, bars=2, enhance=model == "gan", models=shelf)
barsmith.clean("The damn bus is late", models=shelf)
barsmith.analyze("Zorbly snorfed the gate\\nThe damn bus is late")
barsmith.read(corpus)
print(json.dumps([before, state()]))
"""


def test_the_process_is_as_it_was(format_1, tmp_path):
    corpus = tmp_path / "songs.csv"
    corpus.write_text('title,lyrics\nGate,"I left my keys beside the gate\nThe bus is late"\n')
    command = [sys.executable, "-c", PROGRAM, format_1 / "models", corpus]
    # A variable that a command set in this process would hide the library setting it too.
    kept = {name: os.environ[name] for name in INHERITED + NO_HUB if name in os.environ}
    before, after = json.loads(subprocess.check_output(command, env=kept))
    assert after == before
