"""Estimates each training run's energy, from its time and the assumed power."""

import json
from typing import TYPE_CHECKING

from barsmith.conf import paths
from barsmith.utils.files import replacing, write_json

if TYPE_CHECKING:
    from barsmith.conf.settings import Settings

JOULES_PER_KWH = 3.6e6


def run(settings: "Settings") -> None:
    hardware = settings.hardware
    with replacing(paths.COST) as folder:
        folder.mkdir()
        for file in paths.TIMINGS.glob("*.json"):
            timing = json.loads(file.read_bytes())
            devices, nodes = timing.pop("devices"), timing.pop("nodes")
            on_cpu = timing["device"] == "cpu"
            watts = nodes * (hardware.cpu_watts if on_cpu else hardware.gpu_watts * devices)
            kwh = round(watts * timing["seconds"] / JOULES_PER_KWH, 6)
            write_json(folder / file.name, timing | {"watts": watts, "kwh": kwh})
