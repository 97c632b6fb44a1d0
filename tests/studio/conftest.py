import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE = 90_000  # ms; a wait ends as soon as it can, and the first job loads torch


@contextmanager
def running_studio(models, *options):
    command = [sys.executable, "-m", "barsmith", "studio", "--port=0", "--models", models, *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://\S+/", server.stdout.readline())[0]
        finally:
            server.terminate()
    assert server.returncode == 0


@pytest.fixture(scope="session")
def studio(smoke):
    """The address of a studio that has the smoke run's models."""
    with running_studio(smoke.path / "models", "--ban", "darn") as address:
        yield address


@pytest.fixture(scope="session")
def bare_models(tmp_path_factory):
    return tmp_path_factory.mktemp("models")


@pytest.fixture(scope="session")
def bare_studio(bare_models):
    """The address of a studio that has no models."""
    with running_studio(bare_models, "--ban", "darn") as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("there is no chromium on PATH")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    """A page with empty storage. A script error or a breach of the security policy fails."""
    faults = []
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("console", lambda note: "Policy" in note.text and faults.append(note.text))
        yield context.new_page()
    assert not faults
