"""The writer, behind the interface of every model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from barsmith.conf.settings import Decoding
from barsmith.generation.request import Request
from barsmith.profanity.matcher import Matcher
from barsmith.utils.model_files import CAUSAL_MODEL_FILES, loading_model
from barsmith.writer.corpus.folder import COPY_INDEX, WORD_COUNTS
from barsmith.writer.decoding.writer import Writer


@dataclass(frozen=True)
class WriterModel:
    writer: Writer

    def continue_verses(
        self, prompts: Sequence[Sequence[str]], request: Request, matcher: Matcher | None
    ) -> list[Iterator[str]]:
        if matcher is None:
            raise ValueError("the writer never writes unfiltered")
        return [
            self.writer.continue_verse(prompt, request.for_verse(index), matcher)
            for index, prompt in enumerate(prompts)
        ]


def load_model(folder: Path, settings: Decoding) -> WriterModel:
    with loading_model(folder, [*CAUSAL_MODEL_FILES, WORD_COUNTS, COPY_INDEX]):
        return WriterModel(Writer.load(folder, settings.search, settings.hardware))
