"""The commands, each from the start of a new process to its end."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from inputs import songs
from tables import Row, figure
from trials import apart, command_seconds

BARSMITH = Path(sys.executable).with_name("barsmith")
REPEATS, MANY_SONGS = 5, 200


def _row(work, arguments, needs_no_wait):
    trial = apart(command_seconds, [BARSMITH, *arguments], ".", REPEATS if needs_no_wait else 1)
    return Row(work, figure(trial, f"{trial.value:.2f} s"))


def rows():
    test = songs("test")[:MANY_SONGS]
    with TemporaryDirectory() as folder:
        song, album = Path(folder, "song.txt"), Path(folder, "album.txt")
        song.write_text("\n".join(test[0].lines), encoding="utf-8")
        album.write_text("\n".join(line for each in test for line in each.lines), encoding="utf-8")
        yield _row("`--help`", ["--help"], True)
        yield _row("`analyze`, a song", ["analyze", song], True)
        yield _row("`rhymes`, a word", ["rhymes", "window"], True)
        yield _row("`rhymes`, a phrase", ["rhymes", "paper plate"], True)
        yield _row(f"`analyze`, {len(test)} songs as one text", ["analyze", album], False)
        yield _row("`write`, 16 bars", ["write", "Steam on the window of the last bus home"], False)
        yield _row("`clean`, a song", ["clean", song], False)
