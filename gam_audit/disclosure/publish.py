"""A whole record as it may leave the rows. Every report, prompt and review is drawn from this."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import astuple, replace
from itertools import compress

import numpy as np
import pandas as pd

from gam_audit.components.axis import Region
from gam_audit.components.comparison import Comparison
from gam_audit.components.component import Component
from gam_audit.components.finding import Finding, Size
from gam_audit.components.model import CalibrationBin, Fit, Model
from gam_audit.components.record import Cohort, Record
from gam_audit.components.words import roundest
from gam_audit.disclosure.grids import withhold
from gam_audit.disclosure.ledger import GroupLedger
from gam_audit.disclosure.strata import significant, subject

_DIGITS = 4


def publish(record: Record, fits: Sequence[Fit], *, part: bool = False) -> Record:
    """The record with nothing in it of fewer than `min_cell` people.

    Findings go first: their sentences are already written, so it is the components that give way.
    The rows are a `part` if they are a subset of a table that may have an audit of its own.
    """
    ledgers = _ledgers(fits, record.control.min_cell, part)
    components = {component.id: component for component in record.components}
    findings = (
        _finding(f, components[f.component], ledgers[components[f.component].model])
        for f in record.findings
    )
    return replace(
        record,
        findings=tuple(finding for finding in findings if finding),
        components=tuple(withhold(c, ledgers[c.model]) for c in record.components),
        models=tuple(_model(model, record.cohort, ledgers[model.id]) for model in record.models),
        cohort=_cohort(record.cohort, next(iter(ledgers.values()))),
    )


def later(findings: Sequence[Finding], fit: Fit) -> list[Finding]:
    """Findings about components that are published already, so that no cut can move to suit them.

    Their patients are blurred: an exact count could be set against the counts of those bins.
    """
    assert fit.table is not None
    ledger, components = (
        GroupLedger(fit.table, fit.table.min_cell),
        {c.id: c for c in fit.components},
    )
    shown = []
    for finding in filter(None, (_finding(f, components[f.component], ledger) for f in findings)):
        blurred = ledger.rules.blur(np.array([finding.patients or 0.0], float)).item()
        shown.append(replace(finding, patients=max(round(blurred), ledger.rules.min_cell)))
    return shown


def _ledgers(fits: Sequence[Fit], min_cell: int, part: bool) -> dict[str, GroupLedger]:
    """One for each model. Models of the same rows, in the same order, share what is entered."""
    ledgers: dict[str, GroupLedger] = {}
    for fit in fits:
        ledger = GroupLedger(fit.table, min_cell, part=part)
        for earlier in ledgers.values():
            ledger.share_with(earlier)
        ledgers[fit.model.id] = ledger
    return ledgers


def _finding(finding: Finding, component: Component, ledger: GroupLedger) -> Finding | None:
    """None if it is about a few people. Otherwise its regions are entered in the ledger."""
    rules, regions = ledger.rules, []
    if finding.patients is not None and 0 < finding.patients < rules.min_cell:
        return None
    for region in finding.regions:
        if ledger.table is not None and region.feature in ledger.table.features:
            values = ledger.table.features[region.feature]
            people = [rules.people((values == level).to_numpy()) for level in region.levels]
            if people and (not any(people) or any(0 < some < rules.min_cell for some in people)):
                return None
            region = replace(region, levels=tuple(compress(region.levels, people)))
            if values.dtype == float:
                region = _entered(region, values, component, ledger)
        elif component.count is not None:
            region = _within_cuts(region, component)
        regions.append(region)
    size = finding.size and Size(*(end and _short(end) for end in astuple(finding.size)))
    p, q = (chance and _short(chance) for chance in (finding.p, finding.q))
    return replace(finding, regions=tuple(regions), size=size, harm=_short(finding.harm), p=p, q=q)


def _entered(
    region: Region, values: pd.Series, component: Component, ledger: GroupLedger
) -> Region:
    """The region, left open where it would end at an extreme. Its other ends become cuts."""
    low = -np.inf if region.low is None else region.low
    high = np.inf if region.high is None else region.high
    inside = values.between(low, high).to_numpy()
    if (region.low is None and region.high is None) or not inside.any():
        return region
    cuts = [low] if np.isfinite(low) else []
    if (values > high).any():
        cuts.append(roundest(np.nextafter(high, np.inf), values[values > high].min()))
    ledger.settle_cuts(region.feature, cuts)
    if ledger.rules.allows(inside) and not region.missing:
        ledger.enter(subject(component.quantity), inside)
    return _opened(region, *ledger.rules.span(values.to_numpy()))


def _within_cuts(region: Region, component: Component) -> Region:
    """Without rows, a region that ends where its axis does ends at the model's extreme patient."""
    edges = next((axis.edges for axis in component.axes if axis.feature == region.feature), ())
    if len(edges) < 3 or region.low == region.high:
        return region
    return _opened(region, np.nextafter(edges[0], np.inf), np.nextafter(edges[-1], -np.inf))


def _opened(region: Region, least: float, most: float) -> Region:
    low = None if region.low is None or region.low < least else min(region.low, most)
    high = None if region.high is None or region.high > most else max(region.high, least)
    if low is None and high is None:
        return replace(region, low=least) if region.low is not None else replace(region, high=most)
    return replace(region, low=low, high=high)


def _model(model: Model, cohort: Cohort, ledger: GroupLedger) -> Model:
    """Scores to four digits. The mean outcome is noisy where another's rows differ by a few."""
    metrics, intervals = dict(model.metrics), dict(model.intervals)
    if "observed" in metrics and ledger.table is not None:
        rows = metrics["rows"]
        apart = ((cohort.rows or rows) - rows) / ledger.visits
        if ledger.part or 0 < apart < ledger.rules.min_cell:
            shift = _noisy(metrics["observed"], rows, ledger.visits, ledger) - metrics["observed"]
            metrics["observed"] += shift
            low, high = intervals["observed"]
            intervals["observed"] = low + shift, high + shift
    return replace(
        model,
        metrics={name: _short(value) for name, value in metrics.items()},
        intervals={name: (_short(low), _short(high)) for name, (low, high) in intervals.items()},
        calibration=_calibration(model.calibration, ledger),
        comparisons=tuple(_comparison(one, ledger) for one in model.comparisons),
    )


def _comparison(comparison: Comparison, ledger: GroupLedger) -> Comparison:
    """Its outcomes are blurred already. So are head counts that a near cut, or the whole of a
    table, could be set against.
    """
    if not ledger.part and not (comparison.column and comparison.column.ordered):
        return comparison
    people = ledger.rules.blur(np.array([group.patients for group in comparison.groups], float))
    counted = zip(comparison.groups, np.maximum(people, ledger.rules.min_cell), strict=True)
    return replace(comparison, groups=tuple(replace(g, patients=int(n)) for g, n in counted))


def _calibration(bins: Sequence[CalibrationBin], ledger: GroupLedger) -> tuple[CalibrationBin, ...]:
    """Neighbours are joined until each holds the rows of `min_cell` patients; two must remain."""
    count = np.array([one.count for one in bins], float)
    least = ledger.rules.min_cell * ledger.visits
    groups = min(len(bins), int(count.sum() // least))
    while groups >= 2 and count.min() * (len(bins) // groups) < least:
        groups -= 1
    if groups < 2:
        return ()
    group = np.arange(len(bins)) * groups // len(bins)
    rows = np.bincount(group, count).astype(float)
    predicted = np.bincount(group, count * [one.predicted for one in bins]) / rows
    events = np.bincount(group, count * [one.observed for one in bins]).astype(float)
    observed = ledger.noisy_means(events, rows, 1).clip(0, 1) if ledger.part else events / rows
    return tuple(
        CalibrationBin(significant(said, 3), significant(seen, 2), int(size))
        for said, seen, size in zip(predicted, observed, rows, strict=True)
    )


def _cohort(cohort: Cohort, ledger: GroupLedger) -> Cohort:
    if cohort.mean is None or cohort.rows is None:
        return cohort
    visits = cohort.rows / (cohort.patients or cohort.rows)
    mean = _noisy(cohort.mean, cohort.rows, visits, ledger) if ledger.part else cohort.mean
    return replace(cohort, mean=_short(mean))


def _noisy(mean: float, rows: float, visits: float, ledger: GroupLedger) -> float:
    """A mean outcome of rows that come `visits` to a patient. The same sum draws the same noise."""
    if ledger.table is None or (y := ledger.table.y) is None:
        return mean
    spread = 1.0 if np.isin(y, (0, 1)).all() else float(y.std())
    spread *= ledger.rules.leverage
    noise = ledger.rules.noise(np.array([round(mean * rows, 6)])).item() * spread * visits
    return float(np.clip(mean + noise / rows, y.min(), y.max()))


def _short(value: float) -> float:
    return value if float(value).is_integer() else significant(value, _DIGITS)
