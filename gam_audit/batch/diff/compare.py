"""What changed between two audits, apart from what a refit on other rows would change anyway."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from gam_audit.batch.diff import findings
from gam_audit.batch.diff.curves import Gap, Overlay
from gam_audit.batch.diff.pairs import Pair, paired
from gam_audit.components.component import Component
from gam_audit.components.finding import Finding
from gam_audit.components.model import Model
from gam_audit.components.record import Record
from gam_audit.evidence.shapes import yardstick

Verdict = Literal["new", "gone", "changed", "same", "borderline"]

# The least change worth a reader's time, in log-odds or standard deviations of the outcome.
FLOOR = 0.2
EDIT_FLOOR = 0.02
# Standard errors that a change must reach: anywhere on a curve, and where a finding points.
Z_CURVE = 4.5
Z_FINDING = 3.0
# A finding this sure does not slip under the line by chance, so less is asked of its curve.
Z_SURE = 6.0
Z_SURE_FINDING = 1.5


@dataclass(frozen=True, slots=True, eq=False)
class Comparison:
    """A component in both audits, or in one. `gap` is its clearest change of at least `floor`."""

    before: Component | None
    after: Component | None
    overlay: Overlay
    floor: float
    gap: Gap | None

    @property
    def latest(self) -> Component:
        component = self.after or self.before
        assert component is not None
        return component

    @property
    def arrivals(self) -> str:
        return findings.arrivals(self.before, self.after) if self.before and self.after else ""

    @property
    def raised(self) -> bool:
        """Pairs and edges come and go between refits; a feature does not."""
        if self.before and self.after:
            return bool(self.gap or self.arrivals)
        return self.latest.quantity.kind == "effect" and len(self.latest.axes) == 1


@dataclass(frozen=True, slots=True, eq=False)
class Change:
    """A finding's fate: `borderline` if only one audit lists it, though the curves agree."""

    verdict: Verdict
    before: Finding | None
    after: Finding | None
    comparison: Comparison
    why: str

    @property
    def latest(self) -> Finding:
        finding = self.after or self.before
        assert finding is not None
        return finding


@dataclass(frozen=True, slots=True, eq=False)
class Diff:
    before: Record
    after: Record
    comparisons: tuple[Comparison, ...]
    changes: tuple[Change, ...]

    def having(self, *verdicts: Verdict) -> list[Change]:
        return [c for verdict in verdicts for c in self.changes if c.verdict == verdict]

    @property
    def news(self) -> list[Change]:
        return self.having("new", "changed", "gone")

    @property
    def moved(self) -> list[Comparison]:
        return [comparison for comparison in self.comparisons if comparison.raised]

    @property
    def worse(self) -> list[Finding]:
        """The findings that are new, or that have grown."""
        return [
            change.latest
            for change in self.having("new", "changed")
            if change.before is None or change.latest.harm > change.before.harm
        ]


def compare(before: Record, after: Record) -> Diff:
    pairs = paired(before, after)
    earlier, later = ({m.id: _Scale.of(r, m) for m in r.models} for r in (before, after))
    edited = _is_edit(pairs)
    comparisons = []
    for old, new in pairs:
        # A term that a model lacks adds nothing.
        first, second = old or _flat(new), new or _flat(old)
        own = [(earlier if old else later)[first.model], (later if new else earlier)[second.model]]
        overlay = Overlay.of(first, second, [0.0 if edited else scale.noise for scale in own])
        floor = (EDIT_FLOOR if edited else FLOOR) * _unit(second if new else first, own[1].unit)
        gap = overlay.widest(floor)
        comparisons.append(Comparison(old, new, overlay, floor, gap if gap.z >= Z_CURVE else None))
    comparisons.sort(key=lambda c: (not c.raised, -abs(c.gap.size) if c.gap else 0))
    return Diff(before, after, tuple(comparisons), tuple(_changes(before, after, comparisons)))


@dataclass(frozen=True, slots=True)
class _Scale:
    """For one model: what counts as an effect of 1, and the standard error of one row's effect."""

    unit: float
    noise: float

    @classmethod
    def of(cls, record: Record, model: Model) -> _Scale:
        cohort, unit = record.cohort, yardstick(model, record.components)
        repeats = (cohort.rows or 1) / (cohort.patients or cohort.rows or 1)
        if model.outcome is None or model.outcome.kind == "continuous":
            noise = model.metrics.get("rmse", unit)
            if any(c.model == model.id and c.quantity.scale == "log" for c in record.components):
                noise = noise / cohort.mean if cohort.mean else 1.0
        elif model.outcome.kind == "binary":
            risk = cohort.mean or 1 / (1 + np.exp(-sum(model.intercept)))
            # The Brier score estimates the mean of p(1 - p), which is the information in a row.
            spread = max(risk * (1 - risk), 0.01)
            noise = np.clip(model.metrics.get("brier", spread), spread / 2, spread) ** -0.5
        else:
            noise = len(model.outcome.classes) ** 0.5
        return cls(unit, float(noise * repeats**0.5))


def _flat(component: Component | None) -> Component:
    assert component is not None
    return replace(component, value=component.value * 0)


def _is_edit(pairs: Sequence[Pair]) -> bool:
    """Whether most curves are exactly as they were. Then no difference is down to sampling."""
    both = [(old, new) for old, new in pairs if old and new and old.importance > 0]
    kept = sum(Overlay.of(old, new, (0, 0)).widest(1e-5).size == 0 for old, new in both)
    return 2 * kept >= len(both) > 0


def _unit(component: Component, outcome_unit: float) -> float:
    if component.quantity.kind == "effect":
        return outcome_unit
    if component.quantity.scale != "linear":
        return 1.0
    return float(np.abs(np.nan_to_num(component.value)).max()) / 2


def _changes(before: Record, after: Record, comparisons: Sequence[Comparison]) -> Iterator[Change]:
    """Findings are matched over the whole audit, since one can turn up in another component."""
    earlier = {c.before.id: c for c in comparisons if c.before}
    later = {c.after.id: c for c in comparisons if c.after}
    waiting = [finding for finding in before.findings if finding.status != "refuted"]
    for finding in (finding for finding in after.findings if finding.status != "refuted"):
        comparison = later[finding.component]
        twins = [
            other
            for other in waiting
            if findings.same(other, earlier[other.component].latest, finding, comparison.latest)
        ]
        why = _difference(finding, comparison, later=True, alone=not twins)
        if twins:
            waiting.remove(twins[0])
            yield Change("changed" if why else "same", twins[0], finding, comparison, why)
        else:
            yield Change("new" if why else "borderline", None, finding, comparison, why)
    for finding in waiting:
        why = _difference(finding, earlier[finding.component], later=False, alone=True)
        yield Change(
            "gone" if why else "borderline", finding, None, earlier[finding.component], why
        )


def _difference(finding: Finding, comparison: Comparison, *, later: bool, alone: bool) -> str:
    """What sets the versions apart at a finding's place, or nothing if only chance does."""
    sure = alone and findings.strength(finding) >= Z_SURE
    before, after, overlay = comparison.before, comparison.after, comparison.overlay
    if before is None or after is None:
        news = alone and (comparison.raised or comparison.gap or sure)
        return f"Only the {'later' if later else 'earlier'} model has this term." if news else ""
    if len(finding.features) > len(after.axes) and finding.kind == "interaction":
        return "Only one audit's rows show it, and too clearly for chance." if sure else ""
    if crowd := findings.crowd(finding, before, after):
        return f"The {crowd}."
    gap = findings.moved(finding, overlay, overlay.after if later else overlay.before)
    if gap is None:
        # With no contrast to compare, a leak or a paradox is judged by the whole term.
        leaks = sure and finding.kind == "leakage"
        return "The term has changed." if comparison.raised or leaks else ""
    needed = Z_SURE_FINDING if sure else Z_FINDING if alone else Z_CURVE
    moved = abs(gap.size) >= comparison.floor and gap.z >= needed
    return "The curve has changed here." if moved else ""
