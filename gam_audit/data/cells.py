"""Any column as one of two plain forms: float64, or a categorical of trimmed text.

Text is held as a categorical so that all later work is done once per distinct value.
"""

import datetime
from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import ArrayLike, NDArray

from gam_audit.data.names import fold
from gam_audit.data.settings import Mark

# "None" and "unknown" are absent: both are often real answers.
_MISSING = (
    *("", "NA", "N/A", "n.a.", "NaN", "NaT", "<NA>", "NULL", "(null)", "\\N", "missing", "?", "."),
    *("-", "--", "---", "–", "—", "#N/A", "#NULL!", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!"),
)
_FOLDED_MISSING = [spelling.lower() for spelling in _MISSING]
_LARGEST_EXACT = 2**53
# How ICD-9 writes a diagnosis.
CODE = r"\d{3}(?:\.\d\d?)?"
_CODE_OR_MISSING = rf"^(?:{CODE}|\D*)$"


def is_numeric(values: pd.Series) -> bool:
    return values.dtype == np.float64


def are_whole(numbers: pd.Series) -> bool:
    return not (np.floor(numbers) < numbers).any()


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
        values = column.to_numpy(np.float64, na_value=np.nan)
    elif _is_arrow_text(column) and _cast(column.iloc[:100], mark) is not None:
        values = _cast(column, mark)
    if values is None:
        return as_text(column)
    finite = np.isfinite(values)
    # A float would round long identifiers, and so merge patients.
    if column.dtype.kind != "f" and (values[finite] >= _LARGEST_EXACT).sum() > finite.sum() / 2:
        return as_text(column)
    return pd.Series(
        np.where(finite | (infinite & np.isinf(values)), values + 0.0, np.nan), name=column.name
    )


def _is_arrow_text(column: pd.Series) -> bool:
    return isinstance(column.dtype, pd.StringDtype) or column.dtype == pd.ArrowDtype(pa.string())


def _cast(column: pd.Series, mark: Mark | None) -> NDArray[np.float64] | None:
    """Text cast to numbers in one pass, or None where it needs a closer reading."""
    texts = pc.utf8_trim_whitespace(pa.array(column))
    doubtful = {".": r"^0\d", ",": r"^0\d|\.", None: r"^0\d|[.,]"}[mark]
    if pc.any(pc.match_substring_regex(texts, doubtful)).as_py():
        return None
    if mark == "." and pc.all(pc.match_substring_regex(texts[:100], _CODE_OR_MISSING)).as_py():
        return None
    if mark == ",":
        texts = pc.replace_substring(texts, ",", ".")
    try:
        numbers = pc.if_else(pc.is_in(texts, pa.array(_MISSING)), None, texts).cast(pa.float64())
    except pa.ArrowInvalid:
        return None
    return np.asarray(numbers)


def as_numbers(values: pd.Series) -> NDArray[np.float64]:
    """A column as floats; NaN for a level that is not a number."""
    if not isinstance(values.dtype, pd.CategoricalDtype):
        return values.to_numpy(float)
    levels = pd.to_numeric(pd.Series(values.cat.categories, dtype=object), errors="coerce")
    return np.append(levels.to_numpy(float), np.nan)[values.cat.codes.to_numpy()]


def as_text(column: pd.Series) -> pd.Series:
    """The column as a categorical of trimmed text, in which only empty cells are missing."""
    if _is_arrow_text(column):
        texts = pc.utf8_trim_whitespace(pa.array(column))
        codes, found = pd.factorize(pc.if_else(pc.equal(texts, ""), None, texts).to_pandas())
        return pd.Series(pd.Categorical.from_codes(codes, found), name=str(column.name))
    if column.dtype.kind == "O" and column.dtype != "category":
        # Cell by cell, since lists cannot be hashed and True would be taken for 1.
        column = column.astype(object).map(text_of, na_action="ignore")
    codes, found = pd.factorize(column)
    return _categorical(codes, [text_of(value) or None for value in found.tolist()], column.name)


def texts_of(values: pd.Series) -> pd.Series:
    """The distinct texts of a categorical, ready for vectorised string methods."""
    return pd.Series(values.cat.categories, dtype="string[pyarrow]")


def counts_of(values: pd.Series) -> NDArray[np.intp]:
    """The rows that hold each distinct text."""
    return np.bincount(
        values.cat.codes.to_numpy(np.intp) + 1, minlength=len(values.cat.categories) + 1
    )[1:]


def spread(values: pd.Series, numbers: NDArray[np.float64]) -> pd.Series:
    """One number per distinct text, given back to the rows."""
    return pd.Series(np.append(numbers, np.nan)[values.cat.codes], name=values.name)


def relabel(values: pd.Series, labels: Sequence[str | None]) -> pd.Series:
    """Rename each distinct text. Equal labels merge, and None makes the cells missing."""
    return _categorical(values.cat.codes.to_numpy(), labels, values.name)


def _categorical(codes: ArrayLike, labels: Sequence[str | None], name: object) -> pd.Series:
    merged, distinct = pd.factorize(np.array([*labels, None], dtype=object))
    return pd.Series(
        pd.Categorical.from_codes(merged[np.asarray(codes)], pd.Index(distinct)), name=str(name)
    )


def take(values: pd.Series, rows: NDArray[np.intp]) -> pd.Series:
    """Some of the rows, without the texts that only the others held."""
    taken = values.iloc[rows].reset_index(drop=True)
    if is_numeric(taken):
        return taken
    return _blank(taken, counts_of(taken) == 0)


def blank_missing(values: pd.Series, keep: Sequence[str] = ()) -> pd.Series:
    """Blank every spelling of missing, apart from those in `keep`."""
    if is_numeric(values):
        return values
    texts = texts_of(values)
    # Beside "+", a dash is a test result.
    kept = {*map(fold, keep), "-" if (texts == "+").any() else ""}
    missing = texts.str.lower().isin([text for text in _FOLDED_MISSING if text not in kept])
    return _blank(values, missing.to_numpy(bool))


def _blank(values: pd.Series, texts: NDArray[np.bool_]) -> pd.Series:
    return values.cat.set_categories(values.cat.categories[~texts]) if texts.any() else values
