"""Which line ends count as a rhyme, and how good a rhyme they are."""

from collections.abc import Sequence

from wordfreq import zipf_frequency

from barsmith.phonetics.endings import nuclei
from barsmith.phonetics.pronounce import pronounce
from barsmith.phonetics.reading import read_aloud
from barsmith.phonetics.stress import VARIANTS, WEAK_RANKS
from barsmith.phonetics.syllables import syllabify, syllables
from barsmith.rhyme.similarity import RHYME_THRESHOLD, end_rhyme
from barsmith.text.lemmas import lemma, restore_g
from barsmith.text.words import words
from barsmith.writer.corpus.format import spoken_words

# In marks, the critic's unit.
CLOSE_RHYME, SAME_CODA, FEMININE, FURTHER_SYLLABLE = 2.2, 0.3, 0.5, 0.15
SAME_ONSET, UNHEARD = -0.8, -3.0
MOST_FURTHER_SYLLABLES = 3
EVERYDAY_ZIPF = 3.8
# These promise a next word.
DANGLING = frozenset(
    words(
        "kinda sorta outta gonna wanna gotta tryna finna imma i'ma lotta every very into onto "
        "upon until unless because although whose such"
    )
)


def heard_words(line: str) -> list[str]:
    """A line's words as they are said, "five dollars" for $5, less the ad-libs in brackets."""
    return spoken_words(line, read_aloud)


def can_end_line(word: str) -> bool:
    bare = word.strip("'")
    # A listener may say "resume" or "tear" the other way, and hear no rhyme.
    last_vowels = {syllabify(phones)[-1].vowel for phones in VARIANTS.get(bare, ())}
    is_weak = bare in WEAK_RANKS or word in DANGLING
    return not is_weak and len(last_vowels) < 2 and bool(nuclei([word]))


def is_same_word(a: str, b: str) -> bool:
    """One word twice, its own inflection or homophone, or a compound of it: no rhyme."""
    shorter, longer = sorted((restore_g(a), restore_g(b)), key=len)
    head = longer.removesuffix(shorter) if len(shorter) > 3 and longer.endswith(shorter) else ""
    compound = head == "un" or (len(head) > 2 and zipf_frequency(head, "en") >= EVERYDAY_ZIPF)
    sounds = pronounce([a, b])
    return compound or lemma(a) == lemma(b) or shorter == longer or sounds[a] == sounds[b]


def rhymed_syllables(a: Sequence[str], b: Sequence[str]) -> int:
    """How many last syllables share their vowels. A word that both lines have ends the count."""
    ours, theirs = ([(v, word) for word in line[-4:] for v in nuclei([word])] for line in (a, b))
    count = 0
    for (vowel, word), (other_vowel, other) in zip(ours[::-1], theirs[::-1], strict=False):
        if vowel != other_vowel or word == other:
            break
        count += 1
    return count


def rhyme_reward(a: Sequence[str], b: Sequence[str]) -> float:
    """For two lines' words, which share their last vowel."""
    score = end_rhyme(a, b)
    further = min(max(rhymed_syllables(a, b) - 1, 0), MOST_FURTHER_SYLLABLES)
    ours, theirs = (_from_last_stress(line[-1]) for line in (a, b))
    return (
        CLOSE_RHYME * score**4
        + SAME_CODA * (ours[-1][2] == theirs[-1][2])
        + FEMININE * (1 < len(ours) == len(theirs) <= further + 1)  # "dollars" and "collars"
        + FURTHER_SYLLABLE * further
        + SAME_ONSET * (ours == theirs)  # "light" and "delight" only repeat a sound
        + UNHEARD * (score < RHYME_THRESHOLD)
    )


def is_feminine(word: str) -> bool:
    """Whether unstressed syllables follow its last stress."""
    return len(_from_last_stress(word)) > 1


def _from_last_stress(word: str) -> list[tuple[object, ...]]:
    parts = syllables(word)
    last = max((at for at, part in enumerate(parts) if part.stress), default=0)
    return [part[:3] for part in parts[last:]] or [((), "", ())]
