"""Finding the table in a grid of text, among titles, blank rows and footnotes."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from gam_audit.data.names import distinct
from gam_audit.errors import InputError

HEAD = 100
_SUMMARY = re.compile(r"(grand )?(totals?|sum|mean|average)\s*:?|\(\d+ rows.*\)", re.IGNORECASE)


def header_row(rows: Sequence[Sequence[str]]) -> int:
    """The first row that names over two thirds of the columns in use beneath it."""
    filled = np.zeros((len(rows), max(map(len, rows), default=0)), dtype=bool)
    for flags, row in zip(filled, rows, strict=True):
        flags[: len(row)] = [bool(cell.strip()) for cell in row]
    written = np.flatnonzero(filled.any(axis=1))
    if not len(written):
        raise InputError("It is empty.")
    for place, index in enumerate(written[:-1]):
        if filled[index].sum() < 2 or rows[index][0].startswith("# "):
            continue
        named = filled[index, filled[written[place + 1 :]].mean(axis=0) >= 0.2]
        # R and pandas leave the column of row numbers unnamed.
        named[:1] = True
        if named.sum() > 2 / 3 * len(named):
            return int(index)
    return int(written[0])


def frame_of(header: Sequence[str], body: pa.Table) -> pd.DataFrame:
    """The rows under a header as columns of text, less whatever is not a record."""
    header = [cell.strip() for cell in header] + [""] * (body.num_columns - len(header))
    _check_names(header)
    blank, repeat = np.ones(len(body), dtype=bool), np.ones(len(body), dtype=bool)
    used = []
    for position, (name, cells) in enumerate(zip(header, body.columns, strict=True)):
        if name and not blank.any() and not repeat.any():
            used.append(position)
            continue
        trimmed = pc.utf8_trim_whitespace(cells)
        empty = pc.equal(trimmed, "").to_numpy()
        blank &= empty
        repeat &= pc.equal(trimmed, name).to_numpy()
        if name or not empty.all():
            used.append(position)
    body = body.select(used).rename_columns(distinct(header[position] for position in used))
    end = _end(body, blank)
    keep = ~(blank | repeat)[:end]
    body = body.slice(0, end)
    return (body if keep.all() else body.filter(keep)).to_pandas(types_mapper=pd.ArrowDtype)


def _check_names(header: Sequence[str]) -> None:
    """A record taken for the header would put one patient's values in every report."""
    numbers = [name for name in header if re.fullmatch(r"-?\d+([.,]\d+)?", name)]
    counted = all(name.isdigit() for name in numbers) and (np.diff([*map(int, numbers)]) > 0).all()
    if len(numbers) >= max(2, sum(map(bool, header)) / 3) and not counted:
        raise InputError("Its first row holds values. Add a row of column names above it.")


def _end(body: pa.Table, blank: NDArray[np.bool_]) -> int:
    """Where the records stop: before the blank rows, totals and notes at the foot."""
    end = len(body)
    while end > max(1, len(body) - HEAD) and (blank[end - 1] or _is_foot(body, end - 1, blank)):
        end -= 1
    return end


def _is_foot(body: pa.Table, index: int, blank: NDArray[np.bool_]) -> bool:
    first, *rest = (cells[index].as_py().strip() for cells in body.columns)
    if not rest:
        return False
    if _SUMMARY.fullmatch(first) and not any(re.search(r"[^\W\d]", cell) for cell in rest):
        # Unless it is a level of the first column, like "average".
        return pc.sum(pc.equal(body[0], body[0][index])).as_py() == 1
    sentence = len(first.split()) > (1 if blank[max(0, index - 3) : index].any() else 2)
    return sentence and not any(rest) and not re.search(r"\.\w{2,8}$", first)
