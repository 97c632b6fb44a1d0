"""A progress bar whose clock runs while one slow step is under way."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tqdm import tqdm

TICK = 0.5  # seconds
_FORMAT = "{desc} {n}/{total} bars, {elapsed}"


@contextmanager
def counting_bars(total: int) -> Iterator[Any]:
    """On standard error, and only if that is a terminal."""
    done = threading.Event()
    with tqdm(desc="writing", total=total, leave=False, bar_format=_FORMAT, disable=None) as bar:

        def tick() -> None:
            while not done.wait(TICK):
                bar.refresh()

        clock = threading.Thread(target=tick, daemon=True)
        clock.start()
        try:
            yield bar
        finally:
            done.set()
            clock.join()
