"""One or two printed pages for a committee. Like the report, it is drawn from the record alone.

Every list has a limit, so that the pages hold it, and says how much it leaves out.
"""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from gam_audit.components.comparison import Served
from gam_audit.components.finding import SEVERITIES
from gam_audit.components.model import Model
from gam_audit.components.record import Record
from gam_audit.components.words import amount, by_horizon
from gam_audit.report import phrases, verdicts
from gam_audit.report.outline import Outline, RankedFinding
from gam_audit.report.pages import environment

CHARTS, GROUPS, DECIDED, WARNINGS = 6, 10, 6, 2
# The lines that a second page has under a row of charts. A decision or a warning takes two.
_LINES = 26
_DIGESTS = {
    "model": "Model file",
    "data": "Data file",
    "rows": "Data",
    "subset": "Subset",
    "dictionary": "Dictionary",
}


@dataclass(frozen=True, slots=True)
class GroupFit:
    """How the outcomes of a group compare with its predictions. `off` is a clear difference."""

    name: str
    patients: int
    predicted: str
    observed: str
    reading: str
    off: bool = False
    distance: float = 0.0


def render(record: Record) -> str:
    outline = Outline.of(record)
    # A committee must see what is gravest, whether or not someone has promised to fix it.
    open_ = sorted(outline.surprising, key=_gravity)
    charted = [entry for entry in open_[:CHARTS] if entry.charted]
    models = sorted(record.models, key=lambda model: not phrases.score_of(model))
    groups = list(_groups(models[0]))
    clearest = sorted(groups, key=lambda line: (not line.off, -line.distance))[:GROUPS]
    closed, absent = sorted(outline.settled, key=_gravity), verdicts.absent(record)
    unchecked = list(_unchecked(record, models[0]))
    double = min(DECIDED, len(closed) + len(absent)) + len(record.cohort.warnings[:WARNINGS])
    lines = _LINES - 2 * double - len(unchecked)
    return (
        environment()
        .get_template("summary.html")
        .render(
            record=record,
            outline=outline,
            phrases=phrases,
            charted=charted,
            listed=[entry for entry in open_ if entry not in charted],
            closed=closed,
            absent=absent,
            models=models,
            everyone=_everyone(models[0]),
            groups=groups,
            shown=[line for line in groups if any(line is other for other in clearest)],
            unjudged=sum(line.observed == "–" for line in groups),
            horizon=by_horizon(models[0].outcome),
            unchecked=unchecked,
            digests=_digests(record),
            most={"open": lines, "decided": DECIDED, "warnings": WARNINGS},
        )
    )


def _gravity(entry: RankedFinding) -> tuple[int, bool, bool]:
    return SEVERITIES.index(entry.finding.severity), entry.ordinary, not entry.undecided


def _figure(value: float, model: Model) -> str:
    assert model.outcome is not None
    return f"{value:.1%}" if model.outcome.classes else amount(value, model.outcome.column.unit, 3)


def _line(name: str, patients: int, model: Model, predicted: float, *seen: float) -> GroupFit:
    """`seen` is the mean outcome and the ends of its 95% interval."""
    observed, low, high = (_figure(value, model) for value in seen)
    off = not seen[1] <= predicted <= seen[2]
    reading = f"Predicts too {'high' if predicted > seen[0] else 'low'}"
    return GroupFit(
        name,
        patients,
        _figure(predicted, model),
        f"{observed} ({low} to {high})",
        reading if off else "No clear gap",
        off,
        abs(predicted - seen[0]) / (seen[2] - seen[1] or 1),
    )


def _everyone(model: Model) -> GroupFit | None:
    if not phrases.means_of(model) or "observed" not in model.intervals:
        return None
    metrics = model.metrics
    name = "All patients" if model.imported else "Patients kept for testing"
    seen = metrics["observed"], *model.intervals["observed"]
    return _line(name, round(metrics["rows"]), model, metrics["predicted"], *seen)


def _groups(model: Model) -> Iterator[GroupFit]:
    for comparison in model.comparisons:
        for group in comparison.groups if comparison.column else ():
            assert comparison.column is not None
            yield _group(f"{comparison.column.label}: {group.name}", group, model)


def _group(name: str, group: Served, model: Model) -> GroupFit:
    gap, predicted = group.gap, group.predicted
    if gap is None or predicted is None or group.observed is None or model.outcome is None:
        few = model.outcome and model.outcome.kind != "multiclass"
        return GroupFit(
            name, group.patients, "–", "–", "Too few to judge" if few else "See the report"
        )
    ends = np.array([gap.lower or 0, gap.upper or 0])
    ends = (predicted * ends).clip(0, 1) if model.outcome.classes else predicted + ends
    return _line(name, group.patients, model, predicted, group.observed, *ends.tolist())


def _unchecked(record: Record, model: Model) -> Iterator[str]:
    """What this audit could not see, the particular before what holds for any audit."""
    cohort, control = record.cohort, record.control
    if cohort.rows is None:
        yield "No patients’ data were given: accuracy, fit and every finding are unconfirmed."
    elif not phrases.verdict(record, model):
        yield "Whether its predictions match the outcomes could not be tested."
    elif model.imported:
        yield "Whether it was trained on these same patients, which would flatter it."
    else:
        yield "It was fitted to these patients, and has not been tried at another place or time."
    if cohort.rows is not None and not any(one.column for one in model.comparisons):
        yield "Sites, periods and groups, as by sex or ethnicity, were not compared one by one."
    if model.recalibrated:
        yield "It gives points, so whether the risks quoted for those points are right is unknown."
    if model.mimicked:
        copy = "a simpler copy of it" if model.faithful else "a copy that follows it poorly"
        yield f"The model’s inner workings could not be read. Its charts are of {copy}."
    made = sum(component.quantity.kind != "fit" for component in record.components)
    if cohort.rows is not None and control.components is not None and control.components < made:
        yield f"Not tested on the data: {made - control.components:,} of its {made:,} parts."
    if cohort.set_aside:
        yield f"{phrases.counted(len(cohort.set_aside), 'column')} of the data took no part."
    if record.analysis and (record.analysis.stopped or record.unexamined):
        yield "The language model did not finish its reading, and may have found more."
    yield "Small faults, and faults in few patients, can go unseen."
    yield "Whether the data are true, and whether using the model helps or harms patients."


def _digests(record: Record) -> list[tuple[str, str]]:
    """A model in memory has no file, so every model is also known by its published curves."""
    files, curves = record.provenance.inputs, hashlib.sha256()
    for component in record.components:
        if component.quantity.kind != "fit":
            curves.update(repr([(a.feature, a.edges, a.levels) for a in component.axes]).encode())
            curves.update(repr(np.round(component.value, 6).tolist()).encode())
    curves.update(repr([model.intercept for model in record.models]).encode())
    named = ((name, files[key]) for key, name in _DIGESTS.items() if key in files)
    return [("Model’s curves", curves.hexdigest()), *named]
