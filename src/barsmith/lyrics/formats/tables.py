"""Songs in tables: CSV, Excel, Parquet, Arrow and XML."""

import warnings
from collections.abc import Iterator
from typing import Any

from barsmith.lyrics.formats.csv_rows import match_columns, no_header_message, read_table
from barsmith.lyrics.formats.json_records import find_records
from barsmith.lyrics.formats.records import (
    COLUMNS,
    METADATA,
    Record,
    places_of,
    records_under_header,
    to_record,
)
from barsmith.lyrics.formats.source_file import NoLyricsError, SourceFile, no_lyrics_message
from barsmith.utils.errors import UserError

# A column can name one long text many times over, so rows are unpacked a few at a time.
_BATCH = 64


def csv_records(file: SourceFile) -> list[Record]:
    if not file.text.strip():
        return []
    rows = read_table(file.unfenced_text, file.name, COLUMNS, ["lyrics"])
    return [to_record(row.cells) for row in rows]


def excel_records(file: SourceFile) -> list[Record]:
    """The rows of every sheet that has a column of lyrics."""
    import openpyxl

    with warnings.catch_warnings(action="ignore"):  # about styles that it does not know
        book = openpyxl.load_workbook(file.office_stream(), read_only=True, data_only=True)
        sheets = []
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # some programs record them wrongly
            sheets.append(records_under_header(sheet.iter_rows(values_only=True)))
    if all(records is None for records in sheets):
        raise NoLyricsError(no_header_message(file.name, ["lyrics"]))
    return _within_limit((record for records in sheets for record in records or []), file)


def parquet_records(file: SourceFile) -> list[Record]:
    import pyarrow.parquet

    table = pyarrow.parquet.ParquetFile(pyarrow.BufferReader(file.data))
    groups = map(table.metadata.row_group, range(table.num_row_groups))
    if sum(group.total_byte_size for group in groups) > file.limit:
        raise file.too_large()
    columns = _wanted_columns(table.schema_arrow.names, file)
    return _within_limit(_batch_records(table.iter_batches(_BATCH, columns=columns)), file)


def arrow_records(file: SourceFile) -> list[Record]:
    """Feather is Arrow's file form, and Hugging Face datasets saves its stream form."""
    import pyarrow.ipc

    if file.data.startswith(b"ARROW1"):
        reader = pyarrow.ipc.open_file(file.data)
        batches = map(reader.get_batch, range(reader.num_record_batches))
    else:
        batches = reader = pyarrow.ipc.open_stream(file.data)
    columns = _wanted_columns(reader.schema.names, file)
    return _within_limit(_batch_records(batch.select(columns) for batch in batches), file)


def xml_records(file: SourceFile) -> list[Record]:
    from xml.etree import ElementTree

    records = find_records(_element_value(ElementTree.fromstring(file.data)))
    if not records:
        raise NoLyricsError(no_lyrics_message(file.name))
    return records


def _wanted_columns(names: list[str], file: SourceFile) -> list[str]:
    places = places_of(tuple(names))
    if "lyrics" not in places:
        raise UserError(f"{file.name} has no `lyrics` column; rename the one that holds them")
    wanted = {*places.values(), *match_columns(names, METADATA).values()}
    return [names[place] for place in sorted(wanted)]


def _batch_records(batches: Iterator[Any]) -> Iterator[Record]:
    for batch in batches:
        for start in range(0, len(batch), _BATCH):
            yield from map(to_record, batch.slice(start, _BATCH).to_pylist())


def _within_limit(records: Iterator[Record], file: SourceFile) -> list[Record]:
    kept, size = [], 0
    for record in records:
        size += 1 + sum(map(len, record.values()))
        if size > file.limit:
            raise file.too_large()
        kept.append(record)
    return kept


def _element_value(element: Any) -> object:
    """An XML element as JSON would hold it. Tags that repeat make a list."""
    tags = [child.tag.rpartition("}")[2] for child in element]
    if set(tags) <= {"br"}:
        text = "\n".join(part.strip() for part in element.itertext())
        return (element.attrib | {"text": text}) if "title" in element.attrib else text
    children: dict[str, list[object]] = {}
    for tag, child in zip(tags, element, strict=True):
        children.setdefault(tag, []).append(_element_value(child))
    if list(children) == ["line"]:
        return children["line"]
    return element.attrib | {tag: v if v[1:] else v[0] for tag, v in children.items()}
