"""The features that run the writer. It is dear, so most write one line after a first."""

from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from inputs import OPENINGS, songs
from interfaces import Feature, call, command, feature_rows, flags, serving, shelf

BARS = 2
PROFANE = "I missed the damn bus so I walked in the rain"
STEERS = {
    "use": "ticket",
    "end": "blue",  # rhymes with its first line
    "flow": "Counting all the quarters in the pocket of my coat",
}


def load_writer():
    shelf().model("writer")
    shelf().gate().refusal(OPENINGS[0])  # loads the content classifier


def features(folder, studio):
    first, second, *others = OPENINGS
    verse = {"bars": BARS, "seed": 0}
    # A verse that has all its bars already makes the studio load the writer, and no more.
    loading = studio.post("finish", before=[first], bars=1)
    yield Feature("Loading", python=[load_writer], studio=[loading])
    yield Feature(
        f"`write`, {BARS} and {10 * BARS} bars",
        [command("write", first, *flags(**verse))],
        [call("write", first, **verse), call("write", second, bars=10 * BARS)],
        [studio.post("finish", before=[first], **verse)],
    )
    artists = Counter(song.artist for song in songs("train") if song.artist)
    steers = STEERS | ({"artist": max(artists, key=artists.get)} if artists else {})
    for opening, (name, value) in zip(others, steers.items(), strict=False):
        steered = call("write", opening, **verse, **{name: value})
        yield Feature(f"`write --{name}`, {BARS} bars", python=[steered])
    rewrite = studio.post("options", before=[second], replacing=first, labels=["A", "A"], seed=0)
    yield Feature("Offers for a line to be rewritten", studio=[rewrite])
    (file := folder / "line.txt").write_text(PROFANE, encoding="utf-8")
    yield Feature(
        "`clean`, one word",
        [command("clean", file)],
        [call("clean", PROFANE)],
        [studio.post("clean", before=[PROFANE])],
    )
    each_model = studio.post("compare", before=[second], **verse)
    yield Feature(f"{BARS} bars by every model, loading the small ones", studio=[each_model])


def rows():
    with TemporaryDirectory() as scratch, serving(Path(scratch, "songs")) as studio:
        yield from feature_rows(list(features(Path(scratch), studio)), studio)
