"""The one split by song that every model shares."""

from hashlib import sha256

from barsmith.conf.lyrics import Prepare
from barsmith.lyrics.song import SPLITS, Song
from barsmith.text.words import words
from barsmith.utils.errors import UserError


def split_songs(songs: list[Song], settings: Prepare, source: str) -> dict[str, list[Song]]:
    """Train, validation and test songs. `source` is what a message calls the corpus.

    Songs are ranked by a hash of their opening, and the held-out sets are the two ends of that
    ranking. The order of files is thus irrelevant, and more songs move only those at a border.
    """
    if len(songs) < len(SPLITS):
        raise UserError(
            f"{source} gives {len(songs)} usable song(s), too few to split into train, validation"
            f" and test; add songs, or see what is dropped with `barsmith read`"
        )

    def rank(song: Song) -> bytes:
        opening = " ".join(words(" ".join(song.verses[0][:4])))
        return sha256(f"{settings.split_seed} {opening}".encode()).digest()

    ranked = sorted(songs, key=rank)
    test = max(1, int(settings.test_share * len(songs)))
    validation = max(1, int(settings.validation_share * len(songs)))
    parts = ranked[test:-validation], ranked[-validation:], ranked[:test]
    return dict(zip(SPLITS, parts, strict=True))
