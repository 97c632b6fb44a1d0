"""The writer: a verse, a couplet or a line at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from barsmith.conf.writer import SearchSettings
from barsmith.generation.request import Request, split_half_line
from barsmith.lm.decoding.token_tree import TokenTree
from barsmith.safety.gate import Gate
from barsmith.utils.errors import UserError
from barsmith.writer.decoding.couplet_search import couplets
from barsmith.writer.decoding.decoder import Decoder
from barsmith.writer.decoding.hypothesis import Line, fit_to_show
from barsmith.writer.decoding.line_search import LineSearch
from barsmith.writer.decoding.ranking import Ranking
from barsmith.writer.rules.verse_plan import VersePlan

ATTEMPTS = 4


@dataclass(frozen=True)
class Writer:
    decoder: Decoder
    settings: SearchSettings

    def continue_verse(self, prompt: Sequence[str], request: Request, gate: Gate) -> Iterator[str]:
        """The lines that follow the prompt's whole ones, each as soon as it is chosen."""
        verse, start = split_half_line(prompt)
        plan = VersePlan(request, verse, start, gate)
        subject = "\n".join(verse)
        tree = self.decoder.tree_for(request, subject)
        while len(verse) < request.bars:
            found = self._search(tree, plan, subject, verse, [], plan.opens_couplet(verse))
            best = next(found)
            verse += best.texts
            yield from best.texts

    def options(
        self, before: Sequence[str], after: Sequence[str], request: Request, gate: Gate
    ) -> Iterator[str]:
        """Lines that could stand between `before` and `after`, the best first."""
        plan = VersePlan(request, [*before, *after], "", gate)
        subject = "\n".join(before)
        tree = self.decoder.tree_for(request, subject)
        return (line.text for line in self._search(tree, plan, subject, before, after, False))

    def _search(
        self,
        tree: TokenTree,
        plan: VersePlan,
        subject: str,
        before: Sequence[str],
        after: Sequence[str],
        couplet: bool,
    ) -> Iterator[Line]:
        """At least one line or couplet that passes the gate, the best first."""
        request, decoder = plan.request, self.decoder
        density = self.settings.density if request.density is None else request.density
        ranking = Ranking(decoder.vocabulary, before, density, request.use, request.style)
        draws = np.random.default_rng([request.seed, len(before)])
        context = decoder.format.context(before, request, subject)
        for attempt in range(ATTEMPTS):
            root = tree.start(context)
            search = LineSearch(
                decoder, tree, root, plan, ranking, self.settings, draws, attempt > 0
            )
            lines = fit_to_show(
                couplets(search, before) if couplet else search.lines(before, after)
            )
            if best := next(lines, None):
                return chain([best], lines)
        rules = plan.rules(before, after)
        raise UserError(
            f"found no {rules.describe()}{', and a line to rhyme with it,' if couplet else ''} "
            "that may be shown; widen --syllables, ban less, or change the prompt, scheme or seed"
        )
