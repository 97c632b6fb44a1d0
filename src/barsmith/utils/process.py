"""Settings for the whole process, which only a program's entry point may change."""

import ctypes
import gc
import logging
import os
import platform

_ENVIRONMENT = {
    "THP_MEM_ALLOC_ENABLE": "1",  # without huge pages, page faults slow CPU training badly
    "CUBLAS_WORKSPACE_CONFIG": ":4096:8",  # makes cuBLAS deterministic
    "TRANSFORMERS_VERBOSITY": "error",
}
# Importing Lightning resets the level of its two top loggers, but not of these.
_LIGHTNING_LOGGERS = (
    "pytorch_lightning.accelerators",
    "pytorch_lightning.trainer",
    "pytorch_lightning.utilities",
    "lightning_fabric.utilities",
)
_TRIM_THRESHOLD, _MMAP_MAX = -1, -4  # from glibc's malloc.h


def tune_process() -> None:
    """Call this before torch or transformers is imported: they read the environment once.

    A variable that the user has set keeps its value.
    """
    for name, value in _ENVIRONMENT.items():
        os.environ.setdefault(name, value)
    for name in _LIGHTNING_LOGGERS:
        logging.getLogger(name).setLevel(logging.WARNING)
    gc.set_threshold(50_000)  # the default, 700, keeps rescanning large tables that never change
    _reuse_freed_memory()


def _reuse_freed_memory() -> None:
    """glibc returns each large tensor to the system, and faulting it back in slows every step."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_MMAP_MAX, 0)
        mallopt(_TRIM_THRESHOLD, 2**31 - 1)
