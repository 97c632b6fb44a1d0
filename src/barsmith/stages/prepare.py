"""Clean the rap corpus and split it by song."""

import sys
from typing import TYPE_CHECKING

from barsmith.conf import paths
from barsmith.lyrics.reading import read
from barsmith.lyrics.song import save_songs
from barsmith.lyrics.split import split_songs
from barsmith.lyrics.workspace import check_private, has_unused_lyrics
from barsmith.utils.files import write_json

if TYPE_CHECKING:
    from barsmith.conf.settings import Settings


def run(settings: "Settings") -> None:
    corpus = settings.corpus.rap
    check_private(corpus)
    if has_unused_lyrics(corpus):
        print(
            f"Note: this run leaves the lyrics in {paths.RAW}/ unused."
            f" To train on them, set corpus.rap to {paths.RAW} in params.yaml.",
            file=sys.stderr,
        )
    reading = read(corpus, settings.prepare.keep_ad_libs)
    splits = split_songs(reading.songs, settings.prepare, str(corpus))
    counts = {
        "songs": len(reading.songs),
        "verses": sum(len(song.verses) for song in reading.songs),
        "lines": sum(len(song.lines) for song in reading.songs),
    }
    print("Kept {songs:,} songs: {verses:,} verses, {lines:,} lines.".format(**counts))
    for name, songs in splits.items():
        save_songs(paths.split_file(name), songs)
        counts[f"{name}_songs"] = len(songs)
    counts |= {f"dropped_{reason}": count for reason, count in reading.dropped.items()}
    write_json(paths.CORPUS_COUNTS, counts)
