"""The corpus that new lines must not copy, as the models' folder keeps it."""

from pathlib import Path

from barsmith.conf import paths
from barsmith.lyrics.song import SPLITS, load_songs
from barsmith.text.copy_index import CopyIndex
from barsmith.utils.model_files import CHECKSUMS, check_model_file, checksums_beside, loading_model


def index_corpus(prepared: Path) -> CopyIndex:
    songs = (song for split in SPLITS for song in load_songs(paths.split_file(split, prepared)))
    return CopyIndex.of(line for song in songs for line in song.lines)


def stored_index(models: Path, required: bool) -> CopyIndex | None:
    """`required` says that a model in the folder has learnt from a corpus."""
    path, prepared = models / paths.COPY_INDEX.name, models.parent / paths.PREPARED
    if not (path.exists() or checksums_beside(path).exists()):
        if all(paths.split_file(split, prepared).exists() for split in SPLITS):
            return index_corpus(prepared)  # the models were trained alone, or by format 1
        writer = models / "writer"  # where format 1, which has no checksums, kept it
        if required and writer.is_dir() and not (writer / CHECKSUMS).exists():
            with loading_model(writer, [path.name]):
                return CopyIndex.load(writer / path.name)
        if not required:
            return None
    check_model_file(path)
    return CopyIndex.load(path)
