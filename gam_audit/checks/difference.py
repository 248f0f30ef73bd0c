"""Some cells against the rest: at a place that is named, or wherever they differ most."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from itertools import combinations

import numpy as np
from scipy.special import chdtrc, ndtr

from gam_audit.checks.result import Form, Result
from gam_audit.components.grid import Floats, Mask
from gam_audit.inference.cells import Cells
from gam_audit.inference.estimate import Estimate

# Where a window may start and end, as shares of the rows; and how many levels may be one.
STOPS = (0.02, 0.05, *(np.arange(1, 10) / 10), 0.95, 0.98)
MOST_LEVELS = 100
_GRID_STOPS, _GRID_LEVELS = (0.25, 0.5, 0.75), 8


def difference(estimate: Estimate, inside: Mask, form: Form = "region") -> Result | None:
    """Null: these cells have the mean of the rest of the body. None if either side is unknown."""
    inside, beside = inside & estimate.known, estimate.cells.recorded & estimate.known & ~inside
    if not inside.any() or not beside.any():
        return None
    return measured(estimate, form, estimate.between(inside, beside), inside, (inside, beside))


def sign(estimate: Estimate, inside: Mask) -> Result | None:
    """Null: these cells average to zero, for a quantity whose sign means something."""
    inside = inside & estimate.known
    return measured(estimate, "sign", estimate.mean(inside), inside) if inside.any() else None


def missingness(estimate: Estimate, floor: float) -> Result | None:
    """Null: other features held equal, the outcome is the same whether or not this is missing."""
    cells, missing = estimate.cells, estimate.cells.only(-1)
    contrast = missing - pooled(estimate, cells.recorded)
    found = measured(estimate, "missingness", contrast, missing, (missing, ~missing))
    return replace(found, cause="selection") if abs(found.value) >= floor else None


def pooled(estimate: Estimate, where: Mask) -> Floats:
    """The contrast for the effect that these cells would show if they were one.

    Odds do not average: the pooled log-odds lie about halfway between the mean by rows and the
    mean by precision. Without this a strong feature, missing at random, would seem informative.
    """
    rows = where * estimate.cells.rows
    return (estimate.mean(where) + rows / rows.sum()) / 2


def measured(
    estimate: Estimate,
    form: Form,
    contrast: Floats,
    inside: Mask,
    compared: tuple[Mask, Mask] | None = None,
) -> Result:
    """One contrast as a result, with the region of the cells `inside`."""
    region = estimate.cells.region(inside)
    return Result(
        form,
        (estimate.cells.column,),
        inside,
        estimate.contrast(contrast),
        float(estimate.p(contrast)),
        contrast,
        compared,
        at=region.levels[0] if len(region.levels) == 1 else None,
        regions=(region,),
    )


def windows(
    cells: Cells, stops: Sequence[float] = STOPS, most_levels: int = MOST_LEVELS
) -> tuple[Mask, Mask]:
    """Masks as rows: first each tail, level and cell beyond the body; then each run in between."""
    index, rows = np.arange(len(cells)), cells.rows[: cells.body]
    singles = [cell for cell in range(cells.body, len(cells)) if cells.rows[cell]]
    cuts: list[int] = []
    if cells.numeric:
        below = np.cumsum(rows)
        found = np.abs(below[:-1, None] - np.multiply(stops, rows.sum()))
        cuts = sorted({*(found.argmin(axis=0) + 1).tolist()}) if cells.body > 1 else []
    else:
        fullest = np.argsort(-rows, kind="stable").tolist()
        singles += fullest[: 1 if cells.body == 2 else most_levels]
    ends = [*(index < cut for cut in cuts), *(index == cell for cell in singles)]
    runs = [(index >= start) & (index < stop) for start, stop in combinations(cuts, 2)]
    shape = -1, len(cells)
    return np.array(ends, bool).reshape(shape), np.array(runs, bool).reshape(shape)


def groups(estimate: Estimate, stops: Sequence[float] = STOPS) -> Mask:
    """The windows, and levels with like values together. They describe, and test nothing."""
    cells, found = estimate.cells, np.vstack(windows(estimate.cells, stops))
    if not cells.numeric:
        order = estimate.seen[np.argsort(estimate.value[estimate.seen])]
        cuts = np.unique(np.linspace(2, len(order) - 2, MOST_LEVELS).astype(int))
        found = np.vstack([found, *(cells.only(order[:cut]) for cut in cuts if len(order) > 3)])
    return found


def rest_of(estimate: Estimate, inside: Mask) -> Floats:
    """The contrast of each window, a row of `inside`, with the rest of the body."""
    return estimate.between(inside, estimate.cells.recorded & ~inside)


def widest(estimate: Estimate, floor: float, *, relative: bool) -> Result | None:
    """Of the windows of a grid that lie `floor` or more from zero, the one least due to chance.

    Values that are `relative` are known only up to a constant, so a window is set against the
    rest. The p-value is the window's own: it does not allow for the search.
    """
    grid = estimate.grid
    coarse = (_GRID_STOPS, _GRID_LEVELS) if len(grid) > 1 else ()
    sides = []
    weight = estimate.weight.reshape([len(cells) for cells in grid])
    for along, cells in enumerate(grid):
        rows = np.moveaxis(weight, along, 0).reshape(len(cells), -1).sum(axis=1)
        ends, runs = windows(replace(cells, rows=rows), *coarse)
        others = cells.recorded & ~ends[: len(ends) if cells.numeric or cells.body == 2 else 0]
        sides.append(np.vstack([ends, others, runs, np.ones(len(cells), bool)]))
    inside = reduce(np.kron, sides)
    contrasts = estimate.between(inside, ~inside) if relative else estimate.mean(inside)
    sizes = np.abs(contrasts @ estimate.value)
    z = np.where(sizes >= floor, sizes / np.maximum(estimate.error(contrasts), 1e-12), 0)
    # A window and the rest say the same thing; the smaller is the place to mark.
    best = int(np.lexsort(((inside @ estimate.weight).round(9), -(z / (z.max() or 1)).round(6)))[0])
    if not z[best]:
        return None
    chosen = np.unravel_index(best, [len(side) for side in sides])
    masks = (side[index] for side, index in zip(sides, chosen, strict=True))
    return Result(
        "region",
        tuple(cells.column for cells in grid),
        inside[best],
        estimate.contrast(contrasts[best]),
        float(estimate.p(contrasts[best])),
        contrasts[best],
        regions=tuple(
            c.region(mask) for c, mask in zip(grid, masks, strict=True) if not mask.all()
        ),
    )


def any_region(z: float, cells: Cells, choices: int) -> float:
    """The p-value of a region that was picked by eye from so many cells, as the best of all.

    Regions are runs of bins, or any set of levels. Bonferroni's bound over them and Scheffé's
    (1953) over all contrasts both hold, and the number of cells alone decides which is sharper, so
    the lesser is valid.
    """
    regions = choices * (choices - 1) / 2 if cells.numeric else 2.0 ** min(choices - 1, 100) - 1
    return float(min(1, 2 * ndtr(-abs(z)) * regions, chdtrc(choices - 1, z**2)))
