"""Probes that ask the other columns who these patients are."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from gam_audit.checks.causes.place import BESIDE, CLEAR, Answer, Place, Rival
from gam_audit.checks.columns.piles import FEWEST_VALUES, TOWERS
from gam_audit.components.grid import Floats, Indices, Mask
from gam_audit.inference.factor import Factor
from gam_audit.stats.search import scatter

# The most traits that predict a column, and the patients that each one needs.
_TRAITS, _PATIENTS_EACH = 25, 15
# On a line from anyone (0) to the neighbours (1), known codes land below 0.25 and true values above
# 0.8. A verdict needs the estimate on its own side of the middle, and the far mark ruled out.
_ANYONE, _NEIGHBOURS, _SURE = 0.25, 0.75, 2.5
# The correlation of two sets of rows that are the same, and of two that go together.
SAME, TOGETHER = 0.85, 0.5
# The share of another column's variance that may come and go from one value to the next.
_ROUGH = 0.05
# A state has up to three answers, such as never, once and still. More are as likely to be sites.
SITES = 4


class _Match(NamedTuple):
    """A cell of another column, and the correlation of its rows with those of a place."""

    overlap: float
    factor: Factor
    cell: int

    def words(self, place: Place) -> str:
        return place.describe(self.factor, self.cell)


def likeness(place: Place, other: str | None = None) -> Answer | None:
    """Whether these patients resemble their neighbours on the axis, or just anyone.

    The column is predicted from the others, on the ordinary rows. A true value predicts that these
    patients get the predictions of those nearest to it; a code, that they get everyone's.
    """
    if place.at is None or place.step:
        return None
    found = position(place, other)
    if found is None:
        return Answer("true value", None, "no other column says what value to expect")
    share, error, by = found
    by = f"by {by}" + " and the other columns" * (other is None)
    if share < 0.5 and share + _SURE * error < _NEIGHBOURS:
        return Answer(
            "true value", False, f"{by}, these patients differ from those with the nearest values"
        )
    if share > 0.5 and share - _SURE * error > _ANYONE:
        return Answer(
            "true value", True, "these patients are otherwise like those with the nearest values"
        )
    return Answer("true value", None, "the other columns do not say what value to expect")


def position(place: Place, other: str | None = None) -> tuple[float, float, str] | None:
    """Where these patients lie from anyone (0) to their neighbours (1), its error, and by what."""
    scene = place.scene
    ours, rest = scene.sample(place.rows), scene.sample(place.ordinary & ~np.isnan(place.numbers))
    # A column that is blank or piled in these same rows would make them look like anyone.
    names = [f.name for f in place.others(other) if (f.code[ours] < f.cells.body).mean() > 0.5]
    if len(rest) < 2 * _PATIENTS_EACH or len(ours) < 2 or not names or place.at is None:
        return None
    traits, owners = scene.traits(names, np.append(rest, ours))
    values = place.numbers[rest]
    order = np.sort(values)
    rank = (
        (np.searchsorted(order, values) + np.searchsorted(order, values, "right")) / 2 / len(rest)
    )
    predicted, best = predictions(traits, rank)
    here = np.searchsorted(order, place.at) / len(rest)
    distance = np.abs(rank - here)
    near = distance <= np.quantile(distance, BESIDE)
    everyone, beside = predicted[: len(rest)], predicted[: len(rest)][near]
    if not everyone.std() or near.all():
        return None
    # Amid the values, neighbours differ from everyone chiefly in how little they vary.
    score = predicted if abs(here - 0.5) > 0.3 else np.abs(predicted - beside.mean())
    everyone, own = score[: len(rest)], score[len(rest) :]
    span = everyone[near].mean() - everyone.mean()
    noise = everyone.std() / near.sum() ** 0.5
    if span * (np.sign(here - 0.5) if abs(here - 0.5) > 0.3 else -1) < (_SURE + 1) * noise:
        return None
    share = (own.mean() - everyone.mean()) / span
    spread = max(own.var(), everyone[near].var()) / len(own) + everyone.var() / len(rest)
    error = (spread + (share * noise) ** 2) ** 0.5 / abs(span)
    return float(share), float(error), scene.label(owners[best])


def predictions(traits: Floats, y: Floats) -> tuple[Floats, int]:
    """Least squares on the first rows, each predicted with itself left out; and the best trait."""
    known = len(y)
    traits, y = traits - traits[:known].mean(axis=0), y - y.mean()
    traits = traits / np.maximum(traits[:known].std(axis=0), 0.1)
    chosen = np.argsort(-np.abs(y @ traits[:known]))[: min(_TRAITS, known // _PATIENTS_EACH)]
    design = traits[:, chosen]
    ridge = _PATIENTS_EACH * np.eye(len(chosen))
    spread = np.linalg.solve(design[:known].T @ design[:known] + ridge, design[:known].T)
    fitted, leverage = design @ (spread @ y), (design[:known] * spread.T).sum(axis=1)
    fitted[:known] = (fitted[:known] - leverage * y) / (1 - leverage)
    return fitted, int(chosen[0])


def coincidence(place: Place, other: str | None = None) -> Answer | None:
    """Whether these are just the patients who have one value of another column, as with no dose.

    Null: no ordinary value of another column picks out the same rows, up to a few slips. A
    treatment accounts for a dose, but one site among many does not account for a measurement.
    """
    best = _best(place, other, ordinary=True)
    if best is None or best.overlap < SAME:
        return Answer("true value", None, "no value of another column picks out these patients")
    rival: Rival = "site or period" if _is_site(place, best) else "true value"
    return Answer(rival, True, f"these are the patients for whom {best.words(place)}")


def company(place: Place, other: str | None = None) -> Answer | None:
    """Whether the same patients have a blank or a pile in another column, as in one test panel.

    Null: these rows are no more than loosely correlated with any such rows.
    """
    best = _best(place, other, ordinary=False)
    if best is None:
        return Answer("code or filled-in value", None, "no other column is blank in the same rows")
    shared = f"in largely the same patients, {best.words(place)}"
    return Answer("code or filled-in value", True, shared)


def labels(place: Place, other: str | None = None) -> Answer | None:
    """Whether each value has patients of its own kind, as the numbers or figures of sites have.

    Null: every other column's mean runs smoothly from value to value. Its second differences are
    set against their variance, by their median, which takes no notice of a few true steps.
    """
    factor, scene = place.scene.factors[place.name], place.scene
    rows = scene.sample(factor.code < factor.cells.body)
    traits, owners = scene.traits([one.name for one in place.others(other)], rows)
    _, cell, held = np.unique(factor.code[rows], return_inverse=True, return_counts=True)
    if not factor.cells.numeric or not owners or (held > 1).sum() < FEWEST_VALUES:
        return None
    means = np.column_stack([np.bincount(cell, trait) / held for trait in traits.T])
    within = ((traits - means[cell]) ** 2).sum(axis=0) / (len(rows) - len(held))
    misses = np.diff(means[held > 1], 2, axis=0) ** 2
    noise = np.outer(np.convolve(1 / held[held > 1], [1, 4, 1], "valid"), within)
    allowed = noise + 6 * _ROUGH * traits.var(axis=0) + 1e-12
    rough, p = scatter(misses / allowed)
    if p.min() * len(owners) >= CLEAR:
        return Answer("labels", False, "neighbouring values have patients of much the same kind")
    by = scene.label(owners[int(rough.argmax())])
    return Answer("labels", True, f"by {by}, each value has patients of its own kind")


def overlap(rows: Mask, factor: Factor, among: Indices | slice = slice(None)) -> Floats:
    """The correlation of some rows with each cell of a factor."""
    code, rows, size = factor.code[among], rows[among], len(factor.cells)
    total, ours = len(code), float(rows.sum())
    theirs, both = np.bincount(code, minlength=size) * 1.0, np.bincount(code[rows], minlength=size)
    spread = np.sqrt(ours * (total - ours) * theirs * (total - theirs))
    return (both * total - ours * theirs) / np.maximum(spread, 1)


def _heaps(place: Place, factor: Factor) -> Mask:
    """A column's towers that are no sign of a fault: lesser ones, and any in a copy of this one."""
    cells, piles = factor.cells, place.scene.surveys[factor.name].piles
    towers = cells.only(cells.body + np.flatnonzero([pile.shape == "tower" for pile in piles]))
    if towers.any():
        traits = place.scene.traits([place.name, factor.name], place.scene.sample(place.ordinary))[
            0
        ]
        if abs(correlation(traits[:, 0], traits[:, -1])) < SAME:
            towers &= cells.rows < TOWERS * np.sort(cells.rows[:-1])[-2]
    return towers


def correlation(first: Floats, second: Floats) -> float:
    varies = len(first) > 2 and np.ptp(first) and np.ptp(second)
    return float(np.corrcoef(first, second)[0, 1]) if varies else 0.0


def _is_site(place: Place, match: _Match) -> bool:
    """Whether it is one of the groups to compare, or of many. A count's first value is none."""
    cells, across = match.factor.cells, place.scene.table.across
    many = cells.body >= SITES and (match.cell > 0 or not cells.numeric)
    compared = across is not None and cells.name in across.columns
    measured = len(place.bulk) >= 2 * FEWEST_VALUES
    return measured and (compared or (many and match.cell < cells.body))


def _best(place: Place, other: str | None, *, ordinary: bool) -> _Match | None:
    """The ordinary value, or else blank or pile, of another column that is most like the rows."""
    own = place.scene.factors[place.name]
    recorded = np.flatnonzero((own.code < len(own.cells) - 1) | place.rows)
    offers = []
    for factor in place.others(other):
        cells, piles = factor.cells, place.scene.surveys[factor.name].piles
        # The end of a count, such as no calls, is an ordinary value though it be a pile.
        ends = [p.shape == "end" for p in piles]
        usual = np.concatenate([cells.low == cells.high, ends, [False]]).astype(bool)
        if cells.numeric and place.scene.surveys[factor.name].bulk.varied:
            usual[1 : cells.body - 1] = False  # amid a measurement, one value is no state
        open_ = usual if ordinary else ~usual & ~cells.recorded & ~_heaps(place, factor)
        alike = overlap(place.rows, factor, recorded) * open_
        offers.append(_Match(float(alike.max()), factor, int(alike.argmax())))
    best = max(offers, key=lambda offer: offer.overlap, default=None)
    if best is None or best.overlap < TOGETHER:
        return None
    return best if place.scene.rules.allows(best.factor.code == best.cell) else None
