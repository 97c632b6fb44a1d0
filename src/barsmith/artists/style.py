"""What the writer takes from an artist: some passages as examples, and their own words."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice

from barsmith.artists.corpus import ArtistCorpus
from barsmith.generation.style import Style
from barsmith.safety.gate import Gate
from barsmith.text.names import find_names
from barsmith.text.words import words

EXAMPLES, EXAMPLE_BARS = 3, 8
PRIOR_VERSES = 6.0  # that a word is expected in, before the artist's own rate counts for half
MOST_WEIGHT, NAME_SHARE = 1.5, 0.6
LONGEST_EXAMPLE_LINE = 16  # words
MOST_PASSAGES_READ = 40


def artist_style(corpus: ArtistCorpus, name: str, gate: Gate) -> Style:
    artist = corpus.find(name)
    verses = corpus.verses(artist)
    weights = _word_weights(corpus, artist)
    names = find_names(chain.from_iterable(verses), NAME_SHARE)
    for word in (*sorted(names), *words(artist)):  # to drop names is no style
        weights[word] = min(weights.get(word, 0), 0)
    return Style(artist, tuple(islice(_examples(verses, weights, gate), EXAMPLES)), weights)


def _word_weights(corpus: ArtistCorpus, artist: str) -> dict[str, float]:
    """The log of how much more often the artist uses a word than the corpus does."""
    own, everyone = corpus.verses_with[artist], corpus.all_verses_with
    share = own.total() / everyone.total()
    ratios = {
        word: (own[word] + PRIOR_VERSES) / (share * count + PRIOR_VERSES)
        for word, count in everyone.items()
    }
    return {
        word: max(-MOST_WEIGHT, min(math.log(ratio), MOST_WEIGHT)) for word, ratio in ratios.items()
    }


def _examples(
    verses: Sequence[Sequence[str]], weights: Mapping[str, float], gate: Gate
) -> Iterator[tuple[str, ...]]:
    """Openings of verses, the most typical first. An unfit one would teach refused lines."""
    openings = [
        tuple(verse[:EXAMPLE_BARS])
        for verse in verses
        if len(set(verse[:EXAMPLE_BARS])) == EXAMPLE_BARS
        and all(len(line.split()) <= LONGEST_EXAMPLE_LINE for line in verse[:EXAMPLE_BARS])
        and all(map(gate.matcher.is_clean, verse[:EXAMPLE_BARS]))
    ]

    def typicality(lines: Sequence[str]) -> float:
        return math.fsum(weights.get(word, 0) for word in {*words("\n".join(lines))})

    for lines in sorted(dict.fromkeys(openings), key=typicality, reverse=True)[:MOST_PASSAGES_READ]:
        if not any(map(gate.content_refusal, lines, ("", *lines))):
            yield lines
