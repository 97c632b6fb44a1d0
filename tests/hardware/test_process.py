"""Only `tune_process` changes the process."""

import json
import os
import subprocess
import sys

TUNE = """
import json, logging, os, sys
from barsmith.utils.process import tune_process
tune_process()
torch_was_imported = "torch" in sys.modules
import pytorch_lightning, transformers
loggers = "transformers", "pytorch_lightning.utilities.rank_zero"
levels = [logging.getLogger(name).getEffectiveLevel() for name in loggers]
print(json.dumps([torch_was_imported, levels, os.environ["THP_MEM_ALLOC_ENABLE"]]))
"""


def test_tuning_quietens_libraries_that_come_later_and_keeps_the_users_variables():
    environment = os.environ | {"THP_MEM_ALLOC_ENABLE": "0"}
    environment.pop("TRANSFORMERS_VERBOSITY", None)
    output = subprocess.check_output([sys.executable, "-c", TUNE], env=environment)
    assert json.loads(output) == [False, [40, 30], "0"]


def test_imports_that_the_layer_check_allows_inside_functions_stay_there():
    script = "import sys, barsmith.api, barsmith.cli.diff; print('torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
