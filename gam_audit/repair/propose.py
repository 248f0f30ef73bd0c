"""The edit that each kind of finding calls for."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from gam_audit.components.component import Component
from gam_audit.components.finding import Finding
from gam_audit.components.model import Model
from gam_audit.components.record import Record
from gam_audit.errors import InputError
from gam_audit.evidence.curve import Curve
from gam_audit.repair.edits import Edit, Edits
from gam_audit.report.terminal import printable

# The share of the rows on either side of a jump over which it is spread.
BRIDGE = 0.2


def editable(record: Record) -> tuple[Model, ...]:
    """Only an EBM is a table of scores, which can be changed cell by cell."""
    return tuple(model for model in record.models if model.family == "ebm")


def menu(record: Record) -> str:
    """Each finding under its number in the report, with the edit that it would get."""
    lines = []
    for rank, finding in enumerate(record.findings, 1):
        if finding.status != "refuted":
            edit = proposal(record, finding)
            lines.append(f"{rank:>3}. {printable(finding.title)}")
            lines.append(f"     {printable(edit.words if isinstance(edit, Edit) else edit)}")
    if not lines:
        return "The audit has no findings to repair."
    return "\n".join([*lines, "", "Choose with --findings, such as --findings 1,3."])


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
        edits.setdefault(edit.words, edit)
        models.add(record.component(known[name].component).model)
    if len(models) != 1:
        raise InputError("Choose findings of one model, and at least one.")
    dropped = {edit.feature for edit in edits.values() if edit.action == "drop"}
    kept = (e for e in edits.values() if e.action == "drop" or not {e.feature, e.pair} & dropped)
    return Edits(model=models.pop() if len(editable(record)) > 1 else None, edit=tuple(kept))


def proposal(record: Record, finding: Finding) -> Edit | str:
    """An edit, or the reason that there is none."""
    component = record.component(finding.component)
    if component.model not in [model.id for model in editable(record)]:
        return "Only an EBM can be edited; change this model where it was fitted."
    if finding.status == "refuted":
        return "The model does not show it."
    keys = _keys(finding, component, has_rows=record.cohort.rows is not None)
    if isinstance(keys, str):
        return keys
    return Edit.model_validate({"feature": finding.features[0], "reason": finding.title} | keys)


def _keys(finding: Finding, component: Component, *, has_rows: bool) -> dict[str, object] | str:
    axis = component.axes[0]
    region = next((r for r in finding.regions if r.feature == axis.feature), None)
    match finding.kind:
        case "leakage":
            return {"action": "drop"} if has_rows else "Dropping a leak takes a refit, and so rows."
        case "spike" if finding.cause == "cap":
            return "A cap hides values that only the source data can restore."
        case "spike" if has_rows and region and region.low != region.high:
            return {"action": "missing", "low": region.low, "high": region.high}
        case "spike" if has_rows and finding.at is not None:
            return {"action": "missing", "value": finding.at}
        case _ if len(component.axes) == 2:
            return {"action": "flatten", "feature": axis.feature, "pair": component.features[1]}
        case _ if len(component.axes) > 2:
            return "A term of more than two features cannot be edited."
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


def _around(component: Component, threshold: float) -> dict[str, float]:
    curve = Curve.of(component)
    edges = np.array(curve.axis.edges)
    share = np.append(0, np.cumsum(curve.weight[:-1])) / curve.weight[:-1].sum()
    middle = float(np.interp(threshold, edges, share))
    # A long thin tail would leave a straight line as steep as the jump where the rows are.
    reach = np.clip([middle - BRIDGE, middle + BRIDGE], middle / 10, 1 - (1 - middle) / 10)
    low, high = (float(f"{x:.4g}") for x in np.interp(reach, share, edges))
    return {"low": low, "high": high}
