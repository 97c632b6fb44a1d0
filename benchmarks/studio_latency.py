"""Times the studio from a keystroke to the painted colours and scores, on 48 lines.

python benchmarks/studio_latency.py MODELS_DIR
"""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Page, expect, sync_playwright

SONG = Path("data/sample/rap/bakers-hours.txt")
TYPED = " and the flour on my apron is the powder of the hour at dawn"
# The summary is rewritten when an analysis is shown; a task queued from a frame runs after it.
STOPWATCH = """() => { window.elapsed = new Promise((done) => {
  addEventListener("keydown", ({ timeStamp }) => {
    const shown = new MutationObserver(() => {
      shown.disconnect();
      requestAnimationFrame(() => setTimeout(() => done(performance.now() - timeStamp)));
    });
    shown.observe(document.getElementById("summary"), { childList: true });
  }, { once: true });
}) }"""


def report(page: Page, state: str) -> None:
    page.get_by_label("Lyrics").press("Control+Home")
    page.keyboard.press("End")
    times = []
    for key in TYPED:
        page.evaluate(STOPWATCH)
        page.keyboard.type(key)
        times.append(page.evaluate("elapsed"))
        page.wait_for_timeout(50)
    slow = quantiles(times, n=20)[-1]
    print(f"{state}: median {median(times):.0f} ms, 95% {slow:.0f} ms, most {max(times):.0f} ms")


def measure(page: Page, address: str) -> None:
    bars = [line for line in SONG.read_text().splitlines() if line and not line.startswith("[")]
    text = "\n".join([*bars[:47], "", bars[47]])
    page.goto(address)
    lyrics = page.get_by_label("Lyrics")
    lyrics.fill(text)
    expect(page.locator(".label")).to_have_count(48)
    report(page, "idle")
    lyrics.fill(text)
    page.get_by_label("Bars").fill("128")
    page.locator("#finish").click()
    expect(page.locator("#status")).to_contain_text("of 128", timeout=300_000)
    report(page, "generating")
    expect(page.locator("#stop")).to_be_visible()
    print("ended at:", page.locator("#status").inner_text())


if __name__ == "__main__":
    command = [sys.executable, "-m", "barsmith", "studio", "--port=0", "--models", sys.argv[1]]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://\S+/", server.stdout.readline())[0]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                measure(browser.new_page(), address)
        finally:
            server.terminate()
