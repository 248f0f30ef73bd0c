"""Writing tables that are safe to open in a spreadsheet."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")
# Where lists are separated by semicolons, Excel starts a new cell in the middle of a quoted one.
_INNER_FORMULA = re.compile(r'(?<=[;\t\r\n])(?=[ "]*(?:[=@]|[+-](?![\d.]+(?:[\s;,]|$))))')


def write_csv(frame: pd.DataFrame, path: Path, *, append: bool = False) -> None:
    rows = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    write_rows(rows if append else [frame.columns, *rows], path, append=append)


def write_rows(rows: Iterable[Iterable[object]], path: Path, *, append: bool = False) -> None:
    """Write UTF-8 that Excel recognises, with an apostrophe before text that could be a formula."""
    with path.open("a" if append else "w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(map(inert, row) for row in rows)


def as_typed(cell: str) -> str:
    """A cell without the apostrophe that `inert` put before it."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


def inert(cell: object) -> object:
    if not isinstance(cell, str) or _NUMBER.fullmatch(cell):
        return cell
    return ("'" if _FORMULA.match(cell) else "") + _INNER_FORMULA.sub("'", cell)
