"""What is to blame for a model's misfit, when pairs of columns compete with single ones."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
import pandas as pd

from gam_audit.checks import subgroups
from gam_audit.checks.misfit import PREDICTION, blame
from gam_audit.checks.result import SHOWN, Form, Result
from gam_audit.checks.subgroups import Conditions, Effects, Offer
from gam_audit.checks.trend import scores
from gam_audit.components.component import Component
from gam_audit.components.finding import Finding
from gam_audit.components.grid import Floats, Mask
from gam_audit.data.column import Column
from gam_audit.evidence.effects import own_curve
from gam_audit.evidence.observed import Observed
from gam_audit.findings.build import MODEL, ROWS
from gam_audit.inference.additive import Additive
from gam_audit.inference.factor import Factor
from gam_audit.inference.glm import Block, Glm
from gam_audit.inference.groups import Groups
from gam_audit.inference.sample import Sample

_MOST_FOUND, _MANY = 3, 3
# How the error budget is shared. Slopes and rankings come from one search.
_SHARES: Mapping[Form, float] = {
    "subgroup": 0.8,
    "slope in a group": 0.18,
    "ranking in a group": 0.18,
    "fallback in a group": 0.02,
}
# Beside what is already blamed, an offer needs a p-value below this: about what the best of a few
# hundred second conditions reaches by chance, where one column is at fault.
# Less will do if it is clearer than any of those columns, with both searches paid for.
_EXPLAINED, _ADDS = 1e-4, 1e-2
# An offer's size has settled if blaming others beside it moves it by so much of the floor.
_SETTLED = 0.05
# The share of several columns' misfit that a subgroup must hold: twice what it leaves outside.
_MOSTLY = 2 / 3


@dataclass(frozen=True, slots=True, eq=False)
class Blame:
    """`rows` corrects the model for the single factors `blamed`, and for the `joint` results."""

    rows: Additive
    blamed: Mapping[str, Result]
    joint: tuple[Result, ...] = ()


@dataclass(frozen=True, eq=False)
class _Contest:
    """Offers against single columns, for the departures of a `sample` from a model's `score`."""

    factors: Sequence[Factor]
    curves: Mapping[str, Floats]
    sample: Sample
    score: Floats
    floor: float

    @cached_property
    def predictions(self) -> Factor:
        return Factor.of(Column(PREDICTION), pd.Series(self.score))

    def blame(self, offset: Floats, *joint: Result) -> Blame:
        return Blame(*blame(self.factors, self.curves, self.sample, offset, self.floor), joint)

    def after(self, state: Blame, offer: Offer) -> Blame | None:
        """What is to blame once an offer is accepted; None if it is not."""
        if offer.result.features in (one.features for one in state.joint):
            return None
        offer = replace(offer, choices=offer.choices / _SHARES[offer.result.form])
        before = state.rows.glm
        alone = subgroups.confirm(offer, Glm.fit(self.sample, [], before.offset), self.score)[0]
        # A subgroup, or one group's scores as a whole, may take the place of all that is blamed.
        instead = self._confined if alone.form == "subgroup" else self._only_there
        whole = alone.form != "slope in a group" and not alone.hopeless
        if whole and (found := instead(state, offer, alone)):
            return found
        if not self._adds(state, offer, alone):
            return None
        after = self.blame(before.offset + alone.value * offer.term)
        beside = replace(after.rows.glm, offset=before.offset)
        result, fit = subgroups.confirm(offer, beside, self.score)
        cost = (fit.deviance - before.deviance) / fit.dispersion + 2 * (fit.spent - before.spent)
        if result.hopeless or abs(result.value) < self.floor or (cost > 0 and not offer.given):
            return None
        if abs(result.value - alone.value) > _SETTLED * self.floor:
            after = self.blame(before.offset + result.value * offer.term)
        return replace(after, joint=(*state.joint, result))

    def _only_there(self, state: Blame, offer: Offer, alone: Result) -> Blame | None:
        """Scores that are broken in one group seem wrong about every feature, or in their scale."""
        before, inside = state.rows.glm, alone.inside[self.sample.rows]
        if len(state.blamed) >= _MANY:
            change = before.eta - before.offset
            change -= np.average(change, weights=before.weight * inside)  # the level stays out
            rest = self.blame(before.offset + inside * change, *state.joint, alone)
            if 2 * len(rest.blamed) < len(state.blamed):
                return rest
        if PREDICTION in state.rows.factors:
            own = Block(np.column_stack([inside, offer.term]))
            line = own.times(Glm.fit(self.sample, [own], before.offset).beta[1:])
            rest = self.blame(before.offset + line, *state.joint, alone)
            if PREDICTION not in rest.rows.factors:
                return rest
        return None

    def _confined(self, state: Blame, offer: Offer, alone: Result) -> Blame | None:
        """A subgroup in place of several columns, if their corrections matter mostly inside it.

        Together they can amount to a new model, beside which nothing is needed. So the subgroup
        meets them one at a time, and then the sum of its own two, on the predictions as they are.
        """
        before = state.rows.glm
        blocks = dict(zip(state.rows.factors, before.blocks, strict=True))
        if len(blocks) < 2:
            return None

        def fit(*some: Block) -> Glm:
            return Glm.fit(self.sample, some, before.offset)

        def p(rival: Glm) -> float:
            return subgroups.confirm(replace(offer, choices=1), rival, 0 * self.score)[0].p or 0

        each = Block(np.column_stack(alone.compared or ())[self.sample.rows].astype(float))
        if p(fit(each, *(blocks[name] for name in alone.features if name in blocks))) > _ADDS:
            return None
        rivals = (self._bent(before.offset), *map(fit, blocks.values()))
        if any(p(rival) > _EXPLAINED for rival in rivals):
            return None
        change = before.eta - before.offset
        change -= np.average(change, weights=offer.term)
        inside = Block(np.column_stack([offer.term, offer.term * change]))
        rest = self.blame(before.offset + inside.times(fit(inside).beta[1:]), *state.joint, alone)
        # Columns that are still to blame have faults of their own, which count for neither side.
        apart = [blocks[n] for n in rest.blamed if n in blocks and n not in alone.features]
        nowhere, there = fit(*apart).deviance, fit(*apart, inside).deviance
        everywhere = fit(*blocks.values(), inside).deviance
        return rest if nowhere - there >= _MOSTLY * (nowhere - everywhere) else None

    def _bent(self, offset: Floats | float) -> Glm:
        """The predictions, recalibrated by any smooth curve."""
        return Additive([self.predictions], self.sample, offset).glm

    def _adds(self, state: Blame, offer: Offer, alone: Result) -> bool:
        """Whether it is needed beside what is blamed, and beside any bend in the predictions."""

        def p(glm: Glm) -> float:
            return subgroups.confirm(replace(offer, choices=1), glm, self.score)[0].p or 0

        rival = min((one.p or 0 for one in state.blamed.values()), default=0) * len(self.factors)
        if p(state.rows.glm) > (_ADDS if (alone.p or 0) < rival else _EXPLAINED):
            return False
        return bool(offer.given) or p(self._bent(state.rows.glm.offset)) <= _EXPLAINED


def blamed(
    seen: Observed,
    factors: Sequence[Factor],
    curves: Mapping[str, Floats],
    across: Sequence[Groups],
) -> Blame:
    """A subgroup's error shows along each of its columns, and one column's error in many subgroups.

    So the search starts from the predictions as they are, and again from what single columns
    leave. An offer stands if it is still needed once they have been blamed afresh beside it.
    """
    sample, floor, score = seen.response.sample, seen.response.floor, seen.score
    columns = _conditions(seen, factors, across)
    contest = _Contest(factors, curves, sample, score, floor)
    effects = _effects(seen, contest, across) if across else {}
    unusual = _unusual(contest, across) if across and seen.exam.model.mimicked else {}

    def searched(glm: Glm) -> list[tuple[Offer | None, Glm]]:
        return [
            (subgroups.slope(across, effects, glm, floor), glm),
            (subgroups.subgroup(columns, glm, score, floor), glm),
        ]

    def offers(state: Blame) -> Iterator[Offer]:
        offset = state.rows.glm.offset
        found = searched(Glm.fit(sample, [Block((score - score.mean())[:, None])], offset))
        if unusual:
            plain = Glm.fit(sample, [], offset)
            found.append((subgroups.slope(across, unusual, plain, floor), plain))
        yield from _ranked(found, score)
        if state.blamed:
            yield from _ranked(searched(state.rows.glm), score)

    state = contest.blame(score)
    for _ in range(_MOST_FOUND):
        accepted = filter(None, map(partial(contest.after, state), offers(state)))
        if (better := next(accepted, None)) is None:
            break
        state = better
    return replace(state, joint=tuple(_news(state.joint)))


def _news(joint: Sequence[Result]) -> Iterator[Result]:
    """Where scores are broken as a whole, whatever is then found there is more of the same."""
    broken: Mask | bool = False
    for result in joint:
        if (result.inside > broken).any():
            yield result
        if result.form in ("ranking in a group", "fallback in a group"):
            broken = broken | result.inside


def _ranked(offers: Sequence[tuple[Offer | None, Glm]], score: Floats) -> list[Offer]:
    """Those that have any hope beside their fits, by Akaike's criterion and the search's price.

    A slope is credited with its group's level, or a part of that group would always explain more.
    """
    costs, dispersion = {}, offers[0][1].dispersion
    for offer, glm in offers:
        if offer is None:
            continue
        found, fit = subgroups.confirm(offer, glm, score)
        if not found.hopeless:
            costs[offer] = fit.deviance / dispersion + 2 * (fit.spent + np.log(offer.choices))
    return sorted(costs, key=costs.__getitem__)


def _conditions(
    seen: Observed, factors: Sequence[Factor], across: Sequence[Groups]
) -> list[Conditions]:
    features = seen.exam.table.features
    columns = {groups.column.name: (groups.column, groups.values) for groups in across}
    for factor in factors:
        if factor.name in features and (
            factor.name not in columns or seen.response.holding(factor.name)
        ):
            columns[factor.name] = factor.cells.column, features[factor.name]
    return [Conditions.of(*columns[name]) for name in sorted(columns)]


def _effects(seen: Observed, contest: _Contest, across: Sequence[Groups]) -> Effects:
    """The predictions; and each feature's own curve or, where that is flat, its trend."""
    whole, grouped = contest.predictions, [groups.factor.cells for groups in across]
    effects = {whole.cells.column: (whole, whole.mean(contest.score))}
    for factor in contest.factors:
        cells, curve = factor.cells, contest.curves.get(factor.name)
        if factor.name not in seen.exam.table.columns or cells in grouped:
            continue
        if curve is not None and curve[factor.code].std() > SHOWN * contest.floor:
            effects[cells.column] = factor, curve
        elif cells.ordered:
            effects[cells.column] = factor, cells.padded(scores(cells))
    return effects


def _unusual(contest: _Contest, across: Sequence[Groups]) -> Effects:
    """What is left of the predictions without their mimic's curves, but for those of the groups."""
    usual = contest.curves.keys() - {groups.column.name for groups in across}
    curves = (contest.curves[f.name][f.code] for f in contest.factors if f.name in usual)
    left = contest.score - sum(curves)
    factor = Factor.of(subgroups.UNUSUAL, pd.Series(left))
    return {subgroups.UNUSUAL: (factor, factor.mean(left))}


def finding(seen: Observed, result: Result) -> Finding | None:
    """A joint result, on a chart of its own."""
    exam, inside = seen.exam, result.inside
    # The pairs of a model that was fitted here have been checked against these rows already.
    known = result.form == "subgroup" and seen.response.holding(*result.features)
    if (known and not exam.model.imported) or not exam.rules.allows(seen.counted(inside)):
        return None
    words = {**result.words, **seen.rates(inside, ~inside)}
    seen_in = ROWS
    if result.form == "subgroup":
        chart = _corners(seen, result)
        left = np.nanmean((seen.y - seen.predicted)[inside])
        if left * result.value < 0 and not seen.response.sample.risk_sets:
            result = replace(result, form="uneven subgroup")  # the level is out the other way
        own = own_curve(exam, seen.response, *result.features)
        excess = (own[~inside].mean() - own[inside].mean()) / result.value
        seen_in = MODEL if excess >= SHOWN else ROWS
    else:
        chart = _within(seen, result)
    result = replace(result, words=words)
    found = exam.finding(result, chart, inside, seen_in, seen.response.sample.unit, key=())
    return found and replace(found, regions=result.regions)


def _corners(seen: Observed, result: Result) -> Component:
    """Predictions against outcomes for those who meet both conditions, one, or neither."""
    assert result.compared is not None
    first, second = (
        f"{column.label} {result.words[slot]}"
        for column, slot in zip(result.columns, ("place", "group"), strict=True)
    )
    names = ["Both", f"Only {first}", f"Only {second}", "Neither"]
    code = 2 * ~result.compared[0] + ~result.compared[1]
    column = Column(f"({first}, {second})", f"{first}, and {second}", ordered=True)
    values = pd.Series(pd.Categorical.from_codes(code, pd.Index(names)))
    return _about(seen, seen.chart(column, values.cat.remove_unused_categories()), result)


def _within(seen: Observed, result: Result) -> Component:
    """Predictions against outcomes inside the groups, along the feature or the predictions."""
    where = f"where {result.columns[-1].label} is {result.words['group']}"
    part = replace(seen, predicted=np.where(result.inside, seen.predicted, np.nan))
    if len(result.columns) > 1:
        column, values = result.columns[0], seen.exam.table.features[result.features[0]]
    else:
        column, values = seen.predictions
    column = replace(
        column, name=f"({column.name} {where})", description=f"{column.label}, {where}"
    )
    return _about(seen, part.chart(column, values), result)


def _about(seen: Observed, chart: Component, result: Result) -> Component:
    seen.exam.components[chart.id] = chart = replace(chart, features=result.features)
    return chart


def in_groups(seen: Observed, groups: Groups, result: Result) -> tuple[Result, Component]:
    """A misfit along the factor of some groups, told in their names, and a chart of it."""
    levels = result.inside[: len(groups.levels)]
    region = replace(groups.region(levels), missing=bool(result.inside[-1]))
    place = groups.place(levels) if levels.any() else "missing"
    result = replace(
        result,
        form="misfit",
        at=next(iter(region.levels), None),
        regions=(region,),
        words={**result.words, "place": place},
    )
    return result, seen.chart(groups.drawn, groups.values)
