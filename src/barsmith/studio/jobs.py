"""What the models do for the page. A job yields events, and can be dropped after any of them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property, partial
from itertools import islice
from pathlib import Path

from barsmith.api import check_request, flag_lines, kept_lines, stream_changes, stream_verses
from barsmith.generation.request import MAX_BARS, Request, prompt_lines
from barsmith.profanity.matcher import Matcher
from barsmith.registry import DEFAULT_MODEL, MODELS, Shelf
from barsmith.safety.gate import Gate
from barsmith.studio.markup import word_diff
from barsmith.studio.offers import offers
from barsmith.studio.requests import JobRequest
from barsmith.studio.wording import page_message
from barsmith.utils.errors import UserError

Event = dict[str, object]


@dataclass(frozen=True)
class JobContext:
    """The models, and the words that they must keep off."""

    models: str | Path | None
    ban: Sequence[str] = ()
    allow: Sequence[str] = ()

    @cached_property
    def shelf(self) -> Shelf:
        return Shelf(self.models)

    @property
    def matcher(self) -> Matcher:
        return self.shelf.matcher(self.ban, self.allow)

    @property
    def gate(self) -> Gate:
        return self.shelf.gate(self.ban, self.allow)


def options(job: JobRequest, context: JobContext) -> Iterator[Event]:
    """A few unlike lines for one place in a verse."""
    job.verse_request()  # a mistake is named before the writer loads
    prompt_lines([*job.before, *job.after], MAX_BARS)
    yield from _load_writer(context.shelf)
    for line in offers(job, context.shelf.writer, context.gate):
        yield {"line": line} if line else {}  # a chance to stop


def finish(job: JobRequest, context: JobContext) -> Iterator[Event]:
    yield from _new_lines(job, DEFAULT_MODEL, job.verse_request(), context)


def compare(job: JobRequest, context: JobContext) -> Iterator[Event]:
    """Each trained model's verse, by the method that the report scores."""
    steered, shelf = job.verse_request(), context.shelf
    if untrained := ", ".join(MODELS[name].label for name in shelf.untrained()):
        yield {
            "note": f"Not trained in {shelf.folder}: {untrained}. To compare them too, run "
            "`make repro` in an experiment repo (`barsmith init DIR` makes one) and start the "
            "studio there, or pass --models DIR."
        }
    for model in shelf.trained():
        spec = MODELS[model]
        request = steered if spec.steerable else steered.unsteered()
        yield {"model": model, "label": spec.label}
        try:
            for event in _new_lines(job, model, request, context, spec.enhanced):
                yield {"model": model, **event}
        except UserError as error:
            yield {"model": model, "failure": page_message(error)}


def _new_lines(
    job: JobRequest, model: str, request: Request, context: JobContext, enhance: bool = False
) -> Iterator[Event]:
    """An event a line. The first says so if it `finishes` the prompt's half line."""
    # A pasted line may hold a soft break, and is still the one line that the page will replace.
    prompt = prompt_lines([" ".join(line.splitlines()) for line in job.before], request.bars)
    if model == DEFAULT_MODEL and not context.shelf.is_loaded(model):
        check_request(request, [prompt], context.gate)
        yield from _load_writer(context.shelf)
    (verse,) = stream_verses([prompt], model, request, context.shelf, context.gate, enhance)
    for at, line in islice(enumerate(verse), len(kept_lines(prompt, model)), None):
        yield {"line": line, "finishes": prompt[at]} if at < len(prompt) else {"line": line}


def clean(job: JobRequest, context: JobContext) -> Iterator[Event]:
    """The changes that would make the lines `before` clean, then the lines that stay unfit."""
    lines, shelf = list(job.before), context.shelf
    changes = partial(stream_changes, job.before, shelf, context.matcher, strict=job.strict)
    if not job.mute and any(changes(mute=True)):
        yield from _load_writer(shelf)
    for change in changes(mute=job.mute):
        lines[change.line] = change.after
        yield asdict(change) | {"diffs": [word_diff(change.before, new) for new in change.options]}
    yield from map(asdict, flag_lines(lines, shelf, strict=job.strict))


def _load_writer(shelf: Shelf) -> Iterator[Event]:
    """Says what the page is `waiting` for, which can take minutes the first time."""
    if shelf.is_loaded(DEFAULT_MODEL):
        return
    yield {"waiting": "Loading the writer…"}
    from barsmith.lm.decoding.download import local_folder

    base = shelf.settings.writer_base
    has_weights = (shelf.folder / DEFAULT_MODEL / "config.json").exists()
    if base and not has_weights and not local_folder(base):
        yield {"waiting": "Downloading the writer, once. The terminal shows its size and progress…"}
    shelf.model(DEFAULT_MODEL)
    yield {"waiting": ""}


Job = Callable[[JobRequest, JobContext], Iterator[Event]]
JOBS: dict[str, Job] = {job.__name__: job for job in (options, finish, compare, clean)}
