"""Runs one pipeline stage: python src/run.py STAGE [NAME].

A script beside the package, so that a temporary or queued experiment runs its own copy of the
code and not the installed one.
"""

import atexit
import os
import sys

from barsmith.stages.launch import launch
from barsmith.utils.exits import exit_status

if __name__ == "__main__":
    status = None
    # Runs last. Unloading torch is slow, and an edit made meanwhile would get into dvc.lock.
    atexit.register(lambda: os._exit(0) if status == 0 else None)
    status = exit_status(lambda: launch(*sys.argv[1:]))
    sys.exit(status)
