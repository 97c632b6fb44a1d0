import pytest
import torch

from barsmith.utils.hardware import runs_bf16

TURING_AND_LATER = ["sm_75", "sm_80", "sm_86", "sm_90", "sm_100", "sm_120", "compute_120"]


@pytest.fixture
def machine(monkeypatch):
    """Makes PyTorch report CUDA cards of these compute capabilities, or an Apple GPU."""

    def imitate(*cards, apple=False, built_for=TURING_AND_LATER):
        answers = {
            "is_available": lambda: bool(cards),
            "device_count": lambda: len(cards),
            "get_arch_list": lambda: built_for,
            "get_device_capability": lambda gpu: cards[gpu],
            "get_device_name": lambda gpu=0: f"card {cards[gpu]}",
            "is_bf16_supported": lambda including_emulation=True: (
                including_emulation or cards[0] >= (8, 0)
            ),
        }
        for name, answer in answers.items():
            monkeypatch.setattr(torch.cuda, name, answer)
        monkeypatch.setattr(torch.backends.mps, "is_available", lambda: apple)

    runs_bf16.cache_clear()
    yield imitate
    runs_bf16.cache_clear()
