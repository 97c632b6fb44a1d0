"""Pre-trains the discriminator, and one generator for each loss."""

from typing import TYPE_CHECKING

import torch

from barsmith.conf import paths
from barsmith.gan.data.embeddings import Embeddings
from barsmith.gan.data.loaders import Loaders
from barsmith.gan.network.constants import LOSSES
from barsmith.gan.network.discriminator import Discriminator
from barsmith.gan.network.generator import Generator
from barsmith.gan.network.stored_network import Network
from barsmith.gan.training.modules import DiscriminatorPretraining, GeneratorPretraining, windows
from barsmith.stages.records import save_records
from barsmith.training.batches import count_steps
from barsmith.training.fit import Run, fit
from barsmith.utils.model_files import saving_model

if TYPE_CHECKING:
    from barsmith.conf.settings import Settings

_TINY_SIZE = 32


def run(settings: "Settings") -> None:
    plan, context = settings.gan.pretrain, settings.gan.data.context
    embeddings = Embeddings.load(paths.EMBEDDINGS)
    loaders = Loaders.load(paths.LOADERS)
    vectors = torch.from_numpy(embeddings.vectors)
    words, size = vectors.shape

    torch.manual_seed(settings.seed)
    discriminator = Discriminator(words, size, _TINY_SIZE if plan.tiny else plan.discriminator_size)
    discriminator.set_embeddings(vectors, torch.from_numpy(embeddings.idf))
    pairs = (torch.from_numpy(loaders.discriminator_train),)
    cap = plan.max_steps.get("discriminator")
    fits = {
        "discriminator": fit(
            DiscriminatorPretraining(discriminator, plan),
            pairs,
            (torch.from_numpy(loaders.discriminator_validation),),
            steps=count_steps(pairs, plan.batch_size, plan.discriminator_epochs, cap),
            batch_size=plan.batch_size,
            run=Run("discriminator", settings.seed, settings.hardware, one_of_several=True),
        )
    }
    networks: dict[str, Network] = {"discriminator": discriminator}

    stream = torch.from_numpy(loaders.generator_train)
    train = (windows(stream, context, plan.every_word),)
    held_out = windows(torch.from_numpy(loaders.generator_validation), context, plan.every_word)
    hidden = _TINY_SIZE if plan.tiny else plan.hidden_size
    for loss in LOSSES:
        torch.manual_seed(settings.seed)
        networks[loss] = generator = Generator(words, size, hidden, plan.layers, context, loss)
        generator.set_embeddings(vectors, stream)
        cap = plan.max_steps.get(loss)
        fits[f"generator_{loss}"] = fit(
            GeneratorPretraining(generator, plan),
            train,
            (held_out[: plan.max_validation],),
            steps=count_steps(train, plan.batch_size, plan.generator_epochs, cap),
            batch_size=plan.batch_size,
            run=Run(f"generator_{loss}", settings.seed, settings.hardware, one_of_several=True),
        )

    if fits["discriminator"].is_main:
        with saving_model(paths.PRETRAINED) as draft:
            for name, network in networks.items():
                network.save(draft / f"{name}.safetensors")
        for name, fitted in fits.items():
            save_records(name, fitted)
