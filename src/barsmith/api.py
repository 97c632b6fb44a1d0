"""Writing verses and clean edits with the models of the table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from tqdm import tqdm

from barsmith.generation.request import Request, prompt_lines, split_half_line
from barsmith.lyrics.formats.plain_text import check_size
from barsmith.profanity.matcher import Matcher
from barsmith.registry import DEFAULT_MODEL, MODELS, Shelf, model_spec
from barsmith.rhyme.density import rhyme_density
from barsmith.utils.errors import UserError
from barsmith.writer.editing.change import Change

if TYPE_CHECKING:
    from barsmith.gan.enhancer import Enhancer


@dataclass(frozen=True)
class Verse:
    lines: list[str]
    rhyme_density: float


@dataclass(frozen=True)
class CleanEdit:
    lines: list[str]
    changes: list[Change]


def write(
    prompt: str | Sequence[str] = "",
    model: str = DEFAULT_MODEL,
    *,
    bars: int = Request.bars,
    scheme: str = Request.scheme,
    syllables: tuple[int, int] | None = None,
    topic: str = "",
    brief: str = "",
    use: str | Sequence[str] = (),
    end: str = "",
    density: float | None = None,
    ban: Sequence[str] = (),
    allow: Sequence[str] = (),
    explicit: bool = False,
    enhance: bool = False,
    seed: int = 0,
    models: str | Path | Shelf | None = None,
) -> Verse:
    """Continue the prompt's lines. Pass one `Shelf` as `models` to load them only once."""
    phrases = (use,) if isinstance(use, str) else tuple(use)
    request = Request(bars, scheme, syllables, topic, density, seed, brief, phrases, end)
    shelf = _as_shelf(models)
    matcher = shelf.matcher(ban, allow, explicit)
    (lines,) = stream_verses([prompt], model, request, shelf, matcher, enhance)
    return as_verse(list(lines))


def as_verse(lines: list[str]) -> Verse:
    return Verse(lines, rhyme_density(lines))


def stream_verses(
    prompts: Sequence[str | Sequence[str]],
    model: str,
    request: Request,
    shelf: Shelf,
    matcher: Matcher,
    enhance: bool = False,
) -> list[Iterator[str]]:
    """A verse a prompt, each as its lines, which arrive as they are finished.

    A verse that finds no line raises a `UserError` when it is read, and the others go on.
    """
    openings = [prompt_lines(prompt, request.bars) for prompt in prompts]
    steerable = model_spec(model).steerable
    if steerable and enhance:
        raise UserError(f"the {model} model rhymes already; use --enhance with another --model")
    if request.is_steered and not steerable:
        able = " and ".join(name for name, spec in MODELS.items() if spec.steerable)
        raise UserError(
            f"only the {able} models take --scheme, --syllables, --topic, --brief, --use, --end "
            f"or --density, not {model}"
        )
    kept = [kept_lines(opening, model) for opening in openings]
    verses = zip(kept, shelf.model(model).continue_verses(openings, request, matcher), strict=True)
    if enhance:
        return [_enhanced(opening, lines, shelf.enhancer, matcher) for opening, lines in verses]
    return [chain(opening, lines) for opening, lines in verses]


def kept_lines(opening: list[str], model: str) -> list[str]:
    """The prompt's lines that stay as typed. A steerable model writes a half line anew."""
    return split_half_line(opening)[0] if model_spec(model).steerable else opening


def _enhanced(
    opening: list[str], lines: Iterator[str], enhancer: "Enhancer", matcher: Matcher
) -> Iterator[str]:
    (verse,) = enhancer.enhance([[*opening, *lines]], [len(opening)], matcher.is_clean)
    yield from verse


def clean(
    text: str,
    *,
    ban: Sequence[str] = (),
    allow: Sequence[str] = (),
    models: str | Path | Shelf | None = None,
) -> CleanEdit:
    """Rewrite only what is profane, keeping syllables and end rhymes."""
    check_size([text])
    shelf = _as_shelf(models)
    matcher, lines = shelf.matcher(ban, allow), text.splitlines()
    profane = sum(not matcher.is_clean(line) for line in lines)
    edits = stream_changes(lines, shelf, matcher)
    changes = list(tqdm(edits, "editing", profane, leave=False, unit="line", disable=None))
    for change in changes:
        lines[change.line] = change.after
    return CleanEdit(lines, changes)


def stream_changes(lines: Sequence[str], shelf: Shelf, matcher: Matcher) -> Iterator[Change]:
    """The edits that make the lines clean. Clean lines need no model."""
    if all(map(matcher.is_clean, lines)):
        return iter(())
    decoder = shelf.writer.decoder
    from barsmith.writer.editing.editor import Editor

    return Editor(decoder, matcher).changes(lines)


def _as_shelf(models: str | Path | Shelf | None) -> Shelf:
    return models if isinstance(models, Shelf) else Shelf(models)
