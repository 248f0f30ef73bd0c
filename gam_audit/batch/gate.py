"""A batch as a release gate: which findings fail it, and which were accepted."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from gam_audit.batch.results import Brief
from gam_audit.components.finding import SEVERITIES, Severity
from gam_audit.data.names import fold
from gam_audit.data.read import read_frame
from gam_audit.errors import InputError

Verdict = Literal["fails", "accepted", ""]
EVERY_AUDIT = ""


@dataclass(frozen=True, slots=True)
class Gate:
    """`accepted` holds, by audit and finding id, the worst severity that was accepted."""

    fail_on: Severity | None = None
    accepted: Mapping[tuple[str, str], Severity] = field(default_factory=dict)

    def verdict(self, audit: str, finding: Brief) -> Verdict:
        """A finding that has grown more severe since it was accepted is no longer accepted."""
        rank = SEVERITIES.index(finding.severity)
        for name in (fold(audit), EVERY_AUDIT):
            worst = self.accepted.get((name, fold(finding.id)))
            if worst and rank >= SEVERITIES.index(worst):
                return "accepted"
        return "fails" if self.fail_on and rank <= SEVERITIES.index(self.fail_on) else ""


def read_accepted(path: Path) -> dict[tuple[str, str], Severity]:
    """Rows copied from a findings.csv. Only `id` is needed; `audit` and `severity` narrow it."""
    frame = read_frame(path, expect=["id"]).rename(columns=fold)
    if "id" not in frame:
        raise InputError(f"{path} needs a column named id. Copy rows from findings.csv into it.")
    accepted = {}
    for row in frame.to_dict("records"):
        word = fold(row.get("severity", "")) or SEVERITIES[0]
        severity = next((known for known in SEVERITIES if known == word), None)
        if severity is None:
            raise InputError(f"In {path}, the severity {word!r} is not high, medium or low.")
        # A claim that was refuted when its row was copied was never weighed as a finding.
        if row["id"] and fold(row.get("status", "")) != "refuted":
            accepted[fold(row.get("audit", EVERY_AUDIT)), fold(row["id"])] = severity
    return accepted
