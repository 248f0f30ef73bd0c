"""CSV and its relatives, parsed by Arrow into columns of text."""

import csv
import io
import re
from collections import Counter
from contextlib import suppress
from itertools import islice
from statistics import mode

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from gam_audit.data import layout, limits
from gam_audit.errors import InputError

# Commas come last because they also turn up inside numbers and titles.
_SEPARATORS = "\t;|,"
_ASCII = bytes(range(128)).ljust(256, b"?")
_TOO_LONG = (
    "Row {:,} has {} cells but the header has {}. "
    "Name every column, and put quotes around values that hold the separator."
)
_UNCLOSED = "A quotation mark on row {:,} is never closed."
_SWALLOWED = (
    "A quotation mark on row {:,} opens a cell that takes in the next {:,} of the records. "
    "Remove it, and the one that closes it."
)
_LINES_TRIED = 10
# Bytes parsed at a time, which bounds the parser's memory.
_BLOCK = 1 << 24


def parse(content: bytes) -> tuple[pd.DataFrame, list[str], str]:
    """The table in UTF-8 text, notes on its reading, and the separator of its cells."""
    lines = count_lines(content)
    separator, top, (header, *below) = _start(content, lines)
    for number, cells in enumerate(below, top + 2):
        if "".join(cells[len(header) :]).strip():
            raise InputError(_TOO_LONG.format(number, len(cells), len(header)))
    # Some programs end every record with a separator, but not the header.
    width = max(len(header), mode(map(len, below or [header])))
    rows = _rows(content, separator, width, top)
    body = rows.slice(top + 1)
    if len(rows) < lines + (not content.endswith((b"\n", b"\r"))):
        _check_quotes(body, separator, top + 2)
    return *layout.frame_of(header, body), separator


def _check_quotes(body: pa.Table, separator: str, first: int) -> None:
    """Two stray quotation marks, such as ditto marks, make one cell of the records between them."""
    head, width = layout.head_of(body), body.num_columns
    for cells in body.columns:
        long = pc.and_(
            pc.match_substring_regex(cells, r"[\r\n]"),
            pc.greater_equal(pc.count_substring(cells, separator), max(1, width - 1)),
        )
        for row in np.flatnonzero(long)[: layout.HEAD]:
            tail, *whole, start = re.split(r"\r\n?|\n", cells[row].as_py())
            lines = [line.split(separator) for line in whole[:_LINES_TRIED] or [start + tail]]
            records = sum(len(line) == width and layout.is_record(line, head) for line in lines)
            if records > len(lines) / 2:
                raise InputError(_SWALLOWED.format(first + row, len(whole) + 1))


def count_lines(content: bytes) -> int:
    return content.count(b"\n") or content.count(b"\r")


def check_start(raw: bytes, lines: int) -> None:
    """Refuse a table that is too large, knowing only its first bytes and its number of lines."""
    # Separators, quotes and line ends are ASCII, and nothing else bears on the shape.
    _start(raw.translate(_ASCII, delete=b"\0"), lines)


def _start(content: bytes, lines: int) -> tuple[str, int, list[list[str]]]:
    """The separator, the header's position, and the first rows from the header on."""
    heads = {separator: _head(content, separator) for separator in _SEPARATORS}
    separator = max(heads, key=lambda separator: _regularity(heads[separator]))
    if not _regularity(heads[separator]):
        separator = ","
    top, header = layout.find_header(heads[separator])
    limits.check_shape(lines - top - 1, len(header))
    return separator, top, [header, *heads[separator][top + 1 :]]


def _head(content: bytes, separator: str) -> list[list[str]]:
    lines = io.TextIOWrapper(io.BytesIO(content), encoding="utf-8", newline="")
    rows: list[list[str]] = []
    # The error is a runaway cell, which the full parse will place.
    with suppress(csv.Error):
        rows.extend(islice(csv.reader(lines, delimiter=separator), layout.HEAD))
    return rows


def _regularity(rows: list[list[str]]) -> int:
    """Higher the more rows a separator splits, and the more of them it splits alike."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return widths.total() + max(widths.values(), default=0)


def _rows(content: bytes, separator: str, width: int, top: int) -> pa.Table:
    """Every row as `width` cells. Spreadsheets drop empty cells from the ends of rows."""
    try:
        table, uneven = _arrow(content, separator, width, _BLOCK)
    except pa.ArrowInvalid:  # A row is longer than a block, as after an unclosed quote.
        table, uneven = _arrow(content, separator, width)
    if len(table) and "\n" in table[-1][-1].as_py() and not content[-99:].rstrip().endswith(b'"'):
        raise InputError(_UNCLOSED.format(len(table) + len(uneven)))
    if not uneven:
        return table
    lines = (_mend(row, separator) if row.number > top else "" for row in uneven)
    mended, _ = _arrow("".join(f"{line}\n" for line in lines).encode(), separator, width)
    places = np.array([row.number - 1 for row in uneven])
    others = np.delete(np.arange(len(table) + len(mended)), places)
    return pa.concat_tables([table, mended]).take(np.argsort(np.concatenate([others, places])))


def _mend(row: pyarrow.csv.InvalidRow, separator: str) -> str:
    """The row with empty cells added at its end, or taken from it."""
    extra = row.actual_columns - row.expected_columns
    if extra < 0:
        if '"' in row.text and _ends_inside_quotes(row.text, separator):
            raise InputError(_UNCLOSED.format(row.number))
        return row.text + separator * -extra
    kept, *rest = row.text.rsplit(separator, extra)
    if any(cell.strip() not in ("", '""') for cell in rest):
        raise InputError(_TOO_LONG.format(row.number, row.actual_columns, row.expected_columns))
    return kept


def _ends_inside_quotes(text: str, separator: str) -> bool:
    """A quote opens a cell only at its start; in 5'10" it is a character like any other."""
    start = f"(?:^|(?<={re.escape(separator)}))"
    return bool(re.search(f'{start}"', re.sub(f'{start}"(?:[^"]|"")*+"', "", text)))


def _arrow(
    content: bytes, separator: str, width: int, block: int = 2**31 - 1
) -> tuple[pa.Table, list[pyarrow.csv.InvalidRow]]:
    """The rows that have `width` cells or none, and the others."""
    uneven = []

    def keep_for_later(row: pyarrow.csv.InvalidRow) -> str:
        uneven.append(row)
        return "skip"

    names = [str(position) for position in range(width)]
    table = pyarrow.csv.read_csv(
        pa.BufferReader(content),
        # Arrow numbers rows only when it reads on one thread.
        pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=block),
        pyarrow.csv.ParseOptions(
            delimiter=separator,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=keep_for_later,
        ),
        pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
    )
    return table, uneven
