import re

import pytest

from barsmith.phonetics.syllables import count_syllables
from barsmith.profanity.lexicon import load_lexicon
from barsmith.profanity.matcher import Matcher
from barsmith.rhyme.similarity import RHYME_THRESHOLD, end_rhyme
from barsmith.text.words import words
from barsmith.writer.editing.editor import Editor

CLEAN = Matcher(load_lexicon())


def edited(decoder, *lines):
    changes = {change.line: change.after for change in Editor(decoder, CLEAN).changes(lines)}
    return [changes.get(number, line) for number, line in enumerate(lines)]


@pytest.mark.parametrize(
    ("line", "shape"),
    [
        ("  Damn, the bus is late!", r"  [A-Z][\w']*, the bus is late!"),
        ("This FUCKING rain — café’s shut", r"This [A-Z']+ rain — café’s shut"),
        ("a f*ckin' half-ass job (shit)", r"a [\w']+ half-[\w']+ job \([\w']+\)"),
    ],
)
def test_only_the_profanity_changes_and_syllables_are_kept(decoder, favour, line, shape):
    favour("shit", "damn", "fucking")
    (after,) = edited(decoder, line)
    assert re.fullmatch(shape, after)
    assert CLEAN.is_clean(after)
    assert count_syllables(after) == count_syllables(line)


@pytest.mark.parametrize(
    "lines",
    [
        ("I never had a doubt that I would quit", "I'm tired of this shit"),
        ("I'm tired of this shit", "I never had a doubt that I would quit"),
        ("The boss is out of fucks", "And all he does is talk to stupid schmucks"),
    ],
)
def test_end_rhymes_are_kept(decoder, lines):
    first, second = map(words, edited(decoder, *lines))
    assert end_rhyme(first, second) >= RHYME_THRESHOLD
    assert first[-1] != second[-1]


def test_lines_that_ended_in_one_word_still_go_together(decoder):
    first, second = map(words, edited(decoder, "I hold this shit", "I told you shit"))
    assert first[-1] == second[-1] or end_rhyme(first, second) >= RHYME_THRESHOLD


def test_one_word_of_a_phrase_is_enough(decoder):
    (change,) = Editor(decoder, Matcher(ban=["out of town"])).changes(["Get out of town, kid"])
    assert re.fullmatch(r"Get out of [\w']+, kid", change.after)


def test_a_hook_is_edited_the_same_way_each_time(decoder):
    lines = edited(decoder, "[Hook]", "Damn the rent", "", "Pay it twice", "Damn the rent")
    assert lines == ["[Hook]", lines[1], "", "Pay it twice", lines[1]]
    assert lines[1] != "Damn the rent"
