"""Lists of profanities, in the columns of Surge AI's obscenity list."""

import csv
from dataclasses import dataclass
from pathlib import Path

from barsmith.lyrics.formats.csv_rows import CsvRow, parse_number, read_table
from barsmith.lyrics.formats.plain_text import TEXT_LIMIT, name_of, read_text
from barsmith.profanity import surge
from barsmith.profanity.tokens import folded_words
from barsmith.utils.errors import UserError
from barsmith.utils.files import replacing

BUILTIN = Path(__file__).with_name("lexicon.csv")
LEVELS = ("Mild", "Strong", "Severe")
_COLUMNS = {
    "text": ["text", "word"],
    "category_1": ["category_1", "category"],
    "severity_rating": ["severity_rating", "severity"],
}


@dataclass(frozen=True)
class Entry:
    text: str
    category: str
    severity: float

    @property
    def level(self) -> str:
        """The name of the nearest whole severity."""
        return LEVELS[int(self.severity + 0.5) - 1]


Lexicon = tuple[Entry, ...]


def load_lexicon(source: str | Path = BUILTIN) -> Lexicon:
    """Read a CSV file, or the Surge list (downloaded once) for `"surge"`."""
    path = surge.download() if source == "surge" else source
    name = name_of(path)
    rows = read_table(read_text(path, TEXT_LIMIT), name, _COLUMNS, required=list(_COLUMNS))
    entries = [_entry(row, name) for row in rows]
    if not entries:
        raise UserError(f"{name} lists no words; add a row for each word or phrase")
    # Known by its words, not its bytes, so that a copy saved from a spreadsheet reads the same.
    is_surge = surge.FALSE_POSITIVES.issubset(entry.text for entry in entries)
    return tuple(e for e in entries if not (is_surge and e.text in surge.FALSE_POSITIVES))


def save_lexicon(path: Path, lexicon: Lexicon) -> None:
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow([*_COLUMNS, "severity_description"])
        for entry in lexicon:
            texts = [_as_text(entry.text), _as_text(entry.category)]
            table.writerow([*texts, entry.severity, entry.level])


def _entry(row: CsvRow, name: str) -> Entry:
    where = f"{name}, line {row.line}"
    text, category = (
        " ".join(row.cells[column].lower().split()).removeprefix("'")
        for column in ("text", "category_1")
    )
    rating = row.cells["severity_rating"]
    if not folded_words(text):
        raise UserError(f"{where}: the text {text!r} holds no word; write one or remove the row")
    if not category:
        raise UserError(f"{where}: the category is empty; name one, such as other / general insult")
    severity = parse_number(rating)
    if not 1 <= severity <= 3:
        raise UserError(f"{where}: the severity is {rating!r}; give a number from 1 to 3")
    return Entry(text, category, severity)


def _as_text(cell: str) -> str:
    """Keep a spreadsheet from running a spelling such as @ss as a formula."""
    return "'" + cell if cell.startswith(("=", "+", "-", "@")) else cell
