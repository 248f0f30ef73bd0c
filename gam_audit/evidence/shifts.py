"""Which inputs differ across groups or from a model's training data, and where outcomes do."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from itertools import permutations
from math import prod
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import chdtrc

from gam_audit.checks.causes.patients import SITES
from gam_audit.checks.odd_group import odd_group
from gam_audit.checks.result import FLOOR, LOG_ODDS_PER_SD, Result
from gam_audit.checks.shift import Side, alike, cells_of, confined, shift, strayed, unlike
from gam_audit.components.axis import Axis
from gam_audit.components.component import Component, stable_id
from gam_audit.components.finding import Finding
from gam_audit.components.grid import Floats, Indices, Mask
from gam_audit.components.model import Stray
from gam_audit.data.column import Column
from gam_audit.evidence.effects import own_curve
from gam_audit.evidence.examination import Examination, Response
from gam_audit.evidence.observed import Observed, home
from gam_audit.evidence.subgroups import in_groups
from gam_audit.findings import build
from gam_audit.inference.curves import Yardstick, whole_effect
from gam_audit.inference.glm import coefficient
from gam_audit.inference.groups import Groups

# Probes read about this many rows of each side.
_MOST_ROWS = 50_000
# Standard errors at which the outcomes rule out one account of a shift.
_RULED_OUT = 3.5
# Groups are kinds of patient if so many other inputs differ, at this p-value and by Cohen's medium
# effect. The mix of patients at two sites or in two years is seldom so far apart.
_SEVERAL, _CLEAR, _APART = 2, 0.01, 0.5


class _Site(NamedTuple):
    groups: Groups
    level: Mask


def examine(exam: Examination, across: list[Groups]) -> None:
    """With several classes, the first one's curves stand for all."""
    terms = exam.of_kind("effect")
    terms = [term for term in terms if term.quantity.level == terms[0].quantity.level]
    if not terms or not (across or exam.fit.trained or exam.fit.strays):
        return
    unit = Yardstick.of(exam.model, exam.fit.components).unit
    floor = FLOOR * unit / (LOG_ODDS_PER_SD if terms[0].quantity.scale == "linear" else 1)
    trained = {term.features[0]: term for term in exam.fit.trained}
    for name in dict.fromkeys(name for term in terms for name in term.features):
        own = sorted((term for term in terms if name in term.features), key=lambda t: len(t.axes))
        effect = whole_effect(own, name)
        found = _changes(exam, [g for g in across if g.column.name != name], effect, floor, unit)
        # What has changed at one site has changed from the training data too.
        if name in trained and not any(one and one.account.tested for one in found):
            sides = _side(exam, name), _trained(trained[name])
            others = (
                (term.axes[0].column, _side(exam, other), _trained(term))
                for other, term in trained.items()
                if other != name
            )
            result = shift(*sides, effect, floor, exam.rules.min_cell, others)
            where = {"where": "compared with the model's training data", "rest": "in training"}
            result = result and replace(result, words={**result.words, **where})
            found.append(
                exam.finding(result, own[0], np.ones(len(exam.table), bool), build.ROWS, unit)
            )
        exam.ledger.enter(found, "shift")
    for stray in exam.fit.strays:
        _enter_stray(exam, stray, floor, unit)
    for response in exam.responses() if across and exam.fit.predicted is not None else ():
        exam.ledger.enter((_outcome(exam, response, groups) for groups in across), "shift")


def _outcome(exam: Examination, response: Response, groups: Groups) -> Finding | None:
    """Groups whose outcomes were lost, or mean something else.

    A model that takes the groups as an input fits those too, so only its other inputs are held
    equal. Where it is the predictions that lie apart and not the outcomes, that is a misfit.
    """
    assert exam.fit.predicted is not None
    seen, name = Observed.of(exam, response, exam.fit.predicted), groups.column.name
    offset = seen.score - own_curve(exam, response, name)[response.sample.rows]
    held = np.flatnonzero(np.isfinite(offset))
    sample = response.sample.take(held)
    factor = groups.factor.take(sample.rows)
    result = odd_group(factor, groups.sets, sample, offset[held], response.floor)
    if result is None or result.hopeless:
        return None
    levels = result.inside[: len(groups.levels)]
    inside = groups.members(levels)
    if _differ_widely(exam, inside, name):
        return None
    words = seen.rates(inside, groups.members(~levels))
    result, chart = in_groups(seen, groups, replace(result, words=words))
    result = replace(result, form="shifted outcome")
    return exam.finding(result, chart, inside, build.BOTH, sample.unit, key=())


def _columns(exam: Examination) -> dict[str, Column]:
    """The model's inputs, and those that it seems not to use."""
    return {**exam.table.columns, **(exam.table.unused or exam.table).columns}


def _enter_stray(exam: Examination, stray: Stray, floor: float, unit: float) -> None:
    """An input that is off the model's scale adds a constant, and so has no curve in the mimic."""
    everyone = np.ones(len(exam.table), bool)
    result = strayed(stray, _columns(exam)[stray.name], exam.rules.people(everyone), floor)
    found = exam.finding(result, home(exam, result), everyone, build.ROWS, unit) if result else None
    exam.ledger.enter([found], "shift")


def _changes(
    exam: Examination, across: list[Groups], effect: Component, floor: float, unit: float
) -> list[Finding | None]:
    """One test for each column; or, in their place, a change of recording at one site in time."""
    axis = effect.axes[0]
    cells = cells_of(axis, exam.table.features[axis.feature])
    test = partial(_across, exam, effect, cells, floor, unit)
    for sites, periods in permutations(across, 2):
        if periods.column.ordered and not sites.column.ordered:
            site = confined(_counts(axis, cells, sites, periods), periods.sets, axis)
            found = None if site is None else test(periods, _Site(sites, site))
            if found and found.account.tested:
                return [found]
    return [test(groups) for groups in across]


def _counts(axis: Axis, cells: Indices, *across: Groups) -> Floats:
    """The rows in each cell, with an axis before it for each column's groups."""
    shape = (*(len(groups.levels) + 1 for groups in across), axis.size + 1)
    code = np.ravel_multi_index((*(groups.code for groups in across), cells), shape)
    counts = np.bincount(code, minlength=prod(shape)).reshape(shape)
    return counts[(slice(-1),) * len(across)].astype(float)


def _across(
    exam: Examination,
    effect: Component,
    cells: Indices,
    floor: float,
    unit: float,
    groups: Groups,
    site: _Site | None = None,
) -> Finding | None:
    """The groups that are least like the rest, with Bonferroni's correction for picking them."""
    axis, name = effect.axes[0], effect.axes[0].feature
    among = site.groups.members(site.level) if site else True
    counts = (
        site.level @ _counts(axis, cells, groups, site.groups)
        if site
        else _counts(axis, cells, groups)
    )
    here = groups.sets @ counts
    levels = groups.sets[unlike(here, counts.sum(axis=0) - here, axis)[0].argmax()]
    choices = len(groups.sets)
    if not groups.column.ordered and (like := alike(counts, levels, axis)).sum() > 1:
        levels, choices = like, len(levels) ** int(like.sum())
    if not (levels @ counts).any() or not (~levels @ counts).any():
        return None
    added = np.append(np.nan_to_num(effect.value), 0)[cells]

    def tested(levels: Mask) -> tuple[Result | None, Mask]:
        rows = groups.members(levels) & among, groups.members(~levels) & among
        here, there = (_side(exam, name, side) for side in rows)
        others = (
            (column, _side(exam, other, rows[0]), _side(exam, other, rows[1]))
            for other, column in _columns(exam).items()
            if other != name
        )
        genuine = partial(_genuine, exam, groups, rows[0], name, added)
        return shift(here, there, effect, floor, exam.rules.min_cell, others, genuine), levels

    result, levels = tested(levels)
    if not (result and result.tested) and (other := tested(~levels))[0] and other[0].tested:
        # It is the rest that have changed, unless they merely hold a level that these lack.
        result, levels = (result, levels) if other[0].form == "shifted level" else other
    if result is None or result.p is None:
        return None
    places = [site, (groups, levels)] if site else [(groups, levels)]
    where = " and ".join(f"{g.column.label} is {g.place(level)}" for g, level in places)
    words = {"where": f"where {where}", "rest": "at other times there" if site else "in the rest"}
    choices = min(choices, 2 ** min(len(levels), 100)) * (len(site.level) if site else 1)
    result = replace(
        result,
        columns=(axis.column, *(g.column for g, _ in places)),
        p=min(1.0, result.p * choices),
        at=groups.region(levels).levels[0],
        regions=(*result.regions, *(g.region(level) for g, level in places)),
        words={**result.words, **words},
    )
    chart = _chart(exam, groups, effect, added)
    found = exam.finding(result, chart, groups.members(levels) & among, build.ROWS, unit, key=())
    return found and replace(found, regions=result.regions)


def _genuine(
    exam: Examination, groups: Groups, group: Mask, name: str, added: Floats
) -> bool | None:
    """Whether some groups truly have other values of an input, as a liver ward has of bilirubin.

    If so, their outcomes move with what the input has `added`. If only the recording differs, the
    model is out by as much. Where the outcomes cannot tell, kinds of patient and groups that the
    model takes into account are believed, and of other groups nothing is known.
    """
    response = next(exam.responses(), None)
    taken = any(groups.column.name in term.features for term in exam.of_kind("effect"))
    # A model that we fit takes every column, and its curve for sites makes up for a recoding.
    absorbed = taken and not exam.model.imported and len(groups.levels) >= SITES
    otherwise = (taken and not absorbed) or _differ_widely(exam, group, name) or None
    if response is None or exam.fit.predicted is None:
        return otherwise
    sample, score = response.sample, Observed.of(exam, response, exam.fit.predicted).score
    if absorbed:
        score = score - own_curve(exam, response, groups.column.name)[sample.rows]
    held = np.flatnonzero(np.isfinite(score))
    inside = group[sample.rows][held].astype(float)
    if not np.ptp(inside):
        return otherwise
    error = coefficient(sample.take(held), score[held], inside)
    move = added[group].mean() - added[~group].mean()
    if_true, if_recoded = (abs(float(error.z(np.ones(1), null))) for null in (0, -move))
    if otherwise and if_recoded > _RULED_OUT:
        return True  # the model may be wrong about them, but not by what a recoding would do
    worse, better = max(if_true, if_recoded), min(if_true, if_recoded)
    return if_true < if_recoded if worse > max(_RULED_OUT, 2 * better) else otherwise


def _differ_widely(exam: Examination, group: Mask, name: str) -> bool:
    """Whether a group differs in several inputs besides this one, as a kind of patient does.

    A feed that fails can blank or fix several inputs at once, so only recorded, varied ones count.
    """
    axes = {axis.feature: axis for term in exam.of_kind("effect") for axis in term.axes}
    differing = 0
    for axis in (axis for other, axis in axes.items() if other != name):
        values = exam.table.features[axis.feature]
        here, there = (Side(values[side].dropna()).counts(axis) for side in (group, ~group))
        if np.count_nonzero(here) > 1 and there.any():
            chi, freedom = unlike(here[None], there[None], axis)
            # Pearson's statistic as a squared distance in standard deviations, less its noise.
            distance = (chi[0] - freedom) * (1 / here.sum() + 1 / there.sum())
            differing += bool(chdtrc(freedom, chi[0]) < _CLEAR and distance > _APART**2)
    return differing >= _SEVERAL


def _side(exam: Examination, name: str, rows: Mask | None = None) -> Side:
    """A patient's rows may all say the same, so together they count as one."""
    at = np.arange(len(exam.table)) if rows is None else np.flatnonzero(rows)
    at = at[:: 1 + len(at) // _MOST_ROWS]
    return Side(exam.table.features[name].iloc[at], len(at) / exam.table.people(at))


def _trained(term: Component) -> Side:
    """Values with the counts that a model's file records, each in the middle of its bin."""
    assert term.count is not None
    axis, count = term.axes[0], np.nan_to_num(term.count)
    repeats = np.round(count * min(1, _MOST_ROWS / count.sum())).astype(int)
    points = (
        pd.Series([*axis.centres, np.nan])
        if axis.numeric
        else pd.Series([*axis.levels, None], dtype="category")
    )
    return Side(points.repeat(repeats.tolist()))


def _chart(exam: Examination, groups: Groups, effect: Component, added: Floats) -> Component:
    """What the input adds to the predictions of each group, on average."""
    column, count = effect.axes[0].column, groups.totals(np.ones(len(added)))
    meaning = f"What {column.label} adds to the prediction, averaged over each group's patients."
    chart = Component(
        id=stable_id(exam.model.id, "shift", column.name, groups.column.name),
        model=exam.model.id,
        features=(column.name, groups.drawn.name),
        title=f"{column.label}: what it adds, by {groups.column.label}",
        quantity=replace(effect.quantity, kind="fit", meaning=meaning),
        axes=(Axis(groups.drawn, levels=groups.levels),),
        value=np.append(groups.totals(added) / count, np.nan),
        count=np.append(count, 0),
    )
    exam.add(chart, groups.values)
    return chart
