import pytest

from barsmith.metrics.metric import Direction
from barsmith.reporting.rendering import escape
from barsmith.reporting.scores import Score, verdict

HIGHER, LOWER, NEITHER = Direction.HIGHER, Direction.LOWER, Direction.NEITHER


@pytest.mark.parametrize(
    ("old", "new", "direction", "expected"),
    [
        # Facing margins of 3 and 4 explain a difference of up to 5.
        (Score(10, (9, 13)), Score(14.9, (10.9, 30)), HIGHER, "within noise"),
        (Score(10, (9, 13)), Score(15.1, (11.1, 30)), HIGHER, "better"),
        (Score(10, (9, 13)), Score(15.1, (11.1, 30)), LOWER, "worse"),
        (Score(15.1, (11.1, 30)), Score(10, (9, 13)), LOWER, "better"),
        (Score(2), Score(1), NEITHER, "lower"),
        (Score(0, (0, 0)), Score(0.01, (0, 0.03)), LOWER, "within noise"),
    ],
)
def test_verdict(old, new, direction, expected):
    assert verdict(old, new, direction) == expected


@pytest.mark.parametrize(
    ("text", "markdown"),
    [
        ("slur_score", "slur_score"),
        ("_a_ *b* `c`", r"\_a\_ \*b\* \`c\`"),
        ("a|b\n# c", r"a\|b # c"),
        ("![x](y) <img>", r"!\[x\](y) \<img\>"),
        ("@you #1 x://y", "@&#8288;you #&#8288;1 x:&#8288;//y"),
    ],
)
def test_text_stays_text_in_markdown(text, markdown):
    assert escape(text) == markdown
