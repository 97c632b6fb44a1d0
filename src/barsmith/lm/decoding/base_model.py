"""Loads a model to decode a token tree with, in the form that suits its size and the machine."""

from pathlib import Path

import torch
from transformers import AutoTokenizer

from barsmith.conf.hardware import Hardware
from barsmith.lm.decoding.download import model_folder
from barsmith.lm.decoding.inference import for_inference
from barsmith.lm.decoding.int8_store import Checkpoint, load_int8
from barsmith.lm.network.loading import LanguageModel, load
from barsmith.lm.network.tree_check import check_tree_attention
from barsmith.utils.hardware import dtype_of, may_use_int8
from barsmith.utils.hub import pretrained

LARGE = 1_000_000_000  # parameters
# Without VNNI, inputs keep 7 bits, and two readings of one text by Granite differ by a fifth.
INT8_ROUNDING = 1 / 50


def load_for_tree(source: str | Path, hardware: Hardware) -> LanguageModel:
    """A large model on a CPU is held in int8, unless the settings name a precision."""
    checkpoint = Checkpoint(model_folder(source))
    is_large = checkpoint.network.num_parameters() >= LARGE
    if is_large and may_use_int8(hardware) and checkpoint.can_convert:
        model = LanguageModel(load_int8(checkpoint), pretrained(AutoTokenizer, checkpoint.folder))
        check_tree_attention(model, rounding=INT8_ROUNDING)
        return model
    model = for_inference(load(source, dtype_of(hardware) if is_large else torch.float32), hardware)
    check_tree_attention(model)
    return model
