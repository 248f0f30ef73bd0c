"""Back to the rows, for hypotheses that are stated after an audit's own tests have run.

Nothing here can touch a finding that stands: it only adds, with a ledger of its own.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from math import comb

import numpy as np

from gam_audit.checks import jump, threshold
from gam_audit.checks.difference import measured, missingness
from gam_audit.checks.interaction import interactions
from gam_audit.checks.result import SHOWN, Result
from gam_audit.checks.reversal import reversal
from gam_audit.checks.trend import paradox, recorded_only, trend
from gam_audit.components.axis import Region
from gam_audit.components.component import Component
from gam_audit.components.finding import Finding, Kind
from gam_audit.components.model import Fit, Model
from gam_audit.data.table import Table
from gam_audit.disclosure.publish import later
from gam_audit.evidence import effects
from gam_audit.evidence.examination import Examination, Response
from gam_audit.evidence.facts import Facts
from gam_audit.findings.ledger import Ledger
from gam_audit.inference.additive import Additive
from gam_audit.inference.estimate import Estimate

# Expected directions are believed only if the clear trends bear out at least this share of them.
_TRUSTED = 2 / 3
_CLEAR = 0.01


class Revisit:
    """One model's published effects, beside the table that they were tested on."""

    def __init__(self, model: Model, components: Sequence[Component], table: Table) -> None:
        own = (c for c in components if c.model == model.id and c.quantity.kind == "effect")
        terms = tuple(c for c in own if all(a.feature in table.columns for a in c.axes))
        self._exam = Examination(Fit(model, terms, table), Ledger())
        self._fitted: dict[str | None, tuple[Additive, effects.Breaks]] = {}

    def expected(self, components: Sequence[Component]) -> list[Finding]:
        """What the thresholds and directions that were `suggested` for these components find."""
        ledger, agreed, turned = Ledger(), [], []
        for component in components:
            name, said = component.axes[0].feature, component.suggested
            if said is None or not (found := self._regression(component)):
                continue
            response, rows, breaks = found
            factor = rows.factors[name]
            factor = replace(factor, cells=replace(factor.cells, column=said))
            estimate = rows.estimate(factor)
            named = threshold.named(estimate, breaks[name], response.floor)
            ledger.enter((self._finding(response, one) for one in named), "named")
            if said.expected and factor.cells.ordered:
                if ((rise := trend(estimate)).p or 0) < _CLEAR:
                    agreed.append((rise.value > 0) == (said.expected == "up"))
                one = paradox(rows, factor, response.floor)
                against = one if one and one.form == "against the dictionary" else None
                turned.append(self._finding(response, against))
        if sum(agreed) >= _TRUSTED * len(agreed):
            ledger.enter(turned)
        return self._published(ledger)

    def claimed(
        self, component: Component, kind: Kind, way: int, region: Region, other: str, among: int
    ) -> Finding | None:
        """A pattern that was claimed after seeing the curve, as one claim `among` so many.

        Its p-value allows for every place that could have been named instead.
        """
        if not (found := self._regression(component)):
            return None
        response, rows, breaks = found
        offers: list[Result | None] = []
        if kind == "interaction":
            pair = sorted({*component.features, other} & rows.factors.keys())
            seen = comb(len(rows.factors), 2) if len(component.axes) > 1 else 1
            if len(pair) == 2:
                a, b = (rows.factors[name] for name in pair)
                glm, products = rows.glm, interactions([(a, b, seen)], {}, rows, response.floor)
                rows.glm, offers = glm, [product.result for product in products]
        elif len(component.axes) == 1:
            estimate = rows.estimate(rows.factors[region.feature])
            shapes = _along(kind, estimate, breaks[region.feature], region, response)
            offers = [one for one in shapes if one and one.value * way > 0]
        ledger = Ledger()
        best = min(filter(None, offers), key=lambda one: one.p or 0, default=None)
        ledger.enter([self._finding(response, best)])
        ledger.pass_over(among - 1)
        return next(iter(self._published(ledger)), None)

    def holds_where_recorded(self, component: Component) -> bool:
        """Whether a curve's trend is still there without the rows that have no value."""
        if not (found := self._regression(component)):
            return True
        factor = (rows := found[1]).factors[component.axes[0].feature]
        if not factor.cells.ordered or not (recorded := recorded_only(rows, factor)):
            return True
        pooled, own = trend(rows.estimate(factor)), trend(recorded[0].estimate(recorded[1]))
        return not (pooled.size and pooled.size.least) or own.value / pooled.value >= SHOWN

    @cached_property
    def _facts(self) -> Facts:
        names = sorted({name for term in self._exam.fit.components for name in term.features})
        return Facts.of(self._exam.table, names, self._exam.rules)

    def _regression(self, component: Component) -> tuple[Response, Additive, effects.Breaks] | None:
        """The audit's own regression, fitted again; None if the component had no part in it."""
        response = next((r for r in self._exam.responses() if component.id in _ids(r)), None)
        if response is None or self._facts.leaky & set(component.features):
            return None
        if response.level not in self._fitted:
            self._fitted[response.level] = effects.regression(self._facts, response)
        return response, *self._fitted[response.level]

    def _finding(self, response: Response, result: Result | None) -> Finding | None:
        return effects.finding(self._exam, self._facts, response, result)

    def _published(self, ledger: Ledger) -> list[Finding]:
        return later(ledger.standing(), self._exam.fit)


def _ids(response: Response) -> set[str]:
    return {term.id for term in response.terms}


def _along(
    kind: Kind,
    estimate: Estimate,
    breaks: tuple[jump.Break, ...],
    region: Region,
    response: Response,
) -> Iterator[Result | None]:
    cells, floor = estimate.cells, response.floor
    ends = {end for end in (region.low, region.high) if end is not None}
    if kind == "missingness" and estimate.known[-1] and cells.body:
        yield missingness(estimate, floor)
    elif kind == "reversal" and cells.numeric:
        peak = reversal(estimate, breaks, floor, risk=response.risk)
        yield peak if peak and (peak.regions[0].low is None) == (region.low is None) else None
    elif kind == "jump":
        for at in ends:
            step = threshold.at_threshold(estimate, breaks, at, floor)
            if step and step.form == "named step":
                yield _anywhere(replace(step, form="jump", cause="unknown"), cells.body)
    elif kind == "spike" and cells.numeric and len(ends) == 1:
        here = cells.padded(np.isclose(cells.low, min(ends)) & (cells.low == cells.high))
        if here.any() and cells.rows @ here >= jump.FEWEST_ROWS:
            smooth = jump.basis(cells, jump.KNOTS, [b for b in breaks if b.form != "point"])
            contrast = estimate.coefficients(here[:, None] * 1.0, smooth)[0]
            point = replace(measured(estimate, "point", contrast, here), at=min(ends))
            yield _anywhere(point, cells.body) if abs(point.value) >= floor else None


def _anywhere(result: Result, places: int) -> Result:
    """Bonferroni's bound, for a place that was picked by eye."""
    return replace(result, p=min(1.0, (result.p or 0) * places))
