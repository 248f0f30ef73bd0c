"""Features, levels and gaps that give the outcome away."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import bdtr, chdtr, ndtr

from gam_audit.components.axis import Axis, Region
from gam_audit.components.grid import Floats
from gam_audit.components.words import percent
from gam_audit.data.column import Column
from gam_audit.data.table import Table
from gam_audit.evidence.effects.cells import Cells, Mask
from gam_audit.evidence.effects.pattern import Pattern
from gam_audit.stats.ranks import normal_scores

# What no honest predictor reaches alone: its AUROC or R², and the odds ratio of one of its cells.
# A smooth risk factor can be very strong in its tail, so more is asked of a tail.
AUROC = 0.87
R_SQUARED = 0.9
CELL_ODDS = 20
TAIL_ODDS = 50
_PURE = 0.1
_CLEAR = 0.001


def find_leaks(features: Sequence[Cells], table: Table, min_cell: int) -> tuple[list[Pattern], int]:
    """The leaks, at most one per feature, and the number of tests made."""
    assert table.y is not None
    if table.outcome and table.outcome.kind == "continuous":
        # A skewed outcome's variance lies in its tail, so it is judged by its normal scores.
        table = replace(table, y=normal_scores(table.y))
    # A patient's repeated rows are no new evidence, so each counts as a fraction of one.
    weight = (
        np.ones(len(table)) if table.groups is None else 1 / np.bincount(table.groups)[table.groups]
    )
    leaks = {
        cells.name: leak for cells in features if (leak := _leak(cells, table, weight, min_cell))
    }
    tests = len(features)
    for later, earlier in _on_one_scale([c.name for c in features if c.numeric], table.features):
        if leaks.get(later) is None and earlier not in leaks:
            tests += 1
            label = f"{table.columns[later].label} minus {table.columns[earlier].label}"
            gap = Cells.of(Column(later, label), table.features[later] - table.features[earlier])
            if leak := _leak(gap, table, weight, min_cell, missing=False):
                leaks[later] = replace(leak, features=(later, earlier), regions=(), at=None)
    return list(leaks.values()), tests


def settled(leak: Pattern, rows: NDArray[np.intp], y: Floats) -> Cells | None:
    """Which of these rows a leak has settled, if it leaves the outcome open for most of the rest.

    Held equal, that keeps those rows from diluting every other effect.
    """
    inside = leak.inside[rows]
    left = y[~inside]
    if not inside.any() or not len(left) or left.var() * len(left) < y.var() * len(y) / 2:
        return None
    return Cells.of(Column(leak.features[0], ""), pd.Series(inside, dtype=float))


def _on_one_scale(names: list[str], features: pd.DataFrame) -> Iterator[tuple[str, str]]:
    """Pairs such as two dates, whose difference is far steadier than either: (larger, smaller)."""
    sample = features[names].iloc[:: max(1, len(features) // 5000)]
    covariance, mean = sample.cov(min_periods=50).to_numpy(), sample.mean().to_numpy()
    for a, b in combinations(range(len(names)), 2):
        spread = covariance[a, a] + covariance[b, b] - 2 * covariance[a, b]
        if spread < 0.5 * min(covariance[a, a], covariance[b, b]):
            yield (names[a], names[b]) if mean[a] >= mean[b] else (names[b], names[a])


def _leak(
    cells: Cells, table: Table, weight: Floats, min_cell: int, missing: bool = True
) -> Pattern | None:
    assert table.outcome is not None and table.y is not None
    outcome = table.outcome
    if outcome.kind == "continuous":
        found = [_explains(cells, table.y, weight), _fixes(cells, table.y, weight)]
    else:
        found = []
        for index, name in list(enumerate(outcome.classes))[outcome.kind == "binary" :]:
            event = table.y == index
            said = f"{outcome.column.label} is {name}"
            found += [
                _settles(cells, event, weight, said, missing, min_cell),
                _ranks(cells, event, weight, said),
            ]
    clear = [leak for leak in found if leak and leak.p < _CLEAR]
    return max(
        clear, key=lambda leak: leak.inside.sum() * (1 if leak.regions else 0.3), default=None
    )


def _predicted(cells: Cells, y: Floats, weight: Floats) -> tuple[Floats, NDArray[np.intp]]:
    """Broad cells' mean outcome as the other half of the rows gives it, and each row's place."""
    broad = np.arange(len(cells.rows))
    if cells.numeric and cells.body > 30:
        broad = np.append(
            np.floor(cells.rank * 30).astype(int), 30 + np.arange(len(broad) - cells.body)
        )
    half = np.arange(len(y)) >= len(y) // 2  # rows come in hashed order, a patient's together
    place = 2 * broad[cells.code] + half
    sums, counts = (np.bincount(place, w, 2 * broad.max() + 2) for w in (weight * y, weight))
    means = (sums + 0.1 * y.mean()) / (counts + 0.1)
    return means.reshape(-1, 2)[:, ::-1].ravel(), place


def _ranks(cells: Cells, event: Mask, weight: Floats, said: str) -> Pattern | None:
    """Null: alone, the feature's AUROC is at most AUROC (Hanley and McNeil, Radiology 1982)."""
    risk, place = _predicted(cells, event.astype(float), weight)
    order = np.unique(risk, return_inverse=True)[1][place]
    yes, no = (np.bincount(order, weight * side, len(risk)) for side in (event, ~event))
    m, n = yes.sum(), no.sum()
    area = float(yes @ (np.cumsum(no) - no / 2) / (m * n))
    a = AUROC
    spread = a * (1 - a) + (m - 1) * (a / (2 - a) - a**2) + (n - 1) * (2 * a**2 / (1 + a) - a**2)
    p = float(ndtr((a - area) / np.sqrt(spread / (m * n))))
    return _whole(cells, p, f"This alone tells whether {said}, with an AUROC of {area:.2f}.")


def _explains(cells: Cells, y: Floats, weight: Floats) -> Pattern | None:
    """Null: alone, the feature explains at most R_SQUARED of the variance (Fisher's z)."""
    means, place = _predicted(cells, y, weight)
    share = float(np.clip(1 - np.mean((y - means[place]) ** 2) / y.var(), 0, 1 - 1e-9))
    excess = np.arctanh(share**0.5) - np.arctanh(R_SQUARED**0.5)
    p = float(ndtr(-excess * np.sqrt(weight.sum() - 3)))
    return _whole(cells, p, f"This alone explains {percent(share)} of the outcome's variance.")


def _fixes(cells: Cells, y: Floats, weight: Floats) -> Pattern | None:
    """Null: in every level, the outcome keeps at least a hundredth of its variance."""
    rows = np.maximum(cells.total(weight), 1e-9)
    mean = cells.total(weight * y) / rows
    squares = cells.total(weight * (y - mean[cells.code]) ** 2)
    single = np.append(cells.low == cells.high, np.ones(len(rows) - cells.body, bool))
    # Against the variance left within cells, so that a strong predictor does not count.
    left = squares.sum() / rows.sum()
    p = np.where(
        single & (rows >= 20), chdtr(np.maximum(rows - 1, 1), squares / max(0.01 * left, 1e-300)), 1
    )
    tied = float(np.unique(y, return_counts=True)[1].max() / len(y))
    if tied > 0.5:  # an outcome that is mostly one value is often constant in a cell
        return None
    best = int(p.argmin())
    return _part(
        cells, cells.only(best), float(p[best] * single.sum()), "the outcome hardly varies"
    )


def _settles(
    cells: Cells, event: Mask, weight: Floats, said: str, missing: bool, min_cell: int
) -> Pattern | None:
    """Null: no level, value, tail or gap moves the odds by more than CELL_ODDS or TAIL_ODDS.

    An exact binomial test against the odds in the other rows, with Bonferroni's correction.
    """
    single = np.append(cells.low == cells.high, np.ones(len(cells.rows) - cells.body, bool))
    single[-1] = missing
    places = [np.eye(len(single), dtype=bool)[single & (cells.rows >= max(20, min_cell))]]
    odds = [np.full(len(places[0]), CELL_ODDS)]
    if missing and cells.rows[-1]:
        places, odds = [*places, ~cells.only(-1)[None]], [*odds, np.array([CELL_ODDS])]
    if cells.numeric and cells.body > 2:
        below = cells.padded(np.triu(np.ones((cells.body, cells.body - 1), bool))).T
        places += [below, ~below & cells.padded(np.ones(cells.body, bool))]
        odds.append(np.full(2 * len(below), TAIL_ODDS))
    where, factor = np.vstack(places), np.concatenate(odds)
    if not len(where):
        return None
    counts = np.array([cells.total(weight * side) for side in (event, ~event)])
    inside = counts @ where.T
    outside = counts.sum(axis=1, keepdims=True) - inside + 0.5
    # Row 0 asks whether events are too few inside, and row 1 whether the others are.
    ceiling = outside / (outside + factor * outside[::-1])
    trials = np.round(inside.sum(axis=0)).astype(int)
    p = bdtr(np.minimum(np.round(inside), trials), trials, ceiling)
    p = np.where((inside <= _PURE * trials) & (outside.sum(axis=0) >= 20), p, 1)
    best = int(np.lexsort((-trials, p.min(axis=0)))[0])
    # Of a flag's two sides, it is the rarer that tells.
    other = ~where[best] & (cells.rows > 0)
    named = other if other.sum() == 1 and cells.rows @ other < len(event) / 2 else where[best]
    rows = named[cells.code]
    rates = (_rate(event[part], min_cell) for part in (rows, ~rows))
    words = f"{said} in {next(rates)}, against {next(rates)} of the rest"
    # Nested tails and the two directions are far from independent tests; single cells are.
    return _part(cells, named, float(p[:, best].min() * (len(places[0]) + 10)), words)


def _rate(events: Mask, min_cell: int) -> str:
    """A share of rows, blurred where it would count only a few people."""
    some, rows = int(events.sum()), len(events)
    if 0 < min(some, rows - some) < min_cell:
        return "almost none" if some < rows / 2 else "almost all"
    return percent(some / rows)


def _whole(cells: Cells, p: float, statement: str) -> Pattern:
    title = f"{cells.column.label} gives the outcome away"
    everyone = np.ones(len(cells.code), dtype=bool)
    return Pattern("leakage", (cells.name,), p, title, statement, everyone, cause="leakage")


def _part(cells: Cells, where: Mask, p: float, words: str) -> Pattern:
    body = np.flatnonzero(where[: cells.body])
    at: float | str | None = None
    if where[-1]:
        region = Region(cells.name, missing=True)
    elif not len(body):
        pile = cells.piles[int(where.argmax()) - cells.body]
        at, region = pile.value, pile.region(cells.name)
    elif not cells.numeric:
        region = Region(cells.name, levels=tuple(cells.levels[cell] for cell in body))
        at = region.levels[0] if len(body) == 1 else None
    elif len(body) == 1 and cells.low[body[0]] == cells.high[body[0]]:
        at = float(cells.low[body[0]])
        region = Region(cells.name, at, at)
    else:
        low = float(cells.low[body[0]]) if body[0] else None
        high = float(cells.high[body[-1]]) if body[-1] < cells.body - 1 else None
        region, at = Region(cells.name, low, high), high if low is None else low
    place = Axis(cells.column).describe(region) or "recorded"
    return Pattern(
        "leakage",
        (cells.name,),
        p,
        title=f"{cells.column.label} gives the outcome away when it is {place}",
        statement=f"When this is {place}, {words}.",
        inside=where[cells.code],
        at=at,
        regions=(region,),
        cause="leakage",
    )
