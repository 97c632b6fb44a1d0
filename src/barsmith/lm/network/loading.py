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

    @property
    def start_token(self) -> int:
        """The token that goes before a text in fine-tuning, and so for a tuned model."""
        recorded = getattr(self.network.config, "start_token_id", None)
        choices = recorded, self.tokenizer.bos_token_id, self.tokenizer.eos_token_id
        return next(int(token) for token in choices if token is not None)

    @property
    def opening(self) -> list[int]:
        """What goes before a text. A base model may want nothing: Granite is lost after its BOS."""
        if hasattr(self.network.config, "start_token_id"):
            return [self.start_token]
        ids: list[int] = self.tokenizer.encode("")
        return ids

    def encode(self, text: str) -> list[int]:
        """Users' text stays text: it cannot spell a special token."""
        ids: list[int] = self.tokenizer.encode(
            text, add_special_tokens=False, split_special_tokens=True
        )
        return ids

    def save(self, folder: Path) -> None:
        self.network.config.start_token_id = self.start_token
        save_pretrained(folder, self.network, self.tokenizer)


def load(source: str | Path, dtype: torch.dtype = torch.float32) -> LanguageModel:
    """`source` is a base model as a setting names it, or the Path of one that was saved here."""
    config, tokenizer = pretrained(AutoConfig, source), pretrained(AutoTokenizer, source)
    if isinstance(source, Path) and not hasattr(config, "start_token_id"):
        config.start_token_id = tokenizer.eos_token_id  # what format 1 was tuned with
    if getattr(config, "activation_function", None) == "gelu_new":
        config.activation_function = "gelu_pytorch_tanh"  # the same formula in one kernel
    # transformers' default attention leaves out a soft cap on the scores.
    attention = "eager" if getattr(config, "attn_logit_softcapping", None) else None
    network = pretrained(
        AutoModelForCausalLM, source, config=config, dtype=dtype, attn_implementation=attention
    )
    return LanguageModel(network, tokenizer)


def load_base(base: str, tiny: bool, texts: Sequence[str], seed: int) -> LanguageModel:
    """The model that training starts from: `base`, or a tiny random one that needs no download."""
    if not tiny:
        return load(base)
    tokenizer = tiny_tokenizer(texts[:_TINY_TEXTS])
    end = tokenizer.eos_token_id
    shape = {"n_embd": 32, "n_layer": 2, "n_head": 2, "vocab_size": len(tokenizer)}
    config = AutoConfig.for_model("gpt2", bos_token_id=end, eos_token_id=end, **shape)
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(seed)
        return LanguageModel(AutoModelForCausalLM.from_config(config), tokenizer)
