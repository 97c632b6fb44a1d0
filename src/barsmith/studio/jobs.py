"""What the models do for the page. A job yields events, and can be dropped after any of them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path

from barsmith.api import stream_verses
from barsmith.generation.request import MAX_BARS, Request, prompt_lines
from barsmith.profanity.matcher import Matcher
from barsmith.registry import Shelf
from barsmith.studio.markup import word_diff
from barsmith.studio.requests import Ask
from barsmith.text.words import words
from barsmith.utils.errors import UserError

OPTIONS = 4
SEARCHES = 3  # one beam's lines can all be alike
MOST_SHARED = 0.5  # of the shorter line's words

Event = dict[str, object]


@dataclass(frozen=True)
class Bench:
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


def options(ask: Ask, bench: Bench) -> Iterator[Event]:
    """A few unlike lines for one place in a verse."""
    request, writer = ask.request(), bench.shelf.writer
    prompt_lines([*ask.before, *ask.after], MAX_BARS)
    offered: list[str] = []
    for search in range(SEARCHES):
        yield {}  # a chance to stop
        reseeded = replace(request, seed=(request.seed + search) % 2**32)
        for line in writer.options(ask.before, ask.after, reseeded, bench.matcher):
            if not any(are_alike(line, other) for other in [ask.replacing, *offered]):
                offered.append(line)
                yield {"line": line}
                if len(offered) == OPTIONS:
                    return


def are_alike(line: str, other: str) -> bool:
    ours, theirs = words(line), words(other)
    shared = len(set(ours) & set(theirs))
    return ours[-1:] == theirs[-1:] or shared > MOST_SHARED * min(len(ours), len(theirs))


def finish(ask: Ask, bench: Bench) -> Iterator[Event]:
    for line in _new_lines(ask, "writer", ask.request(), bench):
        yield {"line": line}


def compare(ask: Ask, bench: Bench) -> Iterator[Event]:
    """Each trained model's verse. Only the writer can be steered."""
    steered, plain = ask.request(), Request(bars=ask.bars, seed=ask.seed)
    for model in bench.shelf.trained():
        yield {"model": model}
        try:
            for line in _new_lines(ask, model, steered if model == "writer" else plain, bench):
                yield {"model": model, "line": line}
        except UserError as error:
            yield {"model": model, "failure": str(error)}


def _new_lines(ask: Ask, model: str, request: Request, bench: Bench) -> Iterator[str]:
    prompt = prompt_lines(ask.before, request.bars)
    (verse,) = stream_verses([prompt], model, request, bench.shelf, bench.matcher)
    return islice(verse, len(prompt), None)


def clean(ask: Ask, bench: Bench) -> Iterator[Event]:
    """The changes that would make the lines `before` clean."""
    if all(map(bench.matcher.is_clean, ask.before)):
        return
    vocabulary = bench.shelf.writer.vocabulary
    from barsmith.writer.editing.editor import Editor

    for change in Editor(vocabulary, bench.matcher).changes(ask.before):
        yield asdict(change) | {"diff": word_diff(change.before, change.after)}


Job = Callable[[Ask, Bench], Iterator[Event]]
JOBS: dict[str, Job] = {job.__name__: job for job in (options, finish, compare, clean)}
