"""Continues the test prompts with each generator, after each step of the method."""

from pathlib import Path
from typing import TYPE_CHECKING

import torch
from tqdm import tqdm

from barsmith.gan.data.loaders import Loaders
from barsmith.gan.decoding.model import GanModel
from barsmith.gan.enhancer import Enhancer
from barsmith.gan.network.constants import LOSSES
from barsmith.gan.network.discriminator import Discriminator
from barsmith.generation.interface import continue_passages
from barsmith.lyrics.prompts import load_passages
from barsmith.metrics.bootstrap import bootstrap, ratio
from barsmith.utils.files import write_json

if TYPE_CHECKING:
    from barsmith.conf.settings import Settings

_MODELS = Path("models")


def run(settings: "Settings") -> None:
    human = load_passages(Path("data/prompts.json"))
    enhancer = Enhancer.load(_MODELS, settings.enhance, settings.hardware)
    variants = {}
    for loss in tqdm(LOSSES, desc="gan", unit="generator"):
        decode = settings.gan.decode.model_copy(update={"loss": loss})
        for step, folder in (("pretrained", "pretrained"), ("adversarial", "gan")):
            model = GanModel.load(_MODELS, decode, folder)
            variants[f"{loss}_{step}"] = continue_passages(model, human, settings.seed)
        variants[f"{loss}_enhanced"] = {
            kind: enhancer.enhance(passages, keep=[1] * len(passages))
            for kind, passages in variants[f"{loss}_adversarial"].items()
        }
    main = variants[f"{settings.gan.decode.loss}_enhanced"]
    write_json(
        Path("data/generated/gan.json"),
        {**main, "numbers": _accuracy(settings.seed), "variants": variants},
    )


@torch.no_grad()
def _accuracy(seed: int) -> dict[str, float]:
    """How well the pre-trained discriminator tells held-out rap from held-out news."""
    discriminator = Discriminator.load(_MODELS / "pretrained/discriminator.safetensors")
    pairs = Loaders.load(Path("data/loaders.safetensors")).discriminator_validation
    margins = torch.cat([discriminator.margins(b) for b in torch.from_numpy(pairs).split(256)])
    counts = [(right, 2) for right in (margins > 0).sum(1).tolist()]
    return bootstrap(counts, ratio, seed).flat("discriminator_accuracy")
