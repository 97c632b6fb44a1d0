"""Keeps the folder of outside systems' scores in being, since DVC refuses a missing dependency."""

from typing import TYPE_CHECKING

from barsmith.conf import paths
from barsmith.utils.files import write_text

if TYPE_CHECKING:
    from barsmith.conf.settings import Settings


def run(_: "Settings") -> None:
    write_text(paths.OUTSIDE_METRICS / ".gitkeep", "")
