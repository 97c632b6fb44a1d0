"""Loads the two models that read verses: the judge and the embedder."""

from typing import Any

import torch
from transformers import AutoModel, AutoModelForCausalLM, AutoTokenizer, BertConfig, GPT2Config

from barsmith.conf.hardware import Hardware
from barsmith.conf.metrics import EvaluateSettings
from barsmith.lm.decoding.inference import for_inference
from barsmith.lm.network.loading import load
from barsmith.lm.network.tiny import tiny_tokenizer
from barsmith.metrics.embedder import Embedder
from barsmith.metrics.judge import Judge
from barsmith.utils.hardware import device_of, dtype_of
from barsmith.utils.hub import pretrained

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
        torch.default_generator.manual_seed(0)
        return kind.from_config(shape), tokenizer
