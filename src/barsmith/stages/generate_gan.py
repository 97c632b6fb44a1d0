"""Continues the test prompts with each generator, after each step of the method."""

from typing import TYPE_CHECKING

import torch

from barsmith.conf.paths import LOADERS, MODELS_FOLDER, PRETRAINED, PROMPTS, generated_file
from barsmith.gan.data.loaders import Loaders
from barsmith.gan.decoding.model import load_model
from barsmith.gan.enhancer import Enhancer
from barsmith.gan.network.constants import LOSSES
from barsmith.gan.network.discriminator import Discriminator
from barsmith.generation.passages import continue_passages
from barsmith.lyrics.prompts import load_passages
from barsmith.utils.files import write_json
from barsmith.utils.model_files import loading_model

if TYPE_CHECKING:
    from barsmith.conf.settings import Settings

_DISCRIMINATOR = "discriminator.safetensors"


def run(settings: "Settings") -> None:
    human = load_passages(PROMPTS)
    enhancer = Enhancer.load(MODELS_FOLDER, settings.enhance, settings.hardware)
    variants = {}
    for loss in LOSSES:
        for step, folder in (("pretrained", PRETRAINED), ("adversarial", MODELS_FOLDER / "gan")):
            model = load_model(folder, settings, loss)
            variants[f"{loss}_{step}"] = continue_passages(model, human, settings.seed)
        variants[f"{loss}_enhanced"] = {
            kind: enhancer.enhance(passages, keep=[1] * len(passages))
            for kind, passages in variants[f"{loss}_adversarial"].items()
        }
    main = variants[f"{settings.gan.decode.loss}_enhanced"]
    write_json(
        generated_file("gan"),
        {**main, "discriminator_margins": _margins(), "variants": variants},
    )


@torch.no_grad()
def _margins() -> list[list[float]]:
    """How well the pre-trained discriminator tells held-out rap from held-out news."""
    with loading_model(PRETRAINED, [_DISCRIMINATOR]):
        discriminator = Discriminator.load(PRETRAINED / _DISCRIMINATOR)
    pairs = Loaders.load(LOADERS).discriminator_validation
    margins = torch.cat([discriminator.margins(b) for b in torch.from_numpy(pairs).split(256)])
    return margins.tolist()
