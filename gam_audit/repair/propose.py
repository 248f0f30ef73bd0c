"""The edit that each kind of finding calls for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gam_audit.components.axis import Region
from gam_audit.components.component import Component
from gam_audit.components.finding import FALSE_VALUES, Finding
from gam_audit.components.model import Model
from gam_audit.components.record import Record
from gam_audit.components.words import printable
from gam_audit.data.names import listed
from gam_audit.errors import InputError
from gam_audit.models import families
from gam_audit.repair import reach
from gam_audit.repair.edits import Edit, Edits
from gam_audit.repair.reshape import reshape, weights

Keys = dict[str, object]

# The share of the rows on either side of a jump over which it is spread.
BRIDGE = 0.2
_WIDEST = 3

_NO_EDIT = {
    "misfit": "Outcomes depart from the model here, and only a refit can learn what they say.",
    "shift": "The table differs there. Correct it at its source.",
    "calibration": "The predictions are off as a whole. Recalibrate or refit the model.",
}


def editable(record: Record) -> tuple[Model, ...]:
    return tuple(filter(families.can_be_edited, record.models))


def menu(record: Record) -> str:
    """Each finding under its number in the report, with the edit that it would get."""
    lines = []
    for rank, finding in enumerate(record.findings, 1):
        if finding.status != "refuted":
            lines.append(f"{rank:>3}. {printable(finding.title)}")
            lines.append(f"     {printable(_offer(record, finding))}")
    if not lines:
        return "The audit has no findings to repair."
    if any(not isinstance(proposal(record, finding), str) for finding in record.findings):
        lines += ["", "Choose with --findings, such as --findings 1,3."]
    return "\n".join(lines)


def _offer(record: Record, finding: Finding) -> str:
    edit = proposal(record, finding)
    if isinstance(edit, str):
        return f"No edit. {edit}"
    component = record.component(finding.component)
    if edit.refits:
        alike = f", and likewise {listed(finding.panel)}" if finding.panel else ""
        unsure = ". The data leave the cause open: check the source first"
        return edit.words + alike + unsure * (finding.cause_status != "tested")
    tried = _tried(component, edit)
    return f"{edit.words}. {reach.words(component, tried)}" if tried else edit.words


def propose(record: Record, chosen: Sequence[str]) -> Edits:
    """Edits for findings named by their number in the report, or by id."""
    known = {f.id: f for f in record.findings}
    known |= {str(rank): f for rank, f in enumerate(record.findings, 1)}
    edits: dict[str, Edit] = {}
    models = set()
    for name in chosen:
        if name not in known:
            raise InputError(f"There is no finding {name!r}. Without --findings, they are listed.")
        edit = proposal(record, known[name])
        if isinstance(edit, str):
            raise InputError(f"Finding {name} has no edit. {edit}")
        for feature in (edit.feature, *known[name].panel * edit.refits):
            own = edit.model_copy(update={"feature": feature})
            edits.setdefault(own.words, own)
        models.add(record.component(known[name].component).model)
    if len(models) != 1:
        raise InputError("Choose findings of one model, and at least one.")
    dropped = {edit.feature for edit in edits.values() if edit.action == "drop"}
    kept = (e for e in edits.values() if e.action == "drop" or not {e.feature, e.pair} & dropped)
    return Edits(model=models.pop() if len(editable(record)) > 1 else None, edit=tuple(kept))


def proposal(record: Record, finding: Finding) -> Edit | str:
    """An edit, or the reason that there is none."""
    if finding.kind in _NO_EDIT:
        return _NO_EDIT[finding.kind]
    component = record.component(finding.component)
    if component.model not in [model.id for model in editable(record)]:
        return "Only an EBM can be edited; change this model where it was fitted."
    if finding.status == "refuted":
        return "The model does not show it."
    if finding.features[0] == component.quantity.response.name:
        return "It is a fault of the outcome. Correct the table, and audit it again."
    terms = (c for c in record.components if c.model == component.model)
    if not any(c.quantity.kind == "effect" and finding.features[0] in c.features for c in terms):
        return "The model does not take this column."
    axis, has_rows = component.axes[0], record.cohort.rows is not None
    region = next((r for r in finding.regions if r.feature == axis.feature), None)
    keys = _refit(finding, region, has_rows=has_rows) or _by_hand(finding, component, region)
    if isinstance(keys, str):
        return keys
    edit = Edit.model_validate({"feature": finding.features[0], "reason": finding.title} | keys)
    if edit.refits:
        return edit
    if finding.seen_in == ("rows",):
        return "The rows show it and the model does not, so there is nothing to take out."
    tried = _tried(component, edit)
    if tried and not reach.changed(component, tried).any():
        return f"It would be to {edit.words[0].lower()}{edit.words[1:]}, which changes nothing."
    return edit


def _tried(component: Component, edit: Edit) -> Component | None:
    """The edit on the curve as it is published, or None if that is too coarse to take it."""
    try:
        return reshape(replace(component, value=np.nan_to_num(component.value)), edit)
    except InputError:
        return None


def _refit(finding: Finding, region: Region | None, *, has_rows: bool) -> Keys | str | None:
    """Faults of the table, around which the whole model was fitted."""
    causes = {account.cause for account in (finding.by_tests, finding.by_llm) if account}
    match finding.kind:
        case "leakage":
            return {"action": "drop"} if has_rows else "Dropping a leak takes a refit, and so rows."
        case "spike" if finding.cause == "cap":
            return "A cap hides values that only the source data can restore."
        case "spike" if has_rows and not causes & FALSE_VALUES:
            return "Nothing shows this value to be false, and blanking a true one loses it."
        case "spike" | "outlier" if has_rows and region and region.low != region.high:
            return {"action": "missing", "low": region.low, "high": region.high}
        case "spike" | "outlier" if has_rows and finding.at is not None:
            return {"action": "missing", "value": finding.at}
        case "outlier" if has_rows:
            return "The audit holds no value of so few patients. Correct them in the table."
    return None


def _by_hand(finding: Finding, component: Component, region: Region | None) -> Keys | str:
    axis = component.axes[0]
    match finding.kind:
        case _ if component.quantity.kind != "effect":
            pass
        case _ if len(component.axes) == 2:
            return {"action": "flatten", "feature": axis.feature, "pair": component.features[1]}
        case _ if len(component.axes) > 2:
            return "A term of more than two features cannot be edited."
        case "spike" if region is not None and not _has_neighbours(component, region):
            return (
                "The values beside this pile are no guide to its patients. Audit with rows, and it "
                "can be read as missing in a refit."
            )
        case "missingness":
            return {"action": "flatten", "missing": True}
        case "jump" if axis.numeric and isinstance(finding.at, float):
            return {"action": "bridge", **_around(component, finding.at)}
        case "paradox" if axis.column.expected and (axis.numeric or axis.column.ordered):
            return {"action": "monotone", "direction": axis.column.expected}
        case "paradox" if region is None or axis.numeric:
            return {"action": "flatten"}
        case "paradox" | "spike" | "reversal" | "jump" if region is not None:
            place = {"low": region.low, "high": region.high, "levels": region.levels}
            return {"action": "flatten", **place}
    return "No term of the model holds it."


def _has_neighbours(component: Component, region: Region) -> bool:
    """Whether a pile lies among other values, which hold more patients than it does.

    One at the end of the range is a code, and those beside it are the most abnormal patients.
    """
    (axis,), rows = component.axes, weights(component)[:-1]
    inside = axis.cells(region)[:-1]
    at_an_end = axis.numeric and (inside[0] or inside[-1])
    return not at_an_end and rows[inside].sum() < rows[~inside].sum()


def _around(component: Component, threshold: float) -> dict[str, float]:
    edges, rows = np.array(component.axes[0].edges), weights(component)[:-1]
    share = np.append(0, np.cumsum(rows)) / rows.sum()
    middle = float(np.interp(threshold, edges, share))
    # A step that few patients lie beyond must not move many more.
    side = min(BRIDGE, _WIDEST * min(middle, 1 - middle))
    # A long thin tail would leave a straight line as steep as the jump where the rows are.
    ends = np.clip([middle - side, middle + side], middle / 10, 1 - (1 - middle) / 10)
    low, high = (float(f"{x:.4g}") for x in np.interp(ends, share, edges))
    return {"low": low, "high": high}
