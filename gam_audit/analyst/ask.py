"""A user's own question: the LLM says where in the audit it points, and investigates that place."""

from __future__ import annotations

from dataclasses import replace
from typing import TypeVar

import numpy as np

from gam_audit.analyst import analyse, inquiry
from gam_audit.analyst.client import Client
from gam_audit.analyst.expect import curves
from gam_audit.analyst.place import locate, named
from gam_audit.analyst.prompts import Prompts, Request
from gam_audit.analyst.replies import Claim, InquiryReply, PlaceReply, Reply
from gam_audit.analyst.rows import Reopen, Rows
from gam_audit.analyst.settings import LlmSettings
from gam_audit.checks.difference import difference
from gam_audit.checks.trend import upper_half
from gam_audit.components.finding import Account, Finding
from gam_audit.components.record import Record
from gam_audit.components.words import number, percent
from gam_audit.errors import AuditError, InputError
from gam_audit.findings import build
from gam_audit.inference.curves import from_strata

LONGEST = 600

R = TypeVar("R", bound=Reply)


def ask(
    record: Record, question: str, settings: LlmSettings, reopen: Reopen | None
) -> Finding | None:
    """The place that a question is about, investigated; None if the audit has no such place."""
    check(question)
    if settings.llm is None:
        raise InputError("A question needs a language model. Name one with --llm.")
    analyse.check(settings)
    prompts, rows = Prompts(settings.prompts), Rows(record, reopen)
    with Client(settings) as client:
        finding = _subject(record, _reply(client, prompts.question(record, question), PlaceReply))
        if finding is None or finding.kind not in inquiry.OFFERED:
            return finding
        if rows.table(record.component(finding.component).model) is None:
            return finding
        finding = replace(finding.recast or finding, inquiry=None)
        while not (finding.inquiry and finding.inquiry.done):
            reply = _reply(client, prompts.inquiry(record, finding, question), InquiryReply)
            finding = inquiry.advanced(record, finding, reply, rows)
    return finding


def check(question: str) -> None:
    if not 0 < len(question.strip()) <= LONGEST:
        raise InputError(f"Ask a question, of 1 to {LONGEST} characters.")


def _reply(client: Client, request: Request, kind: type[R]) -> R:
    if not isinstance(reply := client.ask(request).result().reply, kind):
        raise AuditError(f"The question was not answered. {reply}")
    return reply


def _subject(record: Record, reply: PlaceReply) -> Finding | None:
    """A finding that stands, or else some of the published strata against the rest.

    A question can thus make no group of patients that the audit has not described already.
    """
    standing = {n: f for n, f in enumerate(record.findings, 1) if f.stands}
    if reply.finding in standing:
        return standing[reply.finding]
    place = reply.model_dump(include={"feature", "low", "high", "levels", "missing"})
    blank = {"why": "", "expected": False, "cause": "unknown", "check": "", "repair": ""}
    claim = Claim.model_validate({"kind": "paradox", "direction": "higher", **place, **blank})
    meant = (c for c in curves(record.components) if c.strata and named(claim, c, c.features))
    if (component := next(meant, None)) is None or (strata := component.strata) is None:
        return None
    broad = replace(component, axes=(strata.axis,), value=strata.adjusted, count=strata.count)
    located = locate(claim, replace(broad, lower=None, upper=None))
    estimate = from_strata(strata)
    whole = not located.named or located.cells[estimate.seen].all()
    if not (result := difference(estimate, upper_half(estimate) if whole else located.cells)):
        return None
    reach = build.Reach.of(np.nan_to_num(strata.count), result.inside, counted=False)
    found = build.finding(result, component, record.model(component.model), reach, build.ROWS)
    if not (result.size and result.size.least):
        found = replace(found, title=f"{component.title}: no clear difference there")
    rows = np.nan_to_num(strata.count) * np.isfinite(strata.crude)
    here, there = (
        (percent if component.quantity.risk else number)(
            np.average(np.nan_to_num(strata.crude), weights=rows * side)
        )
        for side in result.compared or ()
    )
    facts = (
        f"With nothing held equal, the outcome averages {here} there and {there} elsewhere.",
        "The place is the nearest to your question that the audit's broad groups allow.",
    )
    return replace(found, facts=facts[: 1 + strata.axis.numeric], by_tests=Account(""))
