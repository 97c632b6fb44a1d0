"""Rhyme density, pronunciation included, beside phonemizer and a plain loop."""

from inputs import FEW_SONGS, count_words, songs
from tables import race
from trials import apart, seconds

from barsmith.lyrics.song import SPLITS
from barsmith.rhyme.density import LOOKBACK, rhyme_density, vowel_classes


def plain_density(lines):
    from phonemizer import phonemize

    spoken = phonemize("\n".join(dict.fromkeys(lines)), language="en-us").split()
    vowels, owners, ends, total = "", [], [], 0
    for word in spoken:
        if not (own := vowel_classes((word,))):
            continue
        vowels += own
        owners += [word] * len(own)
        last, longest = len(vowels) - 1, 0
        for end in ends[-LOOKBACK:]:
            run = 0
            while (
                run < min(end + 1, last - end)
                and vowels[end - run] == vowels[last - run]
                and owners[end - run] != owners[last - run]
            ):
                run += 1
            longest = max(longest, run)
        ends.append(last)
        total += longest if longest > 1 else 0
    return total / max(1, len(ends))


def rate(density, splits, part):
    texts = [song.lines for song in songs(*splits)[part]]
    rhyme_density(["Warming up"])  # also points phonemizer at our eSpeak
    density(["Warming up"])
    return count_words(texts) / seconds(lambda: list(map(density, texts)))


def _race(splits, part, peers_part):
    own, peer = (
        apart(rate, rhyme_density, splits, part),
        apart(rate, plain_density, splits, peers_part),
    )
    work = f"{len(songs(*splits)[part]):,} songs"
    return race(work, own, "phonemizer and a loop", peer, "words/s")


def rows():
    yield _race(["test"], slice(FEW_SONGS), slice(FEW_SONGS))
    # The peer keeps nothing from song to song, so every tenth song gives its rate.
    yield _race(SPLITS, slice(None), slice(None, None, 10))
