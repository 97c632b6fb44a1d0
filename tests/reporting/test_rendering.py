import pytest

from barsmith.reporting.rendering import escape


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
