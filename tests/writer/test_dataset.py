from barsmith.profanity.matcher import Matcher
from barsmith.writer.corpus.format import line_text, spoken_words
from barsmith.writer.corpus.word_counts import WordCounts
from barsmith.writer.training.dataset import best_verses


def test_a_word_has_its_usual_spelling_from_inside_lines():
    counts = WordCounts.of(["Rain on Brooklyn", "Rain again, i said", "the rain in Brooklyn"])
    line = spoken_words("Rain, I said, on BROOKLYN (yeah)")
    assert line_text(line, counts.spellings) == " rain I said on Brooklyn\n"
    assert line_text(line, counts.spellings, planned=True).startswith("[ Brooklyn] rain")
    assert (counts.uses["rain"], counts.line_ends["brooklyn"]) == (3, 2)


def test_a_short_run_learns_from_rhymed_clean_verses_first():
    rhymed = [
        "I left my keys out by the garden gate",
        "You eat cold beans right off a plastic plate",
    ]
    flat = [rhymed[0], "You eat cold beans right off a plastic spoon"]
    profane = [rhymed[0], "You eat darn beans right off a plastic plate"]
    verses, matcher = [profane, flat, rhymed], Matcher(ban=["darn"])
    assert best_verses(verses, matcher, wanted_words=20) == [rhymed, flat]
    assert best_verses(verses, matcher, wanted_words=None) == verses
