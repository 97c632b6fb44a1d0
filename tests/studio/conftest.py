import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE = 90_000  # ms; a wait ends as soon as it can, and the first job loads torch
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}


class Studio:
    """A running `barsmith studio`, with a home folder of its own."""

    def __init__(self, home, models, *options, **environment):
        self.home, self.models, self.songs = home, models, home / "songs"
        self.options = ["--models", models, "--songs", self.songs, "--ban", "darn", *options]
        self.environment = os.environ | {"HOME": home, "XDG_STATE_HOME": home} | environment
        self.port = 0

    def start(self):
        command = [sys.executable, "-m", "barsmith", "studio", f"--port={self.port}", *self.options]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, env=self.environment
        )
        self.address = re.search(r"http://\S+", self.process.stdout.readline())[0]
        self.origin, self.token = self.address.split("?token=")
        self.port = urlsplit(self.address).port

    def stop(self):
        self.process.terminate()
        self.process.communicate()
        assert self.process.returncode == 0

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()


@pytest.fixture(scope="session")
def new_studio(tmp_path_factory):
    def make(*options, models=None, **environment):
        home = tmp_path_factory.mktemp("home")
        return Studio(home, models or tmp_path_factory.mktemp("models"), *options, **environment)

    return make


@pytest.fixture(scope="session")
def studio(new_studio, smoke):
    """It has the smoke run's models."""
    with new_studio(models=smoke.path / "models") as running:
        yield running


@pytest.fixture(scope="session")
def bare_studio(new_studio):
    """It has no models."""
    with new_studio() as running:
        yield running


class Job:
    """A model's job that the page has asked for, and whose events the test sends."""

    def __init__(self, page, name):
        self.page = page
        page.wait_for_function("(name) => window.job?.name === name", arg=name)
        self.job = page.evaluate_handle(
            "() => { const { job } = window; window.job = null; return job }"
        )
        self.request = self.job.evaluate("(job) => job.request")

    def send(self, *events):
        lines = ({"line": event} if isinstance(event, str) else event for event in events)
        self.job.evaluate(
            "(job, text) => job.send(text)", "".join(f"{json.dumps(e)}\n" for e in lines)
        )
        return self

    def end(self):
        self.job.evaluate("(job) => job.end()")
        expect(self.page.locator("#stop")).to_be_hidden()

    @property
    def is_stopped(self):
        return self.job.evaluate("(job) => job.signal.aborted")


class Tab:
    """The page, as a writer uses it."""

    def __init__(self, page, studio):
        self.page, self.studio = page, studio
        self.lyrics, self.status = page.get_by_label("Lyrics", exact=True), page.locator("#status")
        self.notice, self.tray = page.locator("#notice"), page.locator("#tray")

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def visit(self, address=None):
        self.page.goto(address or self.studio.address)
        self.page.locator("body:not([aria-busy])").wait_for()
        return self

    def another(self):
        return Tab(self.page.context.new_page(), self.studio).visit(self.studio.origin)

    def write(self, text):
        """Paste over everything, and wait for the analysis."""
        self.lyrics.focus()
        self.press("Control+a")
        with self.page.expect_response(
            lambda answer: (
                answer.url.endswith("analyze") and answer.request.post_data_json == {"text": text}
            )
        ):
            self.page.keyboard.insert_text(text)
        return self

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def type(self, text):
        self.page.keyboard.type(text)

    def go_to(self, line, *keys):
        """Put the caret at the start of a line, counted from 0."""
        self.lyrics.focus()
        self.press("Control+Home", *["ArrowDown"] * line, *keys)

    def box_of(self, text):
        return self.lyrics.evaluate(_BOX_OF, text)

    def click(self, text, past=0, **options):
        """Click the middle of some text, or so many pixels past its end."""
        box = self.box_of(text)
        x = box["right"] + past if past else box["x"] + box["width"] / 2
        self.page.mouse.click(x, box["y"] + box["height"] / 2, **options)

    def steer(self, **fields):
        if not self["#controls"].is_visible():
            self["summary"].click()
        for name, value in fields.items():
            self[f"#controls [name={name}]"].fill(value)

    def job(self, name):
        return Job(self.page, name)

    def shows(self, text):
        patterns = [f"^{re.escape(line)}$" for line in text.split("\n")]
        expect(self[".cm-line"]).to_have_text([re.compile(pattern) for pattern in patterns])

    def saved(self):
        """The folder's songs, once the page has saved."""
        expect(self["#saved"]).to_have_text("Saved")
        return {path.stem: path.read_text("utf-8") for path in self.studio.songs.glob("*.txt")}


_BOX_OF = """(content, text) => {
  const line = [...content.querySelectorAll(".cm-line")].find((l) => l.textContent.includes(text));
  const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT), range = new Range();
  const start = line.textContent.indexOf(text), end = start + text.length;
  for (let at = 0, node; (node = walker.nextNode()); at += node.length) {
    if (at <= start) range.setStart(node, Math.min(start - at, node.length));
    if (at < end) range.setEnd(node, Math.min(end - at, node.length));
  }
  return range.getBoundingClientRect().toJSON();
}"""


@pytest.fixture(scope="session")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("there is no chromium on PATH")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@contextmanager
def new_tab(browser, studio, stub_jobs=True, **device):
    """With empty storage and no songs. A script error or a breach of the security policy fails."""
    faults = []
    for song in studio.songs.glob("*.txt"):
        song.unlink()
    with browser.new_context(
        permissions=["clipboard-read", "clipboard-write"], **device
    ) as context:
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("console", lambda note: _is_fault(note.text) and faults.append(note.text))
        if stub_jobs:
            context.add_init_script(path=Path(__file__).with_name("stub_jobs.js"))
        yield Tab(context.new_page(), studio).visit()
    assert not faults


def _is_fault(message):
    return "Policy" in message or "CodeMirror" in message or "listener" in message


@pytest.fixture
def tab(browser, bare_studio):
    with new_tab(browser, bare_studio) as opened:
        yield opened


@pytest.fixture
def phone(browser, bare_studio):
    with new_tab(browser, bare_studio, **PHONE) as opened:
        yield opened


@pytest.fixture
def tab_with_models(browser, studio):
    with new_tab(browser, studio, stub_jobs=False) as opened:
        yield opened
