"""Joining the LLM's answers to an audit, whether they came by a call or in a file."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from datetime import UTC, datetime

from gam_audit.analyst import expect, inquiry
from gam_audit.analyst.chat import CallResult
from gam_audit.analyst.replies import ComponentReply, ExpectReply, InquiryReply
from gam_audit.analyst.rows import Reopen, Rows
from gam_audit.components.analysis import Analysis
from gam_audit.components.record import Record


def with_answers(
    record: Record, answers: dict[str, CallResult], reopen: Reopen | None = None
) -> Record:
    """Merge and test the answers, by their ids. A failure never replaces an answer."""
    from gam_audit.analyst.merge import merge  # It loads the checks, which an export can spare.

    rows, earlier = Rows(record, reopen), record
    stated = {id: a.reply for id, a in answers.items() if isinstance(a.reply, ExpectReply)}
    record = expect.with_expectations(record, stated, rows)
    examined = {c.id for c in record.components if c.examined}
    replies: dict[str, ComponentReply | str] = {}
    for id, answer in answers.items():
        failed = isinstance(answer.reply, str)
        if isinstance(answer.reply, ComponentReply | str) and not (failed and id in examined):
            replies[id] = answer.reply
    turns = {id: a.reply for id, a in answers.items() if isinstance(a.reply, InquiryReply)}
    return inquiry.with_inquiries(merge(record, replies, rows), earlier, turns, rows)


def names(answers: Collection[CallResult]) -> str:
    """The models that answered, as their servers name them."""
    return ", ".join(sorted({answer.model for answer in answers} - {""}))


def charged(analysis: Analysis, answers: Collection[CallResult]) -> Analysis:
    """The analysis with the cost of these answers added."""
    return replace(
        analysis,
        calls=analysis.calls + sum(a.calls for a in answers),
        cached=analysis.cached + sum(a.cached for a in answers),
        prompt_tokens=analysis.prompt_tokens + sum(a.prompt_tokens for a in answers),
        completion_tokens=analysis.completion_tokens + sum(a.completion_tokens for a in answers),
    )


def today() -> str:
    return datetime.now(UTC).date().isoformat()
