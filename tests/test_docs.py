import re
import shlex
from pathlib import Path

import pytest

from barsmith.metrics.definitions import METRICS
from barsmith.reporting.document import with_tables
from barsmith.reporting.tables import TABLES

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)


def links(page):
    found = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    return [(page.parent / link).resolve() for link in found]


def table_folders(page):
    found = re.findall(r"^<!-- table: \S+ (\S+)", page.read_text(), re.M)
    return [(page.parent / folder).resolve() for folder in found]


each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@each_page
def test_links_lead_to_files_and_tables_match_the_stored_results(page):
    assert [link for link in links(page) if not link.exists()] == []
    if table_folders(page):
        assert with_tables(page) == page.read_text()


@each_page
def test_no_page_rests_on_what_a_run_rewrites(page):
    assert [each for each in table_folders(page) if ROOT / "docs/results" not in each.parents] == []
    assert [link for link in links(page) if ROOT / "metrics" in link.parents] == []


def test_the_metrics_page_names_every_measure_with_its_direction_and_every_table():
    text = (ROOT / "docs/metrics.md").read_text()
    listed = dict(re.findall(r"^\| `(\w+)` \| (higher|lower|neither) \|", text, re.M))
    assert listed == {name: metric.direction.value for name, metric in METRICS.items()}
    assert [name for name in TABLES if f"`{name}`" not in text] == []


@pytest.mark.slow
def test_the_documented_commands_run(repo):
    text = "".join([*blocks("README.md", "sh"), *blocks("docs/commands.md", "sh")])
    printed = re.findall(r"'  (barsmith .*)'", (ROOT / "Makefile").read_text())
    # The studio runs until it is stopped, and has tests of its own.
    commands = {*re.findall(r"^barsmith .*", text, re.M), *printed}
    for command in sorted(command for command in commands if "studio" not in command):
        assert repo.run(*shlex.split(command, comments=True)).stdout
    (example,) = blocks("docs/commands.md", "python")
    assert "Steam on the window" in repo.run("python", "-c", example).stdout


@pytest.mark.slow
def test_the_papers_recipe_runs(repo):
    (recipe,) = blocks("docs/pipeline.md", "sh")
    # Tiny models and the built-in lexicon, since tests download nothing.
    offline = recipe.replace("budget=full", "budget=smoke").replace("-S lexicon=surge", "")
    repo.run(*shlex.split(offline.replace("\\\n", " ")))
    assert '"precision": "fp32"' in (repo.path / "metrics/cost/slurs.json").read_text()
