"""An investigation: the LLM names rival causes and asks for probes, and the rows answer.

A probe is one of the core's, called by name at a published finding's place, with at most the name
of one column; only for a paradox are several held equal. It answers with a verdict and no figure,
so no two answers can be subtracted.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from gam_audit.analyst.replies import InquiryReply, Question
from gam_audit.analyst.rows import Rows
from gam_audit.analyst.summary import without_new_figures
from gam_audit.analyst.tables import clip
from gam_audit.components.finding import Cause, Finding, Inquiry, Probed, ranked
from gam_audit.components.record import Record
from gam_audit.data.column import Column

if TYPE_CHECKING:
    from gam_audit.checks.causes.place import Place

PREFIX = "probe-"
MOST_FINDINGS, ROUNDS, PROBES_PER_ROUND, MOST_RIVALS = 6, 2, 5, 4
_LONGEST_TITLE = 160

# The probes that can apply to each kind of finding.
_OF_PATIENTS = ("confounding", "site")
_OF_VALUES = ("likeness", "coincidence", "company", "rounding", "centre", "unit", "site")
OFFERED = {
    "jump": ("threshold", "selection", *_OF_PATIENTS),
    "reversal": _OF_PATIENTS,
    "paradox": _OF_PATIENTS,
    "missingness": _OF_PATIENTS,
    "spike": _OF_VALUES,
}
# The causes that a rival stands for, where it is not the name of one.
_CAUSES: dict[str, tuple[Cause, ...]] = {
    "code or filled-in value": ("missing-value code", "imputation"),
    "true value": ("real effect",),
}


def subjects(record: Record) -> list[Finding]:
    """The most harmful findings whose cause is open. No answer changes which they are."""
    open_ = (
        f
        for f in record.findings
        if f.status == "supported" and f.kind in OFFERED and not f.excused
        if not (f.by_tests and f.by_tests.tested)
        if record.component(f.component).quantity.kind == "effect"
    )
    return sorted(open_, key=lambda f: (-f.harm, f.id))[:MOST_FINDINGS]


def unfinished(record: Record) -> list[Finding]:
    return [f for f in subjects(record) if not (f.inquiry and f.inquiry.done)]


def columns_for(record: Record, finding: Finding) -> list[Column]:
    """Those that a probe may name. A leak, held equal, would make any difference fade."""
    barred = {
        name for f in record.findings if f.kind == "leakage" and f.by_tests for name in f.features
    }
    model = record.component(finding.component).model
    curves = (c for c in record.components if c.model == model and c.quantity.kind == "effect")
    columns = {axis.feature: axis.column for curve in curves for axis in curve.axes}
    columns |= {column.name: column for column in record.model(model).unused}
    skipped = barred | {finding.features[0]}
    return [c for name, c in sorted(columns.items()) if name not in skipped and c.known != "after"]


def with_inquiries(
    record: Record, earlier: Record, replies: Mapping[str, InquiryReply], rows: Rows
) -> Record:
    """The audit after these replies. An `earlier` investigation outlives a new reading."""
    before = {f.id: f.inquiry for f in earlier.findings if f.inquiry}
    findings = []
    for finding in record.findings:
        if finding.inquiry is None and finding.id in before:
            finding = _carrying(finding, before[finding.id])
        if reply := replies.get(PREFIX + finding.id):
            finding = advanced(record, finding, reply, rows)
        findings.append(finding)
    return replace(record, findings=ranked(findings)) if before or replies else record


def advanced(record: Record, finding: Finding, reply: InquiryReply, rows: Rows) -> Finding:
    """One round further: the probes that the reply asks for, or else its conclusion."""
    inquiry = finding.inquiry or Inquiry()
    rivals = tuple(clip(rival, 160) for rival in reply.rivals[:MOST_RIVALS])
    inquiry = replace(inquiry, rivals=inquiry.rivals or rivals)
    if inquiry.rounds < ROUNDS and (asked := _new(record, finding, reply.probes, inquiry)):
        table = rows.table(record.component(finding.component).model)
        if table is None:
            return finding
        from gam_audit.checks.causes.place import Place

        place = Place.of(table, finding)
        probed = (*inquiry.probed, *(_probed(place, *one) for one in asked))
        probed += _together(place, probed) if place and finding.kind == "paradox" else ()
        return replace(finding, inquiry=replace(inquiry, probed=probed, rounds=inquiry.rounds + 1))
    return _carrying(finding, _concluded(finding, inquiry, reply))


def _new(
    record: Record, finding: Finding, questions: Sequence[Question], inquiry: Inquiry
) -> list[tuple[str, Column | None]]:
    """The probes that exist, name a column that does or none, and have not been run."""
    columns = columns_for(record, finding)
    known: dict[str, Column | None] = {clip(c.label).casefold(): c for c in columns}
    known |= {clip(c.name).casefold(): c for c in columns} | {"": None}
    done = {(one.probe, one.column) for one in inquiry.probed}
    asked = dict.fromkeys(
        (probe, known[key])
        for one in questions
        if (probe := one.probe.strip().lower()) in OFFERED[finding.kind]
        if (key := clip(one.column or "").casefold()) in known
    )
    fresh = [(probe, c) for probe, c in asked if (probe, c.name if c else None) not in done]
    return fresh[:PROBES_PER_ROUND]


def _probed(place: Place | None, probe: str, column: Column | None) -> Probed:
    from gam_audit.checks.causes.probes import PROBES

    name = column.name if column else None
    answer = PROBES[probe](place, name) if place else None
    if answer is None:
        of = f" with {column.label}" if column else ""
        return Probed(probe, name, f"The probe “{probe}”{of} does not apply here.")
    causes = (answer.cause,) if answer.cause else _CAUSES.get(answer.rival, ())
    return Probed(probe, name, answer.sentence, answer.holds, causes, answer.reason)


def _together(place: Place, probed: Sequence[Probed]) -> tuple[Probed, ...]:
    """If no one column accounts for a paradox, all that were asked about are held equal at once."""
    from gam_audit.checks.causes.steps import confounding

    tried = [one for one in probed if one.probe == "confounding"]
    names = [one.column for one in tried if one.column]
    if len(names) < 2 or any(one.holds for one in tried):
        return ()
    if not (answer := confounding(place, *names)):
        return ()
    joint = Probed(
        "confounding", None, answer.sentence, answer.holds, ("confounding",), answer.reason
    )
    return () if joint in probed else (joint,)


def _concluded(finding: Finding, inquiry: Inquiry, reply: InquiryReply) -> Inquiry:
    """A cause is tested if a probe that is cited bears it out, and none speaks otherwise.

    Two probes of one column tell one story: a treatment both starts at a step and accounts for it.
    """
    probed, cause = inquiry.probed, reply.cause
    cited = tuple(n for n in dict.fromkeys(reply.cites) if 1 <= n <= len(probed))
    borne = [probed[n - 1] for n in cited if probed[n - 1].holds and cause in probed[n - 1].causes]
    own = {one.column for one in probed if one.holds and cause in one.causes} - {None}
    rivals = [
        one
        for one in probed
        if one.holds and one.causes and cause not in one.causes and one.column not in own
    ]
    # That one column does not confound says nothing of the others.
    against = [
        p for p in probed if p.holds is False and cause in p.causes and cause != "confounding"
    ]
    told = " ".join([finding.statement, finding.title, *finding.facts])
    conclusion = without_new_figures(reply.conclusion, told)
    if not probed or not conclusion or (not borne and (against or rivals)):
        return replace(inquiry, done=True)
    # Where the tests weighed every probe and left the cause open, picking one adds nothing.
    weighed = finding.by_tests is not None and not finding.foreseen
    news = [one for one in borne if one.column or one.probe == "confounding" or not weighed]
    account = replace(
        finding.account,
        explanation=conclusion,
        cause=cause,
        check=reply.check or finding.account.check,
        repair=reply.repair or finding.account.repair,
        tested=bool(news) and not rivals and not against,
    )
    reason = news[0].reason if account.tested else ""
    return replace(inquiry, done=True, account=account, cited=cited, reason=reason)


def _carrying(finding: Finding, inquiry: Inquiry) -> Finding:
    """The finding with its investigation, and with a tested cause in its title if that fits."""
    carried = replace(finding, inquiry=inquiry, by_llm=inquiry.account or finding.by_llm)
    title = f"{finding.title}; {inquiry.reason}"
    if not inquiry.reason or len(title) > _LONGEST_TITLE:
        return carried
    return replace(carried, title=title, recast=finding.as_tested)
