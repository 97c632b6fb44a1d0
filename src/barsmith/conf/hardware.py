"""Where and in what precision models run."""

from typing import Literal

from pydantic import PositiveFloat, PositiveInt

from barsmith.conf.block import SettingsBlock


class Hardware(SettingsBlock):
    accelerator: Literal["auto", "cpu", "cuda", "mps"] = "auto"
    precision: Literal["auto", "bf16", "fp32"] = "auto"
    devices: PositiveInt = 1
    nodes: PositiveInt = 1
    cpu_watts: PositiveFloat = 30
    gpu_watts: PositiveFloat = 250

    @property
    def processes(self) -> int:
        return self.devices * self.nodes
