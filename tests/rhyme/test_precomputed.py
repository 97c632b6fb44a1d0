"""If one of these fails, run scripts/precompute_words.py."""

import pytest

from barsmith.phonetics.espeak import PRECOMPUTED_PHONES, phonemize, word_phones
from barsmith.rhyme.tokens import compute_rows, precomputed_rows

WORDS = [row.split("\t")[0] for row in PRECOMPUTED_PHONES.read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize("step", [40, pytest.param(1, marks=pytest.mark.slow)])
def test_precomputed_words_are_what_the_code_gives(step):
    for word in WORDS[::step]:
        rows = compute_rows([word])
        assert word_phones(word) == phonemize(word), word
        assert precomputed_rows(word) == (rows if rows.syllables else None), word


def test_they_cover_the_forms_that_lyrics_use():
    assert all(map(precomputed_rows, ["window", "runnin'", "runnin", "that's", "don't", "finna"]))
    assert precomputed_rows("blorvitz") is None
