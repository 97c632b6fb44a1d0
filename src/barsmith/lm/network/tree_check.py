"""Finds out, before any long work, whether a model can decode a tree of tokens in one pass."""

from typing import Any

import torch
from torch import Tensor
from transformers import DynamicCache

from barsmith.lm.network.loading import LanguageModel
from barsmith.utils.errors import UserError

_TRUNK = "I left the light on"
_BRANCHES = (" in the hall for you to see", " and went to sleep")


def check_tree_attention(model: LanguageModel, rounding: float = 0) -> None:
    """Raise a UserError unless branches that share a cache read as each would alone.

    Recurrent and convolutional layers ignore the mask, and ALiBi ignores the position ids.
    `rounding` is the relative step of quantized weights.
    """
    network = model.network
    trunk = model.opening + model.encode(_TRUNK)
    branches = [model.encode(text) for text in _BRANCHES]
    was_training = network.training
    with torch.no_grad():
        try:
            network.eval()
            alone = torch.cat([_plain(network, trunk + ids)[len(trunk) :] for ids in branches])
            try:
                together = _branching(network, trunk, branches)
            except Exception as error:  # each architecture fails in its own way
                raise _refusal(network, "it takes no 4D mask beside a cache") from error
        finally:
            network.train(was_training)
    alone, together = (_centred(logits) for logits in (alone, together))
    tolerance = max(1e-3, 20 * max(rounding, torch.finfo(network.dtype).eps))
    if not (together - alone).norm() <= tolerance * alone.norm():
        raise _refusal(network, "a branch reads differently beside another")


def _plain(network: Any, ids: list[int]) -> Tensor:
    logits: Tensor = network(torch.tensor([ids], device=network.device), use_cache=False).logits
    return logits[0]


def _branching(network: Any, trunk: list[int], branches: list[list[int]]) -> Tensor:
    """The logits after each token of the branches, from a pass for the trunk and one for them."""
    parts, device = [trunk, *branches], network.device
    ids = torch.tensor([token for part in parts for token in part], device=device)
    part_of = torch.tensor([n for n, part in enumerate(parts) for _ in part], device=device)
    visible = ((part_of == 0) | (part_of == part_of[:, None])).tril()
    mask = torch.where(visible, 0, -torch.inf).to(network.dtype)
    positions = visible.sum(1) - 1
    cache = DynamicCache()
    for new in (slice(0, len(trunk)), slice(len(trunk), len(ids))):
        logits: Tensor = network(
            ids[None, new],
            attention_mask=mask[None, None, new, : new.stop],
            position_ids=positions[None, new],
            cache=cache,
            use_cache=True,
        ).logits
    return logits[0]


def _centred(logits: Tensor) -> Tensor:
    return logits.float() - logits.float().mean(1, keepdim=True)


def _refusal(network: Any, cause: str) -> UserError:
    name = network.name_or_path or network.config.model_type
    return UserError(
        f"{name} cannot decode with tree attention ({cause}); "
        "choose a model whose layers are all plain attention, such as a Llama or a Granite"
    )
