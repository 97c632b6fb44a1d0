"""Takes the measures of the table, each with its interval."""

from collections.abc import Mapping, Sequence

from barsmith.conf.hardware import Hardware
from barsmith.conf.metrics import EvaluateSettings
from barsmith.metrics.bootstrap import Estimate, bootstrap
from barsmith.metrics.definitions import METRICS
from barsmith.metrics.inputs import Continuations, JudgedContinuations, Lines, Resources
from barsmith.metrics.metric import Rows
from barsmith.profanity.matcher import Matcher
from barsmith.text.copy_index import CopyIndex


def count(measured: object) -> dict[str, Rows]:
    """Every measure that reads this kind of input, and finds something in it to count."""
    return {
        name: rows
        for name, metric in METRICS.items()
        if isinstance(measured, metric.reads) and (rows := metric.counts(measured))
    }


def estimates(counts: Mapping[str, Rows]) -> dict[str, Estimate]:
    return {name: bootstrap(rows, METRICS[name].formula, seed=0) for name, rows in counts.items()}


class VerseScorer:
    """Scores a model's passages, or people's. The judge and embedder load when first needed."""

    def __init__(
        self,
        settings: EvaluateSettings,
        matcher: Matcher,
        copy_index: CopyIndex,
        hardware: Hardware,
    ) -> None:
        self._resources = Resources(settings, hardware, matcher, copy_index)

    def score(self, verses: Sequence[Lines], couplets: Sequence[Lines] = ()) -> dict[str, Estimate]:
        """All measures. Couplets add the headline rhyme density; the first ones open the verses."""
        return estimates(self.count(verses, couplets))

    def count(
        self,
        verses: Sequence[Lines],
        couplets: Sequence[Lines],
        reads: type[Continuations] = JudgedContinuations,
    ) -> dict[str, Rows]:
        """The per-verse counts behind those scores. Plain `Continuations` need no model."""
        return count(reads(verses, couplets, self._resources))

    @property
    def signatures(self) -> dict[str, str]:
        """What each family of scores depends on. Scores compare only where these are equal."""
        parts: dict[str, list[str]] = {}
        for key, text in filter(None, (metric.signature for metric in METRICS.values())):
            parts.setdefault(key, []).append(text(self._resources))
        return {key: "|".join(dict.fromkeys(texts)) for key, texts in parts.items()}
