"""Continuing the test prompts, for the evaluation."""

from collections.abc import Sequence

from tqdm import tqdm

from barsmith.generation.interface import VerseModel
from barsmith.generation.request import Request
from barsmith.lyrics.prompts import Passages
from barsmith.safety.gate import Gate
from barsmith.utils.errors import UserError


def continue_passages(
    model: VerseModel, human: Passages, seed: int, gate: Gate | None = None
) -> dict[str, list[list[str]]]:
    """The model's own couplets and verses, from the first lines of the human ones."""
    return {
        kind: continue_first_lines(model, passages, seed, gate)
        for kind, passages in vars(human).items()
    }


def continue_first_lines(
    model: VerseModel, passages: Sequence[Sequence[str]], seed: int, gate: Gate | None
) -> list[list[str]]:
    request = Request(bars=max(map(len, passages), default=1), seed=seed)
    prompts = [passage[:1] for passage in passages]
    verses = model.continue_verses(prompts, request, gate)
    written: list[list[str]] = []
    for prompt, lines in zip(prompts, tqdm(verses, "writing", unit="prompt"), strict=True):
        try:
            written.append([*prompt, *lines])
        except UserError as error:
            # Leaving the prompt out would flatter the model.
            raise UserError(f"test prompt {len(written) + 1} of {len(prompts)}: {error}") from error
    return written
