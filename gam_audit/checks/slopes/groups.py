"""For whom a slope differs: the clearest contrast among its cells."""

from __future__ import annotations

from dataclasses import replace
from itertools import combinations, product

import numpy as np

from gam_audit.checks.difference import groups, measured
from gam_audit.checks.interaction import modification
from gam_audit.checks.result import Form, Result
from gam_audit.components.axis import Axis, Region
from gam_audit.components.finding import Size
from gam_audit.components.grid import Floats, Mask
from gam_audit.inference.cells import Cells
from gam_audit.inference.estimate import Estimate

# The groups are chosen to differ, so a sign needs more than the usual 1.96 standard errors.
_SURE_SIGN = 2.5
# A group whose slope has the other sign is preferred to one that is this much clearer.
_PREFERRED = 1.5
_MOST_NAMED = 3


def across_one(slopes: Estimate) -> Result | None:
    """The group whose slope stands out most from the rest, by preference with the other sign."""
    cells = slopes.cells
    rows = cells.rows[: cells.body]
    offers = groups(slopes, stops=(np.cumsum(rows) / (rows.sum() or 1)).tolist())
    # Of a tail or some levels and the rest, the smaller is the group.
    sides = (cells.fewer(g) if g[0] or not (cells.numeric or g[-1]) else g for g in offers)
    found = [group for group in sides if slopes.between(group, ~group).any()]
    if not found:
        return None

    def clarity(group: Mask) -> float:
        flips = _flips(slopes, slopes.mean(np.array([group, ~group])))
        return abs(float(slopes.z(slopes.between(group, ~group)))) * (_PREFERRED if flips else 1)

    group = max(found, key=clarity)
    means = slopes.mean(np.array([group, ~group]))
    here, elsewhere = map(slopes.contrast, means)
    form: Form = "reversed slope" if _flips(slopes, means) else "slope"
    result = measured(slopes, form, means[0] - means[1], group)
    (region,) = result.regions
    few = len(region.levels) <= _MOST_NAMED
    words: dict[str, str | Size] = {
        "how": modification(here, elsewhere).replace("reversed", "different"),
        "group": _words(cells, region) if few else f"one of {len(region.levels)} of its values",
        "first": here,
        "second": elsewhere,
    }
    return replace(result, at=None, words=words)


def across_two(slopes: Estimate, along: int) -> Result | None:
    """How the slope's change `along` one axis depends on the other, in the four clearest cells."""
    cells, other = slopes.grid[along], slopes.grid[1 - along]
    shape, unit = [len(axis) for axis in slopes.grid], np.eye(len(slopes.value))
    grid = np.moveaxis(np.arange(len(unit)).reshape(shape), along, 1)
    squares = product(combinations(range(len(other)), 2), combinations(range(len(cells)), 2))
    corners = {square: grid[np.ix_(*square)].ravel() for square in squares}
    square = max(
        (square for square, four in corners.items() if slopes.known[four].all()),
        key=lambda square: abs(float(slopes.z(np.array([1, -1, -1, 1]) @ unit[corners[square]]))),
        default=None,
    )
    if square is None:
        return None
    four = unit[corners[square]]
    places = [
        (other.region(other.only(i)), cells.region(cells.only(k))) for i, k in product(*square)
    ]
    farthest = int(np.abs(slopes.z(four - slopes.mean(slopes.known))).argmax())
    inside = four[farthest] > 0
    words: dict[str, str | Size] = {
        "how": "changes sign" if _flips(slopes, four) else "varies",
        "group": _words(other, places[0][0]),
        "group_beside": _words(other, places[2][0]),
        "low": _words(cells, places[0][1]),
        "high": _words(cells, places[1][1]),
    }
    words |= {name: slopes.contrast(corner) for name, corner in zip("abcd", four, strict=True)}
    contrast = slopes.between(inside, ~inside)
    return Result(
        "joint slope",
        (cells.column, other.column),
        inside,
        slopes.contrast(contrast),
        contrast=contrast,
        regions=places[farthest],
        words=words,
    )


def _flips(slopes: Estimate, contrasts: Floats) -> bool:
    z = slopes.z(contrasts)
    return bool(z.min() < -_SURE_SIGN and z.max() > _SURE_SIGN)


def _words(cells: Cells, region: Region) -> str:
    return Axis(cells.column).spoken(region)
