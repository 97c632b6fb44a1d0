"""The one interface of every model that writes verses."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from barsmith.generation.request import Request
from barsmith.safety.gate import Gate


class VerseModel(Protocol):
    def continue_verses(
        self, prompts: Sequence[Sequence[str]], request: Request, gate: Gate | None
    ) -> Sequence[Iterator[str]]:
        """For each prompt, the lines that bring it to `request.bars`, each once it is finished.

        Verse i takes its noise from `request.for_verse(i).seed`. Every line passes `gate`; only
        the evaluation gives None. A verse that finds no line raises a `UserError` from its
        own iterator, and the others go on.
        """
        ...
