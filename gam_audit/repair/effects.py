"""What a repair does: to accuracy, and to each patient's prediction."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from gam_audit.components.words import amount, counted
from gam_audit.disclosure.rules import Disclosure
from gam_audit.models import holdout
from gam_audit.repair.apply import Repair

_POINTS = (1, 5, 10)
_DEVIATIONS = (0.05, 0.25, 0.5)


@dataclass(frozen=True, slots=True)
class Move:
    """How many patients' predictions move by at least `size`. None is too few to print."""

    size: str
    up: int | None
    down: int | None


@dataclass(frozen=True, slots=True)
class Effects:
    """`moves` counts all patients. With several classes, the first count is of any move."""

    before: dict[str, float]
    after: dict[str, float]
    patients: int
    moves: tuple[Move, ...]
    directed: bool


def effects(repair: Repair) -> Effects | None:
    before, after = repair.before, repair.after
    if before.table is None or after.table is None:
        return None
    table = before.table
    assert table.outcome is not None and table.y is not None
    old, new, control = before.predicted, after.predicted, repair.control.predicted
    assert old is not None and new is not None and control is not None
    held = np.arange(len(table)) if repair.held is None else np.flatnonzero(repair.held)
    scored = table.take(held)
    scores = [holdout.metrics(scored, predicted[held]) for predicted in (control, new)]

    if old.ndim == 1:
        for own, predicted in zip(scores, (control, new), strict=True):
            mean = float(np.average(predicted[held], weights=scored.weights))
            own |= {"mean_prediction": mean, "mean_outcome": scored.mean}

    if table.outcome.kind == "continuous":
        sizes = [float(f"{share * table.y.std():.1g}") for share in _DEVIATIONS]
        steps = {amount(size, table.outcome.column.unit): size for size in sizes}
    else:
        steps = {counted(n, "percentage point"): n / 100 for n in _POINTS}
    change = new - old if new.ndim == 1 else np.abs(new - old).max(axis=1)
    rules = Disclosure.of(table)

    def count(moved: np.ndarray) -> int | None:
        return None if rules.few(moved) else rules.people(moved)

    moves = (Move(words, count(change >= n), count(change <= -n)) for words, n in steps.items())
    return Effects(
        scores[0], scores[1], rules.people(np.ones(len(table), bool)), tuple(moves), new.ndim == 1
    )
