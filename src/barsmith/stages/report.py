"""Draws the figures, writes the HTML report and prints the results."""

from pathlib import Path
from typing import TYPE_CHECKING

from barsmith.profanity.lexicon import load_lexicon
from barsmith.profanity.matcher import Matcher
from barsmith.reporting.figures import draw_figures
from barsmith.reporting.page import render_page
from barsmith.reporting.results import LABELS, Results, read_json
from barsmith.reporting.tables import summary
from barsmith.utils.files import replacing, write_text

if TYPE_CHECKING:
    from barsmith.conf.settings import Settings

# The page quotes lyrics, so it lies in data/, which Git ignores.
PAGE = Path("data/report/index.html")


def run(settings: "Settings") -> None:
    results = Results.load(Path("metrics"))
    figures = draw_figures(results, read_json(Path("data/annotated/profanity.json")))
    with replacing(Path("metrics/plots")) as plots:
        for group in figures.values():
            for name, svg in group.items():
                write_text(plots / f"{name}.svg", svg)

    sources = {name: Path(f"data/generated/{name}.json") for name in LABELS}
    sources["human"] = Path("data/prompts.json")
    verses = {name: read_json(path)["verses"] for name, path in sources.items()}
    # Another list may lack common words, so the built-in one masks too.
    matcher = Matcher(load_lexicon(), load_lexicon(Path("models/lexicon.csv")))
    write_text(PAGE, render_page(results, figures, verses, matcher, settings.budget))
    print(f"{summary(results).text()}\nThe full report is {PAGE}")
