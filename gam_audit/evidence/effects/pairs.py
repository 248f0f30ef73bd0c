"""Effects that depend on a second feature."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import stdtr, stdtrit

from gam_audit.components.axis import Region
from gam_audit.components.finding import Size
from gam_audit.components.grid import Floats
from gam_audit.evidence.effects.cells import Cells
from gam_audit.evidence.effects.paradoxes import ends, scores
from gam_audit.evidence.effects.pattern import HOPELESS, Pattern, Terms
from gam_audit.evidence.effects.reference import Reference

_LEVELS = 6
_FEWEST = 30


@dataclass(frozen=True, slots=True, eq=False)
class Split:
    """A way to compare a feature's cells: `score` is 1 greater where it is `high` than `low`."""

    score: Floats
    high: str
    low: str


def likeliest(features: Sequence[Cells], reference: Reference, most: int) -> list[tuple[str, str]]:
    """The pairs whose product best matches the residuals, for when the model's own may be blind."""
    features = [cells for cells in features if cells.body > 1]
    if len(features) < 2:
        return []
    rows = slice(0, 200_000)
    first = [_splits(cells)[0].score[cells.code[rows]] for cells in features]
    design = np.array(first)
    score = (design * reference.residual[rows]) @ design.T
    variance = (design**2 * reference.weight[rows]) @ design.T**2
    strength = np.triu(score**2 / np.maximum(variance, 1e-12), 1)
    best = np.unravel_index(np.argsort(-strength, axis=None)[:most], strength.shape)
    return [(features[a].name, features[b].name) for a, b in zip(*best, strict=True) if a < b]


def interactions(
    pairs: Iterable[tuple[Cells, Cells]], possible: int, reference: Reference, terms: Terms
) -> list[Pattern]:
    """Test the pairs, the clearest first. Each p-value answers for all `possible` pairs.

    A clear product joins the reference before the next is tested, or every feature that goes with
    one of its two would seem to interact as well.
    """
    first = [(found[0].p, a, b) for a, b in pairs if (found := _product(a, b, reference, terms))]
    patterns = []
    for p, a, b in sorted(first, key=lambda offer: (offer[0], offer[1].name, offer[2].name)):
        if p * possible < HOPELESS and (found := _product(a, b, reference, terms)):
            pattern, product = found
            if pattern.p * possible < HOPELESS:
                patterns.append(replace(pattern, p=pattern.p * possible))
                reference.shift(product[a.code, b.code])
    return patterns


def _product(
    a: Cells, b: Cells, reference: Reference, terms: Terms
) -> tuple[Pattern, Floats] | None:
    """Null: where both are measured, the two effects add. Also gives the fitted product per cell.

    A few products are tried, each a score test beside both features' own curves, with Bonferroni's
    correction. Curves matter: two correlated features' product mimics a bend in either.
    """
    both = np.flatnonzero((a.code < a.body) & (b.code < b.body))
    if min(a.body, b.body) < 2 or len(both) < 4 * _FEWEST:
        return None
    code_a, code_b = a.code[both], b.code[both]
    residual, weight = reference.residual[both], reference.weight[both]
    shape = len(a.rows), len(b.rows)

    def table(per_row: Floats) -> Floats:
        sums = np.bincount(code_a * shape[1] + code_b, per_row, shape[0] * shape[1])
        return sums.reshape(shape).astype(float)

    weights, residuals = table(weight), table(residual)
    curves_a, curves_b = a.smooth(reference.knots + 2), b.smooth(reference.knots + 2)
    cross = curves_a.T @ weights @ curves_b
    inverse = np.linalg.pinv(
        np.block(
            [
                [curves_a.T * weights.sum(axis=1) @ curves_a, cross],
                [cross.T, curves_b.T * weights.sum(axis=0) @ curves_b],
            ]
        ),
        rcond=1e-9,
        hermitian=True,
    )
    offers = []
    for one in _splits(a):
        for other in _splits(b):
            along_a, along_b = (
                one.score * (weights @ other.score),
                other.score * (one.score @ weights),
            )
            fit = inverse @ np.concatenate([along_a @ curves_a, along_b @ curves_b])
            fit_a, fit_b = np.split(fit, [curves_a.shape[1]])
            rest = np.outer(one.score, other.score) - (curves_a @ fit_a)[:, None] - curves_b @ fit_b
            information = float(np.vdot(weights, rest**2))
            if information > 1:
                score = float(np.vdot(residuals, rest))
                offers.append((score**2 / information, score, information, rest, one, other))
    if not offers:
        return None
    _, score, information, rest, one, other = max(offers, key=lambda offer: offer[0])
    if abs(score / information) < terms.floor:
        return None
    parts = rest[code_a, code_b] * residual
    if reference.groups is not None:
        parts = np.bincount(np.unique(reference.groups[both], return_inverse=True)[1], parts)
    error = np.sqrt(max(information * reference.dispersion, parts @ parts)) / information
    value, freedom = score / information, max(len(parts) - 1, 1)
    p = min(1.0, 2 * len(offers) * float(stdtr(freedom, -abs(value) / error)))
    margin = float(stdtrit(freedom, 0.975) * error)
    size = Size(value, value - margin, value + margin)
    return _pattern(a, b, one, other, size, p, terms), value * rest * (weights > 0)


def _splits(cells: Cells) -> list[Split]:
    rows = cells.rows[: cells.body]
    sides = ends(cells) if cells.body == 2 and not cells.numeric else ("high", "low")
    raw = [Split(scores(cells), *sides)] if cells.has_direction else []
    if cells.numeric and cells.body > 4:
        raw.append(Split((cells.rank > 0.8).astype(float), "in its top fifth", "lower"))
        raw.append(Split((cells.rank < 0.2).astype(float), "in its bottom fifth", "higher"))
    elif not cells.numeric and cells.body > 2:
        raw += [
            Split((np.arange(cells.body) == cell).astype(float), f"“{cells.levels[cell]}”", "not")
            for cell in np.argsort(-rows, kind="stable")[:_LEVELS]
        ]
    return [
        Split(cells.padded(s.score - np.average(s.score, weights=rows)), s.high, s.low) for s in raw
    ]


def _pattern(
    a: Cells, b: Cells, one: Split, other: Split, size: Size, p: float, terms: Terms
) -> Pattern:
    inside = (one.score > 0)[a.code] & (other.score > 0)[b.code]
    way = "higher" if size.value > 0 else "lower"
    return Pattern(
        "interaction",
        (a.name, b.name),
        p,
        title=f"{a.column.label}: its effect depends on {b.column.label}",
        statement=f"The effect on {terms.subject} of {a.column.label} being {one.high} is {way} "
        f"when {b.column.label} is {other.high} than when it is {other.low}. The two effects "
        f"compared: {terms.words(size)}.",
        inside=inside,
        size=size,
        regions=(_region(a, one), _region(b, other)),
    )


def _region(cells: Cells, split: Split) -> Region:
    """The high side of a split."""
    high = np.flatnonzero(split.score > 0)
    if not cells.numeric:
        return Region(cells.name, levels=tuple(cells.levels[cell] for cell in high))
    if high[0]:
        return Region(cells.name, low=float(cells.low[high[0]]))
    return Region(cells.name, high=float(cells.high[high[-1]]))
