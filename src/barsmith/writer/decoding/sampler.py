"""Samples many drafts of a line side by side, dropping the weak and forking the strong."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from barsmith.lm.decoding.token_tree import TokenTree
from barsmith.writer.decoding.hypothesis import Hypothesis, Line
from barsmith.writer.decoding.spelling import Speller

MOST_TOKENS = 140  # of a line
TOKENS_TRIED = 48
PLAUSIBLE = 3.0  # nats under the likeliest token
UNLIKELY_STOP, LIKELY_STOP = -4.0, -0.5  # log-probabilities of a line break
DROPPED_SHARE = 0.12  # at each token
LAST_WORD_SYLLABLES = 4  # how short of its length a draft may be, and still take an ending
_IMPLAUSIBLE = 50.0

Owed = tuple[int, ...] | None
Bias = Callable[[Hypothesis], tuple[np.ndarray, dict[int, tuple[int, ...]]]]
"""Nats to add to each next token, and the tokens that must follow some of them."""


@dataclass
class Drafts:
    lines: list[Line] = field(default_factory=list)
    """Those that ended by themselves."""
    stems: list[Hypothesis] = field(default_factory=list)
    """Those that one more word could end."""


@dataclass(frozen=True)
class Sampler:
    tree: TokenTree
    speller: Speller
    temperature: float
    draws: np.random.Generator
    bias: Bias
    promise: Callable[[Hypothesis], float]

    def sample(self, starts: Sequence[Hypothesis], width: int, any_stop: bool) -> Drafts:
        """`width` drafts at a time, shared evenly among the starts."""
        drafts, beams = Drafts(), [[start] for start in starts]
        drafts.stems += filter(self._is_stem, starts)
        share = max(1, width // len(starts))
        rooms = [share] * len(starts)
        for _ in range(MOST_TOKENS):
            steps = [list(self._steps(beam, room)) for beam, room in zip(beams, rooms, strict=True)]
            if not any(steps):
                break
            nodes = iter(self.tree.extend((h.node, [t]) for each in steps for h, t, _ in each))
            for at, each in enumerate(steps):
                grown = [h.followed_by(next(nodes), self.speller.texts[t], o) for h, t, o in each]
                beams[at] = [h for h in grown if self._goes_on(h, drafts, any_stop)]
                # A draft that has run its length gives up its place.
                rooms[at] -= sum(
                    h not in beams[at] and h.syllables >= h.rules.fewest for h in grown
                )
        return drafts

    def _goes_on(self, draft: Hypothesis, drafts: Drafts, any_stop: bool) -> bool:
        if draft.owed or not self.speller.ends_word(draft.to_spell):
            return True
        rules = draft.rules
        stop = draft.node.logprob(self.speller.stops)
        fits = rules.fewest <= draft.syllables <= rules.most
        if fits and (any_stop or stop > UNLIKELY_STOP) and not draft.text.endswith(","):
            drafts.lines.append(draft.finish())
        if self._is_stem(draft) and not draft.text.endswith(","):
            drafts.stems.append(draft)
        return draft.syllables < rules.most and (any_stop or stop < LIKELY_STOP)

    def _is_stem(self, draft: Hypothesis) -> bool:
        return draft.rules.fewest - LAST_WORD_SYLLABLES <= draft.syllables < draft.rules.most

    def _steps(self, beam: list[Hypothesis], room: int) -> Iterator[tuple[Hypothesis, int, Owed]]:
        """Up to `room` next tokens: one for each draft that is kept, then more for the best."""
        kept = sorted(beam, key=self.promise, reverse=True)
        if len(kept) >= room:
            kept = kept[: max(1, len(kept) - self.draws.binomial(len(kept), DROPPED_SHARE))]
        offers = [(draft, self._next_tokens(draft)) for draft in kept]
        while offers and room > 0:
            draft, tokens = offers.pop(0)
            for token, owed in islice(tokens, 1):
                yield draft, token, owed
                room -= 1
                offers.append((draft, tokens))

    def _next_tokens(self, draft: Hypothesis) -> Iterator[tuple[int, Owed]]:
        """Drawn without replacement. An implausible token is offered only for want of any other."""
        if draft.owed:
            yield draft.owed[0], draft.owed[1:]
            return
        bias, owing = self.bias(draft)
        pieces = np.union1d(self.speller.pieces, [*owing]) if owing else self.speller.pieces
        scores = (draft.node.logprobs[: len(bias)] + bias)[pieces]
        offered = False
        for tried in (min(TOKENS_TRIED, len(pieces)), len(pieces)):
            best = np.argpartition(-scores, tried - 1)[:tried]
            plausible = scores[best] > scores.max() - PLAUSIBLE
            noisy = scores[best] / self.temperature + self.draws.gumbel(size=tried)
            for at in np.argsort(-noisy - _IMPLAUSIBLE * plausible):
                token = int(pieces[best[at]])
                if offered and not plausible[at]:
                    return
                if token in owing or self._allows(draft, token):
                    offered = True
                    yield token, owing.get(token)
            if offered:
                return

    def _allows(self, draft: Hypothesis, token: int) -> bool:
        text = draft.text[draft.given :] + self.speller.texts[token]
        matcher = draft.rules.gate.matcher
        if not (self.speller.allows(draft.to_spell, token) and matcher.is_clean(text)):
            return False
        if not draft.rules.stresses:
            return True
        piece = self.speller.texts[token]
        # Half a word has no stresses yet.
        is_whole = self.speller.ends_word(draft.to_spell + piece)
        return not is_whole or draft.rules.keeps_stresses(draft.text + piece)
