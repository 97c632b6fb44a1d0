"""The writer: puts the rules together for each line of a verse."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Self

import numpy as np

from barsmith.conf.hardware import Hardware
from barsmith.conf.writer import Search
from barsmith.generation.request import Request
from barsmith.generation.scheme import rhyme_families
from barsmith.lm.decoding.inference import for_inference
from barsmith.lm.network.loading import load
from barsmith.phonetics.endings import nuclei
from barsmith.profanity.matcher import Matcher
from barsmith.text.copy_index import CopyIndex
from barsmith.text.words import words
from barsmith.utils.errors import UserError
from barsmith.writer.corpus.folder import COPY_INDEX, WORD_COUNTS
from barsmith.writer.corpus.format import spoken_words
from barsmith.writer.corpus.word_counts import WordCounts
from barsmith.writer.decoding.draft import Rule
from barsmith.writer.decoding.reader import Reader
from barsmith.writer.decoding.rules.clean import Clean
from barsmith.writer.decoding.rules.diction import Diction
from barsmith.writer.decoding.rules.end_rhyme import Answer, Opening
from barsmith.writer.decoding.rules.internal_rhyme import InternalRhyme
from barsmith.writer.decoding.rules.length import Length, range_near
from barsmith.writer.decoding.rules.original import Original
from barsmith.writer.decoding.rules.topic import Topic
from barsmith.writer.decoding.search import LineSearch
from barsmith.writer.decoding.vocabulary import Vocabulary

ATTEMPTS = 3
FULL_DENSITY_WEIGHT = 1.4
NEIGHBOURS = 2


class Writer:
    def __init__(self, vocabulary: Vocabulary, training: CopyIndex, settings: Search) -> None:
        self.vocabulary, self.training, self.settings = vocabulary, training, settings
        self.diction = Diction(vocabulary, settings)

    @classmethod
    def load(cls, folder: Path, settings: Search, hardware: Hardware) -> Self:
        model = for_inference(load(folder), hardware)
        vocabulary = Vocabulary(WordCounts.load(folder / WORD_COUNTS), model)
        return cls(vocabulary, CopyIndex.load(folder / COPY_INDEX), settings)

    def continue_verse(
        self, prompt: Sequence[str], request: Request, matcher: Matcher
    ) -> Iterator[str]:
        """The lines that follow the prompt's, each as soon as it is finished."""
        verse, reader = list(prompt), Reader(self.vocabulary)
        lasting = self._lasting_rules(prompt, request)
        while len(verse) < request.bars:
            verse.append(self._search(reader, verse, [], lasting, request, matcher)[0])
            yield verse[-1]

    def options(
        self, before: Sequence[str], after: Sequence[str], request: Request, matcher: Matcher
    ) -> list[str]:
        """Lines that could stand between `before` and `after`, the best first."""
        lasting = self._lasting_rules([*before, *after], request)
        return self._search(Reader(self.vocabulary), before, after, lasting, request, matcher)

    def _lasting_rules(self, prompt: Sequence[str], request: Request) -> tuple[Length, Topic]:
        # Without a topic, the prompt's words give a gentler one.
        subject = words(request.topic or " ".join(prompt))
        weight = self.settings.on_topic * (2 if request.topic else 1)
        length = Length(self.vocabulary, request.syllables or range_near(prompt))
        return length, Topic(self.vocabulary, subject, weight)

    def _search(
        self,
        reader: Reader,
        before: Sequence[str],
        after: Sequence[str],
        lasting: tuple[Length, Topic],
        request: Request,
        matcher: Matcher,
    ) -> list[str]:
        settings, vocabulary, length = self.settings, self.vocabulary, lasting[0]
        density = settings.density if request.density is None else request.density
        ending = self._ending(before, after, request, length.fewest)
        rules = [
            *lasting,
            ending,
            self.diction,
            InternalRhyme(vocabulary, before, FULL_DENSITY_WEIGHT * density),
            Original(vocabulary, self.training, [*after, *before], settings.repetition),
            Clean(vocabulary, matcher, before),
        ]
        plans = settings.plans if isinstance(ending, Answer) else 0
        draws = np.random.default_rng([request.seed, len(before)])
        for attempt in range(ATTEMPTS):
            wider = settings.model_copy(update={"drafts": settings.drafts * (attempt + 1)})
            empty = reader.start_line(before, words(request.topic))
            if lines := LineSearch(reader, rules, wider, draws).lines(empty, plans):
                return lines
        rhyme = f' that rhymes with "{ending.target[-1]}"' if isinstance(ending, Answer) else ""
        raise UserError(
            f"found no line {len(before) + 1} of {length.fewest}-{length.most} syllables{rhyme} "
            "among the allowed words; widen --syllables, ban less, or change the scheme or seed"
        )

    def _ending(
        self, before: Sequence[str], after: Sequence[str], request: Request, fewest: int
    ) -> Rule:
        at, verse = len(before), [*before, "", *after]
        families = rhyme_families(request.scheme, max(request.bars, len(verse)))
        spoken = {n: line for n, text in enumerate(verse) if nuclei(line := spoken_words(text))}
        nearest_last = sorted(spoken, key=lambda n: (-abs(n - at), -n))
        others = [*after, *before]
        if family := [spoken[n] for n in nearest_last if families[n] == families[at]]:
            return Answer(self.vocabulary, family, others, fewest, self.settings.long_rhyme)
        neighbours = [spoken[n] for n in nearest_last[-NEIGHBOURS:]]
        return Opening(self.vocabulary, neighbours, others, families.count(families[at]) > 1)
