"""Features, levels and gaps that separate the outcome. `causes.separation` says which leak."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import bdtr, chdtr, ndtr

from gam_audit.checks.columns.sums import parts_of
from gam_audit.checks.result import Result
from gam_audit.components.axis import Axis, Region
from gam_audit.components.grid import Floats, Indices, Mask
from gam_audit.components.words import chance_of, percent
from gam_audit.data.column import Column
from gam_audit.data.table import Table
from gam_audit.disclosure.rules import Disclosure
from gam_audit.inference.cells import Cells, ranks
from gam_audit.inference.factor import MOST_LEVELS, Factor
from gam_audit.inference.glm import Glm
from gam_audit.inference.likelihood import GAUSSIAN
from gam_audit.inference.sample import Sample
from gam_audit.stats.concordance import concordance
from gam_audit.stats.ranks import normal_scores

# What no honest predictor reaches alone: its AUROC or R², and the odds ratio of one of its cells.
# A smooth risk factor can be very strong in its tail, so more is asked of a tail.
AUROC = 0.87
_GOOD, _ONE_SIDED = 0.8, 0.025
R_SQUARED = 0.9
CELL_ODDS = 20
TAIL_ODDS = 50
_PURE = 0.1
_RANKED_ROWS, _FEWEST_EVENTS = 10_000, 20
_CLEAR = 0.001
# Long follow-up does not explain a group with this many times the events expected in it.
_UNTIMELY = 2
# A time of follow-up has this many values, starts within this share of its median from zero, and
# a tenth of its events come by this share of their own median.
_TIMES, _FROM_NOTHING, _EARLY = 10, 0.1, 0.5
# A long study ends within this many medians of the spared, and events give it this AUROC. In any
# other, the first rows have this many times the odds of the last, and it ends within more medians.
_STUDY, _CUT_SHORT = 3, 0.65
_EARLY_ODDS, _FIRST, _LONGEST = 2.5, 200, 10
# A level that fixes a continuous outcome holds this share of the rows; a smaller one is a cluster.
_FIXED = 0.03
# A cut of the outcome has at most this many levels. A title names at most this many columns.
_BANDS, _NAMED = 10, 3


@dataclass(frozen=True, slots=True, eq=False)
class Leak:
    """A result on a factor, which tells an `event` or, with None, a continuous outcome.

    A whole column's `strength` is its AUROC or R². A part is `weak` if it stands only on having no
    exception, and `timed` if it is the low end of what may be a time of follow-up.
    """

    result: Result
    factor: Factor
    event: Mask | None = None
    strength: float = 0.0
    weak: bool = False
    timed: bool = False

    @property
    def rows(self) -> Mask:
        """Those whose outcome it gives away."""
        return self.result.inside[self.factor.code]

    @property
    def names(self) -> tuple[str, ...]:
        """The columns that no other check may use."""
        return (self.factor.name, *(column.name for column in self.result.panel))

    def settled(self, rows: Indices, y: Floats) -> Factor | None:
        """Which of these rows it has settled, if it leaves the outcome open for most of the rest.

        Held equal, that keeps those rows from diluting every other effect.
        """
        inside = self.rows[rows]
        left = y[~inside]
        if not inside.any() or not len(left) or left.var() * len(left) < y.var() * len(y) / 2:
            return None
        return Factor.of(self.result.columns[0], pd.Series(inside, dtype=float))


def find_leaks(factors: Sequence[Factor], table: Table, rules: Disclosure) -> list[list[Leak]]:
    """For each feature and each telling difference of two, its separations, the widest first."""
    assert table.y is not None
    if table.outcome and table.outcome.kind == "continuous":
        # A skewed outcome's variance lies in its tail, so it is judged by its normal scores.
        table = replace(table, y=normal_scores(table.y))
    # A patient's repeated rows are no new evidence, so each counts as a fraction of one.
    weight = (
        np.ones(len(table)) if table.groups is None else 1 / np.bincount(table.groups)[table.groups]
    )
    # Under follow-up, events are set against those expected in the time, so that a patient who was
    # not followed for long is no evidence of safety.
    expected = None if table.followup is None else Glm.fit(Sample.outcome(table), []).mean
    leaks = [_leaks(factor, table, weight, expected, rules) for factor in factors]
    numeric = [factor.name for factor in factors if factor.cells.numeric]
    for later, earlier in _on_one_scale(numeric, table.features):
        if not {later, earlier} & {leak.result.features[0] for found in leaks for leak in found}:
            columns = table.columns[later], table.columns[earlier]
            label = " minus ".join(column.label for column in columns)
            gap = Factor.of(Column(later, label), table.features[later] - table.features[earlier])
            leaks.append([])
            for leak in _leaks(gap, table, weight, expected, rules, own=False):
                words = {**leak.result.words, "name": label}
                result = replace(leak.result, columns=columns, words=words, regions=(), at=None)
                leaks[-1].append(replace(leak, result=result))
    return leaks


def declared(factor: Factor) -> Leak:
    """A column that the dictionary places after the moment of prediction."""
    how = "The dictionary says that this is not known until after the moment of prediction."
    return Leak(replace(_whole(factor.cells, 0.0, how), form="known after", tested=True), factor)


def summed(factors: Sequence[Factor], table: Table) -> Leak | None:
    """The columns, among these, that make up a continuous outcome between them."""
    if table.y is None or table.outcome is None or table.outcome.kind != "continuous":
        return None
    named = {factor.name: factor for factor in factors}
    made, names = parts_of(table.y, table.features[list(named)])
    parts = [named[name] for name in names]
    if not parts:
        return None
    columns = tuple(part.cells.column for part in parts)
    labels = [column.label for column in columns]
    listed = f"{', '.join(labels[:-1])} and {labels[-1]}"
    short = listed if len(labels) <= _NAMED else f"{len(labels)} columns"
    how = "It accounts for over 99.9% of the variation in the outcome."
    how += f" The columns are {listed}." * (short != listed)
    words = {"name": f"A {made} of {short}" if parts[1:] else labels[0], "how": how}
    result = replace(_whole(parts[0].cells, 0.0, how), columns=columns, words=words, tested=True)
    return Leak(result, parts[0])


def _on_one_scale(names: list[str], features: pd.DataFrame) -> Iterator[tuple[str, str]]:
    """Pairs such as two dates, whose difference is far steadier than either: (larger, smaller)."""
    sample = features[names].iloc[:: max(1, len(features) // 5000)]
    mean, known = sample.mean().to_numpy(), sample.notna().to_numpy(float)
    # Covariances on the rows that have both; pandas would take the pairs one at a time.
    centred, rows = np.nan_to_num(sample.to_numpy() - mean), known.T @ known
    sums, rows = centred.T @ known, np.where(rows >= 50, rows, np.nan)
    covariance = (centred.T @ centred - sums * sums.T / rows) / (rows - 1)
    own = np.diag(covariance)
    steady = np.add.outer(own, own) - 2 * covariance < 0.5 * np.minimum.outer(own, own)
    for a, b in np.argwhere(np.triu(steady, 1)).tolist():
        yield (names[a], names[b]) if mean[a] >= mean[b] else (names[b], names[a])


def _leaks(
    factor: Factor,
    table: Table,
    weight: Floats,
    expected: Floats | None,
    rules: Disclosure,
    own: bool = True,
) -> list[Leak]:
    """A factor that is no column's `own` is a difference, whose blanks belong to its columns."""
    assert table.outcome is not None and table.y is not None
    outcome = table.outcome
    if outcome.kind == "continuous":
        found = [_explains(factor, table.y, weight), _fixes(factor, table.y, weight)]
        found += [_cut(factor, table.y)] * own
    else:
        found = []
        for index, name in list(enumerate(outcome.classes))[outcome.kind == "binary" :]:
            event = table.y == index
            said = chance_of(outcome.column, name)
            others = 1.0 - event if expected is None else expected
            found += [
                _settles(factor, event, others, weight, said, own, rules),
                _ranks(factor, event, weight)
                if expected is None
                else _foretells(factor, table, weight, expected),
            ]
            if expected is not None:
                # All of a group may have the event, though no sooner than others who have it.
                sure = _settles(factor, event, 1.0 - event, weight, said, own, rules)
                found += [sure] * bool(sure and sure.rows @ (event - _UNTIMELY * expected) > 0)
            elif own:
                found += [test(factor, event, weight, said, rules) for test in (_sealed, _timed)]
    clear = [leak for leak in found if leak and (leak.result.p or 0) < _CLEAR]
    return sorted(
        clear,
        key=lambda leak: (
            leak.weak or leak.timed,
            -(factor.cells.rows @ leak.result.inside) * (1 if leak.result.regions else 0.3),
        ),
    )


def _predicted(factor: Factor, y: Floats, weight: Floats) -> tuple[Floats, NDArray[np.intp]]:
    """Broad cells' mean outcome as the other half of the rows gives it, and each row's place."""
    cells, broad = factor.cells, np.arange(len(factor.cells))
    if cells.numeric and cells.body > 30:
        broad = np.append(
            np.floor(cells.rank * 30).astype(int), 30 + np.arange(len(broad) - cells.body)
        )
    half = np.arange(len(y)) >= len(y) // 2  # rows come in hashed order, a patient's together
    place = 2 * broad[factor.code] + half
    sums, counts = (np.bincount(place, w, 2 * broad.max() + 2) for w in (weight * y, weight))
    means = (sums + 0.1 * y.mean()) / (counts + 0.1)
    return means.reshape(-1, 2)[:, ::-1].ravel(), place


def _ranks(factor: Factor, event: Mask, weight: Floats) -> Leak | None:
    """Null: alone, the feature's AUROC is at most _GOOD. Its interval must also lie above AUROC."""
    risk, place = _predicted(factor, event.astype(float), weight)
    order = np.unique(risk, return_inverse=True)[1][place]
    yes, no = (np.bincount(order, weight * s, len(risk)).astype(float) for s in (event, ~event))
    counts = [(yes, no)]
    if factor.cells.numeric and factor.cells.rows[: factor.cells.body].sum() == len(event):
        # With few events, the values' own order tells more than bins learned from half the rows.
        yes, no = (factor.total(weight * side) for side in (event, ~event))
        counts += [(yes, no), (yes[::-1], no[::-1])]
    yes, no = max(counts, key=lambda pair: _auroc(pair[0], pair[1], AUROC)[0])
    area, p = _auroc(yes, no, AUROC)
    p = _auroc(yes, no, _GOOD)[1] if p < _ONE_SIDED else 1.0
    how = f"one patient with the outcome and one without, it picks the right one {_often(area)}"
    return Leak(_whole(factor.cells, p, f"Shown {how} (AUROC {area:.2f})."), factor, event, area)


def _auroc(yes: Floats, no: Floats, null: float) -> tuple[float, float]:
    """From counts in order of risk, with its p-value (Hanley and McNeil, Radiology 1982)."""
    m, n, a = yes.sum(), no.sum(), null
    area = float(yes @ (np.cumsum(no) - no / 2) / (m * n))
    spread = a * (1 - a) + (m - 1) * (a / (2 - a) - a**2) + (n - 1) * (2 * a**2 / (1 + a) - a**2)
    return area, float(ndtr((a - area) / np.sqrt(spread / (m * n))))


def _foretells(factor: Factor, table: Table, weight: Floats, expected: Floats) -> Leak | None:
    """Null: alone, the feature's Harrell's C is at most AUROC."""
    assert table.y is not None and table.followup is not None
    some = np.arange(0, len(table), len(table) // _RANKED_ROWS + 1)
    some = some[factor.cells.recorded[factor.code[some]]]
    # Ranks among a few rows say little of the column, and its gaps are judged as a cell.
    events = float(weight[some] @ table.y[some])
    if events < _FEWEST_EVENTS or len(some) < min(len(table), _RANKED_ROWS) / 4:
        return None
    excess, place = _predicted(factor, table.y - expected, weight)
    risk = factor.code.astype(float) if factor.cells.numeric else excess[place]
    index = concordance(table.followup[some], table.y[some], risk[some])
    index = max(index, 1 - index)
    p = float(ndtr((AUROC - index) / np.sqrt(AUROC * (1 - AUROC) / events)))
    how = f"Shown two patients, it picks who has the event first {_often(index)} (C {index:.2f})."
    return Leak(_whole(factor.cells, p, how), factor, table.y == 1, index)


def _explains(factor: Factor, y: Floats, weight: Floats) -> Leak | None:
    """Null: alone, the feature explains at most R_SQUARED of the variance (Fisher's z)."""
    means, place = _predicted(factor, y, weight)
    share = float(np.clip(1 - np.mean((y - means[place]) ** 2) / y.var(), 0, 1 - 1e-9))
    excess = np.arctanh(share**0.5) - np.arctanh(R_SQUARED**0.5)
    p = float(ndtr(-excess * np.sqrt(weight.sum() - 3)))
    how = f"On its own, it accounts for {percent(share)} of the variation in the outcome."
    return Leak(_whole(factor.cells, p, how), factor, strength=share)


def _fixes(factor: Factor, y: Floats, weight: Floats) -> Leak | None:
    """Null: in every level, the outcome keeps at least a hundredth of its variance."""
    cells, rows = factor.cells, np.maximum(factor.total(weight), 1e-9)
    mean = factor.total(weight * y) / rows
    squares = factor.total(weight * (y - mean[factor.code]) ** 2)
    single = np.append(cells.low == cells.high, np.ones(len(rows) - cells.body, bool))
    # Against the variance left within cells, so that a strong predictor does not count.
    left = squares.sum() / rows.sum()
    large = single & (rows >= 20) & (rows >= _FIXED * rows.sum())
    p = np.where(large, chdtr(np.maximum(rows - 1, 1), squares / max(0.01 * left, 1e-300)), 1)
    tied = float(np.unique(y, return_counts=True)[1].max() / len(y))
    if tied > 0.5:  # an outcome that is mostly one value is often constant in a cell
        return None
    best = int(p.argmin())
    chance, how = float(p[best] * single.sum()), "the outcome hardly varies"
    return Leak(_part(cells, cells.only(best), chance, "hardly varies", how), factor)


def _cut(factor: Factor, y: Floats) -> Leak | None:
    """A few levels that are bands of the outcome itself, as low birth weight is of the weight.

    Null: a level holds the lowest or highest outcomes and no other only by chance.
    """
    cells, known = factor.cells, factor.code < factor.cells.body
    if not 1 < cells.body <= _BANDS:
        return None
    for cell in np.flatnonzero(cells.rows[: cells.body] >= _FEWEST_EVENTS):
        ours, theirs = y[factor.code == cell], y[known & (factor.code != cell)]
        if len(theirs) < _FEWEST_EVENTS or not np.ptp(ours) * np.ptp(theirs):
            continue
        # The cut may have been made before the outcome was rounded.
        if ours.max() <= theirs.min() or ours.min() >= theirs.max():
            how = "One of its values marks all the outcomes past a cut, and no others."
            p = 0.5 ** min(len(ours), len(theirs))
            return Leak(_whole(cells, p, how), factor, strength=1.0)
    return None


def _settles(
    factor: Factor,
    event: Mask,
    others: Floats,
    weight: Floats,
    said: str,
    missing: bool,
    rules: Disclosure,
) -> Leak | None:
    """Null: no level, value, tail or gap moves the odds by more than CELL_ODDS or TAIL_ODDS.

    An exact binomial test against the odds in the other rows, with Bonferroni's correction.
    """
    cells = factor.cells
    single = np.append(cells.low == cells.high, np.ones(len(cells) - cells.body, bool))
    single[-1] = missing
    places = [np.eye(len(single), dtype=bool)[single & (cells.rows >= max(20, rules.min_cell))]]
    odds = [np.full(len(places[0]), CELL_ODDS)]
    if missing and cells.rows[-1]:
        places, odds = [*places, ~cells.only(-1)[None]], [*odds, np.array([CELL_ODDS])]
    if cells.numeric and cells.body > 2:
        below = cells.padded(np.triu(np.ones((cells.body, cells.body - 1), bool))).T
        places += [below, ~below & cells.padded(np.ones(cells.body, bool))]
        odds.append(np.full(2 * len(below), TAIL_ODDS))
    where, limit = np.vstack(places), np.concatenate(odds)
    if not len(where):
        return None
    counts = np.array([factor.total(weight * side) for side in (event, others)])
    inside = counts @ where.T
    outside = counts.sum(axis=1, keepdims=True) - inside + 0.5
    # Row 0 asks whether events are too few inside, and row 1 whether the others are.
    ceiling = outside / (outside + limit * outside[::-1])
    trials = np.round(inside.sum(axis=0)).astype(int)
    p = bdtr(np.minimum(np.round(inside), trials), trials, ceiling)
    p = np.where((inside <= _PURE * trials) & (outside.sum(axis=0) >= 20), p, 1)
    best = int(np.lexsort((-trials, p.min(axis=0)))[0])
    # Of a flag's two sides, it is the rarer that tells.
    other = ~where[best] & (cells.rows > 0)
    named = other if other.sum() == 1 and cells.rows @ other < len(event) / 2 else where[best]
    # Nested tails and the two directions are far from independent tests; single cells are.
    chance = float(p[:, best].min() * (len(places[0]) + 10))
    return _told(factor, event, named, chance, said, rules)


def _sealed(
    factor: Factor, event: Mask, weight: Floats, said: str, rules: Disclosure
) -> Leak | None:
    """A level in which one outcome never occurs, though it is too small to prove CELL_ODDS.

    Null: that outcome is at least half as common in every level as in the whole table.
    """
    cells = factor.cells
    open_ = cells.recorded
    if (
        cells.ordered and cells.body
    ):  # a trend may end in no exceptions, but only a site's number has none midway
        open_[[0, cells.body - 1]] = False
        open_ &= cells.body <= MOST_LEVELS
        # Those who were followed to the very end of a study are a pile above all the others.
        open_[cells.body : -1] = [
            r.low == r.high and (r.low or 0) > cells.high[-1] for r in cells.apart
        ]
    rows = factor.total(weight) * open_
    logs = [
        np.where(factor.total(side.astype(float)) == 0, rows * np.log1p(-side.mean() / 2), 0)
        for side in (event, ~event)
    ]
    best = int(np.min(logs, axis=0).argmin())
    p = float(np.exp(np.min(logs)) * cells.body)
    leak = _told(factor, event, cells.only(best), p, said, rules)
    return leak and replace(leak, weak=True)


def _timed(
    factor: Factor, event: Mask, weight: Floats, said: str, rules: Disclosure
) -> Leak | None:
    """A column shaped like a time of follow-up, which the event cuts short.

    Such a time has many values, starts at nothing, ends with the study, and holds events from its
    very start. Null: its first rows have at most _EARLY_ODDS times the odds of its last fifth, and
    its low values tell the event with an AUROC of at most _CUT_SHORT.
    """
    cells = factor.cells
    if not cells.numeric or cells.body < _TIMES or cells.low[0] < 0:
        return None
    # Those who were followed to the end of the study are often a pile, and so in a cell apart.
    last = [i for i, r in enumerate(cells.apart) if r.high and r.high > cells.high[-1]][:1]
    order = [*range(cells.body), *(cells.body + i for i in last)]
    times = np.append(cells.low, np.array([cells.apart[i].high for i in last], float))
    events, spared = (factor.total(weight * side)[order] for side in (event, ~event))
    if not events.any() or not spared.any():
        return None
    start, middle, end = np.interp([0, 0.5, 0.995], ranks(cells.rows[order]), times)
    first, typical = np.interp([0.1, 0.5], ranks(events), times)
    if (
        start > _FROM_NOTHING * middle
        or cells.rows[0] > _FROM_NOTHING / 2 * cells.rows.sum()
        or not 1 < end <= _LONGEST * middle
        or first > _EARLY * typical
    ):
        return None
    early, late = (
        cells.padded(cells.rank <= np.clip(_FIRST / len(event), 0.04, 0.1)),
        cells.padded(cells.rank >= 0.8),
    )
    counts = np.array([factor.total(side.astype(float)) for side in (event, ~event)])
    table = counts @ np.column_stack([early, late]) + 0.5
    excess = np.log(table[0, 0] * table[1, 1] / (table[0, 1] * table[1, 0]) / _EARLY_ODDS)
    # Each row's influence on the log odds ratio, summed by patient.
    influence = (np.array([early, late]).T @ ([[1, -1], [-1, 1]] / table).T)[
        factor.code, ~event * 1
    ]
    seen = Sample.of(influence, GAUSSIAN, rules.groups).sandwich(influence[:, None]).item()
    p = float(ndtr(-excess / np.sqrt(max((1 / table).sum(), seen))))
    p = p if cells.body >= 2 * _TIMES and start <= _FROM_NOTHING / 2 * middle else 1.0
    if end <= _STUDY * np.interp(0.5, ranks(spared), times):
        p = min(p, _auroc(events[::-1], spared[::-1], _CUT_SHORT)[1])
    leak = _told(factor, event, early, p, said, rules)
    return leak and replace(leak, result=replace(leak.result, form="follow-up"), timed=True)


def _told(
    factor: Factor, event: Mask, where: Mask, p: float, said: str, rules: Disclosure
) -> Leak | None:
    if p >= _CLEAR or (rows := where[factor.code]).all() or not rules.allows(rows):
        return None
    words = f"{said} is {rules.share(event, rows)}, against {rules.share(event, ~rows)} in the rest"
    return Leak(_part(factor.cells, where, p, "is very different", words), factor, event)


def _often(share: float) -> str:
    return f"{share * 100:.0f} times in 100 with no help from other columns"


def _whole(cells: Cells, p: float, statement: str) -> Result:
    everywhere = np.ones(len(cells), dtype=bool)
    return Result(
        "leak", (cells.column,), everywhere, p=p, cause="leakage", words={"how": statement}
    )


def _part(cells: Cells, where: Mask, p: float, seen: str, how: str) -> Result:
    body = np.flatnonzero(where[: cells.body])
    region = Region(cells.name, missing=True) if where[-1] else cells.region(where)
    if cells.numeric and len(body) == 1 and cells.low[body[0]] == cells.high[body[0]]:
        region = Region(cells.name, float(cells.low[body[0]]), float(cells.high[body[0]]))
    elif cells.numeric and len(body) == cells.body:
        region = Region(cells.name)
    ends = (end for end in (region.low, region.high) if end is not None)
    return Result(
        "leaking part",
        (cells.column,),
        where,
        p=p,
        at=region.levels[0] if len(region.levels) == 1 else next(ends, None),
        regions=(region,),
        cause="leakage",
        words={"is": seen, "how": how, "place": Axis(cells.column).spoken(region) or "recorded"},
    )
