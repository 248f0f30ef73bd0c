"""Joining the LLM's replies to an audit. Its words are kept; its claims are checked."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from gam_audit.analyst.confirm import estimate
from gam_audit.analyst.place import Place, locate, matching
from gam_audit.analyst.replies import Claim, ComponentReply
from gam_audit.analyst.shown import shown
from gam_audit.components.component import Component, Reading, stable_id
from gam_audit.components.finding import Account, Finding, ranked
from gam_audit.components.model import Fit
from gam_audit.components.record import Record
from gam_audit.evidence.curve import Shape
from gam_audit.evidence.shape_wording import finding_of
from gam_audit.evidence.shapes import PARADOX, yardstick
from gam_audit.evidence.structure import explain

# The most that one log-odds can move a chance.
CHANCE_UNIT = 0.25


def merge(record: Record, replies: Mapping[str, ComponentReply | str]) -> Record:
    """The audit with these replies in place of any earlier ones for the same components.

    A string in place of a reply is the reason why that component was not examined.
    """
    units = {model.id: yardstick(model, record.components) for model in record.models}
    findings = [f for f in record.findings if f.component not in replies]
    components = []
    for component in record.components:
        if (reply := replies.get(component.id)) is None:
            components.append(component)
            continue
        if isinstance(reply, str):
            reading, claims = Reading(examined=False, text=reply), []
        else:
            reading, claims = Reading(examined=True, text=reply.description), reply.findings
        unit = CHANCE_UNIT if component.quantity.kind == "probability" else units[component.model]
        findings += _findings(record, component, claims, unit)
        components.append(replace(component, reading=reading))
    return replace(record, findings=ranked(findings), components=tuple(components))


def _findings(
    record: Record, component: Component, claims: Sequence[Claim], unit: float
) -> list[Finding]:
    """A component's statistical findings, explained where a claim matches, and the other claims."""
    tested = sorted((f for f in record.findings_of(component) if f.by_tests), key=lambda f: f.id)
    found = {finding.id: replace(finding, by_llm=None) for finding in tested}
    # Where two claims match one finding, the one that names its kind explains it.
    for claim in sorted(claims, key=lambda c: all(c.kind != f.kind for f in tested)):
        place = locate(claim, component)
        account = Account(claim.why, claim.cause, claim.check, claim.repair, claim.expected)
        shape = shown(claim, component, place, unit)
        standing = [f for f in found.values() if f.status != "refuted"]
        if claim.kind in ("jump", "reversal") and shape is None:
            # A bend that is not there must not borrow the status of another rise or fall.
            others = {"jump", "reversal", "paradox"} - {claim.kind}
            standing = [f for f in standing if f.kind not in others]
        finding = matching(claim, component, place, standing)
        if finding is None:
            if shape is None:
                finding = _refuted(component, claim, place)
            elif claim.expected:
                # What neither surprises the LLM nor was flagged by a test is no finding.
                continue
            else:
                finding = _with_structure(record, _checked(record, component, place, shape, unit))
        finding = found.get(finding.id, finding)
        found[finding.id] = replace(finding, by_llm=finding.by_llm or account)
    return list(found.values())


def _checked(
    record: Record, component: Component, place: Place, shape: Shape, unit: float
) -> Finding:
    """A claim that no test made and that the component shows, held against the rows.

    Only a claim about direction can be supported here. For the other kinds the evidence stage has
    searched every place with a sharper test, and a second chance would only add false alarms.
    """
    if not record.cohort.rows:
        return finding_of(component, shape, unit, record.control.min_cell)
    if shape.kind in ("paradox", "dependence") and (
        finding := _supported(record, component, place, shape, unit)
    ):
        return finding
    finding = finding_of(component, shape, unit, record.control.min_cell)
    return replace(finding, statement=f"{finding.statement} The rows do not confirm it.")


def _with_structure(record: Record, finding: Finding) -> Finding:
    """A paradox of the LLM's own gets a network's account of it, as a tested one has."""
    fits = [
        Fit(model, tuple(c for c in record.components if c.model == model.id), None)
        for model in record.models
    ]
    return explain([finding], fits)[0]


def _supported(
    record: Record, component: Component, place: Place, shape: Shape, unit: float
) -> Finding | None:
    """The finding, if it is large enough and survives Bonferroni's bound over the components."""
    rows = record.cohort.rows or 1
    found = estimate(component, place.along, shape, rows / (record.cohort.patients or rows))
    if found is None or found.shape.size * shape.size <= 0:
        return None
    choices = len(record.components)
    if component.quantity.kind in ("probability", "association"):
        # The rows chose the edges too, from all pairs of variables.
        nodes = len(next(m for m in record.models if m.id == component.model).nodes)
        choices += nodes * (nodes - 1) // 2
    q = found.p * choices
    if q > record.control.rate or abs(found.shape.size) < PARADOX * unit:
        return None
    finding = finding_of(component, found.shape, unit, record.control.min_cell, found.size)
    return replace(finding, status="supported", p=found.p, q=q)


def _refuted(component: Component, claim: Claim, place: Place) -> Finding:
    axis = place.curve.axis
    regions = (place.curve.region(place.cells),) if place.cells.any() else ()
    where = "".join(f" ({axis.describe(region)})" for region in regions)
    return Finding(
        id=stable_id(component.id, "refuted", claim.kind, claim.direction, axis.feature, where),
        component=component.id,
        features=component.features,
        kind=claim.kind,
        status="refuted",
        severity="low",
        title=f"{component.title}: no such {claim.kind}{where}",
        statement=(
            f"The model does not show the {claim.kind} that the LLM claimed, with a "
            f"{claim.direction} value there."
        ),
        regions=regions,
    )
