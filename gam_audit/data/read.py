"""The one reader of users' tables."""

import gzip
import zipfile
import zlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet
from pyreadstat import PyreadstatError, ReadstatError
from python_calamine import CalamineError

from gam_audit.data import (
    cells,
    changes,
    delimited,
    instruments,
    labelled,
    limits,
    margins,
    numerals,
    workbook,
)
from gam_audit.data.column import Column
from gam_audit.data.entry import Entry
from gam_audit.data.names import distinct
from gam_audit.data.settings import Mark, TableSettings
from gam_audit.data.text import decode, explained, format_of
from gam_audit.errors import InputError

_WORKBOOKS = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}
_PARQUET = {".parquet", ".pq"}
_CHUNK = 1 << 24
# The cells at the top of a file that settle its decimal mark.
_VOTERS = 50_000
_DAMAGE = (
    EOFError,
    zlib.error,
    zipfile.BadZipFile,
    pa.ArrowException,
    CalamineError,
    ReadstatError,
    PyreadstatError,
)


@dataclass(frozen=True, slots=True, eq=False)
class RawTable:
    """Cells as they were stored, what the file says of its columns, and its decimal mark.

    `notes` say what has been done to the rows since. `headers` gives a column's heading as it was
    written, where that differs from its name. If totals or units were dropped, `kept` gives the
    position that each row had.
    """

    frame: pd.DataFrame
    entries: Mapping[str, Entry] = field(default_factory=dict)
    decimal: Mark | None = "."
    notes: tuple[str, ...] = ()
    headers: Mapping[str, str] = field(default_factory=dict)
    kept: np.ndarray | None = None


def read_frame(
    path: Path, *, expect: Collection[str] = (), encoding: str | None = None
) -> pd.DataFrame:
    """A table in the order of its file, without titles, blank rows or stray spaces.

    Every cell is a string as it was typed, and an empty one is "".
    """
    frame = read_source(path, expect=expect, encoding=encoding).frame
    return pd.DataFrame({n: cells.as_text(c).astype(object).fillna("") for n, c in frame.items()})


def read_source(
    path: Path,
    *,
    expect: Collection[str] = (),
    sheet: str | None = None,
    encoding: str | None = None,
) -> RawTable:
    """Read a file by its suffix; one that is not known is taken for delimited text.

    `expect` holds column names that tell the right sheet of a workbook from the others.
    """
    with explained(path, _DAMAGE):
        return _read(Path(path), expect, sheet, encoding)


def open_source(data: Path | pd.DataFrame | RawTable, settings: TableSettings) -> RawTable:
    """The cells of a file or a DataFrame, read as the settings ask."""
    if isinstance(data, RawTable):
        return data
    if isinstance(data, pd.DataFrame):
        return _records(from_frame(data), settings)
    expect = [name for name in (settings.target, settings.group, settings.time) if name]
    source = read_source(data, expect=expect, sheet=settings.sheet, encoding=settings.encoding)
    return _records(source, settings)


def _records(source: RawTable, settings: TableSettings) -> RawTable:
    """The source with one whole record on every row."""
    frame, units, notes = margins.trimmed(source.frame, settings.decimal or source.decimal or ".")
    kept = frame.index.to_numpy() if notes else None
    frame, filled = instruments.filled(frame.reset_index(drop=True), settings.target)
    counts = {name: {instruments.FILLED: count} for name, count in filled.items()}
    notes += changes.summarise(counts)
    entries = {**source.entries, **{n: Entry(Column(n, unit=unit)) for n, unit in units.items()}}
    return replace(source, frame=frame, entries=entries, notes=(*source.notes, *notes), kept=kept)


def from_frame(frame: pd.DataFrame) -> RawTable:
    """A caller's DataFrame, left untouched. Named index levels become columns."""
    named = [name for name in frame.index.names if name is not None and name not in frame.columns]
    frame = (frame.reset_index(named) if named else frame).reset_index(drop=True)
    limits.check_shape(*frame.shape)
    source = _named(frame)
    entries = {
        name: Entry(
            Column(name, ordered=True),
            levels=tuple((t, t) for t in map(cells.text_of, kind.categories)),
        )
        if kind.ordered
        else Entry(Column(name), type="categorical")
        for name, kind in zip(source.frame.columns, frame.dtypes, strict=True)
        if isinstance(kind, pd.CategoricalDtype)
    }
    spans = (str(name) for name, kind in source.frame.dtypes.items() if kind.kind == "m")
    entries |= {name: Entry(Column(name, unit="days")) for name in spans}
    return replace(source, entries=entries)


def _named(frame: pd.DataFrame) -> RawTable:
    """The frame under usable names."""
    written = [" ".join(map(str, n)) if isinstance(n, tuple) else str(n) for n in frame.columns]
    names = distinct(written)
    headers = {name: text for name, text in zip(names, written, strict=True) if name != text}
    return RawTable(frame.set_axis(names, axis=1), headers=headers)


def _read(path: Path, expect: Collection[str], sheet: str | None, encoding: str | None) -> RawTable:
    suffix = format_of(path)
    if suffix in _WORKBOOKS:
        frame, notes = workbook.parse(_bytes(path, limits.MAX_WORKBOOK_BYTES), sheet, expect)
        return replace(_named(frame), notes=tuple(notes))
    if suffix in _PARQUET:
        file = pyarrow.parquet.ParquetFile(pa.BufferReader(_bytes(path)))
        limits.check_shape(file.metadata.num_rows, file.metadata.num_columns)
        return from_frame(file.read().to_pandas(integer_object_nulls=True))
    if suffix in labelled.READERS:
        return RawTable(*labelled.parse(_bytes(path), suffix, encoding))
    frame, notes, separator = delimited.parse(decode(_bytes(path, text=True), encoding).encode())
    rows = min(1000, _VOTERS // frame.shape[1])
    head = [pa.chunked_array(pa.array(column))[:rows] for _, column in frame.items()]
    voters = pa.chunked_array([chunk for column in head for chunk in column.chunks], pa.string())
    mark = numerals.mark_of(voters) or ("." if separator == "," else None)
    return replace(_named(frame), decimal=mark, notes=tuple(notes))


def _bytes(path: Path, most: int = limits.MAX_BYTES, *, text: bool = False) -> bytes:
    """The file's content, gunzipped. What may be too large is measured before it is kept."""
    size, packed = path.stat().st_size, path.suffix.lower() == ".gz"
    limits.check_size(size, most)
    if path.is_file() and not size:
        raise InputError("It is empty.")
    with gzip.open(path) if packed else path.open("rb") as file:
        if packed or (text and size > _CHUNK):
            start, lines = b"", 0
            while chunk := file.read(_CHUNK):
                limits.check_size(file.tell(), most)
                start, lines = start or chunk, lines + delimited.count_lines(chunk)
            if file.tell() == len(start):
                return start
            if text:
                delimited.check_start(start, lines)
            file.seek(0)
        return file.read()
