"""Rhyme density, pronunciation included, beside phonemizer and a plain loop."""

from inputs import FEW_SONGS, count_words, every_song, songs
from tables import Row, race, verdict
from trials import apart, seconds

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


def rate(density, whole):
    texts = [song.lines for song in (every_song() if whole else songs("test")[:FEW_SONGS])]
    rhyme_density(["Warming up"])  # also points phonemizer at our eSpeak
    density(["Warming up"])
    return count_words(texts) / seconds(lambda: list(map(density, texts)))


def rows():
    few = len(songs("test")[:FEW_SONGS])
    for whole, work in ((False, f"{few} songs"), (True, f"All {len(every_song()):,} songs")):
        own, peer = (apart(rate, density, whole) for density in (rhyme_density, plain_density))
        yield race(work, own, "phonemizer and a loop", peer, "words/s", 20)
    yield Row(work, f"{own.value:,.0f} words/s", target=verdict("500,000", own.value >= 500_000))
