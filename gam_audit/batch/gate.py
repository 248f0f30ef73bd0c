"""A batch as a release gate: the decisions that hold for each audit, and what fails it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from gam_audit.batch.job import Job
from gam_audit.batch.plan import Plan
from gam_audit.batch.results import Brief
from gam_audit.components.decision import Decision
from gam_audit.components.finding import Severity, graver
from gam_audit.data.names import fold, listed
from gam_audit.decisions.file import named_by


@dataclass(frozen=True, slots=True)
class Gate:
    fail_on: Severity | None = None

    def verdict(self, finding: Brief) -> Literal["fails", "accepted", ""]:
        if finding.excused:
            return ""
        if finding.settled:
            return "accepted"
        return "fails" if self.fail_on and not graver(self.fail_on, finding.severity) else ""


def with_decisions(plan: Plan) -> Plan:
    """Each job with the rows of its files that are for every audit, or for that one."""
    answering: dict[str, list[Job]] = defaultdict(list)
    for job in plan.jobs:
        for name in {*map(fold, (job.name, *job.aliases))}:
            answering[name].append(job)
    files: dict[object, list[tuple[str | None, Decision]]] = {}
    jobs = []
    for job in plan.jobs:
        if (key := (job.settings.decisions, job.settings.accept)) not in files:
            rows = named_by(job.settings)
            files[key] = [(row.audit and _meant(row, answering), row) for row in rows]
        own = tuple(row for name, row in files[key] if name in ("", job.name))
        jobs.append(replace(job, decisions=own))
    strays = {row.audit: None for rows in files.values() for name, row in rows if name is None}
    note = f"Findings are decided for {listed(strays)}, which is no one audit of this batch."
    return replace(plan, jobs=tuple(jobs), notes=(*plan.notes, *[note] * bool(strays)))


def _meant(row: Decision, answering: Mapping[str, list[Job]]) -> str | None:
    """The audit that a row was copied from, which may have had another of its names then.

    Its source tells it from a namesake. A name that could still mean two audits means neither.
    """
    name = fold(row.audit)
    called = answering.get(name, [])
    numbered = [] if name == (stem := re.sub(r"-\d+$", "", name)) else answering.get(stem, [])
    for jobs in (
        [job for job in (*called, *numbered) if fold(job.source) == fold(row.source)],
        [job for job in called if fold(job.name) == name],
        called,
    ):
        if len({job.name for job in jobs}) == 1:
            return jobs[0].name
    return None
