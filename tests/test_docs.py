import re
import shlex
from pathlib import Path

import pytest

from barsmith.reporting.document import with_tables

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_tables_match_the_metrics(page):
    text = page.read_text()
    links = re.findall(r"\]\((?!https?:)([^)#]+)", text)
    assert [link for link in links if not (page.parent / link).exists()] == []
    if re.search("^<!-- table:", text, re.M):
        assert with_tables(page) == text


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
