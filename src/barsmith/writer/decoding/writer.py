"""The writer: a verse, a couplet or a line at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from barsmith.conf.writer import SearchSettings
from barsmith.generation.request import Request, split_half_line
from barsmith.lm.decoding.token_tree import TokenTree
from barsmith.profanity.matcher import Matcher
from barsmith.text.copy_index import CopyIndex
from barsmith.utils.errors import UserError
from barsmith.writer.decoding.couplet_search import couplets
from barsmith.writer.decoding.decoder import Decoder
from barsmith.writer.decoding.hypothesis import Line
from barsmith.writer.decoding.line_search import LineSearch
from barsmith.writer.decoding.ranking import Ranking
from barsmith.writer.rules.verse_plan import VersePlan

ATTEMPTS = 4


@dataclass(frozen=True)
class Writer:
    decoder: Decoder
    sources: Sequence[CopyIndex]
    """The lyrics that it must not copy."""
    settings: SearchSettings

    def continue_verse(
        self, prompt: Sequence[str], request: Request, matcher: Matcher
    ) -> Iterator[str]:
        """The lines that follow the prompt's whole ones, each as soon as it is chosen."""
        verse, start = split_half_line(prompt)
        plan = VersePlan(request, verse, start, matcher, self.sources)
        tree = self.decoder.new_tree()
        subject = "\n".join(verse)
        while len(verse) < request.bars:
            best = self._search(tree, plan, subject, verse, [], plan.opens_couplet(verse))[0]
            verse += best.texts
            yield from best.texts

    def options(
        self, before: Sequence[str], after: Sequence[str], request: Request, matcher: Matcher
    ) -> list[str]:
        """Lines that could stand between `before` and `after`, the best first."""
        plan = VersePlan(request, [*before, *after], "", matcher, self.sources)
        lines = self._search(self.decoder.new_tree(), plan, "\n".join(before), before, after, False)
        return [line.text for line in lines]

    def _search(
        self,
        tree: TokenTree,
        plan: VersePlan,
        subject: str,
        before: Sequence[str],
        after: Sequence[str],
        couplet: bool,
    ) -> list[Line]:
        request, decoder = plan.request, self.decoder
        density = self.settings.density if request.density is None else request.density
        ranking = Ranking(decoder.vocabulary, before, density, request.use)
        draws = np.random.default_rng([request.seed, len(before)])
        context = decoder.format.context(before, request, subject)
        for attempt in range(ATTEMPTS):
            root = tree.start(context)
            search = LineSearch(
                decoder, tree, root, plan, ranking, self.settings, draws, attempt > 0
            )
            if lines := couplets(search, before) if couplet else search.lines(before, after):
                return lines
        rules = plan.rules(before, after)
        raise UserError(
            f"found no {rules.describe()}{', and a line to rhyme with it,' if couplet else ''} "
            "among the allowed words; widen --syllables, ban less, or change the scheme or seed"
        )
