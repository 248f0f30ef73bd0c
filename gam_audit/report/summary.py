"""One or two printed pages for a committee. Like the report, it is drawn from the record alone.

The lists share the room that the pages have, and each says how much it leaves out.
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
from gam_audit.components.words import amount, by_horizon, number, percent
from gam_audit.data.names import listed
from gam_audit.report import scores, verdicts
from gam_audit.report.outline import Outline, RankedFinding
from gam_audit.report.pages import environment

CHARTS, GROUPS, DECIDED, WARNINGS = 6, 10, 6, 2
# The lines of two Letter pages, less the fixed text and what is lost at the break between them.
_LINES = 71
# The lines of a finding with its chart; and those that a reason gains if there is room for all.
_CHART, _LONG_REASON = 10, 3
# Charts give way until this many more findings can at least be named.
_NAMED = 10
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
    open_ = sorted(outline.open, key=_gravity)
    models = sorted(record.models, key=lambda model: not scores.score_of(model))
    # Under a leak, figures of fit would only reassure.
    leaky = any(
        e.finding.kind == "leakage" and e.finding.p is not None and e.finding.severity != "low"
        for e in outline.standing
        if e.model is models[0]
    )
    groups = [] if leaky else list(_groups(models[0], record.control.min_cell))
    clearest = sorted(groups, key=lambda line: (not line.off, -line.distance))[:GROUPS]
    closed, absent = sorted(outline.settled, key=_gravity), verdicts.absent(record)
    unchecked = list(_unchecked(record, models[0]))
    double = min(DECIDED, len(closed + absent)) + len(record.cohort.warnings[:WARNINGS])
    lines = _LINES - 2 * double - 3 * len(models) - len(unchecked) - len(clearest)
    fitting = (n for n in range(CHARTS + 1) if _CHART * n + min(len(open_[n:]), _NAMED) <= lines)
    charted = [entry for entry in open_[: max(fitting)] if entry.charted]
    lines -= _CHART * len(charted)
    return (
        environment()
        .get_template("summary.html")
        .render(
            record=record,
            outline=outline,
            charted=charted,
            listed=[entry for entry in open_ if entry not in charted],
            closed=closed,
            absent=absent,
            models=models,
            leaky=leaky,
            inputs=_inputs(record, models[0]),
            alerts="" if leaky else _alerts(models[0]),
            everyone=None if leaky else _everyone(models[0]),
            roomy=len(open_) - len(charted) + _LONG_REASON * len(closed + absent) <= lines,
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


def _inputs(record: Record, model: Model) -> list[str]:
    """The most important first."""
    own = (c for c in record.own_components if c.model == model.id)
    axes = (axis for c in sorted(own, key=lambda c: -c.importance) for axis in c.axes)
    outcome = model.outcome and model.outcome.column.name
    return list(dict.fromkeys(axis.column.label for axis in axes if axis.feature != outcome))


def _alerts(model: Model) -> str:
    """What its threshold would do to all the patients."""
    everyone = next((one.groups[0] for one in model.comparisons if one.column is None), None)
    if model.threshold is None or everyone is None or (alerts := everyone.alerts) is None:
        return ""
    risk = percent(model.threshold)
    said = f"An alert at a risk of {risk} flags {percent(alerts.rate)} of the patients."
    missed = [
        (1 - group.alerts.sensitivity, f"{one.column.label[:30]}: {group.name[:30]}")
        for one in model.comparisons
        for group in one.groups
        if one.column and group.alerts and group.alerts.sensitivity is not None
    ]
    if alerts.sensitivity is not None:
        worst = f" (at worst {percent(max(missed)[0])}, in {max(missed)[1]})" if missed else ""
        said += f" It misses {percent(1 - alerts.sensitivity)} of those with the outcome{worst}."
    if alerts.ppv is not None:
        said += f" Of its alerts, {percent(1 - alerts.ppv)} are false."
    return said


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
    if not scores.means_of(model) or "observed" not in model.intervals:
        return None
    metrics = model.metrics
    name = "All patients" if model.imported else "The sample kept back for testing"
    seen = metrics["observed"], *model.intervals["observed"]
    return _line(name, round(metrics["rows"]), model, metrics["predicted"], *seen)


def _groups(model: Model, min_cell: int) -> Iterator[GroupFit]:
    for comparison in model.comparisons:
        if column := comparison.column:
            for group in comparison.groups:
                yield _group(f"{column.label}: {group.name}", group, model, 4 * min_cell)


def _group(name: str, group: Served, model: Model, enough: int) -> GroupFit:
    """An outcome that few had is withheld. That is itself a gap, if `enough` were due to."""
    gap, predicted = group.gap, group.predicted
    if gap is None or predicted is None or group.observed is None or model.outcome is None:
        few = model.outcome and model.outcome.kind != "multiclass"
        if few and predicted and min(predicted, 1 - predicted) * group.patients >= enough:
            alike = "Nearly all had one outcome"
            return GroupFit(
                name, group.patients, _figure(predicted, model), "Withheld", alike, True, np.inf
            )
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
    elif not scores.verdict(record, model):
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
    made = len(record.own_components)
    if cohort.rows is not None and control.components is not None and control.components < made:
        yield f"Not tested on the data: {made - control.components:,} of its {made:,} charts."
    if cohort.set_aside:
        yield f"Columns left out: {listed((one.name[:20] for one in cohort.set_aside), most=3)}."
    if record.analysis and (record.analysis.stopped or record.unexamined):
        yield "The language model did not finish its reading, and may have found more."
    if control.step and model.outcome and model.outcome.classes:
        times = number(np.exp(control.step), 2)
        what = "rate" if model.outcome.followup else "odds"
        yield f"A sudden step that multiplies the {what} by less than {times} could well be missed."
    yield "Small faults, and faults in few patients, can go unseen."
    yield "Whether the data are true, and whether using the model helps or harms patients."


def _digests(record: Record) -> list[tuple[str, str]]:
    """A model in memory has no file, so every model is also known by its published curves."""
    files, curves = record.provenance.inputs, hashlib.sha256()
    for component in record.own_components:
        curves.update(repr([(a.feature, a.edges, a.levels) for a in component.axes]).encode())
        curves.update(repr(np.round(component.value, 6).tolist()).encode())
    curves.update(repr([model.intercept for model in record.models]).encode())
    named = ((name, files[key]) for key, name in _DIGESTS.items() if key in files)
    return [("Model’s curves", curves.hexdigest()), *named]
