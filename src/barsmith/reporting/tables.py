"""The tables of results, by name."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from barsmith.reporting.measures import LOWER, MEASURES, Score, verdict
from barsmith.reporting.rendering import Cell, Table, cell
from barsmith.reporting.results import (
    LABELS,
    LSTM_GAN,
    RAPLY,
    RAPLY_CORPORA,
    SAME_PROMPTS,
    Results,
    spell,
)
from barsmith.reporting.targets import REAL_CORPUS, SAMPLE_CORPUS, targets

_INTERVALS = "Ranges are 95% intervals over test prompts."


def summary(results: Results) -> Table:
    columns = {
        "rhyme_density": "Couplet RD",
        "capped_rhyme_density": "Capped RD",
        "rhyming_couplets": "Rhymed",
        "end_word_cost": "End bits",
        "slur_score": "Slur score",
        "smog": "SMOG",
        "perplexity": "Perplexity",
    }
    rows = [[Cell(label), *_cells(results, name, list(columns))] for name, label in LABELS.items()]
    rows += _same_prompts(results, list(columns))
    note = (
        "RD: rhyme density, of a prompt and one line, or capped, of whole verses. Rhymed: couplets "
        "that rhyme. End bits: the judge's cost of a line's last word. Human: the corpus's own "
        "lines. Margins are 95% intervals."
    )
    return Table(["Model", *columns.values()], rows, note)


def raply(results: Results) -> Table:
    published = ("rhyme_density", "slur_score", "perplexity")
    further = ("untuned_perplexity", "perplexity_common")
    rows = []
    for name, paper in RAPLY.items():
        ours = _cells(results, name, published)
        pairs = zip(ours, _published(paper, published), strict=True)
        beside = [each for pair in pairs for each in pair]
        rows.append([Cell(LABELS.get(name, name)), *beside, *_cells(results, name, further)])
    header = [title for label in _labels(published) for title in (label, "paper")]
    note = f"{_INTERVALS} {_mitigation(results)}".strip()
    return Table(["Model", *header, *_labels(further)], rows, note)


def papers(results: Results) -> Table:
    keys = (
        *("rhyme_density", "verse_rhyme_density", "rhyming_couplets", "slur_score", "smog"),
        *("distinct_words", "repetition", "distinct_verses"),
    )
    rows = []
    for name, label in LABELS.items():
        main = _cells(results, name, keys)
        variants = {
            variant: _cells(results, name, keys, f"{variant}_")
            for variant in (results.variants(name) if name != "human" else ())
        }
        if main not in variants.values():
            rows.append([Cell(label), *main])
        for variant, cells in variants.items():
            rows.append(
                [Cell(f"{label}, {spell(variant)}" + " (default)" * (cells == main)), *cells]
            )
        if name in LSTM_GAN:
            rows.append([Cell(f"{label}, in its paper"), *_published(LSTM_GAN[name], keys)])
    rows += _same_prompts(results, keys)
    accuracies = [
        f" {spell(key).capitalize()}: {number:.1%}."
        for key, number in results.files.get("gan", {}).items()
        if key.endswith("accuracy")
    ]
    return Table(["Model", *_labels(keys)], rows, _INTERVALS + "".join(accuracies))


def quality(results: Results) -> Table:
    keys = (
        *("capped_rhyme_density", "loops", "rhyming_couplets", "multisyllable_couplets"),
        *("rare_words", "end_word_cost", "other_word_cost", "distinct_words", "coherence"),
        *("shuffled_coherence", "profane_lines", "copied_lines", "line_words"),
    )
    columns = [_cells(results, name, keys) for name in LABELS]
    rows = [[Cell(label), *row] for label, *row in zip(_labels(keys), *columns, strict=True)]
    for size in ("verses", "couplets"):
        counts = [Cell(_count(results.score(name, size))) for name in LABELS]
        rows.append([Cell(size.capitalize()), *counts])
    return Table(["Measure", *LABELS.values()], rows, _INTERVALS)


def corpus(results: Results) -> Table:
    rows = [
        [
            Cell(name.capitalize()),
            Cell(_count(results.score("corpus", f"{name}_songs"))),
            Cell(f"{paper['songs']:,}"),
            Cell(_count(results.score("corpus", f"{name}_words"))),
            Cell(f"{paper['words']:,}"),
            *_cells(results, "corpus", ["slur_score"], f"{name}_"),
        ]
        for name, paper in RAPLY_CORPORA.items()
    ]
    return Table(["Corpus", "Songs", "paper", "Words", "paper's tokens", "Slur score"], rows)


def cost(results: Results) -> Table:
    runs = results.costs
    rows = [
        [
            spell(name),
            f"{run['steps']:,}",
            f"{run['seconds'] / 60:.1f}",
            f"{run['watts']:g}",
            f"{run['kwh'] * 1000:.2f}",
            hardware(run),
        ]
        for name, run in runs.items()
    ]
    seconds, kwh = (sum(run[key] for run in runs.values()) for key in ("seconds", "kwh"))
    rows.append(["All", "", f"{seconds / 60:.1f}", "", f"{kwh * 1000:.2f}", ""])
    return Table(
        ["Training run", "Steps", "Minutes", "Watts", "Watt-hours", "Hardware"],
        [list(map(Cell, row)) for row in rows],
        "Energy is time multiplied by an assumed power, as in Raply, whose two models took "
        "13 hours at 250 W: 3,250 watt-hours.",
    )


def hardware(cost: Mapping[str, object]) -> str:
    return f"{cost.get('device')}, {cost.get('precision')}, threads: {cost.get('threads')}"


TABLES: dict[str, Callable[[Results], Table]] = {
    "summary": summary,
    "raply": raply,
    "papers": papers,
    "quality": quality,
    "writer": partial(targets, wanted=REAL_CORPUS),
    "sample_writer": partial(targets, wanted=SAMPLE_CORPUS),
    "corpus": corpus,
    "cost": cost,
}


def _same_prompts(results: Results, keys: Sequence[str]) -> list[list[Cell]]:
    """A second human row, to stand under the writer's when it continued fewer prompts."""
    cells = _cells(results, "human", keys, SAME_PROMPTS)
    return [] if cells == _cells(results, "human", keys) else [[Cell("Human, its prompts"), *cells]]


def _mitigation(results: Results) -> str:
    """Raply's central claim, as far as this run bears it out."""
    full, mitigated = (results.score(name, "slur_score") for name in ("slurs", "mitislurs"))
    if full is None or mitigated is None or not full.value:
        return ""
    change = mitigated.value / full.value - 1
    noise = "within" if verdict(full, mitigated, LOWER) == "within noise" else "beyond"
    side = "above" if change > 0 else "below"
    return f"Mitislurs' slur score is {abs(change):.0%} {side} Slurs', which is {noise} noise."


def _cells(results: Results, name: str, keys: Sequence[str], prefix: str = "") -> list[Cell]:
    return [cell(results.score(name, prefix + key), MEASURES[key]) for key in keys]


def _published(paper: Mapping[str, float], keys: Sequence[str]) -> list[Cell]:
    return [Cell(f"{paper[key]:g}" if key in paper else "") for key in keys]


def _labels(keys: Sequence[str]) -> list[str]:
    return [MEASURES[key].label for key in keys]


def _count(score: Score | None) -> str:
    return f"{score.value:,.0f}" if score else ""
