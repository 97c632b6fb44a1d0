import re

import pytest


def tables(repo):
    page = (repo.path / "docs/performance.md").read_text()
    return dict(re.findall(r"<!-- speed: (\w+) -->\n(.*?)<!-- /speed -->", page, re.S))


@pytest.mark.slow
def test_a_part_of_the_benchmark_rewrites_only_its_own_table(repo):
    before = tables(repo)
    printed = repo.run("python", "benchmarks/speed", "density", "preparing").stdout
    after = tables(repo)
    changed = {part for part in before if after[part] != before[part]}
    assert changed == {"density", "preparing"}
    assert all(after[part] in printed for part in changed)
    assert re.search(r"\| [\d,]+ words/s \([\d,]+ MB\) \| phonemizer", after["density"])


@pytest.mark.slow
def test_every_feature_is_timed_through_each_of_its_interfaces(repo):
    repo.run("python", "benchmarks/speed", "features", "writing")
    features, writing = (tables(repo)[part] for part in ("features", "writing"))
    assert "failed" not in features + writing
    figure = r"[\d.]+ m?s \([\d,]+ MB\)"
    assert re.search(rf"`analyze`.*( \| {figure}; {figure}){{3}} \|", features)
    assert re.search(rf"`clean`.*( \| {figure}){{3}} \|", writing)


def test_an_unknown_part_is_refused(smoke):
    assert "no part nothing" in smoke.run("python", "benchmarks/speed", "nothing", status=2).stderr


def test_the_page_has_figures_for_every_part(smoke):
    assert [part for part, table in tables(smoke).items() if not table] == []
