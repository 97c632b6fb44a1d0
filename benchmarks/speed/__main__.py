"""Times each path beside its peer, and rewrites its table in docs/performance.md.

It uses the corpus and models of the experiment repo in which it is run.
"""

import argparse
from importlib import import_module

from tables import update_page

from barsmith.utils.exits import exit_status

PARTS = (
    *("tuning", "throughput", "sampling", "writer", "enhancement"),
    *("density", "analysis", "preparing", "commands", "pipeline"),
)


def main():
    parser = argparse.ArgumentParser(prog="make bench", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"default: {' '.join(PARTS)}")
    parts = parser.parse_args().parts or PARTS
    if unknown := set(parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)}; choose from {', '.join(PARTS)}")
    for part in parts:
        print(f"\n{update_page(part, list(import_module(part).rows()))}\n", flush=True)


if __name__ == "__main__":
    raise SystemExit(exit_status(main))
