"""Barsmith: a reproducible lab for rap lyric generation."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from barsmith.errors import UserError as UserError

# Must precede torch's first tensor. Without huge pages, page faults slow CPU training badly.
os.environ.setdefault("THP_MEM_ALLOC_ENABLE", "1")

# Imported on first use, so that commands without a model never wait for torch.
_EXPORTS = {
    "UserError": "errors",
}
__all__ = list(_EXPORTS)


def __getattr__(name: str) -> Any:
    if name not in _EXPORTS:
        raise AttributeError(f"module 'barsmith' has no attribute {name!r}")
    return getattr(import_module(f"barsmith.{_EXPORTS[name]}"), name)
