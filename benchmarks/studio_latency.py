"""Times the studio from a key press to its paint, and to its colours, in a song of 200 lines.

python benchmarks/studio_latency.py [MODELS_DIR]

With models, it also types while the writer finishes a verse.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, expect, sync_playwright

SONGS = Path("data/sample/rap")
LINES = 200
TYPED = " and the flour on my apron is the powder of the hour at dawn"
# A task that is queued from a frame runs after its paint. An analysis rewrites the summary.
STOPWATCH = """() => {
  const painted = (selector, start) => new Promise((done) => {
    const changes = new MutationObserver(() => {
      changes.disconnect();
      requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    });
    const all = { childList: true, characterData: true, subtree: true };
    changes.observe(document.querySelector(selector), all);
  });
  window.elapsed = new Promise((done) => addEventListener("keydown", ({ timeStamp }) => {
    done(Promise.all([painted(".cm-content", timeStamp), painted("#summary", timeStamp)]));
  }, { once: true, capture: true }));
}"""


def report(page: Page, state: str) -> None:
    page.keyboard.press("Control+Home")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("End")
    times = []
    for key in TYPED:
        page.evaluate(STOPWATCH)
        page.keyboard.type(key)
        times.append(page.evaluate("elapsed"))
    for name, each in zip(("letter", "colours"), zip(*times, strict=True), strict=True):
        slow = quantiles(each, n=20)[-1]
        print(
            f"{state}, {name}: median {median(each):.0f} ms, 95% {slow:.0f}, most {max(each):.0f}"
        )


def measure(page: Page, address: str, has_models: bool) -> None:
    page.goto(address)
    expect(page.locator(".bar .step").first).to_be_visible(timeout=60_000)
    report(page, "idle")
    if has_models:
        page.locator("summary").click()
        page.get_by_label("Bars").fill("128")
        page.get_by_label("Lyrics", exact=True).press("Control+End")
        page.locator("#finish").click()
        expect(page.locator("#status")).to_contain_text("of 128", timeout=600_000)
        report(page, "writing")
        expect(page.locator("#stop")).to_be_visible()


def long_song() -> str:
    text = "\n".join(path.read_text(encoding="utf-8") for path in sorted(SONGS.glob("*.txt")))
    return "\n".join([*text.splitlines()[: LINES - 2], "", "Steam on the window of the last bus"])


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        Path(folder, "song.txt").write_text(long_song(), encoding="utf-8")
        command = [sys.executable, "-m", "barsmith", "studio", "--port=0", f"--songs={folder}"]
        command += [f"--models={models}" for models in sys.argv[1:]]
        environment = os.environ | {"XDG_STATE_HOME": folder}
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, env=environment
        ) as server:
            try:
                address = re.search(r"http://\S+", server.stdout.readline())[0]
                with sync_playwright() as playwright:
                    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                    measure(browser.new_page(), address, bool(sys.argv[1:]))
            finally:
                server.terminate()
