"""Departures from the predictions that take two columns to describe.

Each search offers its best candidate, with the number that it was picked from, and `confirm` tests
it. A subgroup is two conditions at once; a slope is one column's effect within some groups.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement, pairwise, starmap
from math import comb, prod

import numpy as np
import pandas as pd
from scipy.special import chdtrc

from gam_audit.checks.result import Form, Result
from gam_audit.components.axis import Axis, Region
from gam_audit.components.finding import Size
from gam_audit.components.grid import Floats, Indices, Mask
from gam_audit.components.words import amount, figures, roundest
from gam_audit.data.column import Column
from gam_audit.data.names import POOLED
from gam_audit.inference.factor import Factor
from gam_audit.inference.glm import Block, Glm
from gam_audit.inference.groups import Groups

# Each cut is the roundest number between two neighbouring quantiles of these.
_BANDS = (0.02, 0.07, 0.15, 0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.85, 0.93, 0.98)
_MOST_LEVELS, _MOST_COLUMNS = 12, 60
# A subgroup holds this share of the rows, and this many, at the least.
_LEAST_SHARE, _LEAST_ROWS = 0.02, 30
# Standard errors by which each condition must matter among those who meet the other. With less,
# one column describes the departure as well, and noise has picked the second.
_NEEDED = 3.2
# The search reads this many rows times pairs of columns, and refits this many of the best pairs.
_WORK, _FEWEST_READ, _REFITTED = 100_000_000, 5_000, 6
# How far each prediction lies from the model's usual one for such a patient. Where a fallback has
# taken the model's place, the outcomes side with the usual one.
UNUSUAL = Column("", "Departure from the usual prediction")

Effects = Mapping[Column, tuple[Factor, Floats]]


@dataclass(frozen=True, slots=True, eq=False)
class Offer:
    """A `term` per row of the sample, to be tested beside those `given`, as the best of `choices`.

    `result.inside` marks the rows of the table that it concerns.
    """

    result: Result
    term: Floats
    choices: float
    given: tuple[Floats, ...] = ()


@dataclass(frozen=True, slots=True, eq=False)
class Conditions:
    """Statements about one column. `holds` has a line for each, over the cells of `code`."""

    column: Column
    code: np.ndarray
    holds: Mask
    regions: tuple[Region, ...]
    words: tuple[str, ...]

    @classmethod
    def of(cls, column: Column, values: pd.Series) -> Conditions:
        """Each side of each cut, each common level, and being missing."""
        if isinstance(values.dtype, pd.CategoricalDtype):
            axis = Axis(column, levels=tuple(values.cat.categories))
            stated = list(_of_levels(axis, values))
        else:
            axis = Axis(column, edges=(-np.inf, *_cuts(values.dropna().to_numpy()), np.inf))
            stated = list(_of_cuts(axis))
        index = np.arange(axis.size)
        stated.append((index == index[-1], Region(column.name, missing=True), "missing"))
        holds, regions, words = zip(*stated, strict=True)
        code = axis.locate(values).astype(np.min_scalar_type(axis.size))
        return cls(column, code, np.array(holds), regions, words)


def _of_cuts(axis: Axis) -> Iterator[tuple[Mask, Region, str]]:
    index, column = np.arange(axis.size), axis.column
    for cell, cut in enumerate(axis.edges[1:-1], 1):
        below = np.ceil(cut) - 1 if column.whole else np.nextafter(cut, -np.inf)
        place = amount(cut, column.unit)
        yield (index >= cell) & (index < index[-1]), Region(column.name, cut), f"{place} or more"
        yield index < cell, Region(column.name, high=float(below)), f"under {place}"


def _of_levels(axis: Axis, values: pd.Series) -> Iterator[tuple[Mask, Region, str]]:
    index, levels, name = np.arange(axis.size), axis.levels, axis.feature
    if axis.column.ordered and len(levels) > 2:
        for cell in np.unique(np.linspace(1, len(levels) - 1, _MOST_LEVELS).astype(int)).tolist():
            above = (index >= cell) & (index < index[-1])
            for holds, own in ((above, levels[cell:]), (index < cell, levels[:cell])):
                run = f"from {own[0]} on" if holds is above else f"up to {own[-1]}"
                yield holds, Region(name, levels=own), run if own[1:] else f"“{own[0]}”"
        return
    for level in values.value_counts().index[:_MOST_LEVELS].drop(POOLED, errors="ignore"):
        yield index == levels.index(level), Region(name, levels=(level,)), f"“{level}”"


def _cuts(values: Floats) -> list[float]:
    seen, counts = np.unique(values, return_counts=True)
    below, cuts = np.cumsum(counts) / max(len(values), 1), set()
    for low, high in pairwise(_BANDS):
        gaps = np.flatnonzero((below[:-1] >= low) & (below[:-1] < high))
        if len(gaps):
            first, last = float(seen[gaps[0]]), float(seen[gaps[-1] + 1])
            cut = roundest(float(np.nextafter(first, np.inf)), last)
            # Between 2 and 3 children, the cut to name is 3.
            value = float(seen[np.searchsorted(seen, cut)])
            cuts.add(value if figures(value) <= figures(cut) + 0.5 else cut)
    return sorted(cuts)


def subgroup(columns: Sequence[Conditions], glm: Glm, score: Floats, floor: float) -> Offer | None:
    """The two conditions whose patients depart most from a fit, and that are both needed.

    The error budget is shared out by weights that no outcome has a part in (Genovese, Roeder and
    Wasserman, Biometrika 2006). Most pairs of conditions take in few patients, or nearly the same
    ones as one condition alone, and those get little of it.
    """
    sample, best, total = glm.sample, [], 0.0
    least, searched = floor / glm.dispersion, _likeliest(columns, glm)
    stated = [(one, which) for one in searched for which in range(len(one.holds))]
    owner = np.repeat(np.arange(len(searched)), [len(one.holds) for one in searched])
    tables, whole = _tables(searched, glm)
    alone = tables.diagonal(axis1=1, axis2=2)
    for start, end in pairwise(np.unique(owner, return_index=True)[1]):
        rows = tables[0, start:end, end:]
        i, j = np.nonzero(
            (rows >= max(_LEAST_SHARE * whole[0], _LEAST_ROWS)) & (rows <= whole[0] / 2)
        )
        i, j = i + start, j + end
        both, first, second = tables[:, i, j], alone[:, i], alone[:, j]
        weight = both[0] * ((1 - both[0] / first[0]) * (1 - both[0] / second[0])) ** 2
        total += weight.sum()
        z, size = _apart(both, whole)
        tried = (weight > 0) & (np.abs(size) >= least)
        for needed, by in (_apart(both, one) for one in (first, second)):
            tried &= (needed * np.sign(z) >= _NEEDED) & (np.abs(by) >= least)
        i, j, weight = i[tried], j[tried], weight[tried]
        # Rounded, so that of two columns that say the same, the first is named on any machine.
        merit = (z[tried] ** 2 + 2 * np.log(weight)).round(6)
        order = np.argsort(-merit, kind="stable")
        for k in order[np.unique(owner[j[order]], return_index=True)[1]]:
            best.append((merit[k], (stated[i[k]], stated[j[k]]), weight[k]))

    def cost(offer: Offer) -> float:
        """The score statistic flatters a small group at low risk; the deviance does not."""
        block = Block(np.column_stack([offer.term, score - score.mean()]))
        deviance = Glm.fit(sample, [block], glm.eta).deviance / glm.dispersion
        return deviance + 2 * float(np.log(offer.choices))

    # The pairs that were passed over are paid for too.
    total *= _pairs(columns) / (_pairs(searched) or 1)
    likeliest = sorted(best, key=lambda one: -one[0])[:_REFITTED]
    offers = (_offer(chosen, sample.rows, total / weight) for _, chosen, weight in likeliest)
    return min(offers, key=cost, default=None)


def _likeliest(columns: Sequence[Conditions], glm: Glm) -> Sequence[Conditions]:
    """In a wide table, those with the clearest single condition. A subgroup shows in each."""
    if len(columns) <= _MOST_COLUMNS:
        return columns

    def clearest(one: Conditions) -> float:
        code, size = one.code[glm.sample.rows], len(one.holds.T)
        cells = np.array([np.bincount(code, w, size) for w in (None, glm.weight, glm.residual)])
        return float(np.abs(_apart(cells @ one.holds.T, cells.sum(axis=1)[:, None])[0]).max())

    kept = set(sorted(columns, key=clearest)[-_MOST_COLUMNS:])
    return [one for one in columns if one in kept]


def _pairs(columns: Sequence[Conditions]) -> int:
    """How many pairs of conditions there are on different columns."""
    counts = [len(one.holds) for one in columns]
    return comb(sum(counts), 2) - sum(comb(count, 2) for count in counts)


def _tables(columns: Sequence[Conditions], glm: Glm) -> tuple[Floats, Floats]:
    """The (rows, variance, residual) of those who meet each pair of conditions, and of everyone.

    The pairs fill the upper triangle of a square, with single conditions on its diagonal.
    """
    most = max(_WORK // max(comb(len(columns), 2), 1), _FEWEST_READ)
    some = slice(None, None, 1 + len(glm.sample) // most)
    rows = glm.sample.rows[some]
    variance, residual = glm.weight[some] * glm.dispersion, glm.residual[some].copy()
    bundles = _bundles(columns, rows)
    ends = np.cumsum([0, *(len(holds) for _, holds in bundles)])
    placed = zip(bundles, starmap(slice, pairwise(ends)), strict=True)
    tables = np.zeros((3, ends[-1], ends[-1]))
    for ((a, of_a), down), ((b, of_b), along) in combinations_with_replacement(placed, 2):
        shape = of_a.shape[1], of_b.shape[1]
        code = a * shape[1] + b
        for table, per_row in zip(tables, (None, variance, residual), strict=True):
            table[down, along] = (
                of_a @ np.bincount(code, per_row, prod(shape)).reshape(shape) @ of_b.T
            )
    return tables, np.array([len(rows), variance.sum(), residual.sum()])


def _bundles(columns: Sequence[Conditions], rows: Indices) -> list[tuple[Indices, Floats]]:
    """The `code` and `holds` of runs of columns, crossed, so that one pass counts many pairs.

    A run ends before its table with another would have more cells than there are rows.
    """
    bundles: list[tuple[Indices, Floats]] = []
    for one in columns:
        code, holds = one.code[rows].astype(np.intp), one.holds.astype(float)
        size = holds.shape[1]
        if bundles and (bundles[-1][1].shape[1] * size) ** 2 <= len(rows):
            earlier, theirs = bundles.pop()
            code += earlier * size
            holds = np.vstack([theirs.repeat(size, axis=1), np.tile(holds, theirs.shape[1])])
        bundles.append((code, holds))
    return bundles


def _apart(part: Floats, whole: Floats) -> tuple[Floats, Floats]:
    """The score statistic and the size of a part against the rest, from (rows, variance, sum)."""
    share = part[1] / np.maximum(whole[1], 1e-12)
    score, variance = part[2] - share * whole[2], np.maximum(part[1] * (1 - share), 1e-9)
    return score / np.sqrt(variance), score / variance


def _offer(chosen: Sequence[tuple[Conditions, int]], rows: Indices, choices: float) -> Offer:
    first, second = (one.holds[which][one.code] for one, which in chosen)
    result = Result(
        "subgroup",
        tuple(one.column for one, _ in chosen),
        first & second,
        compared=(first, second),
        regions=tuple(one.regions[which] for one, which in chosen),
        cause="model error",
        words=dict(zip(("place", "group"), (one.words[i] for one, i in chosen), strict=True)),
    )
    return Offer(result, result.inside[rows].astype(float), choices)


def slope(across: Sequence[Groups], effects: Effects, glm: Glm, floor: float) -> Offer | None:
    """The column, and the groups, in which the residuals' slope differs most from the rest.

    `effects` give each column a value per cell. The size is that of its upper half against its
    lower. A column with no name stands for the predictions themselves.
    """
    best: tuple[Column, Floats, Groups, Mask] | None = None
    clearest, choices, rows = 0.0, 0, glm.sample.rows
    for column, (factor, effect) in effects.items():
        x = effect[factor.code]
        if (gap := 2 * float(np.abs(x - x.mean()).mean())) < 1e-9:
            continue
        x = (x - x.mean()) / gap
        for groups in (one for one in across if one.column.name != column.name):
            sums = _sums(groups, x, glm, glm.residual)
            inside = groups.sets @ sums
            (here, own), (there, other) = _slopes(inside), _slopes(sums.sum(axis=0) - inside)
            z = np.abs(here - there) / np.sqrt(glm.dispersion * (1 / own + 1 / other))
            z *= (there - here if column == UNUSUAL else np.abs(here - there)) >= floor
            choices += len(z)
            if z[at := z.argmax()] > clearest:
                clearest, best = z[at], (column, x, groups, groups.sets[at])
    if best is None:
        return None
    column, x, groups, levels = best
    if len(levels) == 2:  # the one to name is where the model, as it stands, is further out
        left = glm.residual + glm.weight * (glm.eta - glm.offset)
        levels = np.arange(2) == np.abs(_slopes(_sums(groups, x, glm, left))[0]).argmax()
    region = groups.region(levels)
    whole: Form = "fallback in a group" if column == UNUSUAL else "ranking in a group"
    result = Result(
        "slope in a group" if column.name else whole,
        (column, groups.column) if column.name else (groups.column,),
        groups.members(levels),
        at=region.levels[0],
        regions=(region,),
        cause="model error",
        words={"group": groups.place(levels)},
    )
    member = result.inside[rows]
    term = member * (x - np.average(x, weights=glm.weight * member))
    return Offer(result, term, choices, (member.astype(float), x))


def _sums(groups: Groups, x: Floats, glm: Glm, residual: Floats) -> Floats:
    """A line for each group: its sums of w, wx, wx², r and rx."""
    products = (glm.weight, glm.weight * x, glm.weight * x**2, residual, residual * x)
    return np.column_stack([groups.totals(one, glm.sample.rows) for one in products])


def _slopes(sums: Floats) -> tuple[Floats, Floats]:
    """Each line's slope and its information."""
    weight, first, second, residual, product = sums.T
    mean = first / np.maximum(weight, 1e-12)
    information = np.maximum(second - mean * first, 1e-9)
    return (product - mean * residual) / information, information


def confirm(offer: Offer, glm: Glm, score: Floats) -> tuple[Result, Glm]:
    """Null: the term adds nothing to a fit, once the predictions' own `score` is free too.

    A likelihood-ratio test, scaled by the sandwich where that is the larger (Rao and Scott, 1981),
    with Bonferroni's correction. Also gives the fit with the term.
    """
    sample = glm.sample
    if offer.result.form == "fallback in a group":
        score = 0 * score  # or the usual prediction, which mends it, could be made from the two
    blocks = [*glm.blocks, Block(np.column_stack([score - score.mean(), *offer.given]))]
    without = Glm.fit(sample, blocks, glm.offset)
    fit = Glm.fit(sample, [*blocks, Block(offer.term[:, None])], glm.offset)
    value, covariance = fit.added(offer.term[:, None], without=[len(fit.beta) - 1])
    assumed = np.linalg.inv(fit.information)[-1, -1] * fit.dispersion
    chi = (without.deviance - fit.deviance) / fit.dispersion / max(covariance.item() / assumed, 1)
    size, margin = value.item(), 1.96 * covariance.item() ** 0.5
    p = min(1.0, offer.choices * float(chdtrc(1, max(chi, 0))))
    return replace(offer.result, size=Size(size, size - margin, size + margin), p=p), fit
