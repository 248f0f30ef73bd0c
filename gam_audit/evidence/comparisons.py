"""A model's scores in each group, as they may be published."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from gam_audit.components.comparison import Alerts, Comparison, Served
from gam_audit.components.finding import Size
from gam_audit.components.grid import Floats, Mask
from gam_audit.data.column import Column
from gam_audit.data.table import Table
from gam_audit.disclosure.rules import Disclosure
from gam_audit.disclosure.strata import significant
from gam_audit.evidence.examination import Examination
from gam_audit.inference.groups import Groups
from gam_audit.inference.sample import Sample
from gam_audit.inference.scores import scores

EVERYONE = "All patients"
_MEASURES = ("auroc", "c_index", "r2")
_Z = 1.96
# With fewer events, or fewer without one, a measure of discrimination is noise.
_FEWEST_EVENTS = 10
# A share of fewer people than this many times `min_cell` would be mostly blur.
_BLURS = 10


def compared(exam: Examination, across: list[Groups]) -> tuple[Comparison, ...]:
    """Everyone first, and then each column's groups."""
    predicted, threshold = exam.fit.predicted, exam.model.threshold
    if predicted is None or exam.table.y is None or not (across or threshold is not None):
        return ()
    bare = replace(exam.table, features=exam.table.features[[]], unused=None, across=None)
    measure = next((name for name in _MEASURES if name in exam.model.metrics), "")

    def comparison(column: Column | None, groups: dict[str, Mask]) -> Comparison:
        served = (
            _served(name, bare.take(np.flatnonzero(rows)), predicted[rows], exam, measure)
            for name, rows in groups.items()
        )
        return Comparison(column, measure, tuple(served))

    return (
        comparison(None, {EVERYONE: np.ones(len(bare), dtype=bool)}),
        *(
            comparison(one.drawn, {name: one.code == at for at, name in enumerate(one.levels)})
            for one in across
        ),
    )


def _served(name: str, table: Table, predicted: Floats, exam: Examination, measure: str) -> Served:
    assert table.outcome is not None and table.y is not None
    rules = replace(exam.rules, groups=table.groups, weights=table.weights)
    found = scores(table, predicted)
    people, classes = rules.people(np.ones(len(table), dtype=bool)), table.outcome.classes
    y = table.y if table.followup is None else table.y * (table.followup <= table.horizon)
    rarest = min((rules.people(y == k) for k in range(len(classes))), default=people)
    served = Served(name, people)
    if measure in found and rarest >= max(_FEWEST_EVENTS, rules.min_cell):
        served = replace(served, discrimination=_rounded(found[measure], 2))
    if "observed" not in found:
        return served
    mean, observed = found["predicted"].value, found["observed"]
    served = replace(served, predicted=significant(mean, 3))
    if not classes:
        margin = observed.value - (observed.lower or 0)
        noise = rules.noise(np.array([observed.value])).item() * float(table.y.std()) / people
        seen = significant(observed.value + noise, 4)
        error = margin * float(np.std(table.y - predicted) / (table.y.std() or 1))
        gap = Size(seen - mean, seen - mean - error, seen - mean + error)
        return replace(served, observed=seen, gap=_rounded(gap, 2))
    if exam.model.threshold is not None:
        served = replace(served, alerts=_alerts(table, predicted, exam.model.threshold, rules))
    if rarest < rules.min_cell:
        return served
    seen = float(_blurred(np.array([observed.value]), people, rules).item())
    low, high = _wilson(seen, observed, people, rules.blurring)
    gap = _rounded(Size(seen / mean, low / mean, high / mean), 3)
    return replace(served, observed=significant(seen, 3), gap=gap)


def _blurred(shares: Floats, people: int, rules: Disclosure) -> Floats:
    """Shares of a group, from blurred counts of its people."""
    return np.minimum(rules.blur(shares * people) / people, 1)


def _wilson(share: float, exact: Size, people: int, blurring: float) -> tuple[float, float]:
    """Wilson's interval about a blurred share, for as many people as the exact one is worth."""
    margin = max((exact.upper or 0) - exact.value, exact.value - (exact.lower or 0))
    worth = (
        significant(exact.value * (1 - exact.value) * (_Z / margin) ** 2, 2) if margin else people
    )
    worth /= 1 + blurring * worth / people**2 / max(share * (1 - share), 1e-9)
    half = _Z * np.sqrt(share * (1 - share) * worth + _Z**2 / 4)
    middle, total = share * worth + _Z**2 / 2, worth + _Z**2
    return float(middle - half) / total, float(middle + half) / total


def _alerts(table: Table, predicted: Floats, threshold: float, rules: Disclosure) -> Alerts | None:
    """Events are those by the horizon, under follow-up (Vickers et al., BMC Med Inform 2008)."""
    sample, people = Sample.outcome(table), rules.people(np.ones(len(table), dtype=bool))
    # A score that equals the threshold alerts, whatever its last digit has been through.
    alert, event = predicted >= threshold * (1 - 1e-12), sample.y == 1
    if sample.followup is not None:
        event &= sample.followup <= sample.horizon
    alerted = sample.average(alert.astype(float))
    hit, miss = (sample.observed(side) if side.any() else 0.0 for side in (alert, ~alert))
    shares = np.array([alerted * hit, alerted * (1 - hit), (1 - alerted) * miss]).round(12)
    if np.isnan(shares).any():
        return None
    true, false, missed = _blurred(shares, people, rules).tolist()

    def share(part: float, whole: float, rows: Mask) -> float | None:
        return round(part / whole, 3) if rules.people(rows) >= _BLURS * rules.min_cell else None

    return Alerts(
        round(min(true + false, 1), 3),
        share(true, true + missed, event),
        share(true, true + false, alert),
        round(true - false * threshold / (1 - threshold), 3),
    )


def _rounded(size: Size, digits: int) -> Size:
    return Size(*(significant(end or 0, digits) for end in (size.value, size.lower, size.upper)))
