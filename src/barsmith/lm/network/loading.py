"""Loading a causal language model and its tokenizer."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer

from barsmith.lm.network.tiny import tiny_tokenizer
from barsmith.utils.hub import pretrained, save_pretrained

_TINY_TEXTS = 2000


class LanguageModel(NamedTuple):
    network: Any
    tokenizer: Any

    def encode(self, text: str) -> list[int]:
        """Users' text stays text: it cannot spell a special token."""
        ids: list[int] = self.tokenizer.encode(
            text, add_special_tokens=False, split_special_tokens=True
        )
        return ids

    def save(self, folder: Path) -> None:
        save_pretrained(folder, self.network, self.tokenizer)


def load(source: str | Path) -> LanguageModel:
    config = pretrained(AutoConfig, source)
    if getattr(config, "activation_function", None) == "gelu_new":
        config.activation_function = "gelu_pytorch_tanh"  # the same formula in one kernel
    network = pretrained(AutoModelForCausalLM, source, config=config, dtype=torch.float32)
    return LanguageModel(network, pretrained(AutoTokenizer, source))


def load_base(base: str, tiny: bool, texts: Sequence[str], seed: int) -> LanguageModel:
    """The model that training starts from: `base`, or a tiny random one that needs no download."""
    if not tiny:
        return load(base)
    tokenizer = tiny_tokenizer(texts[:_TINY_TEXTS])
    end = tokenizer.eos_token_id
    shape = {"n_embd": 32, "n_layer": 2, "n_head": 2, "vocab_size": len(tokenizer)}
    config = AutoConfig.for_model("gpt2", bos_token_id=end, eos_token_id=end, **shape)
    torch.manual_seed(seed)
    return LanguageModel(AutoModelForCausalLM.from_config(config), tokenizer)
