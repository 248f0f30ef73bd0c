"""Effects that depend on a second feature."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import starmap

import numpy as np

from gam_audit.checks.jump import FEWEST_ROWS
from gam_audit.checks.result import HOPELESS, Result
from gam_audit.checks.trend import scores
from gam_audit.components.axis import Region
from gam_audit.components.finding import Size
from gam_audit.components.grid import Floats, Mask
from gam_audit.inference.additive import Additive
from gam_audit.inference.cells import Cells
from gam_audit.inference.estimate import Estimate
from gam_audit.inference.factor import Factor, spline
from gam_audit.inference.glm import within_periods

_LEVELS = 6
_CUTS = (0.15, 0.33, 0.5, 0.67, 0.85)
_SCREENED_PAIRS = 3
# An effect is given for each group only if its margin is within this share of their difference.
_USABLE = 0.6
# Beside an effect, an unclear one of the other sign and under this share of its size is none.
_NEGLIGIBLE = 0.25
_SCREENED_CELLS = 5_000_000


@dataclass(frozen=True, slots=True, eq=False)
class Coding:
    """A way to compare a feature's cells: `score` is 1 greater on its high side than on its low.

    It is `graded` if it follows a trend, and does not merely part the patients in two.
    """

    score: Floats
    graded: bool = False

    def sides(self, cells: Cells) -> tuple[Mask, Mask]:
        return self.score > 0, (self.score <= 0) & cells.recorded

    def means(self, cells: Cells) -> Floats:
        """The mean score on each side."""
        rows = np.array(self.sides(cells)) * cells.rows
        return rows @ self.score / rows.sum(axis=1)


@dataclass(frozen=True, slots=True, eq=False)
class Product:
    """A coding of one factor times a coding of another, and what it adds to each pair of cells.

    `absorbed` is the part of the product that each factor's own curve had taken up.
    """

    factors: tuple[Factor, Factor]
    codings: tuple[Coding, Coding]
    result: Result
    fitted: Floats
    absorbed: tuple[Floats, Floats]

    def explains(self, step: Result, floor: float) -> bool:
        """Whether a jump is only this product seen from one side: absent in one of its groups."""
        if step.form != "jump" or step.contrast is None:
            return False
        for factor, own, groups in zip(self.factors, self.codings, self.codings[::-1], strict=True):
            if step.features == (factor.name,) and abs(share := step.contrast @ own.score) > 0.5:
                within = step.value + self.result.value * share * groups.score.clip(-1, 1)
                return bool((within * np.sign(step.value)).min() < floor)
        return False

    def stratified(self, rows: Additive) -> Product:
        """With one factor's effect, high side against low, in each group of the other.

        The groups come from the factor that parts patients most plainly: a level or a threshold,
        else a choice of two.
        """
        first, second = (
            (not coding.graded, factor.cells.body == 2)
            for factor, coding in zip(self.factors, self.codings, strict=True)
        )
        own = int(first > second)
        cells, modifier = (self.factors[k].cells for k in (own, 1 - own))
        coding, grouping = self.codings[own], self.codings[1 - own]
        size = self.result.size
        assert size is not None and size.upper is not None
        margin, sides = size.upper - size.value, coding.sides(cells)
        apart = np.ptp(coding.means(cells)) * np.ptp(grouping.means(modifier))
        gap = Size(*(apart * (size.value + k * margin) for k in (0, -1, 1)))

        def effects(estimate: Estimate) -> list[Size]:
            contrast = estimate.between(*sides)
            # How many times the product's coefficient each group adds to the factor's own curve.
            times = np.ptp(coding.means(cells)) * grouping.means(modifier)
            times -= contrast @ self.absorbed[own]
            values = contrast @ estimate.value + times * size.value
            margins = np.hypot(estimate.margin(contrast), times * margin)
            return [Size(v, v - m, v + m) for v, m in zip(values, margins, strict=True)]

        estimate = rows.estimate(self.factors[own])
        words: dict[str, str | Size] = {"gap": gap}
        if estimate.margin(estimate.between(*sides)) < _USABLE * abs(gap.value):
            here, there = effects(estimate)
            words |= {"first": here, "second": there}
        else:  # a near copy of the factor leaves its own share unknown
            here, there = effects(rows.alone(self.factors[own]))
        words["how"] = modification(here, there)

        def spread(side: Mask, along: int) -> Mask:
            shape = self.fitted.shape
            return np.broadcast_to(np.expand_dims(side, 1 - along), shape).ravel()

        high, low = (spread(side, own) for side in sides)
        group, rest = (spread(side, 1 - own) for side in grouping.sides(modifier))
        result = replace(
            self.result,
            compared=(high, low),
            modifier=(modifier.column, group, rest),
            words=words,
        )
        return replace(self, result=result)


def modification(here: Size, there: Size) -> str:
    """How an effect in one group compares with that in the rest."""
    smaller, larger = sorted((here, there), key=lambda size: abs(size.value))
    if here.value * there.value < 0 and here.least and there.least:
        return "reversed"
    if here.value * there.value < 0 and abs(smaller.value) > _NEGLIGIBLE * abs(larger.value):
        return "different"
    return "stronger" if larger is here else "weaker"


def likeliest(factors: Sequence[Factor], rows: Additive) -> set[tuple[str, str]]:
    """The pairs whose product best matches the residuals, for when the model's own may be blind."""
    factors = [factor for factor in factors if factor.cells.body > 1]
    if len(factors) < 2:
        return set()
    some = slice(0, _SCREENED_CELLS // len(factors))
    # Two codings of each feature: its trend and its U shape, or two of its levels.
    codings = [(factor.code[some], codings_of(factor.cells)) for factor in factors]
    design = np.array([own[end].score[code] for code, own in codings for end in (0, -1)])
    score = (design * rows.glm.residual[some]) @ design.T
    variance = (design**2 * rows.glm.weight[some]) @ design.T**2
    gain = (score**2 / np.maximum(variance, 1e-12)).reshape(len(factors), 2, -1, 2)
    strength = np.triu(gain.max(axis=(1, 3)), 1)
    best = np.unravel_index(np.argsort(-strength, axis=None)[:_SCREENED_PAIRS], strength.shape)
    return {(factors[a].name, factors[b].name) for a, b in zip(*best, strict=True) if a < b}


def interactions(
    pairs: Iterable[tuple[Factor, Factor, int]],
    steps: Mapping[str, Sequence[int]],
    rows: Additive,
    floor: float,
) -> list[Product]:
    """Test the pairs, the clearest first. With each comes the number that it was picked from.

    `steps` are the cells at which features are known to step. A clear product joins the regression
    before the next is tested, or every feature that goes with one of its two would seem to
    interact as well.
    """

    def tested(a: Factor, b: Factor, choices: int) -> tuple[float, Product, int] | None:
        codings = [codings_of(factor.cells, steps.get(factor.name, ())) for factor in (a, b)]
        found = _product(a, b, codings, rows, floor)
        if found is None or found.result.p is None or (p := found.result.p * choices) >= HOPELESS:
            return None
        return p, replace(found, result=replace(found.result, p=p)), choices

    products: list[Product] = []
    offers = filter(None, starmap(tested, pairs))
    for offer in sorted(offers, key=lambda offer: (offer[0], offer[1].result.features)):
        a, b = offer[1].factors
        if found := tested(a, b, offer[2]) if products else offer:
            products.append(found[1].stratified(rows))
            rows.shift(found[1].fitted[a.code, b.code])
    return products


def _product(
    a: Factor, b: Factor, codings: Sequence[list[Coding]], rows: Additive, floor: float
) -> Product | None:
    """Null: where both are measured, the two effects add.

    Each coding of one is multiplied by each of the other, and given a score test beside both
    features' own curves, with Bonferroni's correction. Curves matter: two correlated features'
    product mimics a bend in either.
    """
    glm, both = rows.glm, np.outer(a.cells.recorded, b.cells.recorded)
    code = a.code * len(b.cells) + b.code
    if not all(codings) or np.count_nonzero(both.ravel()[code]) < 4 * FEWEST_ROWS:
        return None
    weights, residuals = (
        np.bincount(code, per_row, both.size).reshape(both.shape) * both
        for per_row in (glm.weight, glm.residual)
    )
    curves_a, curves_b = (spline(factor.cells, rows.knots + 2) for factor in (a, b))
    cross = curves_a.T @ weights @ curves_b
    gram = np.block(
        [
            [curves_a.T * weights.sum(axis=1) @ curves_a, cross],
            [cross.T, curves_b.T * weights.sum(axis=0) @ curves_b],
        ]
    )
    # (codings of a, codings of b, curves): each product's projection on the two features' curves.
    of_a, of_b = (np.column_stack([coding.score for coding in side]) for side in codings)
    along = np.concatenate(
        [
            np.einsum("ci,cj,ck->ijk", of_a, weights @ of_b, curves_a),
            np.einsum("ci,cj,ck->ijk", weights.T @ of_a, of_b, curves_b),
        ],
        axis=2,
    )
    fit = along @ np.linalg.pinv(gram, rcond=1e-9, hermitian=True)
    margins = np.concatenate([residuals.sum(axis=1) @ curves_a, residuals.sum(axis=0) @ curves_b])
    score = of_a.T @ residuals @ of_b - fit @ margins
    information = of_a.T**2 @ weights @ of_b**2 - (along * fit).sum(axis=2)
    gain = np.where(information > 1, score**2 / np.maximum(information, 1), 0)
    i, j = divmod(int(gain.argmax()), gain.shape[1])
    if not gain[i, j] or abs(value := score[i, j] / information[i, j]) < floor:
        return None

    one, other = codings[0][i], codings[1][j]
    # An effect cannot be compared between groups if one has no patients on one of its sides.
    counts = np.bincount(code, minlength=both.size).reshape(both.shape)
    if not (np.array(one.sides(a.cells)) @ counts @ np.array(other.sides(b.cells)).T).all():
        return None
    fit_a, fit_b = np.split(fit[i, j], [curves_a.shape[1]])
    absorbed = curves_a @ fit_a, curves_b @ fit_b
    rest = np.outer(one.score, other.score) - absorbed[0][:, None] - absorbed[1]
    rest *= weights > 0
    seen = rows.sample.sandwich((rest.ravel()[code] * glm.residual)[:, None])
    variance = np.maximum(information[i, j] * glm.dispersion, seen) / information[i, j] ** 2
    estimate = Estimate.of((), np.array([value]), variance, rows.sample.freedom)
    if rows.sample.risk_sets and estimate.p(np.ones(1)) * gain.size < HOPELESS:
        # An effect that fades looks stronger in any group that was followed less long.
        held = np.column_stack([one.score[a.code], other.score[b.code]])
        steady = within_periods(rows.sample, glm.eta, rest.ravel()[code], held)
        estimate = min(estimate, steady, key=lambda one: float(one.z(np.ones(1))) * np.sign(value))
    result = Result(
        "product",
        (a.cells.column, b.cells.column),
        np.outer(one.score > 0, other.score > 0).ravel(),
        estimate.size,
        min(1.0, gain.size * float(estimate.p(np.ones(1)))),
        (rest * weights).ravel() / information[i, j],
        regions=(*regions_of(a.cells, one), *regions_of(b.cells, other)),
    )
    return Product((a, b), (one, other), result, value * rest, absorbed)


def codings_of(cells: Cells, steps: Sequence[int] = ()) -> list[Coding]:
    """The trend; and thresholds (found steps among them) and a U shape, or common levels."""
    index, rows = np.arange(cells.body), cells.rows[: cells.body]
    raw = [Coding(scores(cells), graded=True)] if cells.ordered else []
    if cells.numeric and cells.body > 4:
        for cut in sorted({*np.searchsorted(cells.rank, _CUTS), *steps} - {0, cells.body}):
            side = index >= cut if cells.rank[cut] > 0.5 else index < cut
            raw.append(Coding(side.astype(float)))
        raw.append(Coding((np.abs(cells.z) > 1).astype(float)))
    elif not cells.numeric and cells.body > 2:
        raw += [Coding((index == i) * 1.0) for i in np.argsort(-rows, kind="stable")[:_LEVELS]]
    return [
        replace(c, score=cells.padded(c.score - np.average(c.score, weights=rows))) for c in raw
    ]


def regions_of(cells: Cells, coding: Coding) -> list[Region]:
    """The high side of a coding: some levels, or one or both ends of a range."""
    high = coding.score > 0
    first = np.arange(len(cells)) < high.argmin()
    parts = (high & first, high & ~first) if cells.numeric else (high,)
    return [cells.region(part) for part in parts if part.any()]
