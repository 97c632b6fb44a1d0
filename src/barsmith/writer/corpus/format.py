"""The writer's text format.

    # kitchen steam
    [ plate] I eat my dinner off a paper plate
     my rent is early but the bus is late

A line may open with a plan, its last word, and a verse with a topic. Both are optional, so one
model can aim at an ending and also judge how well a line leads to it unaided. Every word has one
spelling, a space before it and no punctuation, so it is always the same tokens.
"""

from collections.abc import Callable, Iterable, Mapping

from barsmith.text.words import AD_LIB, words

LINE_END, PLAN_START, PLAN_END = "\n", "[", "]"


def spoken_words(line: str, split: Callable[[str], list[str]] = words) -> list[str]:
    """The words of a line, less the ad-libs in brackets."""
    return split(AD_LIB.sub(" ", line)) or split(line)


def spelt(spoken: Iterable[str], spellings: Mapping[str, str]) -> str:
    return "".join(f" {spellings.get(word, word)}" for word in spoken)


def line_text(spoken: list[str], spellings: Mapping[str, str], planned: bool = False) -> str:
    plan = PLAN_START + spelt(spoken[-1:], spellings) + PLAN_END if planned else ""
    return plan + spelt(spoken, spellings) + LINE_END


def topic_text(topic: list[str], spellings: Mapping[str, str]) -> str:
    return "#" + spelt(topic, spellings) + LINE_END if topic else ""
