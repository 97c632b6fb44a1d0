"""`darn`, `heck` and the like stand for listed words."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from barsmith.profanity.lexicon import Entry
from barsmith.profanity.matcher import Hit, Matcher, builtin_matcher
from barsmith.profanity.score import line_score, slur_score
from barsmith.utils.errors import UserError

LEXICON = (
    Entry("darn", "oath", 1.0),
    Entry("heck", "oath", 2.0),
    Entry("sass", "insult", 1.5),
    Entry("ninny", "insult", 1.5),
    Entry("blighter", "insult", 1.5),
    Entry("buzz off", "insult", 3.0),
    Entry("darn it all", "oath", 2.5),
)
LISTED = Matcher(LEXICON)
BANNED = Matcher(ban=[entry.text for entry in LEXICON])

SPELLINGS = {
    "case": ["darn", "DARN", "Darn"],
    "inflected": ["darns", "darned", "darning", "sasses", "ninnies", "darn's", "heck'll"],
    "slang": ["darnin", "darnin'", "darnin’", "darnz", "blighta", "blightaz", "ninniez"],
    "starred": [
        "d*rn",
        "d**n",
        "d***",
        "dar*",
        "*arn",
        "d*rned",
        "d#rn",
        "d-rn",
        "d--n",
        "d*a*r*n",
    ],
    "struck out": ["d---", "h--k", "d—n", "d___", "bl---ter", "d---ed", "d…n", "h—"],
    "dots and spaced dashes": ["d...n", "bl...ter", "d - - n", "h _ _ k", "d * * n"],
    "other stars": ["d•rn", "d∗rn", "d＊＊n", "d^rn", "d×rn", r"d\*\*n"],
    "crossed out": ["dxrn", "hxck", "dxrned", "dxxn", "dxxx", "nxxxy"],
    "other signs": ["d?rn", "d&rn", "d/rn", "ⓓⓐⓡⓝ", "ᴅᴀʀɴ"],
    "stretched": ["daaaarn", "darnn", "hhheeeck", "sassss", "daaarned"],
    "digits": ["d4rn", "h3ck", "5a55", "s@$$", "n!nny", "b1ighter", "d44444rn", "d4rn's"],
    "spaced": ["d a r n", "D.A.R.N", "d-a-r-n", "d_a_r_n", "d 4 r n", "h e c k s", "da-rn"],
    "glued": ["darnheck", "heckdarnheckdarn", "darnit", "heckyeah", "dumbninny", "d4rnh3ck"],
    "unicode": ["dárn", "da\u0301rn", "da\u200brn", "ｄａｒｎ", "d\u0430rn"],
    "phrase": ["buzz off", "Buzzed  off", "buzzin' off", "buzz-off", "buzzoff", "b*zz 0ff"],
}


def texts(matcher, line):
    return [hit.text for hit in matcher.find(line)]


@pytest.mark.parametrize("matcher", [LISTED, BANNED], ids=["listed", "banned"])
@pytest.mark.parametrize("spelling", [text for kind in SPELLINGS.values() for text in kind])
def test_a_spelling_is_found_whole(matcher, spelling):
    assert texts(matcher, f"well, {spelling}! then") == [spelling]


@pytest.mark.parametrize(
    "line",
    [
        "",
        "checkmate, heckler",
        "the darnel and the sassafras",
        "c h e c k",
        "sas and dan",
        "the buzz wore off",
        "it costs $5455, or 5455",
        "**** *** * -- ...",
        "*yarn* barn*",
        "and he-- he left, so--so sad, night—light",
        "the t-shirt, the x-ray, a b-boy",
    ],
)
def test_innocent_lines_are_clean(line):
    assert LISTED.find(line) == []
    assert LISTED.is_clean(line)


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ("'darn' \"heck\" (sass)", ["darn", "heck", "sass"]),
        ("darn-heck,darn/heck", ["darn", "heck", "darn", "heck"]),
        ("#darn heck42 oh!darn", ["darn", "heck", "darn"]),
        ("d-d-darn", ["darn"]),
        ("a d---ed-up bus, oh...h---", ["d---ed", "h---"]),
        ("heck-d--n, well—h--k", ["heck", "d--n", "h--k"]),
        ("#DarnTootin and #SoHeckBent", ["Darn", "Heck"]),
        ("such a d a r n shame", ["d a r n"]),
        ("darn it all and darn it", ["darn it all", "darn"]),
    ],
)
def test_hits_are_cut_out_of_their_surroundings(line, found):
    assert texts(LISTED, line) == found


@pytest.mark.parametrize(
    "line", ["it's a— it's a trap", "O— and who--- he--- said go---", "McCoon in SoHo", "s-s-stop"]
)
def test_broken_speech_and_names_with_inner_capitals_are_clean(line):
    assert builtin_matcher().find(line) == []


@pytest.mark.parametrize(
    ("line", "is_clean"),
    [("hxe", False), ("txt me", True), ("s...so", True), ("so...it", True), ("go - - on", True)],
)
def test_a_short_disguise_is_told_from_shorthand_and_halting_speech(line, is_clean):
    assert builtin_matcher().is_clean(line) == is_clean


@pytest.mark.parametrize("dots", ["...", "\u2026"])
def test_a_pause_or_a_stutter_hides_no_letters(dots):
    is_clean = builtin_matcher().is_clean
    for pause in ("d do", "he he", "we back", "who in", "be a", "a us", "i in", "n no", "b but"):
        assert is_clean(pause.replace(" ", dots)), pause
    for struck in ("f k", "sh t", "f ing", "d n", "a hole"):
        assert not is_clean(struck.replace(" ", dots)), struck


def test_a_masked_word_is_spoken_profanity_but_needs_no_edit():
    line = "Then ****, darn"
    assert [hit.category for hit in LISTED.find_spoken(line)] == ["masked", "oath"]
    assert line_score("one two three ****", LISTED) > 0
    assert LISTED.is_clean("Then ****")
    assert LISTED.find_spoken("*****") == []


def test_offsets_count_the_characters_as_typed():
    assert LISTED.find("İ ﬁnd… Heck") == [Hit(7, 11, "Heck", "oath", 2.0)]


def test_a_stretched_innocent_word_stays_innocent():
    matcher = Matcher(ban=["god"])
    assert texts(matcher, "good goooood gggod") == ["gggod"]


def test_irregular_forms_are_found_by_their_lemma():
    assert texts(Matcher(ban=["run", "goose"]), "the geese ran") == ["geese", "ran"]


def test_allow_exempts_a_word_and_its_forms():
    matcher = Matcher([*LEXICON, Entry("darned", "oath", 1.0)], allow=["Darn"])
    assert texts(matcher, "darn darned d4rnin' darnit darnheck heck") == ["darnheck", "heck"]


def test_an_allowed_phrase_leaves_its_words_listed():
    matcher = Matcher(LEXICON, allow=["darn socks"])
    assert matcher.mask("darning socks, darn") == "darning socks, ****"


def test_ban_outranks_allow_and_the_first_lexicon_outranks_the_second():
    matcher = Matcher([Entry("heck", "mine", 3.0)], LEXICON, ban=["darned"], allow=["darn"])
    assert [hit.category for hit in matcher.find("darn darned heck")] == ["banned", "mine"]


@pytest.mark.parametrize("option", ["ban", "allow"])
def test_a_ban_or_allow_without_a_word_is_refused(option):
    with pytest.raises(UserError, match="holds no word"):
        Matcher(**{option: ["?!"]})


def test_mask_keeps_the_length_and_the_spaces():
    assert LISTED.mask("Oh d4rn, buzz off!") == "Oh ****, **** ***!"


def test_the_signature_follows_words_and_severities_but_not_their_order():
    harsher = [Entry("darn", "oath", 3.0), *LEXICON[1:]]
    assert Matcher(LEXICON[::-1]).signature == LISTED.signature
    assert Matcher(harsher).signature != LISTED.signature != Matcher(LEXICON[1:]).signature


@pytest.mark.parametrize(
    ("lines", "score"),
    [
        ([], 0),
        (["..."], 0),
        (["darn this heck, friend"], 3 / 4),
        (["buzz off now"], 3 / 3),
        (["darn rain", "dry day", "one two three heck"], (1 / 2 + 0 + 2 / 4) / 3),
    ],
)
def test_slur_score(lines, score):
    assert slur_score(lines, LISTED) == pytest.approx(score)


def test_a_hit_without_a_countable_word_still_scores():
    assert line_score("@$$", Matcher([Entry("@$$", "oath", 2.0)])) == 2


PIECES = ["darn", "heck", "buzz", "off", "d", "a", "r", "n", "4", *" '’*-.!$+\u200bßİ"]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES) | st.characters(), max_size=12).map("".join))
def test_any_text_gives_ordered_hits_that_agree_with_is_clean(line):
    hits = LISTED.find(line)
    edges = [edge for hit in hits for edge in (hit.start, hit.end)]
    assert edges == sorted(edges)
    assert all(hit.text and hit.text == line[hit.start : hit.end] for hit in hits)
    assert LISTED.is_clean(line) == (not hits) == (LISTED.mask(line) == line)
    assert not LISTED.is_clean(f"{line} darn {line}")
