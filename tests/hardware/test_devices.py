"""Choosing a device and a precision. The GPUs here are mocks; tests/gpu uses a real one."""

import json
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
import torch

from barsmith.conf.hardware import Hardware
from barsmith.training.fit import training_cost
from barsmith.training.trainer import build_trainer, for_training, reproducibly
from barsmith.utils.errors import UserError
from barsmith.utils.hardware import device_of, dtype_of

PASCAL, TURING, ADA = (6, 1), (7, 5), (8, 9)
SBATCH = {"SLURM_NTASKS": "1", "SLURM_JOB_NAME": "lab", "SLURM_PROCID": "0", "SLURM_LOCALID": "0"}


@pytest.mark.parametrize(
    ("card", "built_for", "device"),
    [
        (PASCAL, ["sm_75", "sm_80", "compute_80"], "cpu"),
        (PASCAL, ["sm_60", "sm_70"], "cuda"),
        ((7, 0), ["sm_75"], "cpu"),
        (ADA, ["sm_86"], "cuda"),
        ((12, 0), ["sm_86", "sm_90"], "cpu"),
        ((12, 0), ["sm_90", "compute_90"], "cuda"),
        ((12, 1), ["sm_120"], "cuda"),
        ((9, 4), ["gfx942"], "cuda"),
    ],
)
def test_auto_takes_a_card_only_if_pytorch_was_built_for_it(machine, card, built_for, device):
    machine(card, built_for=built_for)
    assert device_of(Hardware()).type == device


@pytest.mark.parametrize(
    ("cards", "settings", "message"),
    [
        ([], {"accelerator": "cuda"}, "finds no GPU"),
        ([], {"accelerator": "mps"}, "finds no Apple GPU"),
        ([PASCAL], {"accelerator": "cuda"}, r"no kernels for the card \(6, 1\)"),
        ([ADA], {"devices": 2}, "hardware.devices is 2, but PyTorch finds 1 GPU;"),
        ([ADA, PASCAL], {"devices": 2}, "no kernels for GPU 1"),
    ],
)
def test_settings_that_the_machine_cannot_meet_are_refused(machine, cards, settings, message):
    machine(*cards)
    with pytest.raises(UserError, match=message):
        for_training(Hardware(**settings))


@pytest.mark.parametrize(
    ("card", "precision", "dtype"),
    [
        (ADA, "auto", torch.bfloat16),
        (ADA, "fp32", torch.float32),
        (TURING, "auto", torch.float32),
        (TURING, "bf16", torch.bfloat16),
    ],
)
def test_auto_leaves_out_emulated_bf16(machine, card, precision, dtype):
    machine(card)
    assert dtype_of(Hardware(precision=precision)) == dtype


def test_an_apple_gpu_decodes_by_default_and_trains_on_request(machine):
    machine(apple=True)
    assert device_of(Hardware()).type == "mps"
    assert for_training(Hardware(devices=2)).accelerator == "cpu"
    assert for_training(Hardware(accelerator="mps", precision="fp32")).accelerator == "mps"
    with pytest.raises(UserError, match="MPS is one device"):
        for_training(Hardware(accelerator="mps", devices=2))


def test_a_slurm_job_starts_a_process_for_each_device(monkeypatch):
    for name, value in SBATCH.items():
        monkeypatch.setenv(name, value)
    trainer = build_trainer(for_training(Hardware(accelerator="cpu", devices=2)), [])
    assert trainer.world_size == 2
    assert not trainer.strategy.cluster_environment.creates_processes_externally


def test_a_task_for_each_device_is_refused(monkeypatch):
    monkeypatch.setenv("SLURM_STEP_NUM_TASKS", "2")
    assert for_training(Hardware(accelerator="cpu", nodes=2)).processes == 2
    with pytest.raises(UserError, match="one task a node"):
        for_training(Hardware(accelerator="cpu", devices=2))


def test_cuda_training_is_strictly_deterministic_while_it_lasts(monkeypatch):
    monkeypatch.setattr(torch.cuda, "get_rng_state", lambda device: None)
    monkeypatch.setattr(torch.cuda, "set_rng_state", lambda state, device: None)
    trainer = SimpleNamespace(strategy=SimpleNamespace(root_device=torch.device("cuda", 0)))
    with reproducibly(trainer):
        assert torch.are_deterministic_algorithms_enabled()
        assert not torch.is_deterministic_algorithms_warn_only_enabled()
    assert not torch.are_deterministic_algorithms_enabled()


def test_the_cost_names_the_hardware_and_assumes_no_watts(machine):
    machine(ADA, ADA)
    cost = training_cost(Hardware(devices=2, nodes=3), 7, 1.26, 2.5)
    assert cost == training_cost(Hardware(devices=2, nodes=3, gpu_watts=1), 7, 1.26, 2.5)
    assert cost == {
        "seconds": 1.3,
        "cpu_seconds": 2.5,
        "steps": 7,
        "device": "card (8, 9)",
        "devices": 2,
        "nodes": 3,
        "precision": "bf16",
        "threads": torch.get_num_threads(),
    }


ASK_FOR_EACH_PRECISION = """
import json, torch
from barsmith.conf.hardware import Hardware
from barsmith.utils.errors import UserError
from barsmith.utils.hardware import dtype_of

def answer(precision):
    try:
        return str(dtype_of(Hardware(accelerator="cpu", precision=precision)))
    except UserError as error:
        return str(error)

print(json.dumps([answer("auto"), answer("bf16")]))
"""


@pytest.mark.skipif(
    torch.cpu.get_capabilities()["architecture"] != "x86_64", reason="the switches are for x86"
)
def test_a_cpu_without_bf16_gets_fp32_or_a_refusal():
    switches = {"ONEDNN_MAX_CPU_ISA": "AVX2", "ATEN_CPU_CAPABILITY": "avx2"}
    command = sys.executable, "-c", ASK_FOR_EACH_PRECISION
    auto, bf16 = json.loads(subprocess.check_output(command, env=os.environ | switches))
    assert auto == "torch.float32"
    assert "hardware.precision is bf16, which PyTorch cannot run on this CPU" in bf16
