"""`make repro` in a fresh clone of the last commit."""

from tempfile import TemporaryDirectory

from tables import Row, figure, verdict
from trials import REPO, apart, command_seconds, run


def rows():
    with TemporaryDirectory() as clone:
        run(["git", "clone", REPO, clone])
        install = apart(command_seconds, ["make", ".venv/.installed"], clone).value
        first = apart(command_seconds, ["make", "repro"], clone)
        again = apart(command_seconds, ["make", "repro"], clone, 3)
    total = install + first.value
    text = f"{total / 60:.1f} min, of which installing {install / 60:.1f}"
    yield Row("First run", figure(first, text), target=verdict("10 min", total <= 600))
    idle = figure(again, f"{again.value:.1f} s")
    yield Row("With nothing to do", idle, target=verdict("5 s", again.value <= 5))
