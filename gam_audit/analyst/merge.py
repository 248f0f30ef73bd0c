"""Joining the LLM's replies to an audit. Its words are kept; its claims are checked.

Quoting cannot stop a model from obeying text in a column's name, so no reply is trusted. A claim
that matches a finding gives it an explanation, and a cause unless one was tested. A shape of an
additive curve goes to the audit's own check for that kind. Any other is refuted unless the
component shows it, and supported only if the strata confirm its direction. A claim that no test
made is dropped if the LLM or the dictionary calls it expected.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import comb

import numpy as np

from gam_audit.analyst.confirm import confirmed, in_the_rows
from gam_audit.analyst.expect import curves
from gam_audit.analyst.place import ClaimedRegion, locate, matching, partner
from gam_audit.analyst.replies import Claim, ComponentReply
from gam_audit.analyst.rows import Rows
from gam_audit.analyst.shown import Shown, as_declared, foretold, shown
from gam_audit.components.axis import Axis
from gam_audit.components.component import Component, Reading, stable_id
from gam_audit.components.finding import Account, Finding, Size, ranked
from gam_audit.components.model import Fit
from gam_audit.components.record import Record
from gam_audit.evidence.shapes import PARADOX
from gam_audit.evidence.structure import explain
from gam_audit.findings import build
from gam_audit.findings.ledger import Ledger
from gam_audit.findings.matching import same
from gam_audit.inference.curves import Yardstick

# The most that one log-odds can move a chance.
CHANCE_UNIT = 0.25
_SHAPES = ("jump", "reversal", "spike", "missingness", "interaction")
_DOUBTS = {
    "leakage": "The rows cannot show when this is recorded.",
    "spike": "The tests found no sign that the value is false.",
}
_OF_PANELS = ("leakage", "missingness", "spike")
# A leak or a false value stays what it is, whatever else the curve does there.
_RECAST = ("jump", "reversal", "paradox")


def merge(
    record: Record, replies: Mapping[str, ComponentReply | str], rows: Rows | None = None
) -> Record:
    """The audit with these replies in place of any earlier ones for the same components.

    A string in place of a reply is the reason why that component was not examined.
    """
    units = {model.id: Yardstick.of(model, record.components).unit for model in record.models}
    findings = [f for f in record.findings if f.component not in replies]
    components, rows = [], rows or Rows(record)
    for component in record.components:
        if (reply := replies.get(component.id)) is None:
            components.append(component)
            continue
        if isinstance(reply, str):
            reading, claims = Reading(examined=False, text=reply), []
        else:
            reading, claims = Reading(examined=True, text=reply.description), reply.findings
        unit = CHANCE_UNIT if component.quantity.kind == "probability" else units[component.model]
        findings += _findings(record, component, claims, unit, rows)
        components.append(replace(component, reading=reading))
    # One interaction may have been claimed from both of its sides.
    once = {finding.id: finding for finding in sorted(findings, key=lambda f: f.component)}
    return replace(record, findings=ranked(once.values()), components=tuple(components))


def _findings(
    record: Record, component: Component, claims: Sequence[Claim], unit: float, rows: Rows
) -> list[Finding]:
    """A component's statistical findings, explained where a claim matches, and the other claims."""
    tested = sorted(
        (f.as_tested for f in record.findings_of(component) if f.by_tests), key=lambda f: f.id
    )
    found = {finding.id: finding for finding in tested}
    # Where two claims match one finding, the one that names its kind explains it.
    for claim in sorted(claims, key=lambda c: all(c.kind != f.kind for f in tested)):
        place = locate(claim, component)
        if _told_elsewhere(claim, component, place, record):
            continue
        account = Account(claim.why, claim.cause, claim.check, claim.repair, claim.expected)
        shape = shown(claim, component, place, unit)
        standing = [f for f in found.values() if f.stands]
        if claim.kind in ("jump", "reversal") and shape is None:
            # A bend that is not there must not borrow the status of another rise or fall.
            others = {"jump", "reversal", "paradox"} - {claim.kind}
            standing = [f for f in standing if f.kind not in others]
        finding = matching(claim, component, place, standing)
        among = len(record.components) * len(claims)
        if finding is None and not claim.expected:
            finding = _retested(record, component, claim, place, rows, among)
            twins = (f for f in standing if finding and same(f, finding, component))
            finding = next(twins, finding)
        elif finding and finding.kind != claim.kind:
            account = replace(account, kind=claim.kind)
        if finding is None:
            shape = shape or in_the_rows(claim, component, place)
            if shape is None:
                finding = _refuted(component, claim, place)
            elif claim.expected or as_declared(shape, component):
                # What neither surprises nor was flagged by a test is no finding.
                continue
            else:
                checked = _checked(record, component, place, shape, unit, among, rows)
                finding = _with_structure(record, checked)
        finding = found.get(finding.id, finding)
        if finding.by_llm is None:
            open_ = account.kind and finding.by_tests and finding.kind in _RECAST
            if open_ and (other := _retested(record, component, claim, place, rows, among)):
                finding, account = _recast(finding, other), replace(account, kind=None)
            found[finding.id] = _explained(finding, account)
    return list(found.values())


def _explained(finding: Finding, account: Account) -> Finding:
    """A title names a cause only while nobody disputes it.

    No probe can see that thirty years is the usual mortgage, so a tested cause can be wrong. An
    LLM can be too, so the cause, the status and the severity stay.
    """
    read = replace(finding, by_llm=account)
    return replace(read, title=read.plain_title, recast=finding) if read.disputed else read


def _told_elsewhere(
    claim: Claim, component: Component, place: ClaimedRegion, record: Record
) -> bool:
    """Whether the tests have found this on another chart: an interaction, or a panel's fault."""
    others = [f for f in record.findings if f.by_tests and f.component != component.id]
    if claim.kind == "interaction":
        pair = {*component.features, partner(claim, component, record)}
        return any(f.kind == claim.kind and set(f.features) == pair for f in others)
    return claim.kind in _OF_PANELS and any(
        (place.cells & place.axis.cells(region)).any()
        for f in others
        if place.axis.feature in f.panel
        for region in f.regions[:1]
    )


def _retested(
    record: Record, component: Component, claim: Claim, place: ClaimedRegion, rows: Rows, among: int
) -> Finding | None:
    """A claim about shape, if the core's own check bears it out on the rows."""
    if component.quantity.kind != "effect" or claim.kind not in _SHAPES:
        return None
    other = partner(claim, component, record)
    if claim.kind == "interaction" and len({*component.features, other} - {""}) != 2:
        return None
    if not (revisit := rows.revisit(component.model)):
        return None
    found = revisit.claimed(component, claim.kind, claim.sign, place.region, other, among)
    # A pair that the model lacks is told on the chart where it was claimed.
    return found and replace(found, by_tests=None, component=component.id)


def _recast(finding: Finding, other: Finding) -> Finding:
    """The LLM's kind, which the rows bear out. The finding keeps its id and its weight."""
    said = f"The tests alone saw this as: {finding.title}."
    return replace(
        finding,
        title=other.title,
        statement=other.statement,
        facts=(*other.facts, said),
        kind=other.kind,
        at=other.at,
        regions=other.regions,
        size=other.size,
        recast=finding,
    )


def _checked(
    record: Record,
    component: Component,
    place: ClaimedRegion,
    shape: Shown,
    unit: float,
    among: int,
    rows: Rows,
) -> Finding:
    """A claim that no test made and that the component shows, held against its strata.

    They are broad, so they can support only a claim about direction.
    """
    if record.cohort.rows and shape.kind in ("paradox", "dependence"):
        for finding in _supported(record, component, place, shape, unit, among):
            revisit = rows.revisit(component.model) if curves([component]) else None
            if not revisit or revisit.holds_where_recorded(component):
                return finding
    seen = replace(shape.result, p=None, size=Size(shape.result.value))
    finding = _finding(record, component, replace(shape, result=seen), unit)
    if not record.cohort.rows:
        return finding
    doubt = _DOUBTS.get(shape.kind, "The rows do not confirm it.")
    finding = replace(finding, statement=f"{finding.statement} {doubt}")
    return finding if shape.kind == "leakage" and foretold(component) else build.minor(finding)


def _finding(record: Record, component: Component, shape: Shown, unit: float) -> Finding:
    """A component counts rows, so its patients are known only where none repeats."""
    result, cohort = shape.result, record.cohort
    counted = component.count is not None and cohort.patients in (None, cohort.rows)
    reach = build.Reach.of(shape.curve.cells.rows, result.inside, counted=counted)
    if (reach.patients or 0) < record.control.min_cell:
        reach = replace(reach, patients=None)
    model = record.model(component.model)
    key = [Axis(result.columns[0]).describe(result.regions[0])]
    seen_in = build.ROWS if shape.strata else build.MODEL if result.p is None else build.BOTH
    finding = build.finding(
        result, component, model, reach, seen_in, unit, kind=shape.kind, key=key
    )
    return replace(finding, by_tests=None)


def _with_structure(record: Record, finding: Finding) -> Finding:
    """A paradox of the LLM's own gets a network's account of it, as a tested one has."""
    fits = [
        Fit(model, tuple(c for c in record.components if c.model == model.id), None)
        for model in record.models
    ]
    return explain([finding], fits)[0]


def _supported(
    record: Record,
    component: Component,
    place: ClaimedRegion,
    shape: Shown,
    unit: float,
    among: int,
) -> list[Finding]:
    """The finding, if it is large enough and stands as one claim `among` so many."""
    found = confirmed(component, place.along, shape, record.cohort.repeats)
    if found is None or found.result.value * np.sign(shape.result.value) < PARADOX * unit:
        return []
    ledger = Ledger()
    ledger.enter([_finding(record, component, found, unit)])
    ledger.pass_over(among - 1)
    if component.quantity.kind in ("probability", "association"):
        # The rows chose the edges too, from all pairs of variables.
        ledger.pass_over(comb(len(record.model(component.model).nodes), 2))
    return ledger.standing()


def _refuted(component: Component, claim: Claim, place: ClaimedRegion) -> Finding:
    axis = place.axis
    regions = (place.curve.cells.region(place.cells),) if place.cells.any() else ()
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
