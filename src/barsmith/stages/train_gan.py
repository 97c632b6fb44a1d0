"""Trains each pre-trained generator against its own copy of the discriminator."""

from typing import TYPE_CHECKING

import torch

from barsmith.conf import paths
from barsmith.gan.data.loaders import Loaders
from barsmith.gan.network.constants import LOSSES
from barsmith.gan.network.discriminator import Discriminator
from barsmith.gan.network.generator import Generator
from barsmith.gan.training.modules import AdversarialTraining, windows
from barsmith.stages.records import save_records
from barsmith.training.batches import count_steps
from barsmith.training.fit import Run, fit
from barsmith.utils.model_files import saving_model

if TYPE_CHECKING:
    from barsmith.conf.settings import Settings


def run(settings: "Settings") -> None:
    plan = settings.gan.adversarial
    loaders = Loaders.load(paths.LOADERS)
    lines = torch.from_numpy(loaders.adversarial_lines)
    prompts = torch.from_numpy(loaders.adversarial_prompts)
    text = windows(torch.from_numpy(loaders.generator_train), prompts.shape[1], every_word=True)
    train = lines, prompts, text[torch.arange(len(lines)) % len(text)]

    generators, fits = {}, {}
    for loss in LOSSES:
        generators[loss] = Generator.load(paths.PRETRAINED / f"{loss}.safetensors")
        discriminator = Discriminator.load(paths.PRETRAINED / "discriminator.safetensors")
        fits[loss] = fit(
            AdversarialTraining(generators[loss], discriminator, plan),
            train,
            None,
            # An epoch has a step of each network for every batch.
            steps=count_steps(train, plan.batch_size, 2 * plan.epochs, plan.max_steps.get(loss)),
            batch_size=plan.batch_size,
            run=Run(f"adversarial_{loss}", settings.seed, settings.hardware, one_of_several=True),
        )

    if all(fitted.is_main for fitted in fits.values()):
        with saving_model(paths.MODELS_FOLDER / "gan") as draft:
            for loss in LOSSES:
                generators[loss].save(draft / f"{loss}.safetensors")
        for loss, fitted in fits.items():
            save_records(f"adversarial_{loss}", fitted)
