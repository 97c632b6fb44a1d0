"""Write the words and phrases that `barsmith rhymes` offers, with their usability and flags.

    python scripts/finder/fit_entries.py /usr/share/wordnet NEWS data/prepared/*.jsonl

A phrase is model-written (phrases.txt), or a run of up to four words that several artists or news
articles use. Run fit_index.py afterwards.
"""

import argparse
import math
import re
from collections import Counter
from pathlib import Path

import labels
from collocations import CLOSED_CLASSES, LEAST_ENDING, collocations
from fit_vocabulary import has_slur
from ngrams import Counts, by_article, by_artist, count
from wordfreq import top_n_list, zipf_frequency
from wordnet import WordNet

from barsmith.phonetics.stress import WEAK_RANKS
from barsmith.profanity.matcher import builtin_matcher
from barsmith.profanity.sensitive import SENSITIVE
from barsmith.rhyme.finder.entries import ADJECTIVE, ENTRIES, NOUN
from barsmith.rhyme.vocabulary import word_usability
from barsmith.safety.classifier import ContentClassifier
from barsmith.text.lemmas import lemma
from barsmith.utils.files import write_text

COMMONEST_WORDS = 25_000
LEAST_FAMILIARITY = 3.2  # a word's Zipf frequency, plus the log10 of the artists who use it
MOST_CAPITALISED = 0.6  # or it is a name
LEAST_ARTISTS, LEAST_ARTICLES = 3, 4


def written_phrases() -> list[str]:
    return Path(__file__).with_name("phrases.txt").read_text(encoding="utf-8").splitlines()


def choose_words(lyrics: Counts, news: Counts, wordnet: WordNet) -> dict[str, float]:
    def is_usable(word: str) -> bool:
        uses = lyrics.uses[word,] + news.uses[word,]
        if lyrics.capitalised[word] + news.capitalised[word] > MOST_CAPITALISED * uses:
            return False
        familiarity = zipf_frequency(word, "en") + math.log10(1 + lyrics.sources[word,])
        known = wordnet.knows(word) or not builtin_matcher().is_clean(word)
        return known and familiarity >= LEAST_FAMILIARITY

    def usability(word: str) -> float:
        artists = lyrics.ending_sources[word,] + lyrics.sources[word,] / 5
        common = min(zipf_frequency(word, "en"), 4.5) - 2.5
        weak = word in CLOSED_CLASSES or word in WEAK_RANKS
        is_adverb = word.endswith("ly") and wordnet.parts(word) == {"adv"}
        demerit = 0.6 * weak + 0.2 * (lemma(word) != word) + 0.35 * is_adverb
        demerit += 0.6 * (labels.labelled_flag(word) == labels.MATURE)
        return 0.75 * math.log10(1 + artists) + 0.25 * common - demerit

    listed = {*word_usability(), *top_n_list("en", COMMONEST_WORDS)}
    chosen = set(filter(is_usable, filter(re.compile("[a-z]{2,}").fullmatch, listed)))
    chosen = {word for word in chosen if labels.UNUSABLE_WORDS.isdisjoint({word, lemma(word)})}
    return {word: usability(word) for word in chosen | labels.EXTRA_WORDS}


def choose_phrases(
    lyrics: Counts, news: Counts, wordnet: WordNet, usable: set[str]
) -> dict[str, float]:
    runs = set(collocations(lyrics, wordnet, LEAST_ARTISTS))
    # What only the news says is seldom fit for a verse.
    runs |= {run for run in collocations(news, wordnet, LEAST_ARTICLES) if lyrics.sources[run] > 1}
    for run in (tuple(entry.split()) for entry in wordnet.entries if " " in entry):
        ends, uses = lyrics.ends[run] + news.ends[run], lyrics.uses[run] + news.uses[run]
        if lyrics.sources[run] + news.sources[run] / 2 >= 2 and ends >= uses / 5:
            runs.add(run)

    def usability(run: tuple[str, ...]) -> float:
        artists = math.log10(max(2, lyrics.sources[run]))
        is_frame = run[0] in CLOSED_CLASSES or run[-1] in WEAK_RANKS  # "in my car", "tell me"
        return 0.35 + 0.8 * artists + 0.2 * (" ".join(run) in wordnet.entries) - 0.4 * is_frame

    usable = usable | CLOSED_CLASSES.keys()
    mined = {
        " ".join(run): usability(run)
        for run in runs
        if usable.issuperset(run) and " ".join(run) not in labels.UNUSABLE_PHRASES
        if len(set(run)) > 1
    }
    written = written_phrases()
    shapes = {uninflected(tuple(phrase.split())) for phrase in written}
    # "Lost your way" is as good as "lose my way", if artists do say it.
    forms = [
        " ".join(run)
        for run, artists in lyrics.sources.items()
        if len(run) > 1 and artists >= LEAST_ARTISTS and uninflected(run) in shapes
        if usable.issuperset(run) and lyrics.ends[run] >= LEAST_ENDING * lyrics.uses[run]
        if " ".join(run) not in labels.UNUSABLE_PHRASES
    ]
    return mined | {
        phrase: least + 0.3 * math.log10(1 + lyrics.sources[tuple(phrase.split())])
        for least, phrases in ((1.2, forms), (1.4, written))
        for phrase in phrases
    }


def uninflected(run: tuple[str, ...]) -> tuple[str, ...]:
    return tuple("my" if word == "your" else lemma(word) for word in run)


def flags(entries: list[str]) -> dict[str, str]:
    matcher = builtin_matcher().stricter(SENSITIVE)
    written = set(written_phrases())
    categories = ContentClassifier(words_only=True).categories([("", entry) for entry in entries])

    def flag(entry: str, category: str | None) -> str:
        if not matcher.is_clean(entry):
            return "listed"
        labelled = labels.labelled_flag(entry)
        # A word for a drug or a weapon is offered, late. So is an idiom: "shooting star".
        if labelled == labels.MATURE and (" " not in entry or entry in written):
            labelled = ""
        # The classifier was fitted on whole lines, and misjudges some words on their own.
        return "" if entry in labels.INNOCENT else labelled or category or ""

    return dict(zip(entries, map(flag, entries, categories), strict=True))


def write_entries(lyrics: Counts, news: Counts, wordnet: WordNet) -> None:
    words = choose_words(lyrics, news, wordnet)
    usability = words | choose_phrases(lyrics, news, wordnet, set(words))
    entries = sorted(entry for entry in usability if not has_slur(entry))
    flagged = flags(entries)
    role = dict.fromkeys(labels.ADJECTIVES, ADJECTIVE) | dict.fromkeys(labels.NOUNS, NOUN)
    rows = (
        f"{entry}\t{usability[entry]:.1f}\t{flagged[entry]}\t"
        f"{'' if flagged[entry] else role.get(entry, '')}\n"
        for entry in entries
    )
    write_text(ENTRIES, "".join(rows))
    print(f"{len(entries):,} entries, {sum(' ' in entry for entry in entries):,} of them phrases")
    print("Flagged:", dict(Counter(filter(None, flagged.values()))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wordnet", type=Path, help="the folder with WordNet 3.0's data.noun")
    parser.add_argument("news", type=Path, help="a folder of articles, one a text file")
    parser.add_argument("lyrics", type=Path, nargs="+", help="splits that the prepare stage wrote")
    args = parser.parse_args()
    write_entries(
        count(by_artist(args.lyrics)), count(by_article(args.news)), WordNet(args.wordnet)
    )


if __name__ == "__main__":
    main()
