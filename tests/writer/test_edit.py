"""The radio edit. The language model is random, so only the table and the rules choose."""

import re

import pytest

from barsmith.phonetics.syllables import count_syllables
from barsmith.profanity.lexicon import load_lexicon
from barsmith.profanity.matcher import Matcher
from barsmith.safety.classifier import ContentClassifier
from barsmith.safety.gate import Gate
from barsmith.writer.editing.changes import changes, flags, split_lines
from barsmith.writer.editing.editor import Editor
from barsmith.writer.editing.meaning import MeaningCheck
from barsmith.writer.editing.substitutes import substitutes
from barsmith.writer.editing.targets import Targets

CLEAN = Matcher(load_lexicon())
CLASSIFIER, MEANING = ContentClassifier(words_only=True), MeaningCheck(words_only=True)


def edited(decoder, *lines, matcher=CLEAN, strict=None):
    rewrites = decoder and Editor(decoder, Gate(matcher), MEANING).rewrites
    made = {c.line: c.after for c in changes(lines, Targets(matcher, strict), rewrites)}
    return [made.get(number, line) for number, line in enumerate(lines)]


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("you're shit out of luck", "plumb"),
        ("I'm fuckin' elite", "freakin'"),
        ("This FUCKING rain", "FREAKING"),
        ("Goddamn, that beat is hard", "Hot dang"),
        ("the god damn bus", "doggone"),
        ("Fuck the landlord", "Screw"),
        ("What the f u c k i said", "heck"),
        ("what the f--- is that", "heck"),
        ("I f**ked up the recipe", "messed"),
        ("stop fucking with the stove", "messing"),
        ("a motherf***in' parking fine", "mother-lovin'"),
        ("I don't give a fuck", "hoot"),
        ("that shit's too salty", "stuff's"),
        ("they talk shit at the depot", "trash"),
        ("you don't know shit", "jack"),
        ("payback's a bitch", "pain"),
        ("my little bitch", "chick"),
        ("a half-ass job", "baked"),
        ("they only want to fuck", None),
    ],
)
def test_the_substitute_follows_the_sense(line, first):
    (hit,) = CLEAN.find(line)
    assert next(iter(substitutes(line, hit, CLEAN)), None) == first


@pytest.mark.parametrize(
    ("line", "shape"),
    [
        ("  Damn, the bus is late!", r"  [A-Z]\w+, the bus is late!"),
        ("This FUCKING rain — café’s shut", r"This [A-Z]+ rain — café’s shut"),
        ("a f*ckin' half-ass job (shit)", r"a [\w']+ half-\w+ job \(\w+\)"),
    ],
)
def test_only_the_profanity_changes_and_syllables_are_kept(decoder, favour, line, shape):
    favour("shit", "damn", "fucking")
    (after,) = edited(decoder, line)
    assert re.fullmatch(shape, after)
    assert CLEAN.is_clean(after)
    assert count_syllables(after) == count_syllables(line)


@pytest.mark.parametrize(
    "line",
    [
        "I took a hoe to the garden",
        "We were up before the cock crowed",
        "Dick Grayson in a rented cape",
        "I sold the van to Dick on Sunday",
        "[Verse 1: Ol' Dirty Bastard]",
        "[Big Dick] I started at the depot",
        "Then ****, I missed the train",
        "[verse 2: dirty bastard]",
        "Pre-Chorus: Dirty Bastard",
        "[Verse 1] Dirty Bastard",
        "[Produced by Hell Razah]",
        "(Ol' Dirty Bastard)",
        "I bought them at Dick's today",
        "We went to Plan B— and Vitamin D—and sun",
    ],
)
def test_headers_names_and_innocent_senses_stay(line):
    assert edited(None, line) == [line]


@pytest.mark.parametrize(
    ("line", "after"),
    [
        ("f--- that, #DamnRight", "**** that, #*********"),
        ("@$$", "***"),
        ("[Hook] damn the rent today", "[Hook] **** the rent today"),
        ("[damn that bus]", "[**** that bus]"),
        ("What The Hell Is This", "What The **** Is This"),
        ("Hell no, said the devil", "**** no, said the devil"),
        ("[Verse 1] Fuck you", "[Verse 1] **** you"),
        ("[Hook] Shit", "[Hook] ****"),
        ("(Hook) damn this", "(Hook) **** this"),
        ("Intro - Damn that", "Intro - **** that"),
        ("[Drop that shit]", "[Drop that ****]"),
        ("[DAMN]", "[****]"),
        ("beat the crap out of the drum", "beat the **** out of the drum"),
        ("that bitch wore glitter", "that ***** wore glitter"),
        ("a cock in the crowd", "a **** in the crowd"),
        ("these hoes shed tears", "these **** shed tears"),
        ("a hoe from Cleveland, a Cleveland ho", "a *** from Cleveland, a Cleveland **"),
        ("gave that prick the finger", "gave that ***** the finger"),
        ("you're such a Dick today", "you're such a **** today"),
    ],
)
def test_muting(line, after):
    assert edited(None, "", line) == ["", after]


def test_an_end_rhyme_is_kept_or_muted_and_no_other_word_is_made_to_rhyme(decoder):
    first = "I never had a doubt that I would quit"
    _, after = edited(decoder, first, "Shit, I'm tired of this shit")
    assert re.fullmatch(r"(Shoot|Man|Dang|Snap), I'm tired of this \*{4}", after)
    _, after = edited(decoder, "The winter shift was long enough", "I'm tired of this shit")
    assert "*" not in after


def test_a_line_has_up_to_three_options(decoder):
    rewrites = Editor(decoder, Gate(CLEAN), MEANING).rewrites
    many, one = changes(["Take this shit outside", "What the hell is it"], Targets(CLEAN), rewrites)
    assert (len(set(many.options)), many.options[0]) == (3, many.after)
    assert one.options == ["What the heck is it", "What the **** is it"]


def test_a_negation_is_never_added_or_lost():
    rewrites = ["you're not out of luck", "you're plumb out of luck"]
    assert MEANING.keeps("you're shit out of luck", rewrites, False) == [False, True]


def test_one_word_of_a_banned_phrase_is_enough_even_in_an_innocent_sense(decoder):
    matcher = Matcher(ban=["out of town", "hoe"])
    phrase, word = edited(decoder, "Get out of town, kid", "A hoe in the garden", matcher=matcher)
    assert re.fullmatch(r"Get out of [\w'*]+, kid", phrase)
    assert "hoe" not in word


def test_a_hook_is_edited_the_same_way_each_time(decoder):
    lines = edited(decoder, "[Hook]", "Damn the rent", "", "Pay it twice", "Damn the rent")
    assert lines == ["[Hook]", lines[1], "", "Pay it twice", lines[1]]
    assert lines[1] != "Damn the rent"


def test_strict_takes_drugs_and_weapons_but_not_their_namesakes():
    lines = ["Smoke weed and sell a gram of crack", "A Glock in the drawer", "A crack in the wall"]
    assert edited(None, *lines) == lines
    after = edited(None, *lines, strict=CLASSIFIER)
    assert after == ["***** **** and sell a **** of *****", "A ***** in the drawer", lines[2]]


def test_strict_leaves_a_stage_name():
    lines = ["I met Lil Uzi Vert", "a perky waiter"]
    assert edited(None, *lines, strict=CLASSIFIER) == lines


def test_a_credit_is_not_flagged():
    assert list(flags(["[Produced by Dick Smith]"], CLASSIFIER, strict=True)) == []


def test_lines_that_are_unfit_with_no_listed_word_are_flagged():
    lines = ["[Verse]", "Slit his throat and watch the blood spill", "", "Smoke weed, sell crack"]
    found = [
        [(flag.line, flag.category) for flag in flags(lines, CLASSIFIER, strict)]
        for strict in (False, True)
    ]
    assert found == [[(1, "gore")], [(1, "gore"), (3, "drugs")]]


def test_an_innocent_sense_is_not_flagged():
    assert not list(flags(["I took a hoe to the garden when the cock crowed"], CLASSIFIER, False))


def test_a_substitute_agrees_with_its_article(decoder):
    (after,) = edited(decoder, "It was a motherfuckin' day")
    assert "a ever" not in after
    assert edited(decoder, "What an asshole he was") == ["What an ******* he was"]


def test_only_line_breaks_part_lines():
    assert split_lines("one\ftwo\r\n\nthree\n") == ["one\ftwo", "", "three"]
