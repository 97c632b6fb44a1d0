"""The `evaluate` block of params.yaml."""

import re

from pydantic import Field

from barsmith.conf.block import SettingsBlock
from barsmith.utils.errors import UserError


class EvaluateSettings(SettingsBlock):
    judge: str = Field("openai-community/gpt2-medium", min_length=1)
    embedder: str = Field("sentence-transformers/all-MiniLM-L6-v2", min_length=1)
    tiny: bool = False

    def check_judge(self, writer_base: str) -> None:
        """Refuse a judge that would favour the writer for being its relative."""
        if _family(self.judge) == _family(writer_base):
            other = (
                "HuggingFaceTB/SmolLM2-360M"
                if _family(writer_base) == "gpt"
                else "openai-community/gpt2-medium"
            )
            raise UserError(
                f"the judge, {self.judge}, is of the same family as the writer's base model, "
                f"{writer_base}; set evaluate.judge to {other}"
            )


def _family(model: str) -> str:
    """A model's name without its owner, version and size: distilgpt2 and gpt2-xl are both gpt."""
    name = model.rstrip("/").rpartition("/")[2].lower().removeprefix("distil")
    return re.split(r"[^a-z]", name)[0] or name
