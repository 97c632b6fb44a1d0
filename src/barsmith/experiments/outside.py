"""Systems outside the pipeline: the prompts that they continue, and scoring what they wrote."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from barsmith.conf import paths
from barsmith.experiments.names import check_name
from barsmith.generation.request import MAX_PROMPT
from barsmith.lyrics.formats.json_records import json_values
from barsmith.lyrics.formats.plain_text import CORPUS_LIMIT, name_of, read_text
from barsmith.lyrics.lines import normalise
from barsmith.lyrics.prompts import Passages, by_id, check_passages, load_passages
from barsmith.lyrics.song import load_songs
from barsmith.reporting.json_file import read_json
from barsmith.reporting.repository import Repository
from barsmith.text.words import words
from barsmith.utils.errors import UserError
from barsmith.utils.files import write_json

_ID = re.compile(r"(-?[0-9]{1,18})(\.0)?")  # tables give 3 back as "3" or 3.0


@dataclass(frozen=True)
class TestPrompt:
    id: int
    lines: list[str]
    bars: int
    """How many lines its continuation has, with these."""
    artist: str | None


def prompts(folder: str | Path = ".") -> list[TestPrompt]:
    """The test prompts of the experiment repo around `folder`: the verses', then the couplets'."""
    root = Repository.around(Path(folder)).root
    _require(root, "prompts", paths.PROMPTS, paths.split_file("test"))
    artists = {
        couplet: song.artist
        for song in load_songs(root / paths.split_file("test"))
        for verse in song.verses
        for couplet in zip(verse[::2], verse[1::2], strict=False)
    }
    human = load_passages(root / paths.PROMPTS)
    return [
        TestPrompt(number, [lines[0]], len(lines), artists.get((lines[0], lines[1])))
        for number, lines in enumerate(by_id(human.verses, human.couplets))
    ]


def score(file: str | Path, name: str, folder: str | Path = ".") -> dict[str, float]:
    """Score the continuations in `file`, and keep them as one more model of the run.

    A system that already has this name is replaced. Returns what its metrics file holds.
    """
    # These are slow to import, and `prompts` needs neither.
    from barsmith.conf.settings import load_settings
    from barsmith.metrics.evaluation import TRAIN, MetricsFile, run_scorer, run_signatures

    root = Repository.around(Path(folder)).root
    _require(root, "evaluate_human", paths.PROMPTS, TRAIN, paths.LEXICON, paths.SIGNATURES)
    check_name(name, root)
    written = _read_passages(file, load_passages(root / paths.PROMPTS))
    scorer = run_scorer(load_settings(root / paths.PARAMS), root)
    signatures = run_signatures(scorer, root)
    if signatures != read_json(root / paths.SIGNATURES):
        raise UserError(
            "the run's metrics are older than its prompts or measures, so new scores would not"
            " compare with them; run `dvc repro` first"
        )
    scores = MetricsFile()
    scores.add_passages(scorer, written.verses, written.couplets)
    metrics = root / paths.OUTSIDE_METRICS / f"{name}.json"
    write_json(root / paths.OUTSIDE_VERSES / metrics.name, vars(written))
    write_json(paths.signatures_file(metrics), signatures)
    scores.save(metrics)
    return scores.numbers


def _require(root: Path, stage: str, *files: Path) -> None:
    for file in files:
        if not (root / file).is_file():
            raise UserError(f"there is no {file} yet; run `dvc repro {stage}` first")


def _read_passages(file: str | Path, human: Passages) -> Passages:
    source = name_of(file)
    written: dict[int, list[str]] = {}
    for place, record in enumerate(_records(read_text(file, CORPUS_LIMIT), source), 1):
        number, lines = _passage(record, f"{source}, record {place}")
        if number in written:
            raise UserError(f"{source}: id {number} comes twice; keep one continuation a prompt")
        if max(map(len, lines), default=0) > MAX_PROMPT:
            raise UserError(
                f"{source}: id {number} has a line over the limit of {MAX_PROMPT:,} characters;"
                " give each bar as a line of its own"
            )
        written[number] = lines
    asked = by_id(human.verses, human.couplets)
    check_passages(written, asked, source)
    passages = [[lines[0], *written[number][1:]] for number, lines in enumerate(asked)]
    return Passages(
        couplets=[lines[:2] for lines in passages[: len(human.couplets)]],
        verses=passages[: len(human.verses)],
    )


def _records(text: str, source: str) -> Iterator[object]:
    for value in json_values(text, source):
        match value:
            case {"verses": list(verses), "couplets": list(couplets)}:  # as they are stored
                for number, lines in enumerate(by_id(verses, couplets)):
                    yield {"id": number, "lines": lines}
            case list(records):
                yield from records
            case _:
                yield value


def _passage(record: object, where: str) -> tuple[int, list[str]]:
    """A record's id and its bars. A line without words is no bar."""
    match record:
        case {"id": number, "lines": list(typed)} if all(isinstance(line, str) for line in typed):
            # JSON can spell half a surrogate pair, which no file can hold.
            text = "\n".join(typed).encode(errors="ignore").decode()
            if whole := _ID.fullmatch(str(number)):
                return int(whole[1]), list(filter(words, map(normalise, text.splitlines())))
    raise UserError(
        f'{where}: not of the form {{"id": 0, "lines": ["…"]}};'
        " give each continuation its prompt's id and a list of lines"
    )
