"""Any column as one of two plain forms: float64, or a categorical of trimmed text.

Text is held as a categorical so that all later work is done once per distinct value.
"""

import datetime
from collections.abc import Sequence
from typing import cast

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import ArrayLike, NDArray

from gam_audit.data.names import fold
from gam_audit.data.settings import Mark

# "None" and "unknown" are absent: both are often real answers.
_SPELT_MISSING = (
    *("", "NA", "N/A", "n.a.", "NaN", "NaT", "<NA>", "NULL", "(null)", "\\N", "missing", "?", "."),
    *("-", "--", "---", "–", "—", "#N/A", "#NULL!", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!"),
)
MISSING = frozenset(spelling.lower() for spelling in _SPELT_MISSING)
_LARGEST_EXACT = 2**53
# The first rows, which often settle a question about a column without a pass over all of it.
HEAD = 2_000
DIGIT = "[0-9０-９]"
_ARROW_TEXT = pd.ArrowDtype(pa.string())


def is_numeric(values: pd.Series) -> bool:
    return values.dtype == np.float64


def are_whole(numbers: ArrayLike) -> bool:
    numbers = np.asarray(numbers)
    # A fraction is nearly always among the first.
    return not any((np.floor(some) < some).any() for some in (numbers[:HEAD], numbers))


def tally(values: pd.Series) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
    """A column's different numbers in order, and the rows that hold each."""
    numbers = values.to_numpy()
    return np.unique(numbers[~np.isnan(numbers)], return_counts=True)


def text_of(cell: object) -> str:
    """One value as a person would type it."""
    if isinstance(cell, str):
        return cell.strip()
    if isinstance(cell, float | np.floating):
        return str(cell + 0.0).removesuffix(".0")
    if isinstance(cell, datetime.timedelta):
        return text_of(cell / datetime.timedelta(days=1))
    if isinstance(cell, bytes):
        return cell.decode(errors="replace").strip()
    return str(cell).strip()


def plain(column: pd.Series, mark: Mark | None, *, infinite: bool = False) -> pd.Series:
    """Numbers where every cell plainly is one or is missing, and otherwise text.

    An infinity is missing, unless `infinite` keeps it.
    """
    if column.dtype.kind == "m":
        column = column.dt.total_seconds() / 86_400
    values = None
    if column.dtype.kind in "iuf":
        values = column.to_numpy(np.float64, na_value=np.nan) + 0.0
    elif _is_arrow_text(column):
        values = _cast(pa.array(column), mark)
    if values is None:
        return as_text(column)
    # A float would round long identifiers, and so merge patients.
    if column.dtype.kind != "f" and (long := values >= _LARGEST_EXACT).any():
        finite = np.isfinite(values)
        if (long & finite).sum() > finite.sum() / 2:
            return as_text(column)
    if not infinite:
        values[np.isinf(values)] = np.nan
    return pd.Series(values, name=column.name, copy=False)


def _is_arrow_text(column: pd.Series) -> bool:
    return isinstance(column.dtype, pd.StringDtype) or column.dtype == _ARROW_TEXT


def _encoded(texts: pa.Array | pa.ChunkedArray) -> tuple[pa.Array, NDArray[np.int32]]:
    """The different texts, in the order in which they first appear, and the place of each row's."""
    encoded = texts.dictionary_encode(null_encoding="encode")
    if isinstance(encoded, pa.ChunkedArray):
        encoded = encoded.combine_chunks()
    return encoded.dictionary, encoded.indices.to_numpy()


def _cast(column: pa.Array | pa.ChunkedArray, mark: Mark | None) -> NDArray[np.float64] | None:
    """Text cast to numbers, each text once if they repeat; None if it needs a closer reading."""
    if len(column) <= HEAD:
        return _cast_each(column, mark)
    if _cast_each(head := column[:HEAD].unique(), mark) is None:
        return None
    if len(head) > HEAD / 2:
        return _cast_each(column, mark)
    texts, places = _encoded(column)
    numbers = _cast_each(texts, mark)
    return None if numbers is None else numbers.take(places)


def _cast_each(texts: pa.Array | pa.ChunkedArray, mark: Mark | None) -> NDArray[np.float64] | None:
    texts = pc.utf8_trim_whitespace(texts)
    padded = _any(texts.filter(pc.starts_with(texts, "0")), r"^0\d")
    if padded or (mark != "." and _any(texts, r"\." if mark else "[.,]")):
        return None
    if mark == ",":
        texts = pc.replace_substring(texts, ",", ".")
    try:
        numbers = pc.if_else(pc.is_in(texts, pa.array(_SPELT_MISSING)), None, texts).cast(
            pa.float64()
        )
    except pa.ArrowInvalid:
        return None
    values = np.require(numbers, requirements="W")
    values += 0.0  # No -0.
    # Among no numbers, "inf" is a word, such as the site of an infarct.
    if np.isinf(values).any() and not np.isfinite(values).any():
        return None
    # 250.10 and 250.1 may be two diagnoses.
    others = np.count_nonzero((values < 100) | (values >= 1000))
    if mark == "." and others <= len(values) / 10 and _any(texts, r"^\d{3}\.\d?0$"):
        return None
    return values


def _any(texts: pa.Array | pa.ChunkedArray, pattern: str) -> bool:
    return bool(pc.any(pc.match_substring_regex(texts, pattern)).as_py())


def as_numbers(values: pd.Series) -> NDArray[np.float64]:
    """A column as floats; NaN for a level that is not a number."""
    if not isinstance(values.dtype, pd.CategoricalDtype):
        return values.to_numpy(float)
    levels = pd.to_numeric(pd.Series(values.cat.categories, dtype=object), errors="coerce")
    return np.append(levels.to_numpy(float), np.nan)[codes_of(values)]


def as_text(column: pd.Series) -> pd.Series:
    """The column as a categorical of trimmed text, in which only empty cells are missing."""
    if _is_arrow_text(column):
        written, places = _encoded(pa.array(column))
        texts = pc.utf8_trim_whitespace(written)
        if not texts.equals(written):
            texts, merged = _encoded(texts)
            places = merged.take(places)
        blank = np.asarray(pc.equal(texts, "").fill_null(True))
        kept = pd.Index(texts.filter(~blank), dtype="str")
        return _series(_places_without(blank).take(places), kept, column.name)
    if column.dtype.kind == "O" and column.dtype != "category":
        # Cell by cell, since lists cannot be hashed and True would be taken for 1.
        column = column.astype(object).map(text_of, na_action="ignore")
    codes, found = pd.factorize(column)
    return _categorical(codes, [text_of(value) or None for value in found.tolist()], column.name)


def first_texts(column: pd.Series, rows: int) -> set[str]:
    """The different texts in a stored column's first rows, as they are written."""
    head = (
        pa.array(column)[:rows].unique().to_pylist()
        if _is_arrow_text(column)
        else column.iloc[:rows]
    )
    return {cell for cell in head if isinstance(cell, str)}


def texts_of(values: pd.Series) -> pd.Series:
    """The distinct texts of a categorical, ready for vectorised string methods."""
    return pd.Series(values.cat.categories, dtype="str", copy=False)


def holding(values: pd.Series, pattern: str) -> NDArray[np.bool_]:
    """Which of the distinct texts have this pattern in them."""
    texts = pa.array(values.cat.categories.astype("str"))
    return np.asarray(pc.match_substring_regex(texts, pattern))


def counts_of(values: pd.Series) -> NDArray[np.intp]:
    """The rows that hold each distinct text."""
    return np.bincount(codes_of(values) + 1, minlength=len(values.cat.categories) + 1)[1:]


def codes_of(values: pd.Series) -> NDArray[np.intp]:
    """Each row's place among the texts of a categorical, or -1 if it is missing."""
    return cast(pd.Categorical, values.array).codes.astype(np.intp)


def spread(values: pd.Series, numbers: NDArray[np.float64]) -> pd.Series:
    """One number per distinct text, given back to the rows."""
    return pd.Series(np.append(numbers, np.nan)[codes_of(values)], name=values.name, copy=False)


def relabel(
    values: pd.Series, labels: Sequence[str | None], order: Sequence[str] = ()
) -> pd.Series:
    """Rename each distinct text. Equal labels merge, and None makes the cells missing.

    The levels are those in `order`, and then the others as they come.
    """
    return _categorical(codes_of(values), labels, values.name, order)


def _categorical(
    codes: NDArray[np.intp], labels: Sequence[str | None], name: object, order: Sequence[str] = ()
) -> pd.Series:
    merged, distinct = pd.factorize(np.array([*order, *labels, None], dtype=object))
    return _series(merged[len(order) :].take(codes), pd.Index(distinct), name)


def _series(codes: NDArray[np.integer], texts: pd.Index, name: object) -> pd.Series:
    values = pd.Categorical.from_codes(codes, texts, validate=False)
    return pd.Series(values, name=str(name), copy=False)


def take(values: pd.Series, rows: NDArray[np.intp]) -> pd.Series:
    """Some of the rows, without the texts that only the others held."""
    taken = values.iloc[rows].reset_index(drop=True)
    return taken if is_numeric(taken) else without_unused(taken)


def without_unused(values: pd.Series) -> pd.Series:
    """A categorical without the texts that no row holds."""
    return _blank(values, counts_of(values) == 0)


def blank_missing(values: pd.Series, keep: Sequence[str] = ()) -> pd.Series:
    """Blank every spelling of missing, apart from those in `keep`."""
    if is_numeric(values):
        return values
    texts = pc.utf8_lower(pa.array(values.cat.categories.astype("str")))
    # Beside "+", a dash is a test result.
    kept = {*map(fold, keep), "-" if pc.index(texts, "+").as_py() >= 0 else ""}
    missing = pc.is_in(texts, pa.array(MISSING - kept))
    return _blank(values, np.asarray(missing))


def _blank(values: pd.Series, texts: NDArray[np.bool_]) -> pd.Series:
    if not texts.any():
        return values
    codes = _places_without(texts).take(codes_of(values))
    return _series(codes, values.cat.categories[~texts], values.name).set_axis(values.index)


def _places_without(gone: NDArray[np.bool_]) -> NDArray[np.intp]:
    """Each text's place once some are gone, and last that of a missing cell."""
    return np.append(np.where(gone, -1, np.cumsum(~gone) - 1), -1)
