import pytest

from barsmith.generation.request import Request
from barsmith.phonetics.endings import matching_syllables
from barsmith.phonetics.syllables import count_syllables
from barsmith.profanity.lexicon import load_lexicon
from barsmith.profanity.matcher import Matcher
from barsmith.rhyme.density import rhyme_density
from barsmith.text.words import words
from barsmith.utils.errors import UserError

PROMPT = ["Steam on the window of the last bus home"]
CLEAN = Matcher(load_lexicon())


def verse(writer, prompt=PROMPT, matcher=CLEAN, **options):
    request = Request(**{"bars": 4, **options})
    return [*prompt, *writer.continue_verse(prompt, request, matcher)]


@pytest.mark.parametrize(
    ("scheme", "pairs"),
    [
        ("AABB", {(0, 1), (2, 3)}),
        ("ABAB", {(0, 2), (1, 3)}),
        ("XAXA", {(1, 3)}),
        ("AAAA", {(0, 1), (0, 2), (1, 2), (1, 3), (2, 3)}),
    ],
)
def test_nearby_lines_rhyme_just_where_the_scheme_says(writer, scheme, pairs):
    lines = verse(writer, scheme=scheme)
    nearby = [(0, 1), (0, 2), (1, 2), (1, 3), (2, 3)]
    assert {(a, b) for a, b in nearby if matching_syllables(lines[a], lines[b])} == pairs


@pytest.mark.parametrize("syllables", [(1, 1), (6, 6), (15, 17)])
def test_syllables(writer, syllables):
    for line in verse(writer, syllables=syllables)[1:]:
        assert syllables[0] <= count_syllables(line) <= syllables[1]


def test_a_seed_repeats_a_verse(writer):
    assert verse(writer, seed=1) == verse(writer, seed=1) != verse(writer, seed=2)


def test_density_adds_rhyme(writer):
    assert rhyme_density(verse(writer, density=1)) > rhyme_density(verse(writer, density=0)) + 0.5


@pytest.mark.parametrize("prompt", [[], ["..."], ["雨の夜"], ["na " * 600], ["Route 66 (yeah)"]])
def test_odd_prompts(writer, prompt):
    lines = verse(writer, prompt, topic="kitchen zzyzx")
    assert len(lines) == 4
    assert matching_syllables(*lines[2:])


def test_a_model_that_favours_banned_words_gets_none_through(writer, favour):
    favour("darn", "heck", "shit", "fuckin'", "cold", "rain")
    assert {"darn", "heck", "shit"} & set(words(" ".join(verse(writer, matcher=Matcher()))))
    strict = Matcher(load_lexicon(), ban=["darn", "heck", "cold rain"])
    assert strict.is_clean(" ".join(verse(writer, matcher=strict, bars=8)))


def test_a_rhyme_that_cannot_be_made_is_a_clear_error(writer, vocabulary):
    rhymes = [word for word in vocabulary.words if matching_syllables("boy", word)]
    with pytest.raises(UserError, match=r'no line 2 .* rhymes with "boy"'):
        verse(writer, ["Oh boy"], Matcher(ban=rhymes))


def test_a_rewritten_line_rhymes_with_the_one_after_it(writer):
    options = writer.options([], PROMPT, Request(), CLEAN)
    assert len(options) > 3
    assert all(matching_syllables(line, PROMPT[0]) for line in options)
