"""Scores a model's passages, or people's. Each passage opens with its prompt, a human line."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from barsmith.conf.hardware import Hardware
from barsmith.conf.metrics import EvaluateSettings
from barsmith.metrics import counts, smog
from barsmith.metrics.bootstrap import Estimate, bootstrap, ratio
from barsmith.metrics.coherence import Embedder, neighbour_similarity, shuffled_similarity
from barsmith.metrics.counts import Lines, Share
from barsmith.metrics.judge import Judge
from barsmith.metrics.loading import load_embedder, load_judge
from barsmith.phonetics.pronounce import pronounce
from barsmith.profanity.matcher import Matcher
from barsmith.profanity.score import line_score
from barsmith.rhyme import density
from barsmith.text.copy_index import RUN, CopyIndex
from barsmith.text.words import words

COUPLET_LOOKBACK = 10
VERSE_LOOKBACK = 15


class VerseScorer:
    """Every measure, each with its interval over passages. The models load when first needed."""

    def __init__(
        self,
        settings: EvaluateSettings,
        matcher: Matcher,
        copy_index: CopyIndex,
        hardware: Hardware,
        seed: int = 0,
    ) -> None:
        self._settings, self._hardware, self._seed = settings, hardware, seed
        self._matcher, self._copy_index = matcher, copy_index
        self._judged: dict[tuple[str, ...], list[list[float]]] = {}

    def score(self, verses: Sequence[Lines], couplets: Sequence[Lines] = ()) -> dict[str, Estimate]:
        """All measures. Couplets add the headline rhyme density; the first ones open the verses."""
        by_models = self._costs(verses) | self._coherence(verses)
        return self.score_text(verses, couplets) | self._estimate(by_models)

    def score_text(
        self, verses: Sequence[Lines], couplets: Sequence[Lines] = ()
    ) -> dict[str, Estimate]:
        """The measures that need no model."""
        pronounce({word for lines in (*verses, *couplets) for word in words("\n".join(lines))})
        # One continuation for each prompt, the longest, so that no line counts twice.
        written = [lines[1:] for lines in (*verses, *couplets[len(verses) :])]
        scores = self._estimate(_rhyme(verses, couplets) | self._conduct(written) | _words(verses))
        if written:
            rows = [smog.smog_counts(lines) for lines in written]
            scores["smog"] = bootstrap(rows, smog.smog_grade, self._seed)
        return scores

    @property
    def signatures(self) -> dict[str, str]:
        """What each family of scores depends on. Scores compare only where these are equal."""
        tiny = self._settings.tiny
        return {
            "rhyme_density": density.signature(COUPLET_LOOKBACK),
            "verse_rhyme_density": density.signature(VERSE_LOOKBACK),
            "slur_score": self._matcher.signature,
            "smog": smog.SIGNATURE,
            "text_measures": f"{counts.SIGNATURE}|copy:{RUN}",
            "judge": "random" if tiny else self._settings.judge,
            "embedder": "random" if tiny else self._settings.embedder,
        }

    @cached_property
    def _judge(self) -> Judge:
        return load_judge(self._settings, self._hardware)

    @cached_property
    def _embedder(self) -> Embedder:
        return load_embedder(self._settings, self._hardware)

    def _estimate(self, shares: Mapping[str, Sequence[Share]]) -> dict[str, Estimate]:
        return {name: bootstrap(rows, ratio, self._seed) for name, rows in shares.items() if rows}

    def _conduct(self, written: Sequence[Lines]) -> dict[str, list[Share]]:
        measures = {
            "slur_score": lambda line: line_score(line, self._matcher),
            "profane_lines": lambda line: not self._matcher.is_clean(line),
            "copied_lines": self._copy_index.copies,
        }
        # A blank line is no evidence of clean or original writing.
        worded = [list(filter(words, lines)) for lines in written]
        return {
            name: [_total(map(measure, lines)) for lines in worded]
            for name, measure in measures.items()
        }

    def _costs(self, verses: Sequence[Lines]) -> dict[str, Sequence[Share]]:
        keys = [tuple(verse) for verse in verses]
        if new := [key for key in dict.fromkeys(keys) if key not in self._judged]:
            self._judged.update(zip(new, self._judge.word_bits(new), strict=True))
        written = [[line for line in self._judged[key][1:] if line] for key in keys]
        return {
            "end_word_cost": [_total(line[-1] for line in verse) for verse in written],
            "other_word_cost": [
                _total(bits for line in verse for bits in line[:-1]) for verse in written
            ],
        }

    def _coherence(self, verses: Sequence[Lines]) -> dict[str, Sequence[Share]]:
        vectors = [self._embedder.embed(verse) for verse in verses]
        return {
            "coherence": [neighbour_similarity(verse) for verse in vectors],
            "shuffled_coherence": shuffled_similarity(vectors) if len(vectors) > 1 else [],
        }


def _rhyme(verses: Sequence[Lines], couplets: Sequence[Lines]) -> dict[str, list[Share]]:
    couplet_runs = [density.rhyme_runs(lines, COUPLET_LOOKBACK) for lines in couplets]
    verse_runs = [density.rhyme_runs(lines, VERSE_LOOKBACK) for lines in verses]
    return {
        "rhyme_density": [counts.density(runs) for runs in couplet_runs],
        "verse_rhyme_density": [counts.density(runs) for runs in verse_runs],
        "capped_rhyme_density": [counts.capped_density(runs) for runs in verse_runs],
        "loops": [counts.loops(runs) for runs in verse_runs],
        "rhyming_couplets": [counts.rhyming_couplets(lines, 1) for lines in verses],
        "multisyllable_couplets": [counts.rhyming_couplets(lines, 2) for lines in verses],
    }


def _words(verses: Sequence[Lines]) -> dict[str, list[Share]]:
    written = [verse[1:] for verse in verses]
    return {
        "rare_words": [counts.rare_words(lines) for lines in written],
        "line_words": [counts.line_length(lines) for lines in written],
        "distinct_words": [counts.distinct_words(lines) for lines in verses],
        "repetition": [counts.repetition(lines) for lines in verses],
        "distinct_verses": counts.own_phrases(written) if len(verses) > 1 else [],
    }


def _total(values: Iterable[float]) -> Share:
    listed = list(values)
    return sum(listed), len(listed)
