"""Each model of the table, and the enhancer, on the device and on the CPU."""

from contextlib import contextmanager

import pytest
from torch.nn.modules.module import register_module_forward_hook, register_module_forward_pre_hook

from barsmith.generation.request import Request
from barsmith.registry import MODELS, Shelf

pytestmark = pytest.mark.gpu

PROMPT = ["Steam on the window of the last bus home"]
BARS = 3


@contextmanager
def first_pass():
    """Collects the output of the first network that runs, before any sampling can differ."""
    networks, outputs = [], []

    def after(module, _, output):
        if module is networks[0] and not outputs:
            outputs.append(output[0].detach().clone())

    with (
        register_module_forward_pre_hook(lambda module, _: networks.append(module)),
        register_module_forward_hook(after),
    ):
        yield outputs


def assert_agree(on_device, on_cpu, device, tolerance):
    assert on_device.device.type == device
    on_device, on_cpu = on_device.float().cpu(), on_cpu.float()
    assert (on_device - on_cpu).norm() <= tolerance * on_cpu.norm()


def write(name):
    shelf = Shelf()
    model, gate = shelf.model(name), shelf.gate()
    with first_pass() as outputs:
        [lines] = model.continue_verses([PROMPT], Request(bars=BARS), gate)
        return list(lines), outputs


@pytest.mark.parametrize(("precision", "tolerance"), [("fp32", 0.01), ("auto", 0.05)])
@pytest.mark.parametrize("name", [name for name, spec in MODELS.items() if spec.stage])
def test_a_model_writes_as_on_the_cpu(name, precision, tolerance, device, use_hardware):
    use_hardware("cpu", "fp32")
    cpu_lines, on_cpu = write(name)
    use_hardware(device, precision)
    lines, on_device = write(name)

    assert len(lines) == BARS - len(PROMPT)
    assert write(name)[0] == lines
    if on_cpu:
        assert_agree(*on_device, *on_cpu, device, tolerance)
    else:  # it has no network
        assert lines == cpu_lines


def test_the_enhancer_reads_as_on_the_cpu(device, use_hardware):
    outputs = []
    for accelerator, precision in (device, "auto"), ("cpu", "fp32"):
        use_hardware(accelerator, precision)
        enhancer = Shelf().enhancer
        with first_pass() as output:
            enhancer.enhance([[*PROMPT, "I count the lights along the road"]], keep=[1])
        outputs += output
    assert_agree(*outputs, device, tolerance=0.05)
