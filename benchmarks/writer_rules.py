"""What each of the writer's rules adds, and what density costs, on validation prompts.

python benchmarks/writer_rules.py docs/results/density.svg
"""

import argparse

from matplotlib.figure import Figure
from writer_lab import Lab, print_table

DENSITIES = (0, 0.25, 0.8, 1)
WITHOUT = {
    "No plans": {"plans": 0},
    "No long-rhyme reward": {"long_rhyme": 0},
    "No diction rewards": {"rare_word": 0, "specific_word": 0, "rap_word": 0, "cliche": 0},
    "No topic reward": {"on_topic": 0},
    "No repetition penalty": {"repetition": 0},
}
KEYS = (
    *("capped_rhyme_density", "multisyllable_couplets", "rare_words", "distinct_words"),
    *("end_word_cost", "other_word_cost", "coherence"),
)


def plot(by_density, human, path):
    figure = Figure(figsize=(6, 3.8), layout="constrained")
    axes = figure.subplots()
    points = {f"density {d:g}": scores for d, scores in sorted(by_density.items())}
    places = {
        name: (scores["verse_rhyme_density"].value, scores["end_word_cost"].value)
        for name, scores in (points | {"human": human}).items()
    }
    axes.plot(*zip(*(places[name] for name in points), strict=True), "o-")
    axes.plot(*places["human"], "s", color="black")
    for name, place in places.items():
        axes.annotate(name, place, xytext=(0, 7), textcoords="offset points", ha="center")
    axes.margins(0.12)
    axes.set(xlabel="Rhyme density", ylabel="End-word cost (bits)")
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, metadata={"Date": None})


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("plot")
    parser.add_argument("--prompts", type=int, default=20)
    parser.add_argument("--bars", type=int, default=6)
    args = parser.parse_args()
    lab = Lab()
    human = [verse[: args.bars] for verse in lab.human_verses("validation")[: args.prompts]]
    changes = {"Default": {}} | WITHOUT | {f"Density {d:g}": {"density": d} for d in DENSITIES}
    scores = {"Human": lab.scorer.score(human)}
    for name, search in changes.items():
        scores[name] = lab.scorer.score(lab.continued(human, args.bars, **search))
    print_table(scores, KEYS)
    by_density = {density: scores[f"Density {density:g}"] for density in DENSITIES}
    plot(by_density | {lab.settings.search.density: scores["Default"]}, scores["Human"], args.plot)


if __name__ == "__main__":
    main()
