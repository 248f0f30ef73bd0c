"""A level, value, tail or gap of a column in which one outcome all but never occurs."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import bdtr, ndtr, rel_entr

from gam_audit.checks.causes.place import CLEAR
from gam_audit.checks.columns.piles import FEWEST_VALUES
from gam_audit.checks.leaks.leak import Leak
from gam_audit.checks.leaks.whole import auroc_test
from gam_audit.checks.result import Result
from gam_audit.components.axis import Axis, Region
from gam_audit.components.grid import Floats, Mask
from gam_audit.disclosure.rules import Disclosure
from gam_audit.inference.cells import Cells, ranks
from gam_audit.inference.factor import MOST_LEVELS, Factor
from gam_audit.inference.likelihood import GAUSSIAN
from gam_audit.inference.sample import Sample

# The odds ratios that no honest predictor reaches. A smooth risk factor can be very strong in its
# tail, so more is asked of a tail. At most this share of a part's rows are exceptions.
CELL_ODDS, TAIL_ODDS, PURE = 20, 50, 0.1
# A part is sealed if it has under this share of the exceptions that the rest would give it. Less is
# then asked of it: least of a level, and more of a state or an end, to which a trend may lead.
_SEALED, _SEALED_LEVEL, _SEALED_END = 0.02, 1.5, 10
# Having none of something is a state of its own if this share of the rows has none.
_NONE = 0.25
FEWEST_ROWS = 20
# Nested tails and the two directions are far from independent, and count as this many tests.
_TAILS = 10
# A time of follow-up has this many values, starts within this share of its median from zero, and
# a tenth of its events come by this share of their own median.
_TIMES, _FROM_NOTHING, _EARLY = 10, 0.1, 0.5
# A long study ends within this many medians of the spared, and events give it this AUROC. In any
# other, the first rows have this many times the odds of the last, and it ends within more medians.
_STUDY, _CUT_SHORT = 3, 0.65
_EARLY_ODDS, _FIRST, _LONGEST = 2.5, 200, 10


@dataclass(frozen=True, slots=True, eq=False)
class Occurrence:
    """The `rows` that have one outcome, and what its chance is called.

    They are set against `others`: the rows without it or, under follow-up, the events expected.
    A patient's repeated rows are no new evidence, so each has a `weight` of a fraction of one.
    """

    rows: Mask
    said: str
    others: Floats
    weight: Floats
    rules: Disclosure
    title: str = "The outcome"


def parts(factor: Factor, of: Occurrence, *, tails: bool, blanks: bool) -> Iterator[Leak]:
    """The part that separates the event best; and the best that is sealed, as a weak leak.

    Null: no part moves the odds by more than its limit. It is an exact binomial test against the
    odds in the other rows, with Bonferroni's correction.
    """
    cells = factor.cells
    where, limit, lenient = _places(cells, max(FEWEST_ROWS, of.rules.min_cell), tails, blanks)
    counts = np.array([factor.total(of.weight * side) for side in (of.rows, of.others)])
    # Row 0 asks whether events are too few inside, and row 1 whether the others are.
    inside = counts @ where.T
    outside = counts.sum(axis=1, keepdims=True) - inside + 0.5
    trials = np.round(inside.sum(axis=0))
    seen = np.minimum(np.round(inside), trials)
    tests = (limit == CELL_ODDS).sum()
    pure = (inside <= PURE * trials) & (outside.sum(axis=0) >= FEWEST_ROWS)
    sealed = pure & (lenient < limit) & (inside <= _SEALED * trials * outside / outside.sum(axis=0))
    for odds, open_, among in ((limit, pure, tests + _TAILS), (lenient, sealed, tests)):
        ceiling = outside / (outside + odds * outside[::-1])
        p = np.where(open_, bdtr(seen, trials.astype(int), ceiling) * among, 1)
        if not (p < CLEAR).any():
            continue
        # Tiny p-values are all stored as zero, so the likelihood ratio chooses among them.
        ratio = rel_entr(seen, trials * ceiling) + rel_entr(trials - seen, trials * (1 - ceiling))
        side, best = np.unravel_index(np.where(p == p.min(), ratio, -1).argmax(), p.shape)
        if leak := _told(factor, of, _named(cells, where[best]), float(p[side, best])):
            yield replace(leak, weak=odds is lenient)


def _places(cells: Cells, fewest: int, tails: bool, blanks: bool) -> tuple[Mask, Floats, Floats]:
    """Masks as rows, each with its limit in odds, and its limit if it is sealed."""
    each, scale = np.eye(len(cells), dtype=bool), cells.numeric and cells.body > 2
    single = np.append(cells.low == cells.high, [*(True for _ in cells.apart), blanks])
    # The states of having no value, and of having none of something.
    tops = np.array([*cells.high, *(np.inf if r.high is None else r.high for r in cells.apart)])
    states = [-1] * bool(blanks and cells.rows[-1])
    first = int(tops.argmin()) if scale else 0
    none = scale and single[first] and cells.rows[first] >= _NONE * cells.rows.sum()
    states += [first] * bool(none)
    lenient = np.where(cells.recorded, _SEALED_LEVEL, _SEALED_END)
    if cells.ordered:
        # Amid a column's numbers, only that of one of a few sites may be sealed.
        counted = none and cells.body >= FEWEST_VALUES
        if scale and (counted or cells.body > MOST_LEVELS or not cells.column.whole):
            lenient[: cells.body] = CELL_ODDS
        lenient[[0, cells.body - 1]] = _SEALED_END
    held = single & (cells.rows >= fewest)
    below = np.tri(cells.body - 1 if scale and tails else 0, len(cells), dtype=bool)
    kinds = (
        (each[held], CELL_ODDS, lenient[held]),
        (~each[states] & ~each[-1], CELL_ODDS, _SEALED_END),
        (np.vstack([below, ~below & cells.recorded]), TAIL_ODDS, TAIL_ODDS),
    )
    limit, least = (np.concatenate([np.full(len(k[0]), k[i]) for k in kinds]) for i in (1, 2))
    return np.vstack([kind[0] for kind in kinds]), limit, least


def _named(cells: Cells, where: Mask) -> Mask:
    """A part that is all but one cell is told by that cell, if it is the rarer or lies apart."""
    other = ~where & (cells.rows > 0)
    if other[cells.body : -1].any() and where[: cells.body].all():
        return other & ~cells.only(-1)
    return other if other.sum() == 1 and cells.rows @ other < cells.rows.sum() / 2 else where


def timed(factor: Factor, of: Occurrence) -> Leak | None:
    """A column shaped like a time of follow-up, which the event cuts short.

    Such a time has many values, starts at nothing, ends with the study, and holds events from its
    very start. Null: its first rows have at most _EARLY_ODDS times the odds of its last fifth, and
    its low values tell the event with an AUROC of at most _CUT_SHORT.
    """
    cells, event = factor.cells, of.rows
    if not cells.numeric or cells.body < _TIMES or cells.low[0] < 0:
        return None
    # Those who were followed to the end of the study are often a pile, and so in a cell apart.
    last = [i for i, r in enumerate(cells.apart) if r.high and r.high > cells.high[-1]][:1]
    order = [*range(cells.body), *(cells.body + i for i in last)]
    times = np.append(cells.low, np.array([cells.apart[i].high for i in last], float))
    events, spared = (factor.total(of.weight * side)[order] for side in (event, ~event))
    if not events.any() or not spared.any():
        return None
    start, middle, end = np.interp([0, 0.5, 0.995], ranks(cells.rows[order]), times)
    first, typical = np.interp([0.1, 0.5], ranks(events), times)
    zeros = sum(cells.rows[cells.body + i] for i, r in enumerate(cells.apart) if r.high == 0)
    if (
        start > _FROM_NOTHING * middle
        or max(cells.rows[0], zeros) > _FROM_NOTHING / 2 * cells.rows.sum()
        or not 1 < end <= _LONGEST * middle
        or first > _EARLY * typical
    ):
        return None
    early = cells.padded(cells.rank <= np.clip(_FIRST / len(event), 0.04, 0.1))
    late = cells.padded(cells.rank >= 0.8)
    counts = np.array([factor.total(side.astype(float)) for side in (event, ~event)])
    table = counts @ np.column_stack([early, late]) + 0.5
    excess = np.log(table[0, 0] * table[1, 1] / (table[0, 1] * table[1, 0]) / _EARLY_ODDS)
    # Each row's influence on the log odds ratio, summed by patient.
    by_cell = np.array([early, late]).T @ ([[1, -1], [-1, 1]] / table).T
    influence = by_cell[factor.code, ~event * 1]
    seen = Sample.of(influence, GAUSSIAN, of.rules.groups).sandwich(influence[:, None]).item()
    p = float(ndtr(-excess / np.sqrt(max((1 / table).sum(), seen))))
    p = p if cells.body >= 2 * _TIMES and start <= _FROM_NOTHING / 2 * middle else 1.0
    if end <= _STUDY * np.interp(0.5, ranks(spared), times):
        p = min(p, auroc_test(events[::-1], spared[::-1], _CUT_SHORT)[1])
    leak = _told(factor, of, early, p)
    return leak and replace(leak.told(form="follow-up"), timed=True)


def _told(factor: Factor, of: Occurrence, where: Mask, p: float) -> Leak | None:
    cells, rows = factor.cells, where[factor.code]
    if p >= CLEAR or rows.all() or not of.rules.allows(rows):
        return None
    body = np.flatnonzero(where[: cells.body])
    region = Region(cells.name, missing=True) if where[-1] else cells.region(where)
    if cells.numeric and len(body) == 1 and cells.low[body[0]] == cells.high[body[0]]:
        region = Region(cells.name, float(cells.low[body[0]]), float(cells.high[body[0]]))
    elif len(body) == cells.body:
        region = Region(cells.name)
    ends = (end for end in (region.low, region.high) if end is not None)
    here, rest = (of.rules.share(of.rows, side) for side in (rows, ~rows))
    result = Result(
        "leaking part",
        (cells.column,),
        where,
        p=p,
        at=region.levels[0] if len(region.levels) == 1 else next(ends, None),
        regions=(region,),
        cause="leakage",
        words={
            "Outcome": of.title,
            "how": f"{of.said} is {here}, against {rest} in the rest",
            "place": Axis(cells.column).spoken(region) or "recorded",
        },
    )
    return Leak(result, factor, of.rows)
