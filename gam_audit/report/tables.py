"""The findings as a table: findings.csv, and the DataFrame of the Python API.

The file is UTF-8, and text that a spreadsheet could run as a formula starts with an apostrophe.

    rank                        The finding's number in the report.
    title, statement            The pattern in words, from the model and the rows, never an LLM.
    features                    Your own column names.
    kind, status, severity      What is seen, whether the rows confirm it, and how much it matters.
    expected                    Whether it was judged unsurprising, which lowers its rank.
    at, region                  The threshold, value or level; and the marked region in words.
    measure                     What the size is: a ratio of some kind, or a `difference`.
    size, lower, upper          The size and its 95% interval.
    patients                    How many are affected.
    explanation, check, repair  The hypothesis: the LLM's if it gave one, or else the tests' own.
    cause, cause_status         Its cause, which is `tested` by the rows or only `suggested`.
    facts                       Further evidence from the rows or a network.
    raised_by                   `tests`, `LLM` or `both`.
    harm                        What it does to predictions, which orders the findings.
    p, q                        The p-value, allowing for the search over places; and the same after
                                false-discovery control.
    model, component, id        Ids, which are stable from run to run.
    seen_in                     `model`, `rows` or both. It is empty in audits from 0.1.
    verdict, reason, by, date   The decision on it, if one holds.
    lapsed                      Why an earlier decision no longer holds.
    match                       What lets a copy of this row, in a decisions file, outlive a refit.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from gam_audit.components.record import Record
from gam_audit.decisions.apply import pattern_of
from gam_audit.decisions.file import match_cell
from gam_audit.report.drawing.names import ratio_name
from gam_audit.report.drawing.scales import as_read, is_ratio
from gam_audit.report.outline import Outline, RankedFinding
from gam_audit.report.phrases import raised_by

if TYPE_CHECKING:
    import pandas as pd


def _size(part: str) -> Callable[[RankedFinding], float | None]:
    def read(entry: RankedFinding) -> float | None:
        value = getattr(entry.finding.size, part, None)
        return None if value is None else as_read(value, entry.component.quantity)

    return read


def _decided(part: str) -> Callable[[RankedFinding], str]:
    return lambda e: getattr(e.decision, part) if e.decision and not e.decision.lapsed else ""


def _measure(entry: RankedFinding) -> str | None:
    quantity = entry.component.quantity
    if entry.finding.size is None:
        return None
    return ratio_name(quantity) if is_ratio(quantity) else "difference"


_READ: dict[str, Callable[[RankedFinding], object]] = {
    "rank": lambda e: e.rank,
    "title": lambda e: e.finding.title,
    "features": lambda e: ", ".join(e.finding.features),
    "kind": lambda e: e.finding.kind,
    "status": lambda e: e.finding.status,
    "severity": lambda e: e.finding.severity,
    "expected": lambda e: e.finding.account.expected,
    "at": lambda e: e.finding.at,
    "region": lambda e: e.where,
    "measure": _measure,
    "size": _size("value"),
    "lower": _size("lower"),
    "upper": _size("upper"),
    "patients": lambda e: e.finding.patients,
    "statement": lambda e: e.finding.statement,
    "explanation": lambda e: e.finding.explanation,
    "cause": lambda e: e.finding.cause,
    "check": lambda e: e.finding.account.check,
    "repair": lambda e: e.finding.account.repair,
    "facts": lambda e: " ".join(e.finding.facts),
    "raised_by": lambda e: raised_by(e.finding),
    "harm": lambda e: e.finding.harm,
    "p": lambda e: e.finding.p,
    "q": lambda e: e.finding.q,
    "model": lambda e: e.model.id,
    "component": lambda e: e.component.id,
    "id": lambda e: e.finding.id,
    "seen_in": lambda e: ", ".join(e.finding.seen_in),
    "cause_status": lambda e: e.finding.cause_status,
    # A row that is copied into a decisions file must not renew a verdict that has lapsed.
    "verdict": _decided("verdict"),
    "reason": _decided("reason"),
    "by": _decided("by"),
    "date": _decided("date"),
    "lapsed": lambda e: e.decision.lapsed if e.decision else "",
}
COLUMNS = (*_READ, "match")
_NUMBERS = {"patients": "Int64"} | dict.fromkeys(("size", "lower", "upper", "p", "q"), "float64")


def findings_rows(record: Record) -> list[list[object]]:
    """One row of COLUMNS per finding, most important first."""
    return [
        [*(read(entry) for read in _READ.values()), match_cell(pattern_of(record, entry.finding))]
        for entry in Outline.of(record).entries
    ]


def findings_frame(record: Record) -> pd.DataFrame:
    """The columns are the same when there is no finding."""
    import pandas as pd

    return pd.DataFrame(findings_rows(record), columns=list(COLUMNS)).astype(_NUMBERS)
