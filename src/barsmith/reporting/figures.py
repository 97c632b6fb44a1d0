"""The report's figures, as SVG that is the same for the same numbers."""

import io
from collections.abc import Mapping
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from matplotlib.ticker import MaxNLocator

from barsmith.metrics.definitions import METRICS
from barsmith.metrics.metric import Direction, Metric
from barsmith.reporting.published import LSTM_GAN, RAPLY
from barsmith.reporting.results import Curves, Results, spell

INK, MUTED, RULE = "#1d1b2e", "#6b6880", "#e4e1ea"
COLOURS = ("#5b3fd1", "#e0712c", "#13897e", "#c2397a", "#6b6880")
SEVERITIES = {"Mild": "#c9bdf5", "Strong": "#8a72e6", "Severe": "#3a2596"}
_STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "barsmith",
    "font.size": 9.5,
    "text.color": INK,
    "axes.labelcolor": MUTED,
    "axes.edgecolor": RULE,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "axes.titleweight": "bold",
    "axes.prop_cycle": cycler(color=COLOURS),
    "figure.figsize": (5.4, 3.3),
    "figure.constrained_layout.use": True,
    "grid.color": RULE,
    "legend.frameon": False,
    "text.parse_math": False,
    "xtick.color": MUTED,
    "xtick.major.size": 0,
    "ytick.color": MUTED,
    "ytick.major.size": 0,
}


def draw_figures(results: Results, profanity: Mapping[str, Any]) -> dict[str, dict[str, str]]:
    """SVG text by group and file name. `profanity` is what the annotate stage counted."""
    compared = ("rhyme_density", "verse_rhyme_density", "slur_score", "smog")
    most = max(profanity["slurs"].values(), default=0)
    with matplotlib.rc_context(_STYLE):
        groups = {
            "scores": {key: _scores(results, METRICS[key]) for key in compared},
            "raply": {
                "figure1_lexicon": _lexicon(profanity["lexicon"]),
                "figure2_slurs": _profanity_counts(
                    "2. Profanities in Slurs", profanity["slurs"], most
                ),
                "figure3_scores": _histogram(profanity["scores"], profanity["threshold"]),
                "figure4_mitislurs": _profanity_counts(
                    "4. Profanities in Mitislurs", profanity["mitislurs"], most
                ),
            },
            "curves": {f"loss_{run}": _curves(run, each) for run, each in results.curves().items()},
        }
        return {
            group: {name: _svg(figure) for name, figure in figures.items()}
            for group, figures in groups.items()
        }


def _scores(results: Results, metric: Metric[Any]) -> Figure:
    better = "" if metric.direction is Direction.NEITHER else f"{metric.direction.value} is better"
    figure, axes = _blank(metric.label + " (random models)" * results.has_random_models, grid="x")
    axes.set_xlabel(better)
    systems = results.systems
    figure.set_figheight(max(3.3, 1.2 + 0.3 * len(systems)))
    for place, system in enumerate(systems):
        if score := results.score(system, metric.name):
            axes.hlines(place, *score.interval or (score.value,) * 2, COLOURS[0], alpha=0.3, lw=7)
            axes.plot(score.value, place, "o", color=COLOURS[0], label="this run, 95% interval")
        published = RAPLY.get(system.name, {}) | LSTM_GAN.get(system.name, {})
        if not system.prefix and (paper := published.get(metric.name)):
            axes.plot(paper, place, "D", color=COLOURS[1], mfc="none", mew=1.6, label="paper")
    axes.set_yticks(range(len(systems)), [system.label for system in systems], color=INK)
    axes.set_ylim(len(systems) - 0.5, -0.5)
    marks = {label: mark for mark, label in zip(*axes.get_legend_handles_labels(), strict=True)}
    figure.legend(marks.values(), marks.keys(), loc="outside lower right", ncols=2)
    return figure


def _lexicon(entries: Mapping[str, Mapping[str, int]]) -> Figure:
    figure, axes = _blank("1. The lexicon", grid="x")
    left = np.zeros(len(entries))
    for severity, colour in SEVERITIES.items():
        counts = [row[severity] for row in entries.values()]
        axes.barh(list(entries), counts, left=left, color=colour, label=severity)
        left += counts
    axes.invert_yaxis()
    axes.set_xlabel("entries")
    axes.legend(loc="lower right")
    return figure


def _profanity_counts(title: str, counts: Mapping[str, int], most: int) -> Figure:
    figure, axes = _blank(title, grid="x")
    bars = axes.barh(list(counts), list(counts.values()))
    axes.bar_label(bars, fmt="{:,.0f}", padding=3, color=MUTED)
    axes.invert_yaxis()
    # Both corpora share a scale, so that the eye sees what the filter removed.
    axes.set(xlabel="occurrences", xlim=(0, 1.25 * max(most, 1)))
    axes.xaxis.set_major_locator(MaxNLocator(4, integer=True))
    return figure


def _histogram(scores: Mapping[str, list[float]], threshold: float) -> Figure:
    figure, axes = _blank("3. Songs' slur scores", grid="y")
    edges = scores["edges"]
    axes.bar(edges[:-1], scores["songs"], np.diff(edges), align="edge", edgecolor="white", lw=0.5)
    axes.axvline(threshold, color=COLOURS[1], linestyle="--", label=f"threshold, {threshold:.3g}")
    axes.set(xlabel="slur score (the last bar holds all higher scores)", ylabel="songs")
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    axes.legend(loc="upper right")
    return figure


def _curves(run: str, curves: Curves) -> Figure:
    figure, axes = _blank(spell(run), grid="y")
    figure.set_size_inches(4.2, 3)
    right_axis: Axes | None = None
    for place, (name, points) in enumerate(curves.items()):
        panel = axes
        if name.endswith(("accuracy", "score")):
            panel = right_axis = right_axis or axes.twinx()
            panel.set(ylabel=name.rpartition("_")[2], ylim=(0, 1.03))
        steps, values = zip(*points, strict=True)
        marker = "o" if len(points) < 12 else ""
        panel.plot(steps, values, color=f"C{place}", marker=marker, ms=4, label=spell(name))
    axes.set(xlabel="step", ylabel="loss")
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    figure.legend(loc="outside lower right", ncols=2)
    return figure


def _blank(title: str, grid: Any) -> tuple[Figure, Axes]:
    figure = Figure()
    axes = figure.subplots()
    axes.set_title(title)
    axes.grid(axis=grid)
    return figure, axes


def _svg(figure: Figure) -> str:
    text = io.StringIO()
    figure.savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue()
