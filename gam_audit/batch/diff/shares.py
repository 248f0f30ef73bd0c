"""How the rows have moved between two audits, where no curve could show it."""

from __future__ import annotations

import numpy as np

from gam_audit.components.axis import Region
from gam_audit.components.component import Component
from gam_audit.components.finding import Finding
from gam_audit.components.words import percent
from gam_audit.data.names import POOLED, match

# The least share of the rows at which missing values or a new level are worth a mention.
_NOTABLE = 0.02


def crowd(finding: Finding, before: Component, after: Component) -> str:
    """How the rows have changed at a finding that is about one value, or about missing ones."""
    region = finding.region_of(after.axes[0].feature)
    if region is None or not (finding.kind == "spike" or region.missing):
        return ""
    return _shares(region, before, after)


def arrivals(before: Component, after: Component) -> str:
    """Missing values or a new level: a cell that one version lacks has no score to compare."""
    axis = after.axes[0]
    known = match(axis.levels, [(level, level) for level in (*before.axes[0].levels, POOLED)])
    new = (level for level, old in zip(axis.levels, known, strict=True) if not old)
    regions = [
        Region(axis.feature, missing=True),
        *(Region(axis.feature, levels=(n,)) for n in new),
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
    words = [percent(one) for one in share]
    if region.low is not None and share.min() > 0:
        # Where a value is no pile, it shares a bin with others, and may hold no row at all.
        words[share.argmin()] = f"at most {words[share.argmin()]}"
    return f"rows where it is {after.axes[0].spoken(region)} went from {words[0]} to {words[1]}"
