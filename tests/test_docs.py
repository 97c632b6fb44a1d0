import re
import shlex
from pathlib import Path

import pytest

from barsmith.cli.main import VERBS, main
from barsmith.metrics.definitions import METRICS
from barsmith.reporting.document import with_tables
from barsmith.reporting.tables import TABLES

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)


def links(page):
    found = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    return [(page.parent / link).resolve() for link in found]


def anchors(page):
    """The ids that GitHub gives the page's headings."""
    prose = re.sub(r"^```.*?^```", "", page.read_text(), flags=re.M | re.S)
    headings = re.findall(r"^#+ (.*)", prose, re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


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
def test_links_to_sections_lead_to_headings(page):
    found = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)", page.read_text())
    targets = [(page.parent / file if file else page, anchor) for file, anchor in found]
    assert [(file.name, anchor) for file, anchor in targets if anchor not in anchors(file)] == []


def test_the_readme_links_to_every_page():
    assert set(PAGES) - set(links(ROOT / "README.md")) == {ROOT / "README.md"}


@pytest.mark.parametrize("command", sorted({*VERBS, "rate sheet", "rate tally"} - {"rate"}))
def test_each_option_is_on_the_page_of_its_command(command, capsys):
    with pytest.raises(SystemExit):
        main([*command.split(), "--help"])
    options = set(re.findall(r"^  (--[\w-]+)", capsys.readouterr().out, re.M))
    index = (ROOT / "docs/commands.md").read_text()
    (page,) = re.findall(rf"^\| \[[^]]*`{command}\b.*?`\]\(([^)#]+)", index, re.M)
    assert options - set(re.findall(r"--[\w-]+", (ROOT / "docs" / page).read_text())) == set()


@each_page
def test_no_page_rests_on_what_a_run_rewrites(page):
    assert [each for each in table_folders(page) if ROOT / "docs/results" not in each.parents] == []
    assert [link for link in links(page) if ROOT / "metrics" in link.parents] == []


def test_the_metrics_page_names_every_measure_with_its_direction():
    text = (ROOT / "docs/metrics.md").read_text()
    listed = dict(re.findall(r"^\| `(\w+)` \| (higher|lower|neither) \|", text, re.M))
    assert listed == {name: metric.direction.value for name, metric in METRICS.items()}


def test_the_tables_page_names_every_table():
    text = (ROOT / "docs/tables.md").read_text()
    assert [name for name in TABLES if f"`{name}`" not in text] == []


@pytest.mark.slow
def test_the_documented_commands_run(repo):
    pages = "README.md", "docs/writing.md", "docs/radio-edit.md", "docs/formats.md"
    text = "".join(block for page in pages for block in blocks(page, "sh"))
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
