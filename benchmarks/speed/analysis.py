"""Rhyme analysis beside RhymePad, a song at a time."""

import sys
from contextlib import suppress

from inputs import FEW_SONGS, count_words, songs
from tables import race
from trials import apart, seconds

from barsmith.analysis.analyze import analyze

MANY_SONGS = 500


def rhymepad(lines):
    sys.modules["g2p_en"] = None  # its optional guesser of unknown words would download data
    from rhymes import analyze_text

    with suppress(IndexError):  # on a few songs its last step fails
        analyze_text("\n".join(lines))


def rate(analyse, count):
    chosen = songs("test")[:count]
    texts = [[line for verse in song.verses for line in [*verse, ""]] for song in chosen]
    analyse(["Warming up", "an empty cup, 24 blorvitz"])  # a rare word loads the dictionaries
    return count_words(texts) / seconds(lambda: list(map(analyse, texts)))


def rows():
    most = len(songs("test")[:MANY_SONGS])
    for count in sorted({min(FEW_SONGS, most), most}):
        own, peer = (apart(rate, analyse, count) for analyse in (analyze, rhymepad))
        yield race(f"All of `analyze`, {count:,} songs", own, "RhymePad", peer, "words/s")
