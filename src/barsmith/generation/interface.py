"""The one interface of every model that writes verses."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from barsmith.generation.request import Request
from barsmith.profanity.matcher import Matcher


class VerseModel(Protocol):
    def continue_verses(
        self, prompts: Sequence[Sequence[str]], request: Request, matcher: Matcher | None
    ) -> Sequence[Iterator[str]]:
        """For each prompt, the lines that bring it to `request.bars`, each once it is finished.

        Verse i takes its noise from `request.for_verse(i).seed`. Every line is clean by `matcher`;
        only the evaluation passes None. A verse that finds no line raises a `UserError` from its
        own iterator, and the others go on.
        """
        ...
