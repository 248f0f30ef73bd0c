"""People's decisions in words, the same on every page."""

from __future__ import annotations

from gam_audit.components.decision import Decision
from gam_audit.components.record import Record
from gam_audit.report.outline import Outline

CLOSED = (
    "These are still there. Someone has accepted each, or judged it no fault, so it is not counted "
    "until it grows or moves."
)
ALL_CLOSED = "Every finding is closed by a decision. That does not show that the model is sound."
ORDINARY = "Sound tables often have these. They are counted, and seldom need action."
ABSENT = "This audit does not find these. A fault that has only shrunk can go unseen."
_OPENINGS = {
    "accepted": "Accepted as real",
    "not a fault": "Judged not a fault",
    "to fix": "Marked to fix",
    "fixed": "Marked as fixed",
}


def standing(decision: Decision | None, frame: str = "{}") -> str:
    """A decision in a few words, set in a `frame`; nothing if there is none."""
    if decision is None:
        return ""
    if decision.lapsed:
        return frame.format("decision lapsed")
    failed = decision.verdict == "fixed" and decision.finding
    return frame.format("marked fixed, still found" if failed else decision.verdict)


def told(decision: Decision) -> str:
    """Who said what, when and why; and first, what has overtaken it."""
    words = _OPENINGS[decision.verdict]
    words += f" by {decision.by}" * bool(decision.by) + f" on {decision.date}" * bool(decision.date)
    words += f": “{decision.reason}”" if decision.reason else ". No reason was recorded."
    if decision.lapsed:
        return f"To be decided again, as {decision.lapsed}. Earlier: {words[0].lower()}{words[1:]}"
    failed = decision.verdict == "fixed" and decision.finding
    return f"This audit still finds it. {words}" if failed else words


def absent(record: Record) -> list[Decision]:
    """What was to be fixed, or was fixed, and is not among the findings."""
    return [decision for decision in record.decisions if decision.finding is None]


def tally(outline: Outline) -> str:
    undecided = sum(entry.undecided for entry in outline.open)
    to_fix, closed = len(outline.open) - undecided, len(outline.settled)
    return f"Findings: {undecided:,} undecided, {to_fix:,} to fix, {closed:,} closed by a decision."
