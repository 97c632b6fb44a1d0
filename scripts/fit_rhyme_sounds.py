"""Learn which sounds rhyme from the line ends of unlabelled rap, and write weights/sounds.json.

    python scripts/fit_rhyme_sounds.py data/prepared/train.jsonl

Neighbouring lines often rhyme, and lines of different songs seldom do. The tables are fitted to
tell the two kinds of pair apart, after Hirjee and Brown's log-odds for rap rhymes.
"""

import argparse
import json
import random
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from barsmith.lyrics.song import load_verses
from barsmith.phonetics.reading import read_aloud
from barsmith.rhyme.rimes import IDS, PRECEDING_VOWELS, VOWEL_IDS, WEIGHTS, Accent, Column, rimes
from barsmith.utils.files import write_text

PAIRS = 150_000
STEPS = 700
BATCH = 2048
RIMES = 3  # kept for each line end
VOWEL_COLUMNS = [Column.VOWEL, Column.LAST_VOWEL, Column.MIDDLE_VOWEL]
SIZES = {Column.ACCENT: len(Accent)} | dict.fromkeys(VOWEL_COLUMNS, len(VOWEL_IDS) + 1)


def neighbours(corpus: Path) -> torch.Tensor:
    """Rimes of neighbouring line ends, as pair × side × rime × column."""
    pairs = dict.fromkeys(
        (a, b)
        for verse in load_verses(corpus)
        for a, b in pairwise(tuple(read_aloud(line)[-4:]) for line in verse if "(" not in line)
        if a and b and a[-1] != b[-1] and a[-2:-1] != b[-2:-1]  # repetition is no rhyme
    )
    chosen = random.Random(0).sample(list(pairs), min(PAIRS, len(pairs)))
    found = ([rimes(end)[-RIMES:] for end in pair] for pair in chosen)
    padded = [
        [rows[np.arange(RIMES) % len(rows)] for rows in pair]
        for pair in found
        if all(len(rows) for rows in pair)
    ]
    return torch.from_numpy(np.array(padded))


class SoundTables(torch.nn.Module):
    """A difference in a rime can only cost, and a match before it can only help."""

    def __init__(self) -> None:
        super().__init__()
        self.typical = torch.nn.Parameter(torch.tensor([0.0, 4, 1, 1, 2, 1, -2, -2]))
        self.special = torch.nn.Parameter(torch.zeros(len(Column), IDS, IDS))
        # A match of rare sounds is more telling, but is no better a rhyme: fitted, then left out.
        self.rarity = torch.nn.Parameter(torch.zeros(len(Column), IDS))
        self.offsets = torch.nn.Parameter(torch.tensor([2.0, -0.5]))
        vowels = torch.arange(IDS) % (IDS // 2)
        self.sign = (torch.eye(IDS) - 1).repeat(len(Column), 1, 1)
        self.sign[PRECEDING_VOWELS] = ((vowels[:, None] == vowels) & (vowels > 0)).float()
        self.sign[Column.ACCENT] = -1
        self.sign[Column.ACCENT, Accent.PRIMARY, Accent.PRIMARY] = 0

    def tables(self) -> torch.Tensor:
        symmetric = self.special + self.special.transpose(1, 2)
        return self.sign * functional.softplus(self.typical[:, None, None] + symmetric)

    def forward(self, a: torch.Tensor, b: torch.Tensor) -> torch.Tensor:
        tables = self.tables() + self.rarity[:, :, None] + self.rarity[:, None, :]
        cells = (torch.arange(len(Column)) * IDS + a[:, :, None]) * IDS + b[:, None]
        closeness = tables.flatten().index_select(0, cells.flatten()).view(cells.shape).sum(-1)
        # Softplus, since the many neighbours that do not rhyme look just like unrelated lines.
        return functional.softplus(closeness.amax((1, 2)) + self.offsets[0]) + self.offsets[1]


def fit(pairs: torch.Tensor) -> np.ndarray:
    torch.manual_seed(0)
    model = SoundTables()
    optimizer = torch.optim.Adam(model.parameters(), lr=0.05)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0.01, STEPS)
    for _ in range(STEPS):
        a, b = pairs[torch.randint(len(pairs), (BATCH,))].unbind(1)
        loss = functional.softplus(-model(a, b)).mean()
        loss += functional.softplus(model(a, b.roll(1, 0))).mean()
        loss += 3e-6 * model.special.square().sum() + 1e-4 * model.rarity.square().sum()
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
    return model.tables().detach().double().numpy()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a split that the prepare stage wrote")
    pairs = neighbours(parser.parse_args().corpus)
    tables = fit(pairs).round(1) + 0.0
    stored = {
        column.name.lower(): tables[column, : SIZES.get(column), : SIZES.get(column)].tolist()
        for column in Column
    }
    text = json.dumps(stored, separators=(",", ":")).replace(".0", "").replace("],", "],\n")
    write_text(WEIGHTS / "sounds.json", text + "\n")
    print(f"fitted on {len(pairs):,} pairs of lines")


if __name__ == "__main__":
    main()
