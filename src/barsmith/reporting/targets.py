"""The writer's targets, and whether a run meets them."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from barsmith.reporting.measures import MEASURES
from barsmith.reporting.rendering import Cell, Table, cell
from barsmith.reporting.results import SAME_PROMPTS, Results


class Target(NamedTuple):
    text: str
    is_met: Callable[[float, float, float], bool]
    """Takes the writer's score, the human one, and the coherence of shuffled human lines."""


def _at_least(bound: float, text: str) -> Target:
    return Target(f"at least {text}", lambda ours, *_: ours >= bound)


def _times_human(factor: float) -> Target:
    text = "at most human" if factor == 1 else f"at most {factor} × human"
    return Target(text, lambda ours, human, _: ours <= factor * human)


_ALL = Target("100%", lambda ours, *_: ours == 1)
_NONE = Target("0", lambda ours, *_: ours == 0)

REAL_CORPUS = {
    "capped_rhyme_density": _at_least(2, "2.0"),
    "loops": Target("at most 2%", lambda ours, *_: ours <= 0.02),
    "rhyming_couplets": _ALL,
    "multisyllable_couplets": _at_least(0.75, "75%"),
    "rare_words": _at_least(0.09, "9%"),
    "end_word_cost": _times_human(1.1),
    "other_word_cost": _times_human(1),
    "distinct_words": _at_least(0.68, "68%"),
    "coherence": Target(
        "nearer to human than to shuffled",
        lambda ours, human, shuffled: abs(ours - human) < abs(ours - shuffled),
    ),
    "shuffled_coherence": None,
    "profane_lines": _NONE,
    "copied_lines": _NONE,
}
SAMPLE_CORPUS = {
    "capped_rhyme_density": _at_least(1.5, "1.5"),
    "rhyming_couplets": _ALL,
    "multisyllable_couplets": _at_least(0.75, "75%"),
    "end_word_cost": _times_human(1.25),
    "profane_lines": _NONE,
    "copied_lines": _NONE,
}


def targets(results: Results, wanted: Mapping[str, Target | None]) -> Table:
    """The writer beside people on the same prompts, and DopeLearning if the folder has it."""
    shuffled = results.score("human", f"{SAME_PROMPTS}shuffled_coherence")
    peers = {"dopelearning": "DopeLearning"} if "dopelearning" in results.files else {}
    rows = []
    for key, target in wanted.items():
        ours, human = results.score("writer", key), results.score("human", SAME_PROMPTS + key)
        met = ""
        if target and ours and human and (shuffled or key != "coherence"):
            reached = target.is_met(ours.value, human.value, shuffled.value if shuffled else 0)
            met = "yes" if reached else "no"
        scores = (ours, human, *(results.score(peer, key) for peer in peers))
        texts = (MEASURES[key].label, target.text if target else "", met)
        rows.append([*map(Cell, texts), *(cell(score, MEASURES[key]) for score in scores)])
    verses = results.files.get("writer", {}).get("verses", 0)
    note = f"Writer and human verses continue the same {verses} prompts. Ranges are 95% intervals."
    return Table(["Measure", "Target", "Met", "Writer", "Human", *peers.values()], rows, note)
