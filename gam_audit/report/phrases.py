"""The cohort and its findings in words, the same on the page, in Markdown and on the terminal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from gam_audit.components.finding import SEVERITIES, Finding
from gam_audit.components.record import Cohort
from gam_audit.components.words import amount, by_horizon, counted, percent, telling
from gam_audit.report.outline import RankedFinding


def size_of(cohort: Cohort) -> str:
    if cohort.people is None:
        return "A model alone"
    return counted(cohort.people, "patient")


def outcome_of(cohort: Cohort) -> str:
    """What is predicted, and how common it is."""
    outcome = cohort.outcome
    if outcome is None:
        return "No outcome was named."
    detail = ""
    if outcome.kind == "multiclass":
        few = len(outcome.classes) <= 5
        detail = f" ({', '.join(outcome.classes) if few else f'{len(outcome.classes)} classes'})"
    elif outcome.kind == "continuous" and cohort.mean is not None:
        detail = f", with a mean of {amount(cohort.mean, outcome.column.unit, 3)}"
    elif outcome.classes:
        share = "" if cohort.mean is None else percent(cohort.mean) + by_horizon(outcome)
        level = telling(outcome.classes[-1])
        said = ": ".join(filter(None, (level, share))) if level else share and f"in {share}"
        detail = said and f" ({said})"
    if not detail and outcome.column.label == "outcome":
        return "Its outcome is not named."
    return f"Outcome: {outcome.column.label}{detail}."


def tally(entries: Sequence[RankedFinding]) -> str:
    """Findings by severity: 2 high, 5 low."""
    counts = Counter(entry.finding.severity for entry in entries)
    return ", ".join(f"{counts[s]} {s}" for s in SEVERITIES if counts[s])


def affected(finding: Finding, cohort: Cohort) -> str:
    """How many a finding concerns, and their share of the cohort where that is known."""
    if not finding.patients:
        return ""
    if finding.kind == "paradox" and not finding.regions:
        # Its count is of one side of a trend, and means nothing without that side.
        return "the whole range of values"
    everyone = cohort.people or 0
    share = f" ({percent(finding.patients / everyone)})" if finding.patients <= everyone else ""
    both = finding.kind == "interaction" and len({r.feature for r in finding.regions}) > 1
    return counted(finding.patients, "patient") + share + " who meet both conditions" * both


def raised_by(finding: Finding) -> str:
    if finding.foreseen:
        return "both"
    if finding.by_llm is None:
        return "tests"
    return "LLM" if finding.by_tests is None else "both"


def origin(finding: Finding) -> str:
    if finding.by_tests is None:
        return "Raised by the language model, then checked."
    if finding.foreseen:
        return "Raised by a test of what the language model expected before it saw any result."
    tests = "the statistical tests" if finding.status == "supported" else "tests of its shape"
    return f"Raised by {tests}{', and explained by the language model' if finding.by_llm else ''}."


def cause_of(finding: Finding) -> tuple[str, str]:
    """A heading that says how sure the cause is, and the cause."""
    if finding.disputed:
        rivals = f"{finding.cause} by the tests, {finding.disputed} by the language model"
        return "Disputed cause", rivals
    if finding.cause == "unknown":
        return "Cause", finding.cause
    return "Tested cause" if finding.account.tested else "Suggested cause", finding.cause


def trail(finding: Finding) -> list[str]:
    """An investigation, step by step. Only its rivals are the LLM's words."""
    if (inquiry := finding.inquiry) is None or not inquiry.probed:
        return []
    steps = [f"The language model’s rivals: {'; '.join(inquiry.rivals)}."] * bool(inquiry.rivals)
    for n, one in enumerate(inquiry.probed, 1):
        if one.probe == "confounding" and one.reason:  # it names its columns, and says enough
            steps.append(f"Probe {n}. {one.reason[0].upper()}{one.reason[1:]}.")
        else:
            steps.append(f"Probe {n}{f', of {one.column}' if one.column else ''}. {one.sentence}")
    if not inquiry.done:
        return [*steps, "It has not concluded."]
    if inquiry.account is None:
        return [*steps, "It reached no conclusion that the probes allow."]
    cited = ", ".join(map(str, inquiry.cited))
    basis = f", citing probe{'s' * (len(inquiry.cited) > 1)} {cited}" * bool(cited)
    verdict = "bear it out" if inquiry.account.tested else "do not settle it"
    return [*steps, f"It concluded: {inquiry.account.cause}{basis}. The rows {verdict}."]
