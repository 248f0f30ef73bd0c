"""Effects that depend on a second feature."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress, starmap

import numpy as np
from scipy.special import stdtr, stdtrit

from gam_audit.components.axis import Region
from gam_audit.components.finding import Size
from gam_audit.components.grid import Floats
from gam_audit.components.words import amount
from gam_audit.evidence.effects.breaks import Break
from gam_audit.evidence.effects.cells import Cells
from gam_audit.evidence.effects.paradoxes import ends, scores
from gam_audit.evidence.effects.pattern import HOPELESS, Pattern, Terms
from gam_audit.evidence.effects.reference import Reference

_LEVELS = 6
_SCREENED_CELLS = 5_000_000
_CUTS = (0.15, 0.33, 0.5, 0.67, 0.85)
_FEWEST = 30


@dataclass(frozen=True, slots=True, eq=False)
class Split:
    """A way to compare a feature's cells: `score` is 1 greater where it is `high` than `low`."""

    score: Floats
    high: str
    low: str


@dataclass(frozen=True, slots=True, eq=False)
class Product:
    """An interaction: a split of `a` times one of `b`, and what it adds to each pair of cells."""

    a: Cells
    b: Cells
    one: Split
    other: Split
    size: Size
    p: float
    fitted: Floats

    def explains(self, step: Pattern, floor: float) -> bool:
        """Whether a jump is only this product seen from one side: absent in one of its groups."""
        if step.kind != "jump" or step.contrast is None or step.size is None:
            return False
        for cells, own, groups in ((self.a, self.one, self.other), (self.b, self.other, self.one)):
            if step.features == (cells.name,) and abs(share := step.contrast @ own.score) > 0.5:
                within = step.size.value + self.size.value * share * groups.score.clip(-1, 1)
                return bool((within * np.sign(step.size.value)).min() < floor)
        return False

    def pattern(self, terms: Terms) -> Pattern:
        a, b, one, other = self.a, self.b, self.one, self.other
        way = "higher" if self.size.value > 0 else "lower"
        return Pattern(
            "interaction",
            (a.name, b.name),
            self.p,
            title=f"{a.column.label}: its effect depends on {b.column.label}",
            statement=f"The effect on {terms.subject} of {a.column.label} being {one.high} is "
            f"{way} when {b.column.label} is {other.high} than when it is {other.low}. The two "
            f"effects compared: {terms.words(self.size)}.",
            inside=(one.score > 0)[a.code] & (other.score > 0)[b.code],
            size=self.size,
            regions=(*_regions(a, one), *_regions(b, other)),
        )


def likeliest(features: Sequence[Cells], reference: Reference, most: int) -> list[tuple[str, str]]:
    """The pairs whose product best matches the residuals, for when the model's own may be blind."""
    features = [cells for cells in features if cells.body > 1]
    if len(features) < 2:
        return []
    rows = slice(0, _SCREENED_CELLS // len(features))
    # Two splits of each feature: its trend and its U shape, or two of its levels.
    splits = zip(features, map(_splits, features), strict=True)
    design = np.array([own[end].score[c.code[rows]] for c, own in splits for end in (0, -1)])
    score = (design * reference.residual[rows]) @ design.T
    variance = (design**2 * reference.weight[rows]) @ design.T**2
    gain = (score**2 / np.maximum(variance, 1e-12)).reshape(len(features), 2, -1, 2)
    strength = np.triu(gain.max(axis=(1, 3)), 1)
    best = np.unravel_index(np.argsort(-strength, axis=None)[:most], strength.shape)
    return [(features[a].name, features[b].name) for a, b in zip(*best, strict=True) if a < b]


def interactions(
    pairs: Iterable[tuple[Cells, Cells]],
    possible: int,
    breaks: Mapping[str, Sequence[Break]],
    reference: Reference,
    terms: Terms,
) -> list[Product]:
    """Test the pairs, the clearest first. Each p-value answers for all `possible` pairs.

    A clear product joins the reference before the next is tested, or every feature that goes with
    one of its two would seem to interact as well.
    """

    def tested(a: Cells, b: Cells) -> Product | None:
        splits = _splits(a, breaks[a.name]), _splits(b, breaks[b.name])
        found = _product(a, b, splits, reference, terms.floor)
        if found is None or found.p * possible >= HOPELESS:
            return None
        return replace(found, p=found.p * possible)

    products: list[Product] = []
    first = filter(None, starmap(tested, pairs))
    for offer in sorted(first, key=lambda offer: (offer.p, offer.a.name, offer.b.name)):
        found = tested(offer.a, offer.b) if products else offer
        if found:
            products.append(found)
            reference.shift(found.fitted[found.a.code, found.b.code])
    return products


def _product(
    a: Cells, b: Cells, splits: tuple[list[Split], list[Split]], reference: Reference, floor: float
) -> Product | None:
    """Null: where both are measured, the two effects add.

    Each split of one is multiplied by each of the other, and given a score test beside both
    features' own curves, with Bonferroni's correction. Curves matter: two correlated features'
    product mimics a bend in either.
    """
    both = np.flatnonzero((a.code < a.body) & (b.code < b.body))
    if not all(splits) or len(both) < 4 * _FEWEST:
        return None
    code_a, code_b, residual = a.code[both], b.code[both], reference.residual[both]
    shape = len(a.rows), len(b.rows)
    weights, residuals = (
        np.bincount(code_a * shape[1] + code_b, per_row, shape[0] * shape[1]).reshape(shape)
        for per_row in (reference.weight[both], residual)
    )
    curves_a, curves_b = a.smooth(reference.knots + 2), b.smooth(reference.knots + 2)
    cross = curves_a.T @ weights @ curves_b
    gram = np.block(
        [
            [curves_a.T * weights.sum(axis=1) @ curves_a, cross],
            [cross.T, curves_b.T * weights.sum(axis=0) @ curves_b],
        ]
    )
    # (splits of a, splits of b, curves): each product's projection on the two features' curves.
    of_a, of_b = (np.column_stack([split.score for split in side]) for side in splits)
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
    if not gain[i, j] or abs(value := float(score[i, j] / information[i, j])) < floor:
        return None

    fit_a, fit_b = np.split(fit[i, j], [curves_a.shape[1]])
    rest = np.outer(of_a[:, i], of_b[:, j]) - (curves_a @ fit_a)[:, None] - curves_b @ fit_b
    parts = rest[code_a, code_b] * residual
    if reference.groups is not None:
        parts = np.bincount(np.unique(reference.groups[both], return_inverse=True)[1], parts)
    variance = max(information[i, j] * reference.dispersion, parts @ parts)
    error, freedom = np.sqrt(variance) / information[i, j], max(len(parts) - 1, 1)
    p = min(1.0, 2 * gain.size * float(stdtr(freedom, -abs(value) / error)))
    margin = float(stdtrit(freedom, 0.975) * error)
    size = Size(value, value - margin, value + margin)
    return Product(a, b, splits[0][i], splits[1][j], size, p, value * rest * (weights > 0))


def _splits(cells: Cells, breaks: Sequence[Break] = ()) -> list[Split]:
    """The trend; and thresholds (found steps among them) and a U shape, or common levels."""
    index, rows = np.arange(cells.body), cells.rows[: cells.body]
    sides = ends(cells) if cells.body == 2 and not cells.numeric else ("high", "low")
    raw = [Split(scores(cells), *sides)] if cells.has_direction else []
    if cells.numeric and cells.body > 4:
        cuts = {*np.searchsorted(cells.rank, _CUTS), *(b.cell for b in breaks if b.form == "step")}
        for cut in sorted(cuts - {0, cells.body}):
            place = amount(float(cells.low[cut]), cells.column.unit, 3)
            if cells.rank[cut] > 0.5:
                raw.append(Split((index >= cut).astype(float), f"{place} or more", "lower"))
            else:
                raw.append(Split((index < cut).astype(float), f"under {place}", "higher"))
        raw.append(Split((np.abs(cells.z) > 1).astype(float), "far from its median", "near it"))
    elif not cells.numeric and cells.body > 2:
        commonest = np.argsort(-rows, kind="stable")[:_LEVELS]
        raw += [Split((index == i).astype(float), f"“{cells.levels[i]}”", "not") for i in commonest]
    return [
        replace(s, score=cells.padded(s.score - np.average(s.score, weights=rows))) for s in raw
    ]


def _regions(cells: Cells, split: Split) -> list[Region]:
    """The high side of a split: some levels, or one or both ends of a range."""
    high = split.score[: cells.body] > 0
    if not cells.numeric:
        return [Region(cells.name, levels=tuple(compress(cells.levels, high)))]
    low = np.flatnonzero(~high)
    below = [Region(cells.name, high=float(cells.high[low[0] - 1]))] if high[0] else []
    return below + ([Region(cells.name, low=float(cells.low[low[-1] + 1]))] if high[-1] else [])
