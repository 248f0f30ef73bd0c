"""Changes in a model that need no finding to be news: its level, and curves that turned round."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from gam_audit.batch.diff.curves import CurveChange
from gam_audit.checks.result import LEVEL_FLOOR
from gam_audit.components.component import Quantity
from gam_audit.components.finding import Finding, Severity, Size, severity_of
from gam_audit.components.model import Model
from gam_audit.components.record import Record
from gam_audit.components.words import amount, by_horizon, percent
from gam_audit.findings.slots import size_words
from gam_audit.inference.curves import Yardstick
from gam_audit.inference.likelihood import LIKELIHOODS

Yardsticks = Mapping[str, Yardstick]

# How far the level of two fits can seem to differ where neither has counts.
_UNCOUNTED = 1.0


@dataclass(frozen=True, slots=True)
class ModelChange:
    """It is `worse` unless the audits show that it put something right."""

    title: str
    severity: Severity
    worse: bool


def level_shifts(
    before: Record,
    after: Record,
    comparisons: Sequence[CurveChange],
    later: Yardsticks,
) -> Iterator[ModelChange]:
    """The level of each additive model against its counterpart's.

    With no rows to judge it, a move is for the worse unless the earlier level was found wrong.
    """
    if reason := _unlike(before, after):
        yield ModelChange(f"The levels of risk were not compared: {reason}", "low", worse=False)
        return
    terms = [c for c in comparisons if c.relative]
    matched = ((c.before.model, c.after.model) for c in terms if c.before and c.after)
    mended = any(finding.kind == "calibration" for finding in before.findings)
    for first, second in dict.fromkeys(matched):
        own = [c for c in terms if c.latest.model == (second if c.after else first)]
        models = before.model(first), after.model(second)
        unit = later[second].unit
        if all("predicted" in model.metrics for model in models):
            yield from _by_the_rows(models, own[0].latest.quantity, unit)
        elif all(len(model.intercept) == 1 for model in models):
            size, doubt = _moved(own, unit)
            size += models[1].intercept[0] - models[0].intercept[0]
            if abs(size) >= LEVEL_FLOOR * unit + doubt:
                words = size_words(Size(size), own[0].latest.quantity)
                worse = not mended and "predicted" not in models[1].metrics
                title = f"Its predictions have moved as a whole: {words}"
                yield ModelChange(title, severity_of((abs(size) - doubt) / unit), worse)


def _unlike(*records: Record) -> str | None:
    """Why two audits' mean predictions are not two levels of one thing."""
    horizons = [by_horizon(record.cohort.outcome) for record in records]
    if horizons[0] != horizons[1] and all(horizons):
        return "one audit states them{} and the other{}".format(*horizons)
    weighted = {"weights" in record.provenance.settings for record in records if record.cohort.rows}
    return "only one audit is weighted" if len(weighted) > 1 else None


def _by_the_rows(
    models: tuple[Model, Model], quantity: Quantity, unit: float
) -> Iterator[ModelChange]:
    """The move in the mean prediction, which is worse if it is clearly away from the outcomes."""
    link = LIKELIHOODS[quantity.scale].link
    means = np.array([model.metrics["predicted"] for model in models])
    scores, observed = link(means), link(np.array([model.metrics["observed"] for model in models]))
    if np.ptp(scores) < LEVEL_FLOOR * unit:
        return
    old, new = np.abs(scores - observed)
    margin = np.ptp(link(np.array(models[1].intervals["observed"]))) / 2
    said = [
        percent(mean) if quantity.risk else amount(mean, quantity.response.unit, 3)
        for mean in means
    ]
    what = "predicted risk" if quantity.risk else "prediction"
    title = f"The mean {what} went from {said[0]} to {said[1]}"
    yield ModelChange(
        title, severity_of(np.ptp(scores) / unit), new - old >= LEVEL_FLOOR * unit + margin
    )


def _moved(terms: Sequence[CurveChange], unit: float) -> tuple[float, float]:
    """How far the terms have moved the mean score, and how much of that a refit could explain.

    Each term's mean rests on counts that differ between the audits, so it is in doubt by as much as
    its change varies. With no counts, a refit's level is read where there may be no patients.
    """
    size = variance = 0.0
    for change in (term.change for term in terms):
        mean = change.mean(change.known)
        size += float(mean @ change.value)
        variance += float(mean @ (change.value - mean @ change.value) ** 2)
    blind = variance > 1e-9 and all(term.latest.count is None for term in terms)
    return size, variance**0.5 + blind * _UNCOUNTED * unit


def reversed_curves(
    comparisons: Sequence[CurveChange], later: Yardsticks, gone: Sequence[Finding]
) -> Iterator[ModelChange]:
    """A curve that turned round is worse, unless a finding about its direction went with it."""
    for comparison in (c for c in comparisons if c.reversed and len(c.latest.axes) == 1):
        term, change = comparison.latest, comparison.change
        mean = change.mean(change.known)
        harm = float(mean @ np.abs(change.value - mean @ change.value)) / later[term.model].unit
        own = (f for f in gone if f.features in ((), term.features))
        mended = any(f.kind in ("paradox", "misfit", "calibration") for f in own)
        yield ModelChange(
            f"{term.title}: its effect has turned round", severity_of(harm), not mended
        )
