"""Times a feature through the command line, the Python API and the studio's server."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from functools import cache, partial
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

import psutil
from tables import figure
from trials import WITHOUT_BF16, Trial, apart, run, seconds, with_peak

import barsmith

BARSMITH = Path(sys.executable).with_name("barsmith")
_POLL = 0.1  # seconds between two readings of the studio's memory
_LONGEST_REASON = 200


class Feature(NamedTuple):
    """Each interface has a job for each size, the smaller first."""

    work: str
    command: Sequence[Callable] = ()
    python: Sequence[Callable] = ()
    studio: Sequence[Callable] = ()


class FeatureRow(NamedTuple):
    work: str
    command: str = ""
    python: str = ""
    studio: str = ""


class Untimed(partial):
    """A job that only prepares for the next."""


def warm(jobs):
    """The first job only warms up. It has an input of its own, so no result is cached."""
    first, *others = jobs
    return [Untimed(first), *others]


def command(*arguments, folder="."):
    return partial(run, [BARSMITH, *map(str, arguments)], folder)


def flags(**options):
    return [f"--{name}={value}" for name, value in options.items()]


def call(name, *arguments, **options):
    return partial(_call, name, *arguments, **options)


def imported(name):
    """In place of a warm-up, for a function that keeps nothing between calls."""
    return Untimed(_export, name)


def _export(name):
    return getattr(barsmith, name)


def _call(name, *arguments, **options):
    models = {"models": shelf()} if name in ("write", "clean") else {}
    _export(name)(*arguments, **options, **models)


@cache
def shelf():
    return barsmith.Shelf()


class Studio:
    def __init__(self, server, songs):
        self.songs, self._server = songs, psutil.Process(server.pid)
        address = urlsplit(next(word for word in server.stdout.readline().split() if "://" in word))
        self._host, (self._token,) = address.netloc, parse_qs(address.query)["token"]

    def post(self, path, **fields):
        return partial(self._send, "POST", path, json.dumps(fields).encode())

    def upload(self, file):
        return partial(self._send, "PUT", f"open?name={file.name}", file.read_bytes())

    def _send(self, method, path, body):
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": "application/json"}
        connection = HTTPConnection(self._host)
        connection.request(method, f"/api/{path}", body, headers)
        for event in map(json.loads, connection.getresponse().read().splitlines()):
            if isinstance(event, dict) and (reason := event.get("error") or event.get("failure")):
                raise barsmith.UserError(reason)

    def trial(self, request):
        """Its memory is that of the server and its worker together."""
        with ThreadPoolExecutor(1) as client:
            answer, peak = client.submit(seconds, request), 0
            while wait([answer], _POLL).not_done:
                peak = max(peak, self._megabytes())
        return Trial(answer.result(), max(peak, self._megabytes()))

    def _megabytes(self):
        total = 0
        for process in (self._server, *self._server.children()):
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
        return total / 2**20


@contextmanager
def serving(songs):
    arguments = [BARSMITH, "studio", "--port=0", f"--songs={songs}"]
    options = {"env": os.environ | WITHOUT_BF16, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(arguments, **options) as server:
        try:
            yield Studio(server, songs)
        finally:
            server.terminate()


def start_studio(songs):
    with serving(songs):
        pass


def feature_rows(features, studio):
    """The features' Python calls share one process, and so whatever it loads."""
    try:
        calls = apart(_python_cells, [feature.python for feature in features]).value
    except Exception as error:
        calls = [failure(error)] * len(features)
    for feature, python in zip(features, calls, strict=True):
        cold = _cell(feature.command, partial(apart, seconds))
        yield FeatureRow(feature.work, cold, python, _cell(feature.studio, studio.trial))


def _python_cells(jobs_by_feature):
    return [_cell(jobs, partial(with_peak, seconds)) for jobs in jobs_by_feature]


def _cell(jobs, trial_of):
    figures = []
    try:
        for job in jobs:
            if isinstance(job, Untimed):
                job()
            else:
                trial = trial_of(job)
                figures.append(figure(trial, _duration(trial.value)))
    except Exception as error:
        figures.append(failure(error))
    return "; ".join(figures)


def _duration(spent):
    return f"{1000 * spent:.0f} ms" if spent < 1 else f"{spent:.1f} s"


def failure(error):
    reason = " ".join(f"{type(error).__name__}: {error}".replace("|", "/").split())
    return f"**failed**: `{reason.replace('`', '')[-_LONGEST_REASON:]}`"
