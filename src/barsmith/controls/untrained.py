"""The writer's search over a network that has learnt nothing."""

from wordfreq import top_n_list

from barsmith.conf.hardware import Hardware
from barsmith.conf.writer import SearchSettings
from barsmith.lm.decoding.inference import for_inference
from barsmith.lm.network.loading import load_base
from barsmith.writer.decoding.decoder import Decoder
from barsmith.writer.decoding.model import WriterModel
from barsmith.writer.decoding.writer import Writer

TOKENIZER_WORDS = 2000
# So small a network is quickest here, and random weights are no better in a larger one.
_HARDWARE = Hardware(accelerator="cpu", precision="fp32")


def untrained_writer(search: SearchSettings, seed: int) -> WriterModel:
    texts = [f" {word}" for word in top_n_list("en", TOKENIZER_WORDS)]
    network = for_inference(load_base("", True, texts, seed), _HARDWARE)
    return WriterModel(Writer(Decoder(network), search))
