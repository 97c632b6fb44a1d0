"""The verses of each system, as raters will see them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from barsmith.conf.paths import GENERATED, OUTSIDE_VERSES, PROMPTS
from barsmith.lyrics.formats.json_records import json_values
from barsmith.lyrics.formats.plain_text import CORPUS_LIMIT, name_of, read_text
from barsmith.lyrics.lines import normalise
from barsmith.rating.key import HUMAN
from barsmith.text.words import words
from barsmith.utils.errors import UserError


class Prompt(NamedTuple):
    text: str
    is_brief: bool  # or else the verse's first line
    repeat: int  # how many earlier verses of the same system had this prompt


@dataclass(frozen=True)
class Sample:
    index: int
    """Its place among the verses of its file."""
    lines: list[str]


System = dict[Prompt, Sample]


def load_systems(sources: Sequence[str | Path]) -> dict[str, System]:
    """Each source is a model, an outside system or a file of verses; `NAME=` may come first."""
    systems: dict[str, System] = {}
    for source in map(str, sources):
        if source == HUMAN:  # on every sheet anyway
            continue
        name, path = _locate(source)
        if name == HUMAN or name in systems:
            raise UserError(
                f"the name {name!r} is taken; name this system with NAME=FILE"
                + (", or give the human verses with --human" if name == HUMAN else "")
            )
        systems[name] = _read_system(path)
    if not systems:
        raise UserError("there is nothing to rate; name a model or a file of verses")
    return systems


def load_anchor(path: str | Path | None) -> System:
    if path is None and not PROMPTS.is_file():
        raise UserError(
            f"there are no human verses in {PROMPTS}; run `dvc repro prompts`, or give --human FILE"
        )
    return _read_system(Path(path or PROMPTS))


def _locate(source: str) -> tuple[str, Path]:
    name, place = "", source
    if "=" in source and not Path(source).exists():
        name, place = source.split("=", 1)
    generated = {
        file.stem: file for file in [*OUTSIDE_VERSES.glob("*.json"), *GENERATED.glob("*.json")]
    }
    path = generated.get(place, Path(place))
    if place != "-" and (path.is_dir() or not path.exists()):
        raise UserError(
            f"{place!r} is neither a file of verses nor a model with verses in {GENERATED} or"
            f" {OUTSIDE_VERSES}; check the name, or run `dvc repro` or `barsmith score`"
        )
    return name.strip() or path.stem, path


def _read_system(path: Path) -> System:
    name = name_of(path)
    system: System = {}
    seen: Counter[tuple[str, bool]] = Counter()
    for index, record in enumerate(_records(read_text(path, CORPUS_LIMIT), name)):
        match record:
            case {"lines": list(typed), **rest} if all(isinstance(line, str) for line in typed):
                lines = [line for line in map(_plain, "\n".join(typed).splitlines()) if line]
                brief = _plain(str(rest.get("brief") or ""))
            case _:
                raise UserError(
                    f"{name}, verse {index}: no `lines` that is a list of text;"
                    " give each verse one, as `barsmith write --json` does"
                )
        if not lines:
            raise UserError(f"{name}, verse {index}: no words; write it again or take it out")
        prompt = (brief or lines[0], bool(brief))
        system[Prompt(*prompt, seen[prompt])] = Sample(index, lines)
        seen[prompt] += 1
    if not system:
        raise UserError(f"{name} has no verses; give a file that has some")
    return system


def _records(text: str, name: str) -> Iterator[object]:
    for value in json_values(text, name):
        match value:
            case {"verses": list(verses)}:  # as the pipeline stores them
                yield from ({"lines": lines} for lines in verses)
            case list(records):
                yield from records
            case _:
                yield value


def _plain(line: str) -> str:
    """Only the words, since each system has its own habits of case and punctuation."""
    return " ".join(word.strip("'") for word in words(normalise(line)))
