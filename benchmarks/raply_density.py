"""Takes rhyme density from our way to Raply's, one step at a time, on the verses of a finished run.

    python benchmarks/raply_density.py [REPO]

Every other line of a verse serves as a prompt, so that a few verses give many passages. People's
are all the test verses of 16 bars. Intervals resample whole verses.
"""

import argparse
from functools import partial
from pathlib import Path

from transformers import AutoTokenizer

from barsmith.conf import paths
from barsmith.lyrics.prompts import BARS, load_passages
from barsmith.lyrics.song import load_verses
from barsmith.metrics.bootstrap import bootstrap, ratio
from barsmith.metrics.counts import total
from barsmith.metrics.inputs import COUPLET_LOOKBACK
from barsmith.metrics.judge import first_tokens
from barsmith.metrics.raply_density import MARKER, raplyzer_density, scored_text
from barsmith.reporting.rendering import Cell, Table, score_cell
from barsmith.reporting.results import system_named
from barsmith.reporting.scores import Score
from barsmith.rhyme.density import rhyme_density
from barsmith.utils.hub import pretrained

LINES_AHEAD = 6  # enough for the sample's tokens


def densities(lines, cut) -> dict[str, float]:
    prompt, output = scored_text(lines, cut)
    unmarked = output.replace(MARKER, "")
    return {
        "The prompt and one line": rhyme_density(lines[:2], COUPLET_LOOKBACK),
        "Without the first word": raplyzer_density(lines[:2]),
        "50 tokens in place of the line": raplyzer_density([unmarked]),
        "The prompt twice": raplyzer_density([prompt, unmarked]),
        "With the line markers": raplyzer_density([prompt, output]),
    }


def column(verses, cut) -> dict[str, Cell]:
    passages = [
        [densities(verse[at:], cut) for at in range(0, BARS - LINES_AHEAD, 2)] for verse in verses
    ]
    cells = {}
    for step in passages[0][0]:
        counts = [total(each[step] for each in verse) for verse in passages]
        value, low, high = bootstrap(counts, ratio, seed=0)
        cells[step] = score_cell(Score(value, (low, high)), ".2f")
    return cells | {"Verses": Cell(f"{len(verses):,}")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("repo", type=Path, nargs="?", default=Path())
    repo = parser.parse_args().repo
    cut = partial(first_tokens, pretrained(AutoTokenizer, repo / paths.MODELS_FOLDER / "slurs"))
    human = load_verses(repo / paths.split_file("test"))
    verses = {"human": [verse[:BARS] for verse in human if len(verse) >= BARS]}
    for name in ("slurs", "mitislurs"):
        verses[name] = load_passages(repo / paths.generated_file(name)).verses
    columns = [column(each, cut) for each in verses.values()]
    rows = [[Cell(step), *(each[step] for each in columns)] for step in columns[0]]
    print(Table(["Scored", *(system_named(name).label for name in verses)], rows).markdown())


if __name__ == "__main__":
    main()
