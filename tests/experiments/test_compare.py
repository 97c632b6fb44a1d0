import json
import shutil

import numpy as np
import pytest

import barsmith
from barsmith.metrics.evaluation import MetricsFile


def verdicts(*names, **options):
    return {each.measure: each.verdict for each in barsmith.compare(*names, **options).measures}


def test_two_models_are_paired_by_prompt(lab):
    lab.score("outside/theirs", gain=0.2)
    # Each model has its own test set for perplexity, so that is left out.
    assert verdicts("slurs", "theirs") == {
        "rhyme_density": "better",
        "end_word_cost": "within noise",
    }
    assert verdicts("theirs", "slurs", measures=["rhyme_density"]) == {"rhyme_density": "worse"}
    row = json.loads(lab.command("compare", "slurs", "theirs", "--json").out)["measures"][0]
    low, high = row["difference"]["interval"]
    assert 0.1 < low < row["difference"]["value"] == pytest.approx(row["b"] - row["a"])
    assert row["difference"]["value"] < high < 0.3
    assert r"\toprule" in lab.command("compare", "slurs", "theirs", "--format", "latex").out


@pytest.mark.parametrize(("prompts", "verdict"), [(2, "too few verses"), (10, "worse")])
def test_a_slow_model_is_compared_on_the_prompts_that_it_has(lab, prompts, verdict):
    lab.score("writer", prompts=prompts)
    [row] = barsmith.compare("human", "writer", measures=["rhyme_density"]).measures
    assert (row.difference.pairs, row.verdict) == (prompts, verdict)
    assert row.b - row.a == pytest.approx(-1, abs=0.3)


def test_groups_are_compared_on_the_models_that_they_ran(lab):
    lab.group("usual")
    lab.group("slow", lr="1e-05", gain=0.5)
    lab.experiment("slow-4", "failed", seed=4)
    comparison = barsmith.compare("usual", "slow")
    assert (comparison.runs, comparison.unfinished) == ((3, 3), {"slow-4": "failed"})
    assert [(each.model, each.verdict, each.difference.method) for each in comparison.measures] == [
        ("slurs", verdict, "seeds") for verdict in ("better", "within noise", "within noise")
    ]
    assert "slow-4 (failed)" in " ".join(lab.command("compare", "usual", "slow").out.split())
    assert verdicts("gan", "slow-1,slow-2,slow-3:slurs")["rhyme_density"] == "better"
    assert barsmith.compare("main", "slow-2").measures[0].difference.method == "paired"


def test_a_gap_that_seeds_explain_is_noise_however_many_verses_show_it(lab):
    for seed, (a, b) in enumerate([(0, 0.3), (1, 1.6), (-1, -0.6)], 1):
        lab.experiment(f"a-{seed}", seed=seed, gain=a)
        lab.experiment(f"b-{seed}", seed=seed, gain=b, lr="1e-05")
    assert verdicts("a-1", "b-1")["rhyme_density"] == "better"
    assert verdicts("a", "b")["rhyme_density"] == "within noise"


def test_a_single_run_has_the_noise_of_seeds_and_an_outside_system_has_none(lab):
    for seed, gain in enumerate((0.7, 1, 1.3), 1):
        lab.experiment(f"slow-{seed}", seed=seed, gain=gain, lr="1e-05")
    lab.score("outside/theirs")
    measures = ["rhyme_density"]
    assert verdicts("main", "slow", measures=measures) == {"rhyme_density": "within noise"}
    assert verdicts("theirs", "slow:slurs", measures=measures) == {"rhyme_density": "better"}


def test_every_run_of_a_group_has_the_same_prompts_and_caps(lab):
    caps = lab.path / "src/barsmith/conf/budget/quick.yaml"
    caps.parent.mkdir(parents=True)
    caps.write_text("gpt2: {max_steps: 40}")
    lab.git("add", "--all")
    lab.git("commit", "-qm", "Cap")
    lab.experiment("long-1", seed=1)
    caps.write_text("gpt2: {max_steps: 80}")
    lab.experiment("long-2", seed=2)
    assert "differ in quick.yaml:gpt2.max_steps" in lab.refusal("compare", "main", "long")

    lab.experiment("mixed-1", seed=1)
    lab.run(["slurs"], seed=2)
    (lab.path / "metrics/signatures.json").write_text('{"prompts": "others"}')
    lab.git("tag", "later", lab.git("stash", "create"))
    assert "different prompts" in lab.refusal("compare", "main", "mixed-1,later")


def test_unfit_lines_compare_except_where_the_gate_chose_them(lab):
    for system, unfit in ("slurs", 5), ("gan", 1), ("writer", 0):
        scores = MetricsFile()
        scores.add({"unfit_lines": [(unfit, 15)] * 10, "loops": [(0, 100)] * 10})
        scores.save(lab.path / f"metrics/{system}.json")
    assert verdicts("slurs", "gan")["unfit_lines"] == "better"
    assert "unfit_lines" not in verdicts("slurs", "writer")


@pytest.mark.parametrize(("gain", "is_hidden"), [(0.32, True), (2, False), (0, False)])
def test_a_difference_that_only_the_correction_hides_is_explained(lab, gain, is_hidden):
    noise = np.random.default_rng(0).normal(size=(4, 40))
    noise -= noise.mean(axis=1, keepdims=True)
    noise /= noise.std(axis=1, keepdims=True)
    noise[0] += gain
    names = "rhyme_density", "coherence", "end_word_cost", "line_words"
    for system, values in ("slurs", 0 * noise), ("gan", noise):
        scores = MetricsFile()
        scores.add({n: [(v, 1) for v in row] for n, row in zip(names, values, strict=True)})
        scores.save(lab.path / f"metrics/{system}.json")
    assert ("--measure" in lab.command("compare", "slurs", "gan", "--format=csv").out) is is_hidden


def test_unequal_or_old_scores_are_named(lab):
    lab.score("outside/theirs", judge="another")
    lab.run([], lr="1e-05")
    comparison = barsmith.compare("slurs", "theirs")
    assert [each.measure for each in comparison.measures] == ["rhyme_density"]
    assert (comparison.unequal_signatures, comparison.outdated) == (["judge"], ["slurs"])


def test_mistakes_get_one_line(lab):
    lab.score("outside/theirs", prompts=10)
    (lab.path / "metrics/outside/signatures/theirs.json").write_text('{"prompts": "others"}')
    lab.experiment("rate-1", seed=1)
    lab.experiment("rate-2", seed=2, lr="1e-05")
    lab.experiment("twin", seed=1)
    lab.experiment("broken-1", "failed", seed=1)
    for arguments, cause in [
        (["slurs", "theirs"], "different prompts"),
        (["slurs", "slrus"], "the models are gan, human, slurs, theirs"),
        (["slurs", "gan", "--measure", "rd"], "no measure 'rd'"),
        (["slurs", "gan", "--measure", "smog"], "no smog in common"),
        (
            ["slurs", "gan", "--measure", "end_word_cost", "--measure", "perplexity"],
            "no perplexity",
        ),
        (["main", "rate"], "rate-1 and rate-2 differ in lr"),
        (["main", "rate-1,twin"], "the same seed"),
        (["main", "broken"], "broken-1 failed"),
        (["slurs", "rate-1"], "write rate-1:MODEL"),
        (["slurs", "rate-1:gan"], "did not run gan"),
    ]:
        assert cause in lab.refusal("compare", *arguments)
    assert "group of experiments" in lab.refusal("diff", "rate")
    assert "broken-1 failed" in lab.refusal("diff", "broken-1")
    shutil.rmtree(lab.path / "metrics/counts")
    assert "per-verse counts" in lab.refusal("compare", "slurs", "gan")


@pytest.fixture
def declared(lab):
    """With the metrics declared, since `diff` asks DVC for them."""
    with (lab.path / "dvc.yaml").open("a") as pipeline:
        pipeline.write("metrics: [metrics/slurs.json, metrics/counts/slurs.json]\n")
    lab.score("outside/theirs")
    lab.git("add", "--all")
    lab.git("commit", "-qm", "Declare")
    return lab


def changes(*names):
    found = barsmith.diff(names[0], other=names[1] if names[1:] else None)
    return found, {(each.model, each.metric): each for each in found.metrics}


def test_a_diff_pairs_what_has_counts_and_falls_back_on_intervals(declared):
    declared.run(["slurs"], lr="1e-05", gain=0.2)
    declared.score("outside/theirs", gain=0.2)
    # As after checking out a file of release 0.1.0 beside newer counts.
    old = declared.git("show", "HEAD:metrics/outside/counts/theirs.json")
    (declared.path / "metrics/outside/counts/theirs.json").write_text(old)
    _, rows = changes("main")
    assert {key: (row.verdict, row.difference.method) for key, row in rows.items()} == {
        ("slurs", "rhyme_density"): ("better", "paired"),
        ("outside/theirs", "rhyme_density"): ("within noise", "unpaired"),
    }


@pytest.mark.parametrize(("code", "verdict"), [("first", "within noise"), ("edited", "better")])
def test_experiments_that_differ_only_in_seed_differ_by_noise(declared, code, verdict):
    declared.experiment("one", seed=1)
    declared.experiment("two", seed=2, gain=0.2, code=code)
    found, rows = changes("one", "two")
    assert rows["slurs", "rhyme_density"].verdict == verdict
    assert rows["slurs", "rhyme_density"].difference.p < 0.001
    assert found.stale == {"gan": ["seed"]}
