"""Loads the two models that read verses: the judge and the embedder."""

from typing import Any

import torch
from transformers import AutoModel, AutoModelForCausalLM, AutoTokenizer, BertConfig, GPT2Config

from barsmith.gpt2.inference import for_inference
from barsmith.gpt2.loading import load
from barsmith.scoring.coherence import Embedder
from barsmith.scoring.judge import Judge
from barsmith.scoring.settings import EvaluateSettings
from barsmith.training.hardware import device_of, dtype_of
from barsmith.training.hub import pretrained
from barsmith.training.settings import Hardware
from barsmith.training.tiny import tiny_tokenizer

_TINY = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}


def load_judge(settings: EvaluateSettings, hardware: Hardware) -> Judge:
    if settings.tiny:
        return Judge(*_random(AutoModelForCausalLM, GPT2Config))
    return Judge(*for_inference(load(settings.judge), hardware))


def load_embedder(settings: EvaluateSettings, hardware: Hardware) -> Embedder:
    if settings.tiny:
        return Embedder(*_random(AutoModel, BertConfig))
    model = pretrained(AutoModel, settings.embedder, dtype=dtype_of(hardware))
    return Embedder(model.to(device_of(hardware)), pretrained(AutoTokenizer, settings.embedder))


def _random(kind: Any, config: Any) -> tuple[Any, Any]:
    """A small model over bytes, with the same random weights every time."""
    tokenizer = tiny_tokenizer([])
    tokenizer.pad_token = tokenizer.eos_token
    end = tokenizer.eos_token_id
    shape = config(vocab_size=len(tokenizer), bos_token_id=end, eos_token_id=end, **_TINY)
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        return kind.from_config(shape), tokenizer
