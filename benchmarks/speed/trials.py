"""Runs each contestant in a process of its own, so that none inherits caches or memory."""

import os
import platform
import resource
import statistics
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

from barsmith.utils.errors import UserError
from barsmith.utils.process import tune_process

REPO = Path(__file__).resolve().parents[2]
_AVX2 = {
    "ATEN_CPU_CAPABILITY": "avx2",
    "ONEDNN_MAX_CPU_ISA": "AVX2",
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
    "FBGEMM_ENABLE_INSTRUCTIONS": "AVX2",
    "CT2_FORCE_CPU_ISA": "AVX2",
    "NPY_DISABLE_CPU_FEATURES": "X86_V4 AVX512_ICL AVX512_SPR",
    "OPENBLAS_CORETYPE": "Haswell",
}
_NO_GPU = {"CUDA_VISIBLE_DEVICES": ""}
_CPU_INFO = Path("/proc/cpuinfo")
_IS_X86 = platform.machine() == "x86_64"

WITHOUT_BF16 = _NO_GPU | (_AVX2 if _IS_X86 else {})
"""The reference machine: holds PyTorch, CTranslate2, numpy and OpenBLAS to AVX2."""
MACHINES = {"AVX2" if _IS_X86 else "CPU": WITHOUT_BF16}
"""Each label's environment, for the parts that run a neural model."""
if _CPU_INFO.exists() and "avx512_bf16" in _CPU_INFO.read_text():
    MACHINES["bf16"] = _NO_GPU


class Trial(NamedTuple):
    value: Any
    megabytes: float


def apart(work, *arguments, environment=WITHOUT_BF16):
    """An empty `environment` is the machine as it is, with its GPU."""
    # Forks of a small server: a child of this process would inherit its peak memory.
    context = get_context("forkserver")
    with ProcessPoolExecutor(1, context, _prepare, [environment]) as process:
        return process.submit(with_peak, work, *arguments).result()


def _prepare(environment):
    """Runs before the work's module, and so torch and numpy, is imported."""
    for switch in _AVX2:
        os.environ.pop(switch, None)
    os.environ.update(environment)
    tune_process()


def with_peak(work, *arguments):
    value = work(*arguments)
    usage = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    per_megabyte = 2**20 if sys.platform == "darwin" else 2**10
    return Trial(value, max(each.ru_maxrss for each in usage) / per_megabyte)


def seconds(work, *arguments, repeats=1):
    """The median wall time of a call."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work(*arguments)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def run(command, folder="."):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        print(done.stderr[-2000:], file=sys.stderr)
        reason = "".join(done.stderr.splitlines()[-1:])
        raise UserError(f"{Path(command[0]).name} ended with status {done.returncode}: {reason}")


def command_seconds(command, folder=".", repeats=1):
    return seconds(run, command, folder, repeats=repeats)
