"""Loading pretrained models, quietly and with a clear error."""

from pathlib import Path
from typing import Any

from transformers.utils import logging

from barsmith.utils.errors import UserError


def pretrained(kind: Any, source: str | Path, **options: Any) -> Any:
    """`kind.from_pretrained`, for a name on the Hugging Face hub or a folder."""
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        return kind.from_pretrained(source, **options)
    except (OSError, ValueError) as error:
        cause = str(error).splitlines()[0]
        raise UserError(
            f"cannot load the model {source} ({cause}); check its name and the network"
        ) from error
