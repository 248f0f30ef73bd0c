"""Which findings of two audits are the same, and which differences between them are news."""

from __future__ import annotations

import numpy as np
import pandas as pd
from scipy.special import ndtri

from gam_audit.batch.diff.curves import Gap, Overlay, Version
from gam_audit.components.axis import Region
from gam_audit.components.component import Component
from gam_audit.components.finding import Finding
from gam_audit.components.words import percent
from gam_audit.data.levels import POOLED, match
from gam_audit.evidence.curve import FLANK, SMEAR, Curve, Mask

# Two estimates of one threshold lie within this share of the rows of each other.
_NEAR = 0.12
# The least share of the rows at which missing values or a new level are worth a mention.
_NOTABLE = 0.02


def same(first: Finding, earlier: Component, second: Finding, component: Component) -> bool:
    """By kind and place. An id holds the place to several digits, which no refit repeats."""
    if _about(first, earlier) != _about(second, component):
        return False
    axis = component.axes[0]
    if isinstance(first.at, float) and isinstance(second.at, float) and axis.numeric:
        if first.kind == "spike":
            return bool(np.isclose(first.at, second.at, rtol=1e-3))
        if first.kind == "jump":
            weight = Curve.of(component).weight[:-1]
            share = np.append(0, np.cumsum(weight)) / (weight.sum() or 1)
            return bool(np.ptp(np.interp([first.at, second.at], axis.edges, share)) <= _NEAR)
    if first.kind in ("interaction", "dependence", "leakage"):
        return True
    ours, theirs = _region(first, axis.feature), _region(second, axis.feature)
    if ours is None or theirs is None:
        return True
    if first.kind == "reversal":
        return (ours.high is None) == (theirs.high is None)
    return ours == theirs or bool((axis.cells(ours) & axis.cells(theirs)).any())


def strength(finding: Finding) -> float:
    """A finding's p-value in standard errors; 0 for one that was never tested."""
    return 0.0 if finding.p is None else float(-ndtri(max(finding.p, 1e-300) / 2))


def moved(finding: Finding, overlay: Overlay, own: Version) -> Gap | None:
    """How the contrast that a finding speaks of differs between versions; None if it has none."""
    axis = overlay.axes[0]
    if len(overlay.axes) > 1:
        return None
    seen = overlay.weight > 0
    present = np.arange(axis.size) < axis.size - 1
    if finding.kind == "jump" and axis.numeric and isinstance(finding.at, float):
        below = np.cumsum(overlay.weight * present) / (overlay.weight[:-1].sum() or 1)
        cut = axis.locate(pd.Series([finding.at]))[0]
        return overlay.between(*_flanks(below, int(cut), present))
    region = _region(finding, axis.feature)
    inside = seen & (axis.cells(region) if region else False)
    if finding.kind == "reversal" and inside.any():
        middle = (own.value[inside].max() + own.value[inside].min()) / 2
        return overlay.between(inside & (own.value < middle), inside & (own.value >= middle))
    beside = seen & present & ~inside
    return overlay.between(inside, beside) if inside.any() and beside.any() else None


def _flanks(below: np.ndarray, cut: int, present: Mask) -> tuple[Mask, Mask]:
    cells, threshold = np.arange(len(below)), below[cut - 1] if cut else 0.0
    starts = np.append(0, below[:-1])
    above = (cells >= cut) & (starts < threshold + FLANK + SMEAR)
    return above & present, (cells < cut) & (below > threshold - FLANK - SMEAR)


def crowd(finding: Finding, before: Component, after: Component) -> str:
    """How the rows have changed at a finding that is about one value, or about missing ones."""
    region = _region(finding, after.axes[0].feature)
    if region is None or not (finding.kind == "spike" or region.missing):
        return ""
    return _shares(region, before, after)


def arrivals(before: Component, after: Component) -> str:
    """Missing values or a new level: a cell that one version lacks has no score to compare."""
    axis = after.axes[0]
    known = match(axis.levels, [(level, level) for level in (*before.axes[0].levels, POOLED)])
    regions = [
        Region(axis.feature, missing=True),
        *(
            Region(axis.feature, levels=(new,))
            for new, old in zip(axis.levels, known, strict=True)
            if not old
        ),
    ]
    return next(filter(None, (_shares(r, before, after, _NOTABLE) for r in regions)), "")


def _shares(region: Region, before: Component, after: Component, least: float = 0.0) -> str:
    """Words for a share of the rows that has doubled or halved, by 4 Poisson standard errors."""
    if before.count is None or after.count is None or len(after.axes) > 1:
        return ""
    counts = np.nan_to_num(before.count), np.nan_to_num(after.count)
    rows = np.array(
        [counts[i][c.axes[0].cells(region)].sum() for i, c in enumerate((before, after))]
    )
    totals = np.array([count.sum() or 1 for count in counts])
    share, error = rows / totals, np.sqrt((rows / totals**2).sum())
    if share.max() <= max(2 * share.min(), least) or np.ptp(share) <= 4 * error:
        return ""
    place = after.axes[0].describe(region)
    return f"rows where it is {place} went from {percent(share[0])} to {percent(share[1])}"


def _about(finding: Finding, component: Component) -> object:
    return finding.kind, {name.casefold() for name in finding.features}, component.quantity.kind


def _region(finding: Finding, feature: str) -> Region | None:
    return next((r for r in finding.regions if r.feature.casefold() == feature.casefold()), None)
