"""A few lines for the terminal."""

from gam_audit.components.finding import SEVERITIES, Finding
from gam_audit.components.record import Record
from gam_audit.components.words import counted, printable
from gam_audit.data.names import listed
from gam_audit.report import methods, phrases, scores, verdicts
from gam_audit.report.outline import Outline, RankedFinding

_MOST_FINDINGS = 5
_MOST_NOTES = 3
_MOST_LINES = 10
_LONGEST_LINE = 240


def summary(record: Record) -> str:
    outline = Outline.of(record)
    cohort, open_ = record.cohort, outline.open
    lines = [f"{cohort.name}: {phrases.size_of(cohort).lower()}. {phrases.outcome_of(cohort)}"]
    lines += cohort.notes[:_MOST_NOTES]
    if cohort.set_aside:
        lines.append(f"Set aside: {listed(column.name for column in cohort.set_aside)}.")
    for model in record.models:
        score = scores.score_of(model)
        parts = counted(len(outline.parts[model.id]), "component")
        scored = f", {score.name} {score.figure}" if score else ""
        interval = f" ({score.interval})" if score and score.interval else ""
        lines.append(f"{model.title}: {parts}{scored}{interval}")
        if score and model.imported:
            lines.append(f"  {scores.scored_on(model)}")
        if verdict := scores.verdict(record, model):
            lines.append(f"  {verdict[1]}")
    lines.append("")
    if open_:
        lines.append(f"{counted(len(open_), 'finding')} ({phrases.tally(open_)}):")
    elif outline.settled:
        lines.append(verdicts.ALL_CLOSED)
    elif not outline.standing:
        lines.append(methods.nothing_found(record))
    gravest = sorted(open_, key=lambda entry: SEVERITIES.index(entry.finding.severity))
    lines += map(_listed, sorted(gravest[:_MOST_FINDINGS], key=open_.index))
    rest = {
        "more": len(open_[_MOST_FINDINGS:]),
        f"closed by a decision ({phrases.tally(outline.settled)})": len(outline.settled),
        "expected": len(outline.expected),
        "refuted": len(outline.refuted),
    }
    if any(rest.values()):
        counts = ", ".join(f"{n} {word}" for word, n in rest.items() if n)
        lines.append(f"Also in the report: {counts}.")
    lines += methods.warnings(record)
    return "\n".join(map(_line, lines))


def decisions(record: Record) -> str:
    """Every finding that counts or was closed, and what people have said of it."""
    outline = Outline.of(record)
    lines = [verdicts.tally(outline)]
    for entry in (*outline.open, *outline.settled):
        lines.append(_listed(entry))
        lines += [" " * 13 + verdicts.told(entry.decision)] if entry.decision else []
    for decision in verdicts.absent(record):
        lines += [f"{'not found':<12} {decision.title}", " " * 13 + verdicts.told(decision)]
    return "\n".join(map(_line, lines))


def _listed(entry: RankedFinding) -> str:
    finding = entry.finding
    doubt = "" if finding.status == "supported" else f" ({finding.status})"
    doubt += " (ordinary)" * entry.ordinary
    decided = verdicts.standing(entry.decision, " [{}]")
    return f"{entry.rank:>3}. {finding.severity:<6}  {finding.title}{doubt}{decided}"


def answer(finding: Finding | None) -> str:
    """What became of a user's question."""
    if finding is None:
        return (
            "The audit holds no finding, and no curve tested on rows, that this question is about. "
            "Name a finding, or one column of the report and a range that it covers."
        )
    lines = [finding.title, finding.statement, *finding.facts, "", *phrases.trail(finding)]
    if not (finding.inquiry and finding.inquiry.probed):
        lines.append("No probe was run on the rows, so this is only what the audit says.")
    account = finding.account
    lines += ["", account.explanation] * bool(account.explanation)
    lines += [f"Suggested cause: {account.cause} ({finding.cause_status})."] * (
        account.cause != "unknown"
    )
    lines += [f"What to check: {account.check}"] * bool(account.check)
    return "\n".join(map(printable, lines)).strip()


def shortlist(lines: list[str], more: str) -> list[str]:
    """The first few lines, and then `more` with the number of the rest in place of its braces."""
    rest = len(lines) - _MOST_LINES
    return [*lines[:_MOST_LINES], more.format(f"{rest:,}")] if rest > 0 else lines


def _line(text: str) -> str:
    return printable(text if len(text) <= _LONGEST_LINE else text[:_LONGEST_LINE] + "...")
