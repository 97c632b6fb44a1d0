"""Writing verses and clean edits with the trained models."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from tqdm import tqdm

from barsmith.generation.request import Request, prompt_lines
from barsmith.lyrics.formats.plain_text import check_size
from barsmith.model_names import MODELS
from barsmith.profanity.matcher import Matcher
from barsmith.registry import Shelf
from barsmith.rhyme.density import rhyme_density
from barsmith.utils.errors import UserError
from barsmith.writer.editing.change import Change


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
    model: str = "writer",
    *,
    bars: int = Request.bars,
    scheme: str = Request.scheme,
    syllables: tuple[int, int] | None = None,
    topic: str = "",
    density: float | None = None,
    ban: Sequence[str] = (),
    allow: Sequence[str] = (),
    explicit: bool = False,
    enhance: bool = False,
    seed: int = 0,
    models: str | Path | Shelf | None = None,
) -> Verse:
    """Continue the prompt's lines. Pass one `Shelf` as `models` to load them only once."""
    request = Request(bars, scheme, syllables, topic, density, seed)
    shelf = models if isinstance(models, Shelf) else Shelf(models)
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
) -> Iterator[Iterator[str]]:
    """A verse a prompt, each as its lines. The writer's arrive as they are finished."""
    openings = [prompt_lines(prompt, request.bars) for prompt in prompts]
    if model not in MODELS:
        raise UserError(f"there is no model {model!r}; choose one of {', '.join(MODELS)}")
    if model == "writer":
        if enhance:
            raise UserError("the writer's lines rhyme already; use --enhance with another --model")
        writer = shelf.writer
        return (chain(lines, writer.continue_verse(lines, request, matcher)) for lines in openings)
    if request != Request(bars=request.bars, seed=request.seed):
        raise UserError(f"only the writer takes a scheme, syllables, topic or density, not {model}")
    allowed = matcher.is_clean
    verses = shelf.paper_model(model).continue_verses(openings, request.bars, request.seed, allowed)
    if enhance:
        verses = shelf.enhancer.enhance(verses, [len(lines) for lines in openings], allowed)
    return map(iter, verses)


def clean(
    text: str,
    *,
    ban: Sequence[str] = (),
    allow: Sequence[str] = (),
    models: str | Path | Shelf | None = None,
) -> CleanEdit:
    """Rewrite only what is profane, keeping syllables and end rhymes."""
    check_size([text])
    shelf = models if isinstance(models, Shelf) else Shelf(models)
    matcher, lines = shelf.matcher(ban, allow), text.splitlines()
    profane = sum(not matcher.is_clean(line) for line in lines)
    if not profane:
        return CleanEdit(lines, [])
    vocabulary = shelf.writer.vocabulary
    from barsmith.writer.editing.editor import Editor

    edits = Editor(vocabulary, matcher).changes(lines)
    changes = list(tqdm(edits, "editing", profane, leave=False, unit="line", disable=None))
    for change in changes:
        lines[change.line] = change.after
    return CleanEdit(lines, changes)
