"""On PYTHONPATH, this logs each file that a DVC stage opens, one log a stage."""

import os
import sys
from pathlib import Path

if stage := os.environ.get("DVC_STAGE"):
    folder = Path(".dvc/tmp/opened")
    folder.mkdir(exist_ok=True)
    log = (folder / stage).open("w", buffering=1)

    def note(event, arguments):
        if event == "open" and not isinstance(arguments[0], int):
            print(os.fsdecode(arguments[0]), file=log)

    sys.addaudithook(note)
