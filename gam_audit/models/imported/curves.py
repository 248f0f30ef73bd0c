"""A plain table of curves, as exported from R's mgcv or typed from a points-based score.

It has one row for each point, range or level:

    feature   The column's name, or `(Intercept)`.
    x         A number, a range (`<65`, `65-74`, `≥75`), a level, or `missing`.
    effect    What is added to the prediction. Head it `points` for a points-based score.
    se        Optional: its standard error.
    count     Optional: the patients there.
    link      Optional: `logit` (the default for a yes/no outcome), `log` or `identity`.

Single values of `x` are joined by straight lines, and the curve is flat past its ends. A range runs
up to the start of the next. With rows, an absent intercept is fitted, and so is the worth of one
point of a score. A table cannot hold pairs.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd

from gam_audit.components.axis import Axis
from gam_audit.components.grid import Floats
from gam_audit.data import cells, numerals
from gam_audit.data.cells import as_numbers
from gam_audit.data.column import Column
from gam_audit.data.names import fold, letters, listed
from gam_audit.data.read import read_source
from gam_audit.data.settings import Mark
from gam_audit.errors import InputError
from gam_audit.models.glassbox import GlassBox, Link, Term, categories

_HEADINGS = {
    "feature": ("feature", "variable", "term", "predictor"),
    "x": ("x", "value", "level"),
    "effect": ("effect", "fit", "estimate", "est", "score", "points"),
    "error": ("standarderror", "se", "stderror", "stderr", "sefit"),
    "count": ("count", "n", "patients"),
    "link": ("link",),
}
_LINKS: dict[str, Link] = {"logit": "logit", "log": "log", "identity": "identity"}
_MISSING = ("", "missing", "na", "nan")
_NUMBER = r"(-?\d[\d.,]*)"
_OPEN = re.compile(rf"(<=|≤|<|>=|≥|>) ?{_NUMBER}|{_NUMBER} ?(\+)")
_CLOSED = re.compile(rf"{_NUMBER} ?(?:-|–|to) ?{_NUMBER}")


@dataclass(frozen=True, slots=True)
class _Band:
    """The least and the greatest value that a row speaks of."""

    low: float
    high: float


def read(path: Path) -> GlassBox:
    """One row per point of a curve, range of values, or level."""
    file = read_source(path, expect=_HEADINGS)
    found = {letters(str(name)): name for name in file.frame}
    headings = {
        meaning: name
        for meaning, words in _HEADINGS.items()
        if (name := next((found[word] for word in words if word in found), None))
    }
    if lacking := [name for name in ("feature", "x", "effect") if name not in headings]:
        raise InputError(f"As a table of curves, it lacks the column {listed(lacking)}.")
    rows = pd.DataFrame(
        {key: _column(file.frame[name], key, file.decimal) for key, name in headings.items()}
    )
    if rows["effect"].hasnans or (rows["feature"] == "").any():
        row = np.argmax(rows["effect"].isna() | (rows["feature"] == "")) + 1
        raise InputError(f"Record {row} lacks a feature or an effect.")
    constant = rows["feature"].map(letters) == "intercept"
    terms = tuple(
        _term(own["feature"].iloc[0], own, file.decimal)
        for _, own in rows[~constant].groupby(rows["feature"].map(fold), sort=False)
    )
    intercept = np.array([rows["effect"][constant].sum()]) if constant.any() else None
    if letters(str(headings["effect"])) == "points":
        return GlassBox("score", "Points-based score", "points", intercept, terms, typed=True)
    return GlassBox("gam", "Table of curves", _link(rows), intercept, terms)


def _column(column: pd.Series, meaning: str, mark: Mark | None) -> pd.Series:
    if meaning in ("feature", "x", "link"):
        return cells.as_text(column).astype(object).fillna("")
    values = cells.blank_missing(cells.plain(column, mark))
    if cells.is_numeric(values):
        return values
    reading = numerals.read(values, mark)
    if reading.values.count() < values.count() or reading.bounded:
        raise InputError(f"Its column {column.name!r} holds text among the numbers.")
    return reading.values


def _link(rows: pd.DataFrame) -> Link | None:
    named = set(map(fold, rows.get("link", ()))) - {""}
    if len(named) > 1 or named - _LINKS.keys():
        raise InputError(f"Its link must be one of {listed(_LINKS, 'or')}.")
    return _LINKS[named.pop()] if named else None


def _term(name: str, rows: pd.DataFrame, mark: Mark | None) -> Term:
    missing = rows["x"].map(fold).isin(_MISSING)
    if missing.all():
        raise InputError(f"No row of {name!r} has a value of x.")
    known = rows[~missing]
    bands = _bands(known["x"].tolist(), mark)
    if len(set(bands or known["x"].map(fold))) < len(known) or missing.sum() > 1:
        raise InputError(f"It gives {name!r} two effects at one value of x.")
    points = bands is not None and all(band.low == band.high for band in bands)
    if bands is None or (points and len(bands) <= 2):
        levels = known["x"] if bands is None else [cells.text_of(band.low) for band in bands]
        return _tabled(categories(name, levels), known, rows[missing])
    known = known.iloc[np.argsort([band.low for band in bands])]
    bands.sort(key=lambda band: band.low)
    if not points:
        axis = Axis(Column(name), edges=_edges(name, bands))
        return replace(_tabled(axis, known, rows[missing]), ranged=False)
    x = np.array([band.low for band in bands])
    edges = (x[0], *((x[1:] + x[:-1]) / 2), x[-1])
    term = _tabled(Axis(Column(name), edges=tuple(map(float, edges))), known, rows[missing])

    def formula(columns: Sequence[pd.Series]) -> Floats:
        values = as_numbers(columns[0])
        between = np.interp(values, x, term.scores[:-1, 0])
        return np.where(np.isnan(values), term.scores[-1, 0], between)[:, None]

    return replace(term, formula=formula)


def _tabled(axis: Axis, known: pd.DataFrame, missing: pd.DataFrame) -> Term:
    def grid(key: str, otherwise: float) -> Floats:
        return np.array([*known[key], missing[key].iloc[0] if len(missing) else otherwise], float)

    counted = "count" in known and not known["count"].hasnans
    return Term(
        (axis,),
        grid("effect", np.nan)[:, None],
        np.nan_to_num(grid("count", 0)) if counted else None,
        grid("error", np.nan)[:, None] if "error" in known and known["error"].count() else None,
    )


def _bands(texts: list[str], mark: Mark | None) -> list[_Band] | None:
    """Each text as a number or a range, or None if some are neither and so all are levels."""

    def values(parts: list[str]) -> list[float]:
        reading = numerals.read(cells.as_text(pd.Series(parts, dtype=object)), mark)
        plain = not (reading.bounded or reading.unit)
        return reading.values.tolist() if plain else [np.nan] * len(parts)

    ranges = [_OPEN.fullmatch(text) or _CLOSED.fullmatch(text) for text in texts]
    singles = [text for text, found in zip(texts, ranges, strict=True) if not found]
    points = iter(values(singles) if singles else [])
    bands = []
    for found in ranges:
        if found is None:
            bands.append(_Band(point := next(points), point))
        elif found.re is _CLOSED:
            bands.append(_Band(*values([found[1], found[2]])))
        else:
            bands.append(_beyond(found[1] or "≥", *values([found[2] or found[3]])))
    return bands if all(band.low <= band.high for band in bands) else None


def _beyond(sign: str, limit: float) -> _Band:
    outwards = -np.inf if sign[0] in "<≤" else np.inf
    nearest = float(np.nextafter(limit, outwards)) if sign in "<>" else limit
    return _Band(*sorted((nearest, outwards)))


def _edges(name: str, bands: list[_Band]) -> tuple[float, ...]:
    """A range runs up to the start of the next, so that 74.5 belongs to "65-74"."""
    if any(before.high > after.low for before, after in pairwise(bands)) or len(bands) < 2:
        raise InputError(f"The ranges of {name!r} overlap, or there is only one.")
    cuts = [
        float(np.nextafter(after.low, np.inf))
        if before.low == -np.inf and before.high == after.low
        else after.low
        for before, after in pairwise(bands)
    ]
    # An open end is drawn as wide as a typical range.
    width = float(np.median(np.diff(cuts))) if len(cuts) > 1 else abs(cuts[0]) / 4 or 1.0
    low = bands[0].low if np.isfinite(bands[0].low) else cuts[0] - width
    high = bands[-1].high if np.isfinite(bands[-1].high) else cuts[-1] + width
    return (low, *cuts, high)
