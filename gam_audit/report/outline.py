"""What goes where in a report, whatever its format."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import get_args

from gam_audit.components.axis import Axis, Region
from gam_audit.components.component import Component, QuantityKind
from gam_audit.components.decision import Decision
from gam_audit.components.finding import Finding, headlines
from gam_audit.components.model import Model
from gam_audit.components.record import Record
from gam_audit.data.column import Column

_FOCUSED = 5


@dataclass(frozen=True, slots=True, eq=False)
class RankedFinding:
    """A finding with its place in the audit's order, and what it was found in."""

    rank: int
    finding: Finding
    component: Component
    model: Model
    decision: Decision | None = None

    @property
    def settled(self) -> bool:
        return self.decision is not None and self.decision.settles

    @property
    def undecided(self) -> bool:
        """A lapsed decision is none, and nor is a fix that did not work."""
        return not self.settled and not (self.decision and self.decision.verdict == "to fix")

    @property
    def ordinary(self) -> bool:
        """Whether sound tables often have it, and nobody has said that it is to be fixed."""
        return not self.finding.leads and (self.decision is None or self.decision.closes)

    @property
    def where(self) -> str:
        finding, axes = self.finding, self.component.axes
        if finding.kind == "shift":  # its chart of periods does not show the site
            sites = (name for name in finding.features[1:] if name not in self.component.features)
            axes += tuple(Axis(Column(name)) for name in sites)
        return in_words(finding.regions, axes)

    @property
    def charted(self) -> bool:
        """Whether the component shows the pattern: one date's cannot show the gap between two."""
        return bool(self.where) or set(self.finding.features) <= set(self.component.features)


@dataclass(frozen=True, slots=True, eq=False)
class Part:
    """A component with the findings in it that still stand."""

    component: Component
    entries: tuple[RankedFinding, ...]

    @property
    def regions(self) -> tuple[Region, ...]:
        return tuple(region for entry in self.entries for region in entry.finding.regions)


@dataclass(frozen=True, slots=True, eq=False)
class Outline:
    """Every finding in the audit's order, and each model's components by type and importance."""

    entries: tuple[RankedFinding, ...]
    parts: Mapping[str, tuple[Part, ...]]

    @classmethod
    def of(cls, record: Record) -> Outline:
        components = {component.id: component for component in record.components}
        models = {model.id: model for model in record.models}
        entries = tuple(
            RankedFinding(
                rank,
                finding,
                component := components[finding.component],
                models[component.model],
                record.decision_on(finding),
            )
            for rank, finding in enumerate(record.findings, 1)
        )
        standing = defaultdict(list)
        for entry in entries:
            if entry.finding.stands:
                standing[entry.component.id].append(entry)
        in_order = sorted(record.components, key=_place)
        parts = {
            id: tuple(Part(c, tuple(standing[c.id])) for c in in_order if c.model == id)
            for id in models
        }
        return cls(entries, parts)

    @property
    def standing(self) -> list[RankedFinding]:
        return [e for e in self.entries if e.finding.stands]

    @property
    def open(self) -> list[RankedFinding]:
        """The open findings, with those that await a decision first."""
        open_ = (e for e in self.standing if not (e.finding.excused or e.settled))
        return sorted(open_, key=lambda entry: not entry.undecided)

    @property
    def settled(self) -> list[RankedFinding]:
        return [e for e in self.standing if e.settled and not e.finding.excused]

    @property
    def leading(self) -> list[RankedFinding]:
        return [entry for entry in self.open if not entry.ordinary]

    @property
    def ordinary(self) -> list[RankedFinding]:
        return [entry for entry in self.open if entry.ordinary]

    @property
    def headlines(self) -> list[RankedFinding]:
        """By rank alone: a fault that is yet to be fixed matters no less for that."""
        first = headlines(entry.finding for entry in self.entries if not entry.settled)
        return [entry for entry in self.entries if entry.finding in first]

    @property
    def expected(self) -> list[RankedFinding]:
        return [e for e in self.standing if e.finding.excused]

    @property
    def refuted(self) -> list[RankedFinding]:
        return [e for e in self.entries if not e.finding.stands]

    def columns(self, entry: RankedFinding) -> list[Component]:
        """The components that show each of a finding's features alone."""
        alone = [(name,) for name in entry.finding.features]
        return [p.component for p in self.parts[entry.model.id] if p.component.features in alone]

    def focus(self, model: Model) -> tuple[str, ...]:
        """The variables that a drawing of this network should centre on, most important first."""
        findings = (entry.finding for entry in self.standing[:_FOCUSED])
        named = (name for finding in findings for name in (*finding.features, *finding.turned_by))
        nodes = {node.name for node in model.nodes}
        return tuple(name for name in dict.fromkeys(named) if name in nodes)


def in_words(regions: Sequence[Region], axes: Sequence[Axis]) -> str:
    """The regions that lie on these axes: "Creatinine: 5.2 mg/dL or more"."""
    return "; ".join(
        f"{axis.column.label}: {words}"
        for region in regions
        for axis in axes
        if axis.feature == region.feature and (words := axis.spoken(region))
    )


def _place(component: Component) -> tuple[int, bool, float]:
    kind = component.quantity.kind
    joint = len(component.axes) > 1 and kind != "probability"
    return get_args(QuantityKind).index(kind), joint, -component.importance
