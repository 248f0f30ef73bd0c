"""What changed between two audits, apart from what a refit on other rows would change anyway.

Findings are matched by kind, features and place, and curves are put on one grid. Each run of bins
is compared with the rest, so a constant that passed to the intercept is no change. A difference
must reach FLOOR, and fewer standard errors at a finding than anywhere on a curve, since that place
needs no search. A feature that one model lacks is raised; a pair or an edge is not, since those
come and go between refits. If half the curves are identical, one model is an edit of the other,
there is no noise to allow for, and EDIT_FLOOR will do.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from scipy.special import ndtri

from gam_audit.batch.diff.curves import Z_CURVE, Z_FINDING, Z_HINT, CurveChange
from gam_audit.batch.diff.errors import explained
from gam_audit.batch.diff.models import ModelChange, level_shifts, reversed_curves
from gam_audit.batch.diff.pairs import Pair, paired
from gam_audit.batch.diff.shares import crowd
from gam_audit.checks.difference import difference
from gam_audit.components.component import Component
from gam_audit.components.finding import Finding, Severity, Size, at_least, graver
from gam_audit.components.record import Record
from gam_audit.findings.matching import same
from gam_audit.inference.curves import Yardstick

Fate = Literal["new", "gone", "changed", "same", "borderline"]

# The least change worth a reader's time, in log-odds or standard deviations of the outcome.
FLOOR = 0.2
EDIT_FLOOR = 0.02
# A finding this sure, once its search is paid for, does not slip under the line by chance.
Z_SURE = 6.0
_CURVE_CHANGED = "The curve has changed here."


@dataclass(frozen=True, slots=True, eq=False)
class Change:
    """A finding's fate: `borderline` if only one audit lists it, though the curves agree."""

    fate: Fate
    before: Finding | None
    after: Finding | None
    comparison: CurveChange
    why: str

    @property
    def latest(self) -> Finding:
        finding = self.after or self.before
        assert finding is not None
        return finding


@dataclass(frozen=True, slots=True, eq=False)
class Diff:
    """`shifts` are changes in the models themselves, for which there need be no finding."""

    before: Record
    after: Record
    comparisons: tuple[CurveChange, ...]
    changes: tuple[Change, ...]
    shifts: tuple[ModelChange, ...]

    def having(self, *fates: Fate) -> list[Change]:
        return [c for fate in fates for c in self.changes if c.fate == fate]

    @property
    def news(self) -> list[Change]:
        return self.having("new", "changed", "gone")

    @property
    def moved(self) -> list[CurveChange]:
        return [comparison for comparison in self.comparisons if comparison.raised]

    @property
    def worse(self) -> list[Finding]:
        """The findings that are new, or that have grown.

        A pattern that was taken out of the model stays in the rows, and is no worse for that.
        """
        repaired = [
            c.before for c in self.having("gone") if c.before and "model" in c.before.seen_in
        ]
        return [
            change.latest
            for change in self.having("new", "changed")
            if change.before is None
            or change.latest.harm > change.before.harm
            or _graver(change.latest, change.before)
            if change.latest.seen_in != ("rows",)
            or all(
                f.features != change.latest.features or _graver(change.latest, f) for f in repaired
            )
        ]

    @property
    def lapsed(self) -> list[Finding]:
        """The findings that have outgrown what a person agreed to."""
        ids = {decision.finding for decision in self.after.decisions if decision.lapsed}
        return [finding for finding in self.after.findings if finding.id in ids]

    def fails(self, severity: Severity) -> bool:
        """Whether the later model is worse, by enough to trip a gate set at this severity."""
        shifted = any(shift.worse and not graver(severity, shift.severity) for shift in self.shifts)
        unsettled = {finding.id for finding in self.after.unsettled}
        grave = at_least(self.worse + self.lapsed, severity)
        return shifted or any(finding.id in unsettled for finding in grave)


def compare(before: Record, after: Record) -> Diff:
    pairs = paired(before, after)
    earlier, later = _yardsticks(before), _yardsticks(after)
    edited, found = _is_edit(pairs), []
    for old, new in pairs:
        either = new or old
        assert either is not None
        second = later[new.model] if new else earlier[either.model]
        first = earlier[old.model] if old else second
        floor = (EDIT_FLOOR if edited else FLOOR) * _unit(either, second.unit)
        change = CurveChange.of(old, new, (0, 0) if edited else (first.noise, second.noise), floor)
        found.append(
            replace(change, mimicked=any(m.mimicked for m in before.models + after.models))
        )
    changes = tuple(_changes(before, after, found))
    # Where a finding points, less is enough to call a curve changed.
    pointed = {c.comparison: c.latest for c in changes if c.why == _CURVE_CHANGED}
    comparisons = [_at(c, pointed.get(c)) for c in found if c.latest.quantity.kind != "fit"]
    comparisons.sort(key=lambda c: (not c.raised, -abs(c.gap.value) if c.gap else 0))
    gone = [change.latest for change in changes if change.fate == "gone"]
    shifts = (
        *level_shifts(before, after, comparisons, later),
        *reversed_curves(comparisons, later, gone),
    )
    return Diff(before, after, tuple(comparisons), changes, shifts)


def _yardsticks(record: Record) -> Mapping[str, Yardstick]:
    cohort = record.cohort
    return {
        m.id: Yardstick.of(m, record.components, cohort.repeats, cohort.mean) for m in record.models
    }


def _is_edit(pairs: Sequence[Pair]) -> bool:
    """Whether most curves are as they were. Then no difference is down to sampling."""
    both = [(old, new) for old, new in pairs if old and new and old.importance > 0]
    kept = sum(not CurveChange.of(old, new, (0, 0), old.importance / 100).gap for old, new in both)
    return 2 * kept >= len(both) > 0


def _unit(component: Component, outcome_unit: float) -> float:
    if component.quantity.kind == "effect":
        return outcome_unit
    if component.quantity.scale != "linear":
        return 1.0
    return float(np.abs(np.nan_to_num(component.value)).max()) / 2


def _at(comparison: CurveChange, finding: Finding | None) -> CurveChange:
    """The comparison with its change at a finding's place, if it has none of its own."""
    if comparison.gap or finding is None:
        return comparison
    region = finding.region_of(comparison.axis.feature)
    assert region is not None
    region = replace(region, high=None) if finding.kind == "jump" else region
    return replace(comparison, gap=difference(comparison.change, comparison.axis.cells(region)))


def _changes(before: Record, after: Record, comparisons: Sequence[CurveChange]) -> Iterator[Change]:
    """Findings are matched over the whole audit, since one can turn up in another component."""
    earlier = {c.before.id: c for c in comparisons if c.before}
    later = {c.after.id: c for c in comparisons if c.after}
    waiting = list(before.standing)

    def only(finding: Finding, comparison: CurveChange, *, later: bool) -> str:
        """Why it is news that just one audit has it."""
        sure = _sure(finding, *((after, before) if later else (before, after)))
        if finding.cause != "model error":
            return _alone(finding, comparison, later=later, sure=sure)
        # Calibration is no search, and its null already allows for the luck of a fit.
        news = sure or finding.kind == "calibration" or explained(finding, comparisons, later=later)
        return f"The rows contradict only the {'later' if later else 'earlier'} model here." * news

    for finding in after.standing:
        comparison = later[finding.component]
        matches = (
            other
            for other in waiting
            if _alike(earlier[other.component].latest, comparison.latest)
            and same(other, finding, comparison.latest)
        )
        other = next(matches, None)
        if other is None:
            why = only(finding, comparison, later=True)
            yield Change("new" if why else "borderline", None, finding, comparison, why)
            continue
        waiting.remove(other)
        rose, error = _graver(finding, other), finding.cause == "model error"
        needed = Z_FINDING if rose else Z_CURVE
        why = "" if error else _difference(finding, comparison, needed, later=True)
        dropped = earlier[other.component].after is None and earlier[other.component].raised
        if (why or dropped) and "model" in other.seen_in and finding.seen_in == ("rows",):
            yield Change("gone", other, finding, comparison, "It has left the model, not the rows.")
            continue
        # Two interactions of one pair may lie in different corners, with sizes to match.
        apart = _apart(finding.size, other.size) and finding.kind != "interaction"
        differs = explained(finding, comparisons, later=True) if error else comparison.raised
        if error and apart:
            why = "The rows contradict the two models by different amounts."
        elif error and rose and other.cause != "model error":
            why = only(finding, comparison, later=True)
        elif rose and (apart or differs):
            why = why or f"Its severity rose from {other.severity}."
        yield Change("changed" if why else "same", other, finding, comparison, why)
    for finding in waiting:
        comparison = earlier[finding.component]
        why = only(finding, comparison, later=False)
        untested = (
            finding.cause == "model error" and after.cohort.rows is None and not comparison.gap
        )
        yield Change(
            "gone" if why and not untested else "borderline", finding, None, comparison, why
        )


def _sure(finding: Finding, own: Record, other: Record) -> bool:
    """Whether the other audit, for its number of rows, would have found it too."""
    power = min((other.cohort.rows or np.inf) / (own.cohort.rows or 1), 1) ** 0.5
    return finding.p is not None and bool(-ndtri(max(finding.p, 1e-300) / 2) * power >= Z_SURE)


def _alone(finding: Finding, comparison: CurveChange, *, later: bool, sure: bool) -> str:
    """What sets the versions apart where only one has a pattern, or nothing if only chance does."""
    if comparison.before is None or comparison.after is None:
        news = comparison.raised or comparison.gap or sure
        return f"Only the {'later' if later else 'earlier'} model has this term." if news else ""
    if len(finding.features) > len(comparison.axes) and finding.kind == "interaction":
        return "Only one audit's rows show it, and too clearly for chance." * sure
    # An untested finding marks where its own curve is oddest, and no test has paid for that search.
    picked = finding.p is None and not comparison.gap
    needed = Z_HINT if sure else Z_CURVE if picked else Z_FINDING
    leak = (
        sure and finding.kind == "leakage" and comparison.contrast_of(finding, later=later) is None
    )
    return _difference(finding, comparison, needed, later=later) or (
        "Only one audit's rows show it." * leak
    )


def _difference(finding: Finding, comparison: CurveChange, needed: float, *, later: bool) -> str:
    """How the counts differ at a finding's place, or the curves by `needed` standard errors."""
    before, after = comparison.before, comparison.after
    if before is None or after is None:
        return ""
    if len(finding.features) > len(after.axes) and finding.kind == "interaction":
        return ""
    if moved := crowd(finding, before, after):
        return f"The {moved}."
    if (contrast := comparison.contrast_of(finding, later=later)) is None:
        # With no contrast to compare, a leak or a paradox is judged by the whole term.
        return "The term has changed." * comparison.raised
    shared = finding.size if finding.kind == "missingness" else None
    return _CURVE_CHANGED * comparison.moved(contrast, needed, shared)


def _alike(first: Component, second: Component) -> bool:
    """A slope's finding is not an effect's; a chart of fit stands in for whatever was missing."""
    kinds = {first.quantity.kind, second.quantity.kind}
    return len(kinds) == 1 or "fit" in kinds


def _apart(first: Size | None, second: Size | None) -> bool:
    """Whether the magnitudes of two sizes have intervals that do not meet."""
    if first is None or second is None:
        return False
    smaller, larger = sorted((first, second), key=lambda size: abs(size.value))
    return larger.least > max(
        2 * abs(smaller.value) - smaller.least, (1 + FLOOR) * abs(smaller.value)
    )


def _graver(finding: Finding, other: Finding) -> bool:
    return graver(finding.severity, other.severity)
