"""Joining the LLM's replies to an audit."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from gam_audit.analyst.replies import Claim, ComponentReply
from gam_audit.components.component import Reading
from gam_audit.components.finding import Account, Finding, ranked
from gam_audit.components.record import Record


def merge(record: Record, replies: Mapping[str, ComponentReply | str]) -> Record:
    """The audit with these replies in place of any earlier ones for the same components.

    A string in place of a reply is the reason why that component was not examined.
    """
    findings = [f for f in record.findings if f.component not in replies]
    components = []
    for component in record.components:
        reply = replies.get(component.id)
        if reply is None:
            components.append(component)
            continue
        tested = [replace(f, by_llm=None) for f in record.findings_of(component) if f.by_tests]
        if isinstance(reply, str):
            reading = Reading(examined=False, text=reply)
        else:
            reading = Reading(examined=True, text=reply.description)
            tested = [_explained(finding, reply.findings) for finding in tested]
        findings += tested
        components.append(replace(component, reading=reading))
    return replace(record, findings=ranked(findings), components=tuple(components))


def _explained(finding: Finding, claims: list[Claim]) -> Finding:
    for c in claims:
        if c.kind == finding.kind:
            return replace(finding, by_llm=Account(c.why, c.cause, c.check, c.repair, c.expected))
    return finding
