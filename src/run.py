"""Runs one pipeline stage: python src/run.py STAGE [NAME].

A script beside the package, so that a temporary or queued experiment runs its own copy of the
code and not the installed one.
"""

import sys

from barsmith.stages.launch import launch
from barsmith.utils.exits import exit_status

if __name__ == "__main__":
    sys.exit(exit_status(lambda: launch(*sys.argv[1:])))
