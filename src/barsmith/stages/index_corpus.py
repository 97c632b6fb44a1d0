"""Indexes the lyrics that no model may copy."""

from typing import TYPE_CHECKING

from barsmith.conf import paths
from barsmith.safety.sources import index_corpus
from barsmith.utils.model_files import saving_model_file

if TYPE_CHECKING:
    from barsmith.conf.settings import Settings


def run(_: "Settings") -> None:
    with saving_model_file(paths.COPY_INDEX) as draft:
        index_corpus(paths.PREPARED).save(draft)
