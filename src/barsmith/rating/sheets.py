"""Making the blind sheets and their key."""

import csv
import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from barsmith.generation.request import MAX_BARS
from barsmith.rating.key import FOLDER, HUMAN, KEY_FILE, Item, Key
from barsmith.rating.scales import SCALES, instructions
from barsmith.rating.systems import Prompt, System, load_anchor, load_systems
from barsmith.utils.errors import UserError
from barsmith.utils.files import replacing, write_json, write_text

RATERS, BARS, VERSES = 3, 8, 20
_MAX_RATERS = 1000
# With no vowel or digit, an id is never a word, a number or a date to a spreadsheet.
_ID_LETTERS, _ID_LENGTH = "bcdfghjkmnpqrstvwxz", 7


@dataclass(frozen=True)
class RatingSheets:
    sheets: list[Path]
    """One for each rater."""
    instructions: Path
    key: Path
    verses: dict[str, int]
    """How many verses each system has on a sheet."""


class _Shown(NamedTuple):
    system: str
    index_in_file: int
    prompt: Prompt
    lines: list[str]  # those to mark


def make_rating_sheets(
    systems: Sequence[str | Path],
    *,
    human: str | Path | None = None,
    raters: int = RATERS,
    bars: int = BARS,
    verses: int = VERSES,
    seed: int = 0,
    into: str | Path = FOLDER,
) -> RatingSheets:
    """Put the systems' verses for the first prompts that they share among human verses."""
    folder = Path(into)
    _check(raters, bars, verses, folder)
    shown = _choose(load_systems(systems), load_anchor(human), bars, verses)
    # Seeded by the verses too, so that the key of other sheets never fits these.
    draws = random.Random(repr((seed, shown)))
    fresh = _unique_ids(draws)
    ids = [[next(fresh) for _ in shown] for _ in range(raters)]
    key = _key(shown, ids)

    write_text(folder / ".gitignore", "# The sheets hold lyrics.\n*\n")
    write_json(folder / KEY_FILE, key.model_dump())
    names = [f"rater-{number}.csv" for number in range(1, raters + 1)]
    with replacing(folder / "sheets") as draft:
        write_text(draft / "instructions.txt", instructions())
        for name, own in zip(names, ids, strict=True):
            _write_sheet(draft / name, dict(zip(own, shown, strict=True)))
    return RatingSheets(
        sheets=[folder / "sheets" / name for name in names],
        instructions=folder / "sheets/instructions.txt",
        key=folder / KEY_FILE,
        verses=dict(Counter(verse.system for verse in shown)),
    )


def _check(raters: int, bars: int, verses: int, folder: Path) -> None:
    if not 1 <= raters <= _MAX_RATERS:
        raise UserError(f"--raters goes from 1 to {_MAX_RATERS}, not {raters}")
    if not 2 <= bars <= MAX_BARS:
        raise UserError(f"--bars goes from 2 to {MAX_BARS}, not {bars}")
    if verses < 1:
        raise UserError(f"--verses must be at least 1, not {verses}")
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UserError(f"{folder} is in use, and is left as it is; name a new folder with --into")


def _choose(systems: Mapping[str, System], anchor: System, bars: int, most: int) -> list[_Shown]:
    first, *others = systems.values()
    prompts = [prompt for prompt in first if all(prompt in other for other in others)][:most]
    if not prompts:
        raise UserError(
            f"no prompt is shared by {', '.join(systems)}; give them the same first lines or briefs"
        )
    chosen = [
        (name, prompt, system[prompt]) for name, system in systems.items() for prompt in prompts
    ]
    name, _, shortest = min(chosen, key=lambda verse: len(verse[2].lines))
    if len(shortest.lines) < bars:  # leaving it out would hide the system's failure
        raise UserError(
            f"verse {shortest.index} of {name} has only {len(shortest.lines)} of {bars} lines;"
            " lower --bars, or write longer verses"
        )
    chosen += [(HUMAN, prompt, anchor[prompt]) for prompt in _anchor_prompts(anchor, prompts, bars)]
    return [
        _Shown(name, sample.index, prompt, sample.lines[0 if prompt.is_brief else 1 : bars])
        for name, prompt, sample in chosen
    ]


def _anchor_prompts(anchor: System, prompts: Sequence[Prompt], bars: int) -> list[Prompt]:
    """As many as the systems have of each kind: their own prompts first, then others."""
    usable = [prompt for prompt, sample in anchor.items() if len(sample.lines) >= bars]
    if not usable:
        raise UserError(f"no human verse has {bars} lines; lower --bars, or give --human FILE")
    shared = set(prompts)
    usable.sort(key=lambda prompt: prompt not in shared)
    wanted = Counter(prompt.is_brief for prompt in prompts)
    chosen = [
        prompt
        for is_brief, count in wanted.items()
        for prompt in [each for each in usable if each.is_brief == is_brief][:count]
    ]
    if not chosen:
        raise UserError(
            "a brief would tell the systems' verses from the human ones;"
            f" give --human FILE with {'a' if wanted[True] else 'no'} `brief` for each verse"
        )
    return chosen


def _unique_ids(draws: random.Random) -> Iterator[str]:
    used = set()
    while True:
        if (new := "".join(draws.choices(_ID_LETTERS, k=_ID_LENGTH))) not in used:
            used.add(new)
            yield new


def _key(shown: Sequence[_Shown], ids: Sequence[Sequence[str]]) -> Key:
    numbers: dict[Prompt, int] = {}
    items = [
        Item(
            system=verse.system,
            index=verse.index_in_file,
            prompt=numbers.setdefault(verse.prompt, len(numbers)),
            lines=len(verse.lines),
            ids=own,
        )
        for verse, own in zip(shown, zip(*ids, strict=True), strict=True)
    ]
    return Key(items=items)


def _write_sheet(path: Path, rows: Mapping[str, _Shown]) -> None:
    """Ids are random, so their order is the shuffle. No cell can start as a formula does."""
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        table = csv.writer(file)
        table.writerow(["id", "prompt", "verse", *(scale.name for scale in SCALES)])
        for row_id, verse in sorted(rows.items()):
            prompt = f"{'brief' if verse.prompt.is_brief else 'first line'}: {verse.prompt.text}"
            table.writerow([row_id, prompt, "\n".join(verse.lines), *[""] * len(SCALES)])
