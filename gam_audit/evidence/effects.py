"""What the rows show along each feature of an additive model, and whether the model does too."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import comb

import numpy as np

from gam_audit.checks import jump, threshold
from gam_audit.checks.causes.place import Place
from gam_audit.checks.causes.steps import explained, habitual, inseparable, unordered
from gam_audit.checks.difference import missingness
from gam_audit.checks.interaction import interactions, likeliest
from gam_audit.checks.proportional import over_time
from gam_audit.checks.result import Result
from gam_audit.checks.reversal import reversal
from gam_audit.checks.trend import paradox
from gam_audit.components.finding import Finding
from gam_audit.components.grid import Floats
from gam_audit.evidence import bands
from gam_audit.evidence.examination import Examination, Response
from gam_audit.evidence.facts import Facts
from gam_audit.findings.accounts import OVER_TIME
from gam_audit.findings.build import BOTH, ROWS
from gam_audit.inference.additive import Additive
from gam_audit.inference.curves import whole_effect
from gam_audit.inference.factor import Factor

Breaks = Mapping[str, tuple[jump.Break, ...]]

_FEWEST_MISSING = 20
_FEWEST_FOR_A_PEAK = 5
# A step or a peak this clear accounts for the direction of its curve.
_CLEAR = 0.001


def examine(exam: Examination, facts: Facts, response: Response) -> None:
    """Each thing found joins the regression before the next is sought, so it is found only once."""
    if not facts.honest:
        return
    rows, breaks = regression(facts, response)
    factors, floor = [rows.factors[factor.name] for factor in facts.honest], response.floor
    results: list[Result | None] = []
    for factor in factors:
        results += facts.spikes(factor, rows, floor)
        exam.steps += jump.least_shown(rows.estimate(factor))
        named = list(threshold.named(rows.estimate(factor), breaks[factor.name], floor))
        exam.ledger.enter((finding(exam, facts, response, one) for one in named), "named")
        along = list(_along(factor, rows, breaks[factor.name], response))
        if factor.cells.ordered and factor.cells.column.expected:
            against = next((r for r in along if r and r.form == "against the dictionary"), None)
            exam.ledger.enter([finding(exam, facts, response, against)], "named")
            along = [None if one is against else one for one in along]
        results += [None if threshold.explains(named, one, factor.cells) else one for one in along]
        for term in response.holding(factor.name)[:1]:
            if len(term.axes) == 1:
                exam.components[term.id] = bands.measured(
                    term, exam.table, factor, rows, breaks[factor.name], floor
                )

    steps = {name: [b.cell for b in found if b.form == "step"] for name, found in breaks.items()}
    pairs = pairs_of(response, factors, rows, chosen_here=not exam.model.imported)
    products = interactions(pairs, steps, rows, floor)
    results = [None if r and any(p.explains(r, floor) for p in products) else r for r in results]
    results += [product.result for product in products] or [None] * bool(pairs)
    exam.ledger.enter(finding(exam, facts, response, result) for result in results)
    if followup := exam.table.outcome and exam.table.outcome.followup:
        changes = over_time(factors, rows, followup.column, floor)
        exam.ledger.enter(
            _over_time(exam, facts, response, one) if one else None for one in changes
        )
    honest = {factor.name for factor in factors}
    exam.tested |= {term.id for term in response.terms if honest >= set(term.features)}


def regression(facts: Facts, response: Response) -> tuple[Additive, Breaks]:
    """Every honest feature's curve, with the breaks that it needs."""
    sample = response.sample
    factors = [factor.take(sample.rows) for factor in facts.honest]
    settled = (leak.settled(sample.rows, sample.y) for leak in facts.leaks if leak)
    rows = Additive([*factors, *filter(None, settled)], sample)
    return rows, _settle_breaks(factors, rows, response.floor)


def pairs_of(
    response: Response, factors: Sequence[Factor], rows: Additive, *, chosen_here: bool
) -> list[tuple[Factor, Factor, int]]:
    """The model's pairs and those the residuals favour, each with the number it was picked from.

    A pair that was picked by looking at these rows must answer for all those passed over.
    """
    named, every = {factor.name: factor for factor in factors}, comb(len(factors), 2)
    pairs = (sorted(term.features) for term in response.terms if len(term.axes) == 2)
    own = {(a, b) for a, b in pairs if a in named and b in named}
    choices = dict.fromkeys(likeliest(factors, rows), every)
    choices |= dict.fromkeys(own, every if chosen_here else len(own))
    return [(named[a], named[b], count) for (a, b), count in sorted(choices.items())]


def own_curve(exam: Examination, response: Response, *features: str) -> Floats:
    """What the model adds to each row for one feature, or for a pair beyond the two alone."""
    terms = response.holding(*features)
    if len(features) == 1 and terms:
        terms = [whole_effect(terms, features[0])]
    values = (np.nan_to_num(term.at(exam.table.features)) for term in terms)
    return sum(values, np.zeros(len(exam.table)))


def _settle_breaks(factors: Sequence[Factor], rows: Additive, floor: float) -> Breaks:
    """Fit each feature's breaks, the strongest first, so that a near copy cannot inherit them."""
    found = {}
    for factor in sorted(factors, key=lambda factor: -jump.strength(rows.estimate(factor))):
        found[factor.name] = jump.search(jump.roughened(rows.estimate(factor)), floor)
        if found[factor.name]:
            rows.refit(factor, jump.basis(factor.cells, rows.knots, found[factor.name]))
    return found


def _along(
    factor: Factor, rows: Additive, breaks: tuple[jump.Break, ...], response: Response
) -> Iterator[Result | None]:
    """One answer for each hypothesis about a feature."""
    cells, estimate, floor = factor.cells, jump.roughened(rows.estimate(factor)), response.floor
    bends = jump.jumps(estimate, breaks, floor) if jump.searchable(cells) else []
    if cells.numeric and cells.body >= _FEWEST_FOR_A_PEAK:
        bends.append(reversal(estimate, breaks, floor, risk=response.risk))
    yield from bends
    last = len(cells) - 1
    if (
        cells.body
        and cells.rows[last] >= _FEWEST_MISSING
        and (factor.name, last) not in rows.aliases
    ):
        others = (f.cells for f in rows.factors.values())
        panel = [
            c.column.label for c in others if rows.aliases.get((c.name, len(c) - 1)) == factor.name
        ]
        found = missingness(estimate, floor) if estimate.known[last] else None
        yield replace(found, words={"panel": ", ".join(panel)}) if found and panel else found
    bent = any(one and one.form != "point" and (one.p or 0) < _CLEAR for one in bends)
    if cells.ordered and not bent:
        yield paradox(rows, factor, floor)


def _over_time(
    exam: Examination, facts: Facts, response: Response, result: Result
) -> Finding | None:
    name = result.features[0]
    code = facts.factors[name].code
    # The model's one effect lies between the two, so it is out by half of the change.
    found = exam.finding(result, response.holding(name)[0], result.inside[code], ROWS, 2, code)
    return found and replace(found, by_tests=OVER_TIME)


def finding(
    exam: Examination, facts: Facts, response: Response, result: Result | None
) -> Finding | None:
    if result is None or result.hopeless:
        return None
    factors = [facts.factors[name] for name in result.features]
    if result.form in ("jump", "point", "reversal") and unordered(facts.scene, result.features[0]):
        return None
    if result.form == "product" and inseparable(facts.scene, *result.features):
        return None
    if result.form == "point" and isinstance(result.at, float):
        if habitual(Place.exactly(facts.scene, result.features[0], result.at)):
            return None
    elif result.form in ("jump", "named step") and isinstance(result.at, float):
        result = explained(result, Place.above(facts.scene, result.features[0], result.at))
    code = np.ravel_multi_index([f.code for f in factors], [len(f.cells) for f in factors])
    shown = False
    if result.contrast is not None and abs(result.value) >= response.floor / 2:
        own = np.bincount(code, own_curve(exam, response, *result.features), len(result.inside))
        shown = result.shown_by(own / np.maximum(np.bincount(code, minlength=len(own)), 1))
    homes = response.holding(*result.features)
    if not homes:
        lacked = "The model does not allow for this, so the chart shows only one of the two."
        result, homes = replace(result, facts=(lacked,)), response.holding(result.features[0])
    seen_in, unit = BOTH if shown else ROWS, response.sample.unit
    return exam.finding(result, homes[0], result.inside[code], seen_in, unit, code)
