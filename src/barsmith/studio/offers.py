"""A few unlike lines for one place in a verse."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from barsmith.generation.request import Request, split_half_line
from barsmith.generation.scheme import FREE, rhyme_families
from barsmith.safety.gate import Gate
from barsmith.studio.requests import JobRequest
from barsmith.text.words import words
from barsmith.writer.rules.line_rules import holds

if TYPE_CHECKING:
    from barsmith.writer.decoding.writer import Writer

OFFERS = 4
SEARCHES = 3  # one search's lines can all be alike
MOST_SHARED = 0.5  # of the shorter line's words


def offers(job: JobRequest, writer: "Writer", gate: Gate) -> Iterator[str | None]:
    """Unlike lines, with None before each search."""
    request = _line_request(job)
    start = "" if job.replacing else split_half_line(job.before)[1]
    given = " ".join([start, *request.use, request.end])
    offered: list[str] = []
    for search in range(SEARCHES):
        yield None
        for line in _search(job, request.for_verse(search), start, writer, gate):
            if not any(are_alike(line, other, given) for other in [job.replacing, *offered]):
                offered.append(line)
                yield line
                if len(offered) == OFFERS:
                    return


def _line_request(job: JobRequest) -> Request:
    request, at = job.verse_request(), len(job.before)
    verse = "\n".join([*job.before, *job.after])
    use = tuple(phrase for phrase in request.use if not holds(verse, phrase))
    scheme, end = shown_scheme(job.labels, at, request.scheme), request.end
    families = rhyme_families(scheme, at + 1 + len(job.after))
    if use and not end and at in families[at + 1 :]:
        end = "".join(words(job.replacing)[-1:])  # the search will not see the line that answers it
    return replace(request, scheme=scheme, use=use, end=end)


def _search(
    job: JobRequest, request: Request, start: str, writer: "Writer", gate: Gate
) -> Iterator[str]:
    before, after = job.before, job.after
    if start:
        lines = writer.continue_verse(before, replace(request, bars=len(before)), gate)
    elif request.use or request.end:
        # The writer owes these words only by a verse's last line, so its verse ends here.
        lines = writer.options(before, [], replace(request, bars=len(before) + 1), gate)
    else:
        return writer.options(before, after, request, gate)
    following = after[0] if after else ""
    return (line for line in lines if not gate.text_refusal(line, "", following, start))


def shown_scheme(labels: Sequence[str], at: int, asked: str) -> str:
    """The scheme for rewriting line `at`, which keeps the rhymes that `labels` show.

    A line that rhymes with nothing follows the scheme `asked` for, if the others' rhymes fit it.
    """
    if at >= len(labels):
        return asked
    if labels.count(labels[at]) == 1:
        families = rhyme_families(asked, len(labels))
        partners = {n for n, family in enumerate(families) if family == families[at]}
        their_labels = {labels[n] for n in partners}
        return asked if sum(map(labels.count, their_labels)) == len(partners) else FREE
    return "".join("A" if label == labels[at] else FREE for label in labels)


def are_alike(line: str, other: str, given: str = "") -> bool:
    """Whether two lines end alike or share most words, apart from the words that were `given`."""
    ours, theirs = ([w for w in words(text) if w not in words(given)] for text in (line, other))
    shared = len(set(ours) & set(theirs))
    return ours[-1:] == theirs[-1:] or shared > MOST_SHARED * min(len(ours), len(theirs))
