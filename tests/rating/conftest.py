import csv
import json
from pathlib import Path

import pytest

from barsmith.cli.main import main

SUBJECTS = ["rain", "rent", "trains", "bread"]
SCALES = ["sense", "subject", "rhyme", "overall", "keep"]


class Lab:
    """A folder with the verses of a run, in which each line names its author by one word."""

    def __init__(self, capsys):
        self.capsys = capsys
        self.store("data/prompts.json", {"couplets": [], "verses": self.verses("people")})
        self.store("data/generated/writer.json", {"verses": self.verses("machine")})
        self.store("data/generated/gan.json", {"verses": self.verses("network")[::-1]})

    def verses(self, author, subjects=SUBJECTS, bars=9):
        return [
            [f"Thinkin' of {subject},", *(f"{author} on {subject} {n}!" for n in range(1, bars))]
            for subject in subjects
        ]

    def store(self, name, *values):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text("".join(json.dumps(value) + "\n" for value in values))

    def rate(self, *arguments):
        assert main(["rate", *map(str, arguments)]) == 0, self.capsys.readouterr().err
        return self.capsys.readouterr().out

    def refusal(self, *arguments):
        assert main(["rate", *map(str, arguments)]) == 2
        (line,) = self.capsys.readouterr().err.splitlines()
        return line

    def rows(self, path):
        with Path(path).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def save(self, path, rows, encoding="utf-8", above="", **dialect):
        with Path(path).open("w", encoding=encoding, newline="") as file:
            file.write(above)
            table = csv.DictWriter(file, list(rows[0]), **dialect)
            table.writeheader()
            table.writerows(rows)

    def fill(self, path, marks):
        """`marks` takes a verse's author and the number of its subject."""
        rows = self.rows(path)
        for row in rows:
            author, _, subject, _ = row["verse"].splitlines()[-1].split()
            number = SUBJECTS.index(subject) if subject in SUBJECTS else None
            row.update(zip(SCALES, marks(author, number) or [""] * 5, strict=True))
        self.save(path, rows)


@pytest.fixture
def lab(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return Lab(capsys)
