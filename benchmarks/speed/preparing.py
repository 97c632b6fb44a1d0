"""`prepare` and `annotate` on the corpus as it is, and on a tenth of its distinct songs."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from inputs import every_song
from omegaconf import OmegaConf
from tables import Row, figure
from trials import REPO, apart, command_seconds

FEWEST_SONGS = 50  # that are sure to fill the splits of both corpora


def stages(corpus):
    params = OmegaConf.load("params.yaml")
    params.corpus.rap = str(corpus)
    params.lexicon = str(Path("models/lexicon.csv").resolve())
    with TemporaryDirectory() as folder:
        OmegaConf.save(params, Path(folder, "params.yaml"))
        commands = [[sys.executable, REPO / "src/run.py", name] for name in ("prepare", "annotate")]
        return sum(command_seconds(command, folder) for command in commands)


def on_songs(songs):
    from lyric_files import WRITERS  # its libraries would count in each trial's memory

    with TemporaryDirectory() as folder:
        corpus = Path(folder, "songs.json")
        WRITERS[".json"](songs, corpus)
        return apart(stages, corpus)


def rows():
    kept = every_song()
    whole = apart(stages, Path(OmegaConf.load("params.yaml").corpus.rap).resolve())
    yield Row(
        f"The corpus's own files: {len(kept):,} songs kept", figure(whole, f"{whole.value:.1f} s")
    )
    if len(few := kept[::10]) >= FEWEST_SONGS:
        tenth = on_songs(few)
        yield Row(f"{len(few):,} of them", figure(tenth, f"{tenth.value:.1f} s"))
