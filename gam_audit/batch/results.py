"""What a batch keeps of each audit, so that a rerun need not open it.

A hidden receipt is written after the run folder, and vouches for it.
"""

from __future__ import annotations

import json
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import BaseModel, JsonValue

from gam_audit import runs
from gam_audit.analyst.rows import Reopen
from gam_audit.batch.job import Job
from gam_audit.batch.plan import digest_of
from gam_audit.components.finding import Kind, Severity, Status
from gam_audit.components.record import FILE_NAME, Record
from gam_audit.components.words import counted
from gam_audit.decisions.apply import decided
from gam_audit.errors import InputError
from gam_audit.report import folder, scores, verdicts
from gam_audit.report.outline import Outline, RankedFinding
from gam_audit.report.tables import findings_frame

RECEIPT = ".receipt.json"


@dataclass(frozen=True, slots=True)
class Brief:
    """A finding that stands. `subject` names its features as a clinician reads them.

    `decision` is what a person said of it, in a word, and `settled` whether that closes it.
    """

    id: str
    title: str
    subject: str
    features: tuple[str, ...]
    kind: Kind
    status: Status
    severity: Severity
    at: float | str | None
    harm: float
    excused: bool = False
    settled: bool = False
    decision: str = ""


@dataclass(frozen=True, slots=True)
class FinishedAudit:
    """A finished audit. `incomplete` says what the LLM left undone, if anything.

    `verdict` is whether its first scored model fits, in a word and in a line, and `calibration`
    sets that model's mean prediction beside the mean outcome.
    """

    name: str
    patients: int | None
    score: str
    findings: tuple[Brief, ...]
    tokens: int = 0
    incomplete: str | None = None
    verdict: tuple[bool, str] | None = None
    calibration: str = ""

    @property
    def open(self) -> list[Brief]:
        return [finding for finding in self.findings if not (finding.excused or finding.settled)]

    @property
    def settled(self) -> list[Brief]:
        return [finding for finding in self.findings if finding.settled and not finding.excused]

    @property
    def counts(self) -> Counter[Severity]:
        return Counter(finding.severity for finding in self.open)


@dataclass(frozen=True, slots=True)
class Failure:
    """An audit that was not made, and why."""

    name: str
    reason: str


class Receipt(BaseModel):
    """`audit` is the digest of audit.json, and `rows` are those of findings.csv."""

    fingerprint: str
    audit: str
    result: FinishedAudit
    rows: list[dict[str, JsonValue]]
    decided: str = ""

    def holds(self, job: Job, run: Path) -> bool:
        """Whether the run folder is still as it was written, and under the same decisions."""
        drawn = all((run / n).is_file() for n in (folder.REPORT, folder.SUMMARY, folder.FINDINGS))
        return drawn and self.decided == job.decided and digest_of(run / FILE_NAME) == self.audit


def receipt_of(job: Job, out: Path) -> Receipt | None:
    """The receipt of this very job, if it was ever finished. One cut short by a kill is none."""
    try:
        receipt = Receipt.model_validate_json((out / job.name / RECEIPT).read_bytes())
    except (OSError, ValueError):
        return None
    same = (receipt.fingerprint, receipt.result.name) == (job.fingerprint, job.name)
    return receipt if same else None


def saved(job: Job, out: Path) -> Record | None:
    """An audit of these very inputs that lacks only answers or a report, and needs no new fit."""
    run = out / job.name
    if receipt_of(job, out) is None:
        return None
    try:
        return Record.load(run)
    except InputError:
        return None


def publish(job: Job, record: Record, out: Path, reopen: Reopen) -> FinishedAudit:
    run = out / job.name
    (run / RECEIPT).unlink(missing_ok=True)
    record = replace(record, provenance=replace(record.provenance, job=(job.name, job.source)))
    record = decided(record, job.settings, job.decisions)
    record = runs.save(record, run, reopen=reopen, decisions=job.decisions)
    receipt = Receipt(
        fingerprint=job.fingerprint,
        audit=digest_of(run / FILE_NAME),
        result=_result(job.name, record),
        rows=json.loads(json.dumps(findings_frame(record).to_dict("records"))),
        decided=job.decided,
    )
    (run / RECEIPT).write_bytes(receipt.model_dump_json().encode())
    return receipt.result


def incomplete(record: Record) -> str | None:
    if record.analysis and record.analysis.stopped:
        return record.analysis.stopped
    if missed := record.unexamined:
        return f"{counted(len(missed), 'component')} not examined by the language model."
    return None


def _result(name: str, record: Record) -> FinishedAudit:
    scored = next((model for model in record.models if scores.score_of(model)), None)
    score, analysis = scored and scores.score_of(scored), record.analysis
    means = scores.means_of(scored) if scored else []
    return FinishedAudit(
        name=name,
        patients=record.cohort.people,
        score=f"{score.name} {score.figure}" if score else "",
        findings=tuple(map(_brief, Outline.of(record).standing)),
        tokens=analysis.prompt_tokens + analysis.completion_tokens if analysis else 0,
        incomplete=incomplete(record),
        verdict=scores.verdict(record, scored) if scored else None,
        calibration="{} predicted, {} observed".format(*means) if means else "",
    )


def _brief(entry: RankedFinding) -> Brief:
    f, labels = entry.finding, {axis.feature: axis.column.label for axis in entry.component.axes}
    return Brief(
        id=f.id,
        title=f.title,
        subject=" and ".join(labels.get(feature, feature) for feature in f.features),
        features=f.features,
        kind=f.kind,
        status=f.status,
        severity=f.severity,
        at=f.at,
        harm=f.harm,
        excused=f.excused,
        settled=entry.settled,
        decision=verdicts.standing(entry.decision),
    )
