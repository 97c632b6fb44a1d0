"""`make repro` in a fresh clone of the last commit.

If BARSMITH_BENCH_KEEP names a folder, the clone and DVC's log stay there.
"""

import os
import re
import subprocess
import time
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from huggingface_hub.constants import HF_HOME
from tables import Row, figure
from trials import REPO, WITHOUT_BF16, apart, command_seconds, run

from barsmith.utils.errors import UserError

DEAREST_STAGES = 6


def stage_seconds(clone, log_file):
    """Each stage lasts until DVC announces the next. What comes before the first is DVC's own."""
    starts = [("DVC", time.perf_counter())]
    merged = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with (
        log_file.open("w", encoding="utf-8", buffering=1) as log,
        subprocess.Popen(["make", "repro"], cwd=clone, **merged) as make,
    ):
        for line in make.stdout:
            now = time.perf_counter()
            log.write(f"{now - starts[0][1]:7.1f}  {line}")
            if stage := re.search(r"Running stage '(.+)':", line):
                starts.append((stage[1], now))
    if make.returncode:
        print(log_file.read_text(encoding="utf-8")[-2000:])
        raise UserError("make repro failed")
    starts.append(("", time.perf_counter()))
    return {name: end - start for (name, start), (_, end) in pairwise(starts)}


def rows():
    with TemporaryDirectory() as scratch:
        folder = Path(os.environ.get("BARSMITH_BENCH_KEEP") or scratch).resolve()
        clone = folder / "clone"
        run(["git", "clone", REPO, clone])
        install = apart(command_seconds, ["make", ".venv/.installed"], clone)
        # The models are downloaded, but nothing that Barsmith makes of them is cached.
        cold = WITHOUT_BF16 | {"XDG_CACHE_HOME": str(Path(scratch, "cache")), "HF_HOME": HF_HOME}
        first = apart(stage_seconds, clone, folder / "repro.log", environment=cold)
        again = apart(command_seconds, ["make", "repro"], clone, environment=cold)
    yield Row("Installing", f"{install.value / 60:.1f} min")
    yield Row("The first run", figure(first, f"{sum(first.value.values()) / 60:.1f} min"))
    for stage in sorted(first.value, key=first.value.get, reverse=True)[:DEAREST_STAGES]:
        yield Row(f"Of that, `{stage}`", f"{first.value[stage]:.0f} s")
    yield Row("Again, with nothing to do", figure(again, f"{again.value:.1f} s"))
