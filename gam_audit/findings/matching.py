"""When two findings speak of one pattern: in two views, two classes or two audits."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from gam_audit.components.axis import Region
from gam_audit.components.component import Component
from gam_audit.components.finding import Finding, severity_of
from gam_audit.components.grid import Floats, Mask

# Two estimates of one threshold lie within this share of the rows of each other.
NEAR = 0.12
# Two ranges are one place if they have this share of their rows in common.
_COMMON = 2 / 3


def same(first: Finding, second: Finding, component: Component) -> bool:
    """By kind, features and place. An id holds digits of the place that no refit repeats."""
    if first.kind != second.kind or _names(first) != _names(second):
        return False
    if first.kind == "spike" and isinstance(first.at, float) and isinstance(second.at, float):
        return bool(np.isclose(first.at, second.at, rtol=1e-3))
    if first.kind == "reversal" and first.regions and second.regions:
        return (first.regions[0].high is None) == (second.regions[0].high is None)
    anywhere = first.kind in ("interaction", "dependence", "leakage", "misfit", "calibration")
    anywhere |= first.kind == "shift"
    return anywhere or _touch(first, second, component, NEAR if first.kind == "jump" else 0)


def in_place(earlier: Finding, later: Finding, charts: Sequence[Component]) -> bool:
    """Whether a finding that is the `same` as an earlier one is also about the same patients.

    The first of the `charts` that has a feature says where its rows lie.
    """
    if isinstance(earlier.at, float) and isinstance(later.at, float):
        if later.kind == "spike":
            return bool(np.isclose(earlier.at, later.at, rtol=1e-6))
        if later.kind == "jump" and later.features:
            name = later.regions[0].feature if later.regions else later.features[0]
            if (below := _shares_below(name, [earlier.at, later.at], charts)) is None:
                return earlier.at == later.at
            # In a thin tail, thresholds far apart have few rows between them.
            tail = min(below.max(), 1 - below.min())
            return bool(np.ptp(below) <= min(NEAR / 3, (1 - _COMMON) * tail))
    if not later.regions and isinstance(later.at, str) and later.at != earlier.at:
        return False
    pairs = [(earlier.region_of(region.feature), region) for region in later.regions]
    return len(earlier.regions) == len(pairs) and all(
        old is not None and _coincide(old, new, charts) for old, new in pairs
    )


def _coincide(old: Region, new: Region, charts: Sequence[Component]) -> bool:
    """Whether a region has gained no level, and its range holds much the same rows."""
    if not set(new.levels) <= set(old.levels) or new.missing > old.missing:
        return False
    if (new.low, new.high) in ((old.low, old.high), (None, None)):
        return True
    ends = [
        *(-np.inf if region.low is None else region.low for region in (old, new)),
        *(np.inf if region.high is None else region.high for region in (old, new)),
    ]
    if (old.low, old.high) == (None, None) or (
        below := _shares_below(new.feature, ends, charts)
    ) is None:
        return False
    lows, highs = below[:2], below[2:]
    return bool(highs.min() - lows.max() > _COMMON * (highs.max() - lows.min()))


def _shares_below(name: str, values: Sequence[float], charts: Sequence[Component]) -> Floats | None:
    for chart in charts:
        for place, axis in enumerate(chart.axes):
            if axis.feature == name and axis.numeric:
                rows = np.append(0, _rows_along(chart, place)[:-1].cumsum())
                return np.interp(values, axis.edges, rows / (rows[-1] or 1))
    return None


def _rows_along(component: Component, axis: int) -> Floats:
    others = tuple(place for place in range(len(component.axes)) if place != axis)
    return component.weights.sum(axis=others)


def one_each(findings: Sequence[Finding], components: Mapping[str, Component]) -> list[Finding]:
    """One finding for each fault of a model. The one that stands takes the greater harm.

    The clearest of the rows' patterns come first, then what the model has wrong, and last what it
    merely shows.
    """
    kept: list[Finding] = []
    for finding in sorted(findings, key=_precedence):
        component = components[finding.component]
        own = (
            i
            for i, other in enumerate(kept)
            if components[other.component].model == component.model
        )
        place = next((i for i in own if _covers(kept[i], finding, component)), None)
        if place is None:
            kept.append(finding)
        elif _is_error(finding) or (_is_recoding(kept[place]) and finding.harm > kept[place].harm):
            kept[place] = _joined(kept[place], finding)
    return kept


def _precedence(finding: Finding) -> tuple[object, ...]:
    vague = finding.kind == "misfit"
    return (
        finding.form != "shifted outcome",
        not _is_recoding(finding),
        finding.p is None,
        _is_error(finding),
        vague,
        finding.p,
        -finding.harm,
        finding.id,
    )


def _covers(finding: Finding, other: Finding, component: Component) -> bool:
    """Whether a finding leaves nothing for a later one to say."""
    if same(finding, other, component):
        return True
    if "shift" in (finding.kind, other.kind):
        return _is_recoding(finding) and _follows_from(other, finding)
    if _is_error(finding) and _is_error(other) and finding.features:
        return set(finding.features) < set(other.features) or _within(other, finding)
    if not _within(other, finding):
        return False
    if _is_error(finding):
        return other.p is None
    if other.p is None:
        bends = other.kind == "paradox" and finding.kind in ("jump", "reversal")
        there = finding.kind != "paradox" and _touch(finding, other, component, NEAR / 4)
        return finding.kind == "leakage" or bends or there
    # What the model has wrong about a pattern of the rows is part of that pattern.
    lacked = "model" not in finding.seen_in and finding.features == other.features
    spike = finding.kind == "spike" and finding.regions == other.regions
    return other.kind == "misfit" and (
        spike or (lacked and finding.kind not in ("spike", "outlier"))
    )


def _is_recoding(finding: Finding) -> bool:
    return finding.kind == "shift" and (finding.account.tested or finding.form == "shifted outcome")


def _follows_from(finding: Finding, shift: Finding) -> bool:
    """A changed input accounts for its own odd values, and for the errors where it is."""
    name, *across = shift.features
    if shift.form == "shifted outcome":
        return finding.features == (name,) or (finding.kind != "shift" and name in finding.features)
    if finding.kind == "shift":
        return finding.features[0] == name and not finding.account.tested
    if name in finding.features and finding.kind != "leakage":
        return _within(finding, shift) or _is_error(finding)
    if finding.kind == "calibration" or not across:
        return finding.kind == "calibration" and (not across or finding.harm < 2 * shift.harm)
    ours, theirs = shift.regions[-1], finding.region_of(shift.regions[-1].feature)
    return bool(_is_error(finding) and theirs and set(theirs.levels) & set(ours.levels))


def _within(finding: Finding, other: Finding) -> bool:
    return bool(finding.features) and set(finding.features) <= set(other.features)


def _joined(finding: Finding, error: Finding) -> Finding:
    """A misfit that a pattern of the rows accounts for is told as that pattern, missed."""
    harm = max(finding.harm, error.harm)
    if (
        finding.kind not in ("spike", "misfit", "shift")
        and error.kind == "misfit"
        and not _is_error(finding)
    ):
        facts = (finding.statement, *finding.facts)
        title = f"{finding.title}, and the model misses it"
        title = error.title if len(error.regions) > 1 else title  # a subgroup says who they are
        finding = replace(error, title=title, facts=facts, seen_in=finding.seen_in)
    elif finding.kind in ("spike", "shift"):
        errs = finding.errs or (_is_error(error) and error.severity != "low")
        finding = replace(finding, facts=(error.statement, *finding.facts), errs=errs)
    return replace(finding, harm=harm, severity=severity_of(harm))


def _is_error(finding: Finding) -> bool:
    """Whether the rows contradict the model here."""
    return finding.p is not None and finding.cause == "model error"


def _touch(first: Finding, second: Finding, component: Component, reach: float) -> bool:
    """Whether their regions overlap on the first axis, or have only `reach` of the rows between."""
    axis = component.axes[0]
    ours, theirs = (finding.region_of(axis.feature) for finding in (first, second))
    if ours is None or theirs is None or ours == theirs:
        return True
    cells = axis.cells(ours), axis.cells(theirs)
    if (cells[0] & cells[1]).any() or not (axis.numeric and reach):
        return bool((cells[0] & cells[1]).any())
    return _between(*cells, _rows_along(component, 0)) <= reach


def _between(ours: Mask, theirs: Mask, rows: Floats) -> float:
    """The share of the rows in the bins between two runs of bins."""
    if not ours[:-1].any() or not theirs[:-1].any():
        return np.inf
    lower, upper = sorted((np.flatnonzero(cells[:-1]) for cells in (ours, theirs)), key=min)
    return float(rows[lower[-1] + 1 : upper[0]].sum() / (rows[:-1].sum() or 1))


def _names(finding: Finding) -> set[str]:
    return {name.casefold() for name in finding.features}
