"""Writing verses and radio edits with the models of the table."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from tqdm import tqdm

from barsmith.artists.corpus import ArtistCorpus
from barsmith.artists.likeness import Likeness, likeness
from barsmith.artists.style import artist_style
from barsmith.generation.gated import gated_lines
from barsmith.generation.request import Request, prompt_lines, split_half_line
from barsmith.lyrics.formats.plain_text import check_size
from barsmith.profanity.matcher import Matcher
from barsmith.registry import DEFAULT_MODEL, MODELS, Shelf, model_spec
from barsmith.rhyme.density import rhyme_density
from barsmith.safety.gate import Gate
from barsmith.text.copy_index import CopyIndex
from barsmith.utils.errors import UserError
from barsmith.writer.editing.change import Change, Flag
from barsmith.writer.editing.changes import changes, flags, split_lines
from barsmith.writer.editing.targets import Targets

if TYPE_CHECKING:
    from barsmith.gan.enhancer import Enhancer
    from barsmith.writer.editing.editor import Editor


@dataclass(frozen=True)
class Verse:
    lines: list[str]
    rhyme_density: float
    likeness: Likeness | None = None
    """Of the new lines, in a verse in an artist's style."""


@dataclass(frozen=True)
class CleanEdit:
    lines: list[str]
    changes: list[Change]
    flagged: list[Flag]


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
    flow: str = "",
    artist: str = "",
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
    request = Request(bars, scheme, syllables, topic, density, seed, brief, phrases, end, flow)
    shelf = _as_shelf(models)
    gate = shelf.gate(ban, allow, explicit)
    request, corpus = with_artist(request, artist, shelf, gate)
    (lines,) = stream_verses([prompt], model, request, shelf, gate, enhance)
    return as_verse(list(lines), prompt, request, corpus)


def with_artist(
    request: Request, artist: str, shelf: Shelf, gate: Gate
) -> tuple[Request, ArtistCorpus | None]:
    """The request in the style of an artist, if one is named, and the corpus beside the models."""
    if not artist:
        return request, None
    return replace(request, style=artist_style(shelf.corpus, artist, gate)), shelf.corpus


def as_verse(
    lines: list[str], prompt: str | Sequence[str], request: Request, corpus: ArtistCorpus | None
) -> Verse:
    if not (corpus and request.style):
        return Verse(lines, rhyme_density(lines))
    kept, _ = split_half_line(prompt_lines(prompt, request.bars))
    new_lines = lines[len(kept) :]
    return Verse(lines, rhyme_density(lines), likeness(new_lines, request.style.artist, corpus))


def stream_verses(
    prompts: Sequence[str | Sequence[str]],
    model: str,
    request: Request,
    shelf: Shelf,
    gate: Gate,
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
            f"only the {able} models take --scheme, --syllables, --topic, --brief, --use, --end, "
            f"--flow, --artist or --density, not {model}"
        )
    if request.style:  # the corpus may be newer than the models' index
        examples = CopyIndex.of(chain.from_iterable(request.style.examples))
        gate = replace(gate, sources=[*gate.sources, examples])
    if steerable and openings:
        check_request(request, openings, gate)
    continue_verses = shelf.model(model).continue_verses

    def rewrite(verse: Sequence[str], reseeded: Request) -> Iterator[str]:
        return continue_verses([verse], reseeded, gate)[0]

    verses: list[Iterator[str]] = []
    for index, lines in enumerate(continue_verses(openings, request, gate)):
        kept, start = split_half_line(openings[index]) if steerable else (openings[index], "")
        if enhance:
            lines = _enhanced(kept, lines, shelf.enhancer, gate)
        new = gated_lines(lines, kept, start, request.for_verse(index), gate, rewrite)
        verses.append(chain(kept, new))
    return verses


def check_request(request: Request, openings: Sequence[list[str]], gate: Gate) -> None:
    """Refuse a request that fits none of the prompts, without waiting for a model to load."""
    from barsmith.writer.rules.verse_plan import VersePlan

    first, *others = openings
    for opening in others:
        with suppress(UserError):
            VersePlan(request, *split_half_line(opening), gate)
            return
    VersePlan(request, *split_half_line(first), gate)


def kept_lines(opening: list[str], model: str) -> list[str]:
    """The prompt's lines that stay as typed. A steerable model writes a half line anew."""
    return split_half_line(opening)[0] if model_spec(model).steerable else opening


def _enhanced(
    opening: list[str], lines: Iterator[str], enhancer: "Enhancer", gate: Gate
) -> Iterator[str]:
    plain = [*opening, *lines]
    (verse,) = enhancer.enhance([plain], [len(opening)], lambda line: not gate.refusal(line))
    for at in range(len(opening), len(verse)):
        # BERT's new ending may also spoil the line in its place, or the one after it.
        if verse[at] != plain[at] and any(map(gate.refusal, verse[at : at + 2], ["", *verse][at:])):
            verse[at] = plain[at]
        yield verse[at]


def clean(
    text: str,
    *,
    ban: Sequence[str] = (),
    allow: Sequence[str] = (),
    mute: bool = False,
    strict: bool = False,
    models: str | Path | Shelf | None = None,
) -> CleanEdit:
    """A radio edit: rewrite or mute only what is profane, and flag the lines that stay unfit."""
    check_size([text])
    shelf, lines = _as_shelf(models), split_lines(text)
    edits = stream_changes(lines, shelf, shelf.matcher(ban, allow), mute=mute, strict=strict)
    made = list(tqdm(edits, "editing", leave=False, unit=" lines", disable=None))
    for change in made:
        lines[change.line] = change.after
    return CleanEdit(lines, made, flag_lines(lines, shelf, strict=strict))


def stream_changes(
    lines: Sequence[str],
    shelf: Shelf,
    matcher: Matcher,
    *,
    mute: bool = False,
    strict: bool = False,
) -> Iterator[Change]:
    """The edits that make the lines clean. The writer loads only once a word needs rewriting."""

    @cache
    def editor() -> "Editor":
        from barsmith.writer.editing.editor import Editor
        from barsmith.writer.editing.meaning import MeaningCheck

        meaning = MeaningCheck(words_only=not shelf.settings.may_download)
        return Editor(shelf.writer.decoder, Gate(matcher, (), shelf.classifier), meaning)

    targets = Targets(matcher, shelf.classifier if strict else None)
    return changes(list(lines), targets, None if mute else lambda *line: editor().rewrites(*line))


def flag_lines(lines: Sequence[str], shelf: Shelf, *, strict: bool = False) -> list[Flag]:
    """The lines of an edited text whose content is unfit. `strict` adds drugs and weapons."""
    return list(flags(lines, shelf.classifier, strict))


def _as_shelf(models: str | Path | Shelf | None) -> Shelf:
    return models if isinstance(models, Shelf) else Shelf(models)
