import pytest

from barsmith.phonetics.endings import matching_syllables


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [
        ("cold gate", "big plate", 1),
        ("black gate", "flat plate", 2),
        ("old paper", "big razor", 2),
        ("the bus", "the love", 1),
        ("old paper", "go pay sir", 0),  # a stressed vowel is not its weak form
        ("cold gate", "cold GATE!", 0),
        ("cold gate", "cold goat", 0),
        ("", "gate", 0),
    ],
)
def test_matching_syllables(first, second, count):
    assert matching_syllables(first, second) == count
