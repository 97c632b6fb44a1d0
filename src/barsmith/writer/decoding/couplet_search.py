"""Searches for both lines of a couplet at once, so that neither end word need be forced."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from barsmith.lm.decoding.token_tree import Node
from barsmith.text.words import words
from barsmith.writer.decoding.endings import RhymeQuery, rhyming_ends
from barsmith.writer.decoding.hypothesis import Hypothesis, Line, fit_to_show
from barsmith.writer.decoding.line_search import NATS_A_MARK, LineSearch

DRAFTS_AN_OPENER = 6
SHARED_WORDS = 3  # openers that begin with as many are versions of one line
OTHER_OPENER = 1.0  # nats, against an opener that the second line was not written after


def couplets(search: LineSearch, before: Sequence[str]) -> list[Line]:
    """Second lines, each with its opener, the best pair first."""
    width, plan = search.settings.candidates, search.plan
    first = search.sample([search.begin(plan.rules(before), search.root)], width * 3 // 4)
    ranked = sorted(search.finished(first), key=search.ranking.as_opener, reverse=True)
    if not (openers := _unlike(fit_to_show(ranked), max(2, width // DRAFTS_AN_OPENER))):
        return []
    starts = [
        Hypothesis(plan.rules([*before, opener.text]), node, node, opener=opener)
        for opener, node in zip(openers, _line_breaks(search, openers), strict=True)
    ]
    second = search.sample(starts, width)
    lines = search.finished(second)
    if not openers[0].rules.family:  # else --end has settled the rhyme
        lines += _with_new_openers(search, before, _punchlines(search, second.lines), first.stems)
    return sorted(lines, key=search.ranking.score, reverse=True)


def _punchlines(search: LineSearch, seconds: list[Line]) -> dict[Line, float]:
    """The best second lines that ended freely and lack only a rhyme, with their worth in nats."""
    free = [
        line
        for line in seconds
        if line.rules.fault(line.text) and not replace(line.rules, family=[]).fault(line.text)
    ]
    search.mark(free)
    worth = {line: line.mark + search.ranking.wording(line.words, None) for line in free}
    best = sorted(free, key=worth.__getitem__, reverse=True)
    return {
        line: NATS_A_MARK * worth[line] for line in _unlike(best, search.settings.candidates // 2)
    }


def _with_new_openers(
    search: LineSearch, before: Sequence[str], seconds: dict[Line, float], stems: list[Hypothesis]
) -> list[Line]:
    """Each second line after openers that are made to rhyme with it."""
    width, opening = search.settings.candidates, search.plan.rules(before)
    worth = {stem: search.worth(stem) for stem in stems if not opening.unused(stem.text)}
    best = sorted(worth, key=worth.__getitem__, reverse=True)[: 2 * width]
    answers, queries = [], []
    for line, line_worth in seconds.items():
        rules = replace(opening, family=[line.words])
        beginning = words(line.texts[0])[:SHARED_WORDS]
        own = [stem for stem in worth if words(stem.text)[:SHARED_WORDS] == beginning]
        for stem in dict.fromkeys([*own, *best]):
            total = worth[stem] + line_worth - OTHER_OPENER * (stem not in own)
            answers.append(line)
            queries.append(RhymeQuery(replace(stem, rules=rules), line.words, total))
    lines = []
    for at, opener in rhyming_ends(queries, search.tree, search.decoder.vocabulary, 2 * width):
        rules = search.plan.rules([*before, opener.text])
        if not (opening.fault(opener.text) or rules.fault(answers[at].text)):
            lines.append(replace(answers[at], opener=replace(opener, rules=opening), rules=rules))
    search.mark([line.opener for line in lines if line.opener])
    lines = sorted(lines, key=search.ranking.score, reverse=True)[: width // 2]
    search.mark_after_openers(lines)
    return lines


def _line_breaks(search: LineSearch, lines: Sequence[Line]) -> list[Node]:
    newline = search.decoder.speller.newline
    return search.tree.extend((line.start, [*line.tokens, newline]) for line in lines)


def _unlike(lines: Iterable[Line], count: int) -> list[Line]:
    """The first lines that differ in their last word, and of which at most two begin alike."""
    kept: list[Line] = []
    for line in lines:
        begin_alike = sum(other.words[:4] == line.words[:4] for other in kept)
        if begin_alike < 2 and all(other.words[-1] != line.words[-1] for other in kept):
            kept.append(line)
        if len(kept) == count:
            break
    return kept
