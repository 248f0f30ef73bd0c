"""One model under examination: its charts so far, and the way from a result to a finding."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gam_audit.checks.result import FLOOR, LOG_ODDS_PER_SD, Result
from gam_audit.components.component import RISKS, Component, Scale, scale_of
from gam_audit.components.finding import Finding, View
from gam_audit.components.grid import Floats, Mask
from gam_audit.components.model import Fit
from gam_audit.data.table import Table
from gam_audit.disclosure.rules import Disclosure
from gam_audit.findings import build
from gam_audit.findings.crude import Crude, Sides, without_loose_bounds
from gam_audit.findings.ledger import Ledger
from gam_audit.findings.neighbours import differences
from gam_audit.inference.likelihood import LIKELIHOODS

if TYPE_CHECKING:
    from gam_audit.inference.sample import Sample

# A gap in risk that readers would expect to survive adjustment.
_STRIKING = 0.1


@dataclass(frozen=True, slots=True, eq=False)
class Response:
    """The outcome, or one class of it (`level`) against others, with the terms that predict it."""

    sample: Sample
    scale: Scale
    level: str | None
    against: str | None
    terms: tuple[Component, ...]

    @property
    def floor(self) -> float:
        return FLOOR * (self.sample.unit / LOG_ODDS_PER_SD if self.scale == "linear" else 1)

    @property
    def risk(self) -> bool:
        return self.scale in RISKS

    def holding(self, *features: str) -> list[Component]:
        """The terms that have all these features, the smallest first."""
        own = (term for term in self.terms if set(features) <= set(term.features))
        return sorted(own, key=lambda term: len(term.axes))


class Examination:
    """`components` are the fit's, as the checks have added to them. `tested` are ids among them.

    `notes` tell of what proved innocent, and `steps` the least step that each curve could show.
    """

    def __init__(self, fit: Fit, ledger: Ledger) -> None:
        self.fit, self.model, self.ledger = fit, fit.model, ledger
        self.components = {component.id: component for component in fit.components}
        self.tested: set[str] = set()
        self.leaky: set[str] = set()
        self.notes: list[str] = []
        self.steps: list[float] = []

    @property
    def table(self) -> Table:
        assert self.fit.table is not None
        return self.fit.table

    @cached_property
    def rules(self) -> Disclosure:
        return Disclosure.of(self.table)

    def add(self, chart: Component, values: pd.Series) -> None:
        """Add a chart. The table gains its column, by which the disclosure gate counts patients."""
        self.components[chart.id] = chart
        if (name := chart.axes[0].feature) not in self.table.features:
            features = self.table.features.assign(**{name: values})
            self.fit = replace(self.fit, table=replace(self.table, features=features))

    def of_kind(self, *kinds: str) -> list[Component]:
        return [c for c in self.fit.components if c.quantity.kind in kinds]

    def responses(self) -> Iterator[Response]:
        """Each class is set against one base class, on the rows of those two.

        That estimates the multinomial model's own terms (Begg and Gray, Biometrika 1984). Where
        every class has terms of its own, it is set against all the others.
        """
        from gam_audit.inference.sample import Sample

        table, terms = self.table, self.of_kind("effect")
        if table.outcome is None or table.y is None:
            return
        classes, y = table.outcome.classes, table.y
        scale = terms[0].quantity.scale if terms and not classes else scale_of(table.outcome)
        answers: dict[str | None, tuple[Floats, str | None]] = {
            classes[1] if classes else None: (y, None)
        }
        if table.outcome.kind == "multiclass":
            base = (
                terms[0].quantity.against if terms else classes[np.bincount(y.astype(int)).argmax()]
            )
            others = np.where(y == classes.index(base), 0, np.nan) if base else 0.0
            answers = {
                level: (np.where(y == k, 1, others), base)
                for k, level in enumerate(classes)
                if level != base
            }
        for level, (values, against) in answers.items():
            sample = Sample.within(table, values, LIKELIHOODS[scale])
            if np.ptp(sample.y):
                own = tuple(term for term in terms if term.quantity.level == level)
                yield Response(sample, scale, level, against, own)

    def finding(
        self,
        result: Result | None,
        component: Component,
        rows: Mask,
        seen_in: tuple[View, ...],
        unit: float = 1.0,
        code: NDArray[np.integer] | None = None,
        key: Sequence[str] | None = None,
    ) -> Finding | None:
        """The finding about these rows; None if it is hopeless, or they are too few to speak of.

        With the `code` of each row's cell, it also tells of the groups that the result compares.
        """
        if result is None or result.hopeless or not self.rules.allows(rows):
            return None
        if code is not None and result.compared:
            result = self._with_groups(result, component, code)
        people = int(rows.sum()) if self.table.clustered else self.rules.people(rows)
        reach = build.Reach(float(np.average(rows, weights=self.table.weights)), people)
        return build.finding(result, component, self.model, reach, seen_in, unit, key=key)

    def _with_groups(
        self, result: Result, component: Component, code: NDArray[np.integer]
    ) -> Result:
        crude = Crude.of(self.table, self.rules, component.quantity)
        compared = [cells[code] for cells in result.compared or ()]
        if result.modifier:
            column, *groups = result.modifier
            own = next(other for other in result.columns if other != column)
            words = crude.within(Sides(own, compared), Sides(column, [g[code] for g in groups]))
            return replace(result, words={**words, **result.words})
        sides, skipped = Sides(result.columns[0], compared), self.leaky | set(result.features)
        words = crude.compared(crude.rounded(sides) if result.at is None else sides)
        words = without_loose_bounds(words)
        gap, clear = crude.gap(sides), result.size and result.size.least
        if gap * result.value < 0 if clear else crude.risk and abs(gap) > _STRIKING:
            words["crudely"] = "opposite"
        facts = differences(compared, self.table, skipped, self.rules)
        return replace(result, words={**words, **result.words}, facts=result.facts + facts)
