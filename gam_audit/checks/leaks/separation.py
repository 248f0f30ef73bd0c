"""Is a column that separates the outcome a leak, or only a strong predictor?

An honest predictor is led up to: by its own trend, by its other levels, or by related columns.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import cast

import numpy as np
from scipy.special import bdtr, expit, logit

from gam_audit.checks.causes.patients import SAME, TOGETHER, correlation, overlap, predictions
from gam_audit.checks.causes.place import CLEAR, Answer, Scene
from gam_audit.checks.leaks.leak import Leak
from gam_audit.checks.leaks.parts import PURE
from gam_audit.checks.leaks.search import find_leaks
from gam_audit.checks.leaks.sums import formulas
from gam_audit.components.grid import Floats, Indices, Mask
from gam_audit.inference.factor import Factor
from gam_audit.inference.glm import Block, Glm
from gam_audit.inference.likelihood import BINOMIAL
from gam_audit.inference.sample import Sample
from gam_audit.stats.ranks import auroc, normal_scores

# A rival leads up to a separation if it comes within this factor of it, in odds or in errors.
_WITHIN, _AS_GOOD = 4.0, 1.5
# The patients on each side of an edge: this many, or this share of all.
_BAND, _BAND_SHARE = 30, 0.04
# A part is sealed if it has under this share of the exceptions that the rest would give it.
_SEALED = 0.01
# No smooth risk factor has been seen to reach the first AUROC, and nothing honest the second.
_BEYOND_A_TREND, _ALL_BUT_PERFECT = 0.95, 0.99
# A panel has this many columns, each with this odds ratio and at most this share of exceptions.
_PANEL, _PANEL_ODDS, _PANEL_EXCEPTIONS = 3, 6.0, 0.25
# A correlation below this is none to speak of (Cohen's "small" lies at 0.1).
_UNRELATED = 0.15
# Patients who joined a study early may be healthier, which gives its times up to this correlation.
_DRIFT = 0.3
# Two columns of many values are equal in this share of the rows only if they have one source.
_SHARED = 0.2
_FOLLOW_UP = "It looks like a time of follow-up. If it is one, name it with --followup COL."
_KNOWN_AFTER = "The dictionary says that this is not known until after the moment of prediction."
_honest = partial(Answer, "honest predictor")
_MATCHED = _honest(True, "related columns tell the outcome as well")
_UNMATCHED = _honest(False, "the other columns together tell far less")


def judged(scene: Scene, factors: Sequence[Factor]) -> tuple[list[Leak | None], list[str]]:
    """An answer for each hypothesis, with one leak for a panel; and a note for each honest one."""
    offers = find_leaks(factors, scene.table, scene.rules)
    suspects = {name for found in offers for leak in found for name in leak.result.features}
    suspects |= {f.name for f in factors if f.cells.column.known == "after"}
    # Where most columns separate the outcome, it is an easy one, and they may vouch for each other.
    easy = sum(not found[0].weak for found in offers if found) > max(len(factors) / 2, _PANEL)
    leaks: list[Leak | None] = []
    notes = []
    for found in offers:
        own = {name for leak in found for name in leak.result.features}
        others = [f.name for f in factors if f.name not in (own if easy else suspects)]
        if timed := next((leak for leak in found if leak.timed), None):
            others = [name for name in others if not _ends_with(timed, name, scene)]
        verdicts = [_judged(leak, scene, factors, others) for leak in found]
        stand = [one for one in verdicts if isinstance(one, Leak)]
        first = min(stand, key=lambda one: one.weak or not one.result.tested, default=None)
        if first and any(one.timed for one in stand):
            first = first.told(facts=(*first.result.facts, _FOLLOW_UP))
        leaks.append(first)
        if verdicts and not stand and not (found[0].timed or found[0].weak):
            name, why = found[0].result.features[0], cast(Answer, verdicts[0]).reason
            notes.append(f"{name!r} is a very strong predictor, but looks honest: {why}.")
    leaks = list(_panels(leaks, factors, scene))
    # A column that was only suspected alone is told with the formula that it is a part of.
    copies = {one.names[0] for one in leaks if one and one.result.tested and one.rows.all()}
    open_ = [f for f in factors if f.name not in copies and f.cells.column.known is None]
    made = list(formulas(open_, scene.table))
    parts = {name for leak in made for name in leak.result.features}
    leaks = [None if leak and parts >= set(leak.names) else leak for leak in leaks]
    named = {name for leak in leaks if leak for name in leak.names}
    late = (f for f in factors if f.cells.column.known == "after" and f.name not in named)
    leaks += (Leak.whole(f, 0.0, _KNOWN_AFTER).told(form="known after", tested=True) for f in late)
    return [*leaks, *made], notes


def _ends_with(leak: Leak, name: str, scene: Scene) -> bool:
    """Whether a column often has this time's very value, as times that one visit censors have."""
    own, other = (scene.table.features[one] for one in (leak.factor.name, name))
    shared = own[own == other] if other.dtype == float else own[:0]
    return len(shared) >= _SHARED * len(own) and shared.nunique() >= _BAND


def _judged(
    leak: Leak, scene: Scene, factors: Sequence[Factor], others: Sequence[str]
) -> Leak | Answer:
    """The leak with its probes' answers, or the answer that shows it honest."""
    moments = {column.known for column in leak.result.columns}
    if moments == {"before"}:
        return _honest(True, "the dictionary has it known beforehand")
    if "after" in moments:
        return _with(
            leak, True, Answer("leak", True, "the dictionary has it known only afterwards")
        )
    if leak.event is None:
        return _of_a_number(leak, scene, others)
    # The members of a panel would vouch for each other.
    if not leak.timed and sum(_joins(f, leak, set(), scene) for f in factors) >= _PANEL:
        panel = Answer("leak", True, "several columns have this value in the same patients")
        return _with(leak, True, panel)
    rows = scene.sample(np.ones(len(leak.rows), bool))
    rows = np.union1d(rows, scene.sample(leak.event if leak.event.mean() < 0.1 else leak.rows))
    risk = _risk(scene, others, rows, leak.event)
    if leak.timed:
        answer = censoring(leak, scene, rows, risk)
        return answer if answer.holds else _with(leak, False, answer)
    if leak.rows.all() and scene.table.followup is not None:
        return _with(leak, False, _honest(None, "no probe tells that of a time to an event"))
    if leak.rows.all():
        return _of_a_whole(leak, leak.event, rows, risk)
    return _of_a_part(leak, scene, related(leak, rows, risk))


def _of_a_part(leak: Leak, scene: Scene, beside: Answer) -> Leak | Answer:
    assert scene.table.outcome is not None and leak.event is not None
    # A part that only keeps a continuous outcome off one end does not say what it is.
    settles = scene.table.outcome.kind != "continuous" or leak.event[leak.rows].mean() > 1 - PURE
    recorded = leak.factor.code < len(leak.factor.cells) - 1
    if (leak.rows == recorded).all() or (leak.rows != recorded).all():
        return _with(leak, settles, _honest(False, "just being blank reveals the outcome"))
    odd, steep = _exception(leak), edge(leak)
    seen, expected = odd[leak.rows].sum(), odd[~leak.rows].mean() * leak.rows.sum()
    sealed = bool(seen <= _SEALED * expected)
    # The lowest grade of a good test can be all but sealed too, and honestly.
    graded = leak.factor.cells.numeric and leak.factor.cells.body > 2 and seen > 0
    if beside.holds and (graded or not sealed or steep.holds is not False or leak.weak):
        return beside
    if steep.holds and not (sealed and not leak.factor.cells.ordered and not leak.weak):
        return steep
    # A flag can rule an outcome out honestly.
    proved = not leak.weak or (expected >= 1 / _SEALED and not leak.factor.cells.ordered)
    return _with(leak, bool(sealed and proved and settles), steep, beside)


def related(leak: Leak, rows: Indices, risk: Floats) -> Answer:
    """Null: the other columns foresee these patients' outcome, to within a factor in its errors."""
    assert leak.event is not None
    inside, event = leak.rows[rows], leak.event[rows]
    if event[inside].mean() > event[~inside].mean():
        event, risk = ~event, 1 - risk
    expected, seen = risk[inside].mean(), int(event[inside].sum())
    foreseen = expected < event[~inside].mean() / _WITHIN
    if foreseen and bdtr(seen, int(inside.sum()), expected / _WITHIN) > 10 * CLEAR:
        return _honest(True, "related columns foresee the same outcomes")
    return _honest(False, "nothing else recorded predicts these outcomes")


def edge(leak: Leak) -> Answer:
    """Null: the odds just inside the part are within a factor of those just outside it.

    Among levels, those outside are the ones whose outcomes come nearest. For a small level with no
    exception at all, the factor is halved.
    """
    assert leak.event is not None
    factor, cells, inside = leak.factor, leak.factor.cells, leak.result.inside
    event = _exception(leak)
    events, rows = factor.total(event.astype(float)), cells.rows
    ours, theirs = np.flatnonzero(inside & (rows > 0)), np.flatnonzero(~inside & (rows > 0))
    band = max(_BAND, _BAND_SHARE * rows.sum())
    along = cells.numeric and max(2, ours.max(), theirs.min()) < cells.body
    if along:
        theirs = theirs[theirs < cells.body]
        theirs = theirs[np.argsort(np.abs(theirs - ours.mean()), kind="stable")]
        ours = ours[np.argsort(np.abs(ours - theirs[0]), kind="stable")]
    else:
        theirs = theirs[np.argsort((events[theirs] + 0.5) / (rows[theirs] + 1), kind="stable")]
        band = max(_BAND, rows[ours].sum()) if leak.weak else _BAND
    ours, theirs = (
        side[: np.searchsorted(np.cumsum(rows[side]), band) + 1] for side in (ours, theirs)
    )
    outside = (events[theirs].sum() + 0.5) / (rows[theirs].sum() + 1)
    ceiling = expit(logit(outside) - np.log(_WITHIN / (1 + leak.weak)))
    what = "the values beside it" if along else "the column's other levels"
    if bdtr(events[ours].sum(), int(rows[ours].sum()), ceiling) < 10 * CLEAR:
        return _honest(False, f"the outcome changes abruptly from {what}")
    if outside > 0.5 and events[ours].sum() < ceiling * rows[ours].sum():
        return _honest(None, f"there are too few patients to compare with {what}")
    return _honest(True, f"the outcome changes gradually from {what}")


def censoring(leak: Leak, scene: Scene, rows: Indices, risk: Floats) -> Answer:
    """Null: among patients without the event, low values go with no higher risk by other columns.

    That holds for a time of follow-up, and not for a measure of how ill they are.
    """
    assert leak.event is not None
    values = scene.table.features[leak.factor.name].to_numpy()[rows]
    spared = ~leak.event[rows] & ~np.isnan(values)
    if correlation(normal_scores(values[spared]), logit(risk[spared])) < -_DRIFT:
        return _honest(True, "its low values go with the other signs of risk")
    return _honest(False, "in those without the outcome, it goes with no other sign of risk")


def _of_a_whole(leak: Leak, event: Mask, rows: Indices, risk: Floats) -> Leak | Answer:
    factor = leak.factor
    own, event = factor.mean(event.astype(float))[factor.code[rows]], event[rows]
    if leak.strength >= _ALL_BUT_PERFECT and auroc(event, risk) < _BEYOND_A_TREND:
        return _with(leak, True, _honest(False, "it leaves almost no overlap"))
    if 1 - auroc(event, risk) <= _AS_GOOD * (1 - leak.strength):
        return _MATCHED
    cells, code = factor.cells, factor.code[rows]
    value = np.where(code < cells.body, cells.padded(cells.z)[code], 0) if cells.numeric else own
    # What is derived from the outcome goes with its risk factors only by way of the outcome.
    within = [one - np.where(event, one[event].mean(), one[~event].mean()) for one in (value, risk)]
    crude, held = correlation(value, risk), correlation(*within)
    if abs(crude) > _UNRELATED and abs(held) < abs(crude) / _WITHIN:
        after = Answer("leak", True, "it goes with the other risk factors only through the outcome")
        return _with(leak, leak.strength >= _BEYOND_A_TREND, after, _UNMATCHED)
    trend = max(auroc(event, value), auroc(event, -value))
    smooth = cells.numeric and cells.body > 2 and 1 - trend <= _AS_GOOD * (1 - leak.strength)
    if smooth and leak.strength < _BEYOND_A_TREND:
        return _honest(True, "risk follows it smoothly, with much overlap")
    return _with(leak, False, _UNMATCHED)


def _of_a_number(leak: Leak, scene: Scene, others: Sequence[str]) -> Leak | Answer:
    """The same for a continuous outcome."""
    assert scene.table.y is not None
    rows = scene.sample(leak.rows)
    y = normal_scores(scene.table.y[rows])
    traits = scene.traits(others, rows)[0]
    left = np.var(y - predictions(traits, y)[0]) / y.var() if traits.size else 1.0
    if leak.strength < 1 and left <= _AS_GOOD * (1 - leak.strength):
        return _MATCHED
    return _with(leak, leak.strength >= _ALL_BUT_PERFECT, _UNMATCHED)


def _panels(
    leaks: Sequence[Leak | None], factors: Sequence[Factor], scene: Scene
) -> Iterator[Leak | None]:
    """Columns join a leak if they have its level, value, blank or times in the same rows."""
    taken: set[str] = set()
    own = {leak.factor.name for leak in leaks if leak and len(leak.result.columns) == 1}
    for leak in sorted(leaks, key=lambda one: _precedence(one, scene) if one else (False, 0)):
        if leak is None or leak.names[0] in taken:
            yield None
            continue
        taken.add(leak.names[0])
        free = (factor for factor in factors if factor.name not in taken)
        members = [f for f in free if _joins(f, leak, own, scene)]
        if leak.timed:
            flags = (f for f in factors if f.name not in taken and f.cells.body == 2)
            members += [f for f in flags if _parts(f, [leak.factor, *members], scene)]
        taken |= {factor.name for factor in members}
        yield leak.told(panel=tuple(factor.cells.column for factor in members))


def _precedence(leak: Leak, scene: Scene) -> tuple[bool, float]:
    """The widest leak heads a panel, and of several times the longest, which is the follow-up."""
    times = scene.table.features[leak.factor.name]
    return leak.timed, -float(times.mean() if leak.timed else leak.rows.sum())


def _parts(flag: Factor, times: Sequence[Factor], scene: Scene) -> bool:
    """Whether a flag marks the rows in which two times differ, as that of an earlier event does."""
    values = (scene.table.features[time.name].to_numpy() for time in times)
    return flag.cells.column.known != "before" and any(
        overlap(one != other, flag)[:2].max() >= SAME for one, other in combinations(values, 2)
    )


def _joins(factor: Factor, leak: Leak, own: set[str], scene: Scene) -> bool:
    region = next(iter(leak.result.regions), None)
    if region is None or leak.event is None or factor.cells.column.known == "before":
        return False
    if leak.timed:
        return _ends_with(leak, factor.name, scene)
    values = scene.table.features[factor.name]
    if region.low != region.high or (region.low is not None and values.dtype != float):
        return False
    rows = region.holds(values)
    if not scene.rules.allows(rows) or rows.all():
        return False
    odd = _exception(leak)
    inside, outside = ((odd[side].sum() + 0.5) / (side.sum() + 1) for side in (rows, ~rows))
    tells = inside <= _PANEL_EXCEPTIONS and logit(outside) - logit(inside) >= np.log(_PANEL_ODDS)
    # Both answers of a yes-or-no column are informative, so sharing one makes no panel.
    third = region.missing or factor.cells.body > 2
    needed = TOGETHER if region.levels and third else SAME
    return (
        tells
        and (third or factor.name in own)
        and bool(correlation(rows.astype(float), leak.rows.astype(float)) >= needed)
    )


def _risk(scene: Scene, others: Sequence[str], rows: Indices, event: Mask) -> Floats:
    """Each row's risk by the columns that are under no suspicion, with that row left out."""
    y, traits = event[rows].astype(float), scene.traits(others, rows)[0]
    if not traits.size or not y.std():
        return np.full(len(rows), y.mean().clip(CLEAR, 1 - CLEAR))
    score = predictions(traits, y)[0]
    block = Block((score / (score.std() or 1))[:, None], prior=_WITHIN)
    glm = Glm.fit(Sample.of(y, BINOMIAL), [block])
    return BINOMIAL.mean(glm.eta if glm.beta[1] > 0 else np.full(len(y), logit(y.mean())))


def _exception(leak: Leak) -> Mask:
    """The rows whose outcome is the one that the part all but lacks."""
    assert leak.event is not None
    common = leak.event[leak.rows].mean() > leak.event[~leak.rows].mean()
    return leak.event != common


def _with(leak: Leak, tested: bool, *answers: Answer) -> Leak:
    return leak.told(tested=tested, facts=tuple(answer.sentence for answer in answers))
