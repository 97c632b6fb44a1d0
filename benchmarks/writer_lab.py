"""What the writer's benchmarks share. They run in an experiment repo whose pipeline has run."""

from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from barsmith.conf.paths import COPY_INDEX
from barsmith.conf.settings import load_settings
from barsmith.generation.request import Request
from barsmith.lyrics.prompts import choose_passages
from barsmith.lyrics.song import load_songs
from barsmith.metrics.definitions import METRICS
from barsmith.metrics.scorer import VerseScorer
from barsmith.registry import Shelf
from barsmith.text.copy_index import CopyIndex


class Lab:
    def __init__(self):
        self.settings, shelf = load_settings(), Shelf()
        self.writer, self.matcher, self.shelf = shelf.writer, shelf.matcher(), shelf
        training = CopyIndex.load(COPY_INDEX)
        self.scorer = VerseScorer(
            self.settings.evaluate, self.matcher, training, self.settings.hardware
        )

    def human_verses(self, split):
        songs = load_songs(Path(f"data/prepared/{split}.jsonl"))
        return choose_passages(songs, 1, None, self.settings.seed).verses

    def continued(self, human, bars, **search):
        """The writer's verses from the same first lines, with some search settings changed."""
        settings = self.settings.search.model_copy(update=search)
        writer = replace(self.writer, settings=settings)
        request = Request(bars=bars, seed=self.settings.seed)
        return [
            [verse[0], *writer.continue_verse(verse[:1], request, self.shelf.gate())]
            for verse in tqdm(human, str(search), leave=False)
        ]


def print_table(scores, keys):
    """Markdown, with a row for each entry of `scores`."""
    print("| |", " | ".join(METRICS[key].label for key in keys), "|")
    print("| --- " * (len(keys) + 1) + "|")
    for name, row in scores.items():
        cells = (format(row[key].value, METRICS[key].number_format) for key in keys)
        print(f"| {name} |", " | ".join(cells), "|")
