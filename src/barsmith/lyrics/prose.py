"""News and other prose, as sentences."""

import csv
import html
import re
from collections import Counter
from collections.abc import Iterator

from barsmith.lyrics.formats.csv_rows import SEPARATORS, find_header, read_table, split_rows
from barsmith.lyrics.formats.folders import Paths
from barsmith.lyrics.formats.json_records import json_records
from barsmith.lyrics.formats.plain_text import CORPUS_LIMIT
from barsmith.lyrics.formats.source_file import SourceFile
from barsmith.lyrics.formats.unpacking import source_files
from barsmith.lyrics.lines import normalise

_TABLES = (".csv", ".tsv")
_JSON = (".json", ".jsonl", ".ndjson")
_COLUMNS = {"text": ("text", "article", "body", "content", "description", "summary")}
_ABBREVIATIONS = "mr mrs ms dr prof st gen gov sen rep lt col sgt inc corp co ltd jr vs u.s u.k u.n"
_MONTHS = "jan feb aug sept oct nov dec a.m p.m"
# News feeds often lose the ampersand of an entity: "it #39;s".
_BROKEN_ENTITY = re.compile(r" ?(?<!&)(#\d{2,4};|\b(?:quot|amp|lt|gt|nbsp);)")
_MARKUP = re.compile(r"<[^<>]{1,500}>|\\(?!\$)")
_PARAGRAPH_END = re.compile(r"\n(?![a-z])")  # a line that goes on in lower case was only wrapped
_SHORTEST_SENTENCE = 3


def read_prose(paths: Paths) -> list[str]:
    """The distinct sentences of text files, tables and JSON, in order."""
    from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer  # slow to import

    parameters = PunktParameters()
    parameters.abbrev_types = {*_ABBREVIATIONS.split(), *_MONTHS.split()}
    tokenizer = PunktSentenceTokenizer(parameters)
    sentences = (
        sentence
        for file in source_files(paths, (".txt", *_TABLES, *_JSON), CORPUS_LIMIT, Counter())
        for article in _articles(file)
        for paragraph in _PARAGRAPH_END.split(article)
        for sentence in tokenizer.tokenize(_plain(paragraph))
    )
    return [s for s in dict.fromkeys(sentences) if len(s.split()) >= _SHORTEST_SENTENCE]


def _articles(file: SourceFile) -> Iterator[str]:
    text, name, suffix = file.text, file.name, file.suffix
    if suffix in _JSON:
        yield from (record.get("lyrics", "") for record in json_records(file))
    elif suffix not in _TABLES:
        yield text
    elif find_header(text, _COLUMNS, ["text"]):
        yield from (row.cells["text"] for row in read_table(text, name, _COLUMNS, ["text"]))
    else:  # with no header to go by, a row's longest cell is its article
        for _, cells in split_rows(text, name, _separator(text)):
            yield max(cells, key=len)


def _separator(text: str) -> str:
    try:
        return csv.Sniffer().sniff(text[:4000].rsplit("\n", 1)[0], SEPARATORS).delimiter
    except csv.Error:
        return "\t"  # one column


def _plain(paragraph: str) -> str:
    paragraph = html.unescape(_BROKEN_ENTITY.sub(r"&\1", paragraph.replace("\n", " ")))
    return normalise(_MARKUP.sub(" ", paragraph).replace("\\", ""))
