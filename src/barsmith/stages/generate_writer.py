"""Writes a verse from each test prompt, as `barsmith write` would."""

from pathlib import Path
from typing import TYPE_CHECKING

from tqdm import tqdm

from barsmith.generation.request import Request
from barsmith.lyrics.prompts import load_passages
from barsmith.profanity.lexicon import load_lexicon
from barsmith.profanity.matcher import Matcher
from barsmith.utils.files import write_json
from barsmith.writer.decoding.writer import Writer

if TYPE_CHECKING:
    from barsmith.conf.settings import Settings


def run(settings: "Settings") -> None:
    writer = Writer.load(Path("models/writer"), settings.search, settings.hardware)
    matcher = Matcher(load_lexicon(), load_lexicon(Path("models/lexicon.csv")))
    human = load_passages(Path("data/prompts.json")).verses[: settings.search.verses]
    verses = []
    for lines in tqdm(human, desc="writing", unit="verse"):
        request = Request(bars=len(lines), seed=settings.seed)
        verses.append([lines[0], *writer.continue_verse(lines[:1], request, matcher)])
    generated = {"couplets": [verse[:2] for verse in verses], "verses": verses}
    write_json(Path("data/generated/writer.json"), generated)
