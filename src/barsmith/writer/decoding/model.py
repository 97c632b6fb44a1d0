"""Loads the writer, behind the interface of every model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from barsmith.conf.settings import Decoding
from barsmith.generation.request import Request
from barsmith.lm.decoding.base_model import load_for_tree
from barsmith.safety.gate import Gate
from barsmith.utils.errors import UserError
from barsmith.utils.hardware import dtype_of
from barsmith.utils.model_files import CAUSAL_MODEL_FILES, loading_model
from barsmith.writer.corpus.folder import WORD_COUNTS
from barsmith.writer.corpus.word_counts import WordCounts
from barsmith.writer.decoding.critic import Critic
from barsmith.writer.decoding.decoder import Decoder
from barsmith.writer.decoding.probe import load_probe
from barsmith.writer.decoding.writer import Writer


@dataclass(frozen=True)
class WriterModel:
    writer: Writer

    def continue_verses(
        self, prompts: Sequence[Sequence[str]], request: Request, gate: Gate | None
    ) -> list[Iterator[str]]:
        if gate is None:
            raise ValueError("the writer never writes unfiltered")
        return [
            self.writer.continue_verse(prompt, request.for_verse(index), gate)
            for index, prompt in enumerate(prompts)
        ]


def load_model(folder: Path, settings: Decoding) -> WriterModel:
    """From the weights in the folder; or, with none or no folder, from the base model."""
    decoder, hardware = None, settings.hardware
    if folder.is_dir():
        with loading_model(folder, [*CAUSAL_MODEL_FILES, WORD_COUNTS]):
            if (folder / "config.json").exists():
                is_tuned = (folder / WORD_COUNTS).exists()
                counts = WordCounts.load(folder / WORD_COUNTS) if is_tuned else None
                decoder = Decoder(
                    load_for_tree(folder, hardware), counts, kv_dtype=dtype_of(hardware)
                )
    if not decoder:
        if (base := settings.writer_base) is None:
            raise UserError(
                f"there is no trained writer model in {folder.parent}; run `make repro`"
            )
        critic = Critic(load_probe(base))
        decoder = Decoder(load_for_tree(base, hardware), None, critic, dtype_of(hardware))
    return WriterModel(Writer(decoder, settings.search))
