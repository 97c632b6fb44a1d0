"""Draws the figures, writes the HTML report and prints the results."""

from typing import TYPE_CHECKING

from barsmith.conf import paths
from barsmith.profanity.lexicon import load_lexicon
from barsmith.profanity.matcher import Matcher
from barsmith.reporting.figures import draw_figures
from barsmith.reporting.json_file import read_json
from barsmith.reporting.page import render_page
from barsmith.reporting.results import HUMAN, Results
from barsmith.reporting.tables import summary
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

    sources = {model.name: paths.generated_file(model.name) for model in results.models}
    sources[HUMAN.name] = paths.PROMPTS
    verses = {name: read_json(path)["verses"] for name, path in sources.items()}
    # Another list may lack common words, so the built-in one masks too.
    matcher = Matcher(load_lexicon(), load_lexicon(paths.LEXICON))
    write_text(paths.REPORT, render_page(results, figures, verses, matcher, settings.budget))
    print(f"{summary(results).text()}\nThe full report is {paths.REPORT}")
