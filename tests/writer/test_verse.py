import pytest
from wordfreq import top_n_list

from barsmith.flow.stress import stress_pattern
from barsmith.generation.request import Request
from barsmith.phonetics.endings import matching_syllables
from barsmith.phonetics.pronounce import pronounce
from barsmith.phonetics.syllables import count_syllables
from barsmith.profanity.lexicon import load_lexicon
from barsmith.profanity.matcher import Matcher
from barsmith.rhyme.density import rhyme_density
from barsmith.safety.gate import Gate
from barsmith.text.words import words
from barsmith.utils.errors import UserError
from barsmith.writer.decoding.spelling import KNOWN_WORDS
from barsmith.writer.rules.line_rules import holds

PROMPT = ["Steam on the window of the last bus home"]
CLEAN = Matcher(load_lexicon())


def verse(writer, prompt=PROMPT, matcher=CLEAN, **options):
    request = Request(**{"bars": 4, **options})
    return [*prompt, *writer.continue_verse(prompt, request, Gate(matcher))]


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


@pytest.mark.parametrize("prompt", [[], ["?!"], ["雨の夜"], ["na " * 600], ["Route 66 (yeah)"]])
def test_odd_prompts(writer, prompt):
    lines = verse(writer, prompt, topic="kitchen zzyzx")
    assert len(lines) == 4
    assert matching_syllables(*lines[2:])


def test_a_model_that_favours_banned_words_gets_none_through(writer, favour):
    favour("darn", "heck", "shit", "fuckin'", "cold", "rain")
    assert {"darn", "heck", "shit"} & set(words(" ".join(verse(writer, matcher=Matcher()))))
    strict = Matcher(load_lexicon(), ban=["darn", "heck", "cold rain"])
    assert strict.is_clean(" ".join(verse(writer, matcher=strict, bars=8)))


def test_a_rhyme_that_cannot_be_made_is_a_clear_error(writer, decoder):
    known = {*decoder.vocabulary.words, *top_n_list("en", KNOWN_WORDS)}
    rhymes = [
        word for word in pronounce(filter(str.isalpha, known)) if matching_syllables("boy", word)
    ]
    with pytest.raises(UserError, match=r'no line 2 .* rhymes with "boy"'):
        verse(writer, ["Oh boy"], Matcher(ban=rhymes))


def test_a_rewritten_line_rhymes_with_the_one_after_it(writer):
    options = list(writer.options([], PROMPT, Request(), Gate(CLEAN)))
    assert len(options) > 3
    assert all(matching_syllables(line, PROMPT[0]) for line in options)


@pytest.mark.parametrize("use", [["Zendaya"], ["the Bronx", "24", "couch", "Quavious"]])
def test_words_to_use(writer, use):
    lines = verse(writer, use=tuple(use), seed=3)
    assert all(holds("\n".join(lines), phrase) for phrase in use)
    assert "Zendaya" in " ".join(lines) or "Zendaya" not in use
    assert matching_syllables(*lines[2:])


@pytest.mark.parametrize(("scheme", "partner"), [("AABB", 2), ("ABAB", 1)])
def test_the_end_word_and_its_partner(writer, scheme, partner):
    lines = verse(writer, scheme=scheme, end="Kalamazoo", use=("Kalamazoo",))
    assert lines[-1].endswith(" Kalamazoo")
    assert matching_syllables(lines[partner], lines[-1])


def test_the_end_word_outranks_a_rhyme_with_the_prompt(writer):
    assert verse(writer, bars=2, end="rain")[-1].endswith(" rain")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"use": ("shit",)}, "listed or banned"),
        ({"end": "antidisestablishmentarianism", "syllables": (4, 6)}, "to fit a line"),
        ({"end": "rain", "bars": 1}, "raise --bars"),
    ],
)
def test_words_that_cannot_be_had(writer, options, message):
    with pytest.raises(UserError, match=message):
        verse(writer, **options)


@pytest.mark.parametrize(
    ("half", "start"),
    [("And Zyx's DAMN phone ...", "And Zyx's DAMN phone "), ("so,…", "so, "), ("...", "")],
)
def test_half_a_line_is_finished_as_typed(writer, half, start):
    (line,) = writer.continue_verse([*PROMPT, half], Request(bars=2), Gate(CLEAN))
    assert line.startswith(start)
    assert len(words(line)) > len(words(start))
    assert matching_syllables(PROMPT[0], line)


def test_a_half_line_longer_than_a_bar_still_gets_an_ending(writer):
    half = "and on " * 12
    (line,) = writer.continue_verse([*PROMPT, half + "..."], Request(bars=2), Gate(CLEAN))
    assert line.startswith(half)
    assert matching_syllables(PROMPT[0], line)


def test_a_verse_longer_than_the_models_context_goes_on(writer):
    long = [f"{PROMPT[0]} number {n}" for n in range(126)]
    assert matching_syllables(*verse(writer, long, bars=128)[-2:])


def test_a_flow_sets_the_syllables_and_the_stresses(writer):
    flow = "I wipe the window of the late night bus"
    wanted = [digit != "0" for digit in stress_pattern(flow)]
    for line in verse(writer, bars=3, flow=flow)[1:]:
        stresses = [digit != "0" for digit in stress_pattern(line)]
        assert sum(a == b for a, b in zip(wanted, stresses, strict=True)) >= 0.85 * len(wanted)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"flow": "..."}, "1 to 32 syllables"),
        ({"flow": "on the bus", "syllables": (3, 3)}, "leave out --syllables"),
        ({"flow": "on the bus", "prompt": ["Money money money..."]}, "does not fit"),
    ],
)
def test_a_flow_that_cannot_be_kept_is_refused(writer, options, cause):
    with pytest.raises(UserError, match=cause):
        verse(writer, **options)
