"""Draws the figures, writes the HTML report and prints the results."""

from pathlib import Path
from typing import TYPE_CHECKING

from barsmith.conf import paths
from barsmith.profanity.lexicon import load_lexicon
from barsmith.profanity.matcher import Matcher
from barsmith.reporting.figures import draw_figures
from barsmith.reporting.json_file import read_json
from barsmith.reporting.latex import as_latex
from barsmith.reporting.page import render_page
from barsmith.reporting.results import HUMAN, OUTSIDE, Results, System
from barsmith.reporting.spreadsheet import as_csv
from barsmith.reporting.tables import quality, summary
from barsmith.utils.files import replacing, write_text

if TYPE_CHECKING:
    from barsmith.conf.settings import Settings


def run(settings: "Settings") -> None:
    results = Results.load(paths.METRICS_FOLDER)
    figures = draw_figures(results, read_json(paths.PROFANITY))
    with replacing(paths.PLOTS) as plots:
        for group in figures.values():
            for name, svg in group.items():
                write_text(plots / f"{name}.svg", svg)

    # Git keeps an outside system's scores but not its verses, so a clone may lack them.
    systems = (HUMAN, *results.models, *results.controls)
    sources = {system: _verses_file(system) for system in systems}
    verses = {each: read_json(path)["verses"] for each, path in sources.items() if path.exists()}
    # Another list may lack common words, so the built-in one masks too.
    matcher = Matcher(load_lexicon(), load_lexicon(paths.LEXICON))
    write_text(paths.REPORT, render_page(results, figures, verses, matcher, settings.budget))
    write_text(paths.REPORT.with_name("results.tex"), as_latex(summary(results)) + "\n")
    write_text(paths.REPORT.with_name("results.csv"), as_csv(quality(results)) + "\n")
    print(f"{summary(results).text()}\nThe full report is {paths.REPORT}")


def _verses_file(system: System) -> Path:
    if system.name.startswith(OUTSIDE):
        return paths.OUTSIDE_VERSES / f"{system.name.removeprefix(OUTSIDE)}.json"
    return paths.PROMPTS if system == HUMAN else paths.generated_file(system.name)
