"""Times each path beside its peer, and rewrites its table in docs/performance.md.

It uses the corpus and models of the experiment repo in which it is run.
"""

import argparse
import time
import traceback
from importlib import import_module

from tables import update_page

from barsmith.utils.errors import UserError
from barsmith.utils.exits import exit_status

PARTS = (
    *("tuning", "throughput", "sampling", "writer", "enhancement"),
    *("density", "analysis", "preparing", "features", "writing", "pipeline"),
)


def main():
    parser = argparse.ArgumentParser(prog="make bench", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"default: {' '.join(PARTS)}")
    parts = parser.parse_args().parts or PARTS
    if unknown := set(parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)}; choose from {', '.join(PARTS)}")
    if failed := [part for part in parts if not _updates(part)]:
        raise UserError(f"{', '.join(failed)} failed, as shown above; the other tables are new")


def _updates(part):
    """A part that fails does not cost the later ones their run."""
    start = time.perf_counter()
    try:
        table = update_page(part, list(import_module(part).rows()))
    except Exception:
        traceback.print_exc()
        return False
    print(f"\n{part}, in {time.perf_counter() - start:.0f} s\n{table}\n", flush=True)
    return True


if __name__ == "__main__":
    raise SystemExit(exit_status(main))
