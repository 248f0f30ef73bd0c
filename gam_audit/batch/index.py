"""The batch as a whole: index.html, a CSV of all findings, and a few lines for the terminal."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from gam_audit import output
from gam_audit.batch import recurrence
from gam_audit.batch.gate import Gate
from gam_audit.batch.plan import Plan
from gam_audit.batch.results import RECEIPT, Brief, FinishedAudit, Receipt
from gam_audit.batch.runner import Batch
from gam_audit.components.finding import SEVERITIES
from gam_audit.components.words import counted, printable
from gam_audit.data.names import listed
from gam_audit.data.spreadsheet import write_rows
from gam_audit.report import folder, pages
from gam_audit.report.folder import DIFF, INDEX
from gam_audit.report.tables import COLUMNS
from gam_audit.report.terminal import shortlist

# As many sites as fit side by side on a laptop's screen.
_MOST_COLUMNS = 12


def ranking(results: Iterable[FinishedAudit]) -> list[FinishedAudit]:
    """Most in need of attention first: by findings of each severity in turn, then by harm."""
    return sorted(
        results,
        key=lambda r: (
            [-r.counts[severity] for severity in SEVERITIES],
            -sum(finding.harm for finding in r.open),
        ),
    )


def failing(batch: Batch, gate: Gate) -> list[tuple[str, Brief]]:
    """The findings that fail the gate, each with its audit's name."""
    return [
        (result.name, finding)
        for result in ranking(batch.results)
        for finding in result.findings
        if gate.verdict(finding) == "fails"
    ]


def unseen(batch: Batch, plan: Plan) -> int:
    """The audits that were not made, or that this batch's LLM left unfinished."""
    return len(batch.failures) + (len(batch.incomplete) if plan.llm.llm else 0)


def write(batch: Batch, plan: Plan, gate: Gate, out: Path) -> None:
    ranked = ranking(batch.results)
    lined_up = recurrence.lined_up(ranked)
    sites = [job for job in plan.jobs if job.subset]
    side_by_side = len(sites) == len(plan.jobs) and 1 < len(ranked) <= _MOST_COLUMNS
    titles = {job.name: job.title for job in plan.jobs}
    labels = {job.name: job.subset.label for job in sites if job.subset}
    page = pages.environment(__package__).get_template(INDEX)
    with output.replacing(out, "batch") as draft:
        page.stream(
            title=out.resolve().name,
            batch=batch,
            notes=plan.notes,
            # Where one table or model is split, the labels alone tell its audits apart.
            titles=labels if len({*labels.values()}) == len(titles) else titles,
            by=" and ".join(dict.fromkeys(job.subset.by for job in sites if job.subset)),
            ranked=ranked,
            recurring=[one for one in lined_up if len(one.instances) > 1],
            side_by_side=lined_up if side_by_side else [],
            place=recurrence.place,
            diffs=_diffs(out),
            gate=gate,
            failing=failing(batch, gate),
            unseen=unseen(batch, plan),
            severities=SEVERITIES,
            report=folder.REPORT,
        ).dump(str(draft / INDEX), encoding="utf-8")
        write_rows(_rows(ranked, plan, gate, out), draft / folder.FINDINGS)


def summary(batch: Batch, plan: Plan, gate: Gate) -> str:
    findings = sum(len(result.open) for result in batch.results)
    noun = "open finding" if any(result.settled for result in batch.results) else "finding"
    lines = [
        f"{counted(len(batch.results), 'audit')} ({batch.unchanged:,} unchanged), "
        f"{len(batch.failures):,} failed; {counted(findings, noun)}"
        + (f"; {counted(batch.tokens, 'token')} spent." if plan.llm.llm else "."),
        *plan.notes,
        *_some([f"Failed: {failure.name}: {failure.reason}" for failure in batch.failures]),
    ]
    by_reason = defaultdict(list)
    for result in batch.incomplete:
        by_reason[result.incomplete].append(result.name)
    lines += _some([f"Incomplete: {listed(n, most=3)}: {why}" for why, n in by_reason.items()])
    if gate.fail_on:
        failed = failing(batch, gate)
        lines.append(f"{counted(len(failed), 'finding')} at {gate.fail_on} or above, not accepted.")
        lines += _some([f"  {name}: {f.severity}: {f.title} [{f.id}]" for name, f in failed])
        if missed := unseen(batch, plan):
            lines.append(f"The gate is not passed: {counted(missed, 'audit')} did not finish.")
    return "\n".join(map(printable, lines))


def _diffs(out: Path) -> list[str]:
    """The comparisons that were saved in the batch's folder, or in one of its audits'."""
    found = (*out.glob(f"*/{DIFF}"), *out.glob(f"*/*/{DIFF}"))
    return sorted(page.relative_to(out).as_posix() for page in found)


def _some(lines: list[str]) -> list[str]:
    return shortlist(lines, "  and {} more in " + INDEX)


def _rows(
    results: Iterable[FinishedAudit], plan: Plan, gate: Gate, out: Path
) -> Iterator[list[object]]:
    """Those of findings.csv, one audit at a time, so that memory does not grow with the batch."""
    sources = {job.name: job.source for job in plan.jobs}
    yield ["audit", "gate", *COLUMNS, "source"]
    for result in results:
        verdicts = {finding.id: gate.verdict(finding) for finding in result.findings}
        for row in Receipt.model_validate_json((out / result.name / RECEIPT).read_bytes()).rows:
            verdict = verdicts.get(str(row["id"]), "")
            yield [result.name, verdict, *map(row.get, COLUMNS), sources[result.name]]
