"""Running a plan: fits and reports on the workers, and every LLM call from this process."""

from __future__ import annotations

import logging
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from multiprocessing.pool import ThreadPool
from pathlib import Path
from typing import TypeVar

import joblib

from gam_audit import output, progress
from gam_audit.batch import results, workers
from gam_audit.batch.job import Job
from gam_audit.batch.plan import MARKER, Plan
from gam_audit.batch.results import Failure, FinishedAudit
from gam_audit.components.model import Model
from gam_audit.components.record import Record
from gam_audit.data import subsets
from gam_audit.data.read import RawTable
from gam_audit.data.table import Table
from gam_audit.errors import AuditError

UNFINISHED = "Not finished: the batch is still running, or was stopped."

T = TypeVar("T")
log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Batch:
    """How each job ended, in the plan's order. `tokens` were spent in this run."""

    results: tuple[FinishedAudit, ...]
    failures: tuple[Failure, ...]
    unchanged: int
    tokens: int

    @property
    def incomplete(self) -> list[FinishedAudit]:
        return [result for result in self.results if result.incomplete]


def run(
    plan: Plan, out: Path, count: int | None, scheduler: str | None, begin: Callable[[Batch], None]
) -> Batch:
    """Audit whatever is not yet done, on `count` local workers or on a Dask `scheduler`.

    `begin` is given what still stands from earlier runs, just before the first audit is redone.
    """
    out = out.absolute()
    output.write_file(out / MARKER, plan.marker.model_dump_json().encode(), mark="")

    ended: dict[str, FinishedAudit | Failure] = {}
    for job in plan.jobs:
        receipt = results.receipt_of(job, out)
        more_to_ask = receipt and receipt.result.incomplete and plan.llm.llm
        if job.problem:
            ended[job.name] = Failure(job.name, job.problem)
        elif receipt and not more_to_ask and receipt.holds(job, out / job.name):
            ended[job.name] = receipt.result
    unchanged = sum(isinstance(end, FinishedAudit) for end in ended.values())

    def so_far(tokens: int = 0) -> Batch:
        ends = [ended.get(job.name) or Failure(job.name, UNFINISHED) for job in plan.jobs]
        return Batch(
            tuple(end for end in ends if isinstance(end, FinishedAudit)),
            tuple(end for end in ends if isinstance(end, Failure)),
            unchanged,
            tokens,
        )

    due = [job for job in plan.jobs if job.name not in ended]
    done = _run_all(due, plan, out, count, scheduler, lambda: begin(so_far())) if due else []
    ended |= {end.name: end for end in done}
    return so_far(
        sum(end.tokens for end in done if isinstance(end, FinishedAudit) and plan.llm.llm)
    )


def _run_all(
    jobs: Sequence[Job],
    plan: Plan,
    out: Path,
    count: int | None,
    scheduler: str | None,
    begin: Callable[[], None],
) -> list[FinishedAudit | Failure]:
    cores = joblib.cpu_count()
    with ExitStack() as stack:
        client, ask = None, None
        if plan.llm.llm:
            from gam_audit.analyst.client import Client
            from gam_audit.analyst.consult import consult
            from gam_audit.analyst.prompts import Prompts

            # Entered first and so left last: after Ctrl-C, nothing is published while it drains.
            client = stack.enter_context(Client(plan.llm))
            ask = partial(consult, client=client, prompts=Prompts(plan.llm.prompts))
        pool = stack.enter_context(
            workers.cluster(scheduler, out / MARKER)
            if scheduler
            else workers.local(min(count or cores, len(jobs)), cores)
        )
        log.info("Audits to run: %d of %d; workers: %d", len(jobs), len(plan.jobs), pool.count)
        begin()
        if client:
            log.info("Asking %s", client.endpoint)
        # A lane holds one audit in memory. There are enough for every worker to have its next
        # task waiting, and for the LLM to be busy even if each audit has only a summary to ask for.
        lanes = 2 * pool.count + (client.concurrency if client else 0)
        audit = partial(_audit, plan=plan.marker.plan, out=out, pool=pool, ask=ask)
        with ThreadPool(min(lanes, len(jobs))) as threads:
            done = threads.imap_unordered(audit, jobs)
            return list(progress.bar("Audits", done, len(jobs)))


def _audit(
    job: Job, plan: str, out: Path, pool: workers.Workers, ask: Callable[..., Record] | None
) -> FinishedAudit | Failure:
    def on_worker(step: Callable[[], T]) -> T:
        done = pool.run(partial(_guarded, step))
        if isinstance(done, str):
            raise AuditError(done)
        return done

    def steps() -> FinishedAudit:
        record, reopen = results.saved(job, out), partial(_table, job, plan)
        output.check(out / job.name, "audit")
        record = record or on_worker(partial(_examine, job, plan))
        if ask and (record.analysis is None or results.incomplete(record)):
            record = ask(record, reopen=reopen, run=on_worker)
        return on_worker(partial(results.publish, job, record, out, reopen))

    done = _guarded(steps)
    return Failure(job.name, done) if isinstance(done, str) else done


def _examine(job: Job, plan: str) -> Record:
    # The statistics are slow to import, and until then no worker could start.
    from gam_audit import pipeline

    subset = job.subset
    record = pipeline.examine(job.settings, _rows(job, plan), part=subset is not None)
    record = record.with_inputs(batch=job.fingerprint)
    cohort = replace(record.cohort, name=job.title)
    if subset is None:
        return replace(record, cohort=cohort)
    note = f"Only the rows whose {subset.by!r} is {subset.label!r} were used."
    source = record.with_inputs(subset=subset.digest).provenance
    return replace(
        record,
        cohort=replace(cohort, notes=(note, *cohort.notes)),
        provenance=replace(source, settings=source.settings | {"by": [subset.by, subset.label]}),
    )


def _table(job: Job, plan: str, model: Model) -> Table | None:
    from gam_audit import pipeline

    return pipeline.reopener(job.settings, _rows(job, plan))(model)


def _rows(job: Job, plan: str) -> RawTable | None:
    subset = job.subset
    return subsets.rows_of(job.settings, subset.by, subset.label, plan) if subset else None


def _guarded(step: Callable[[], T]) -> T | str:
    """A step's result, or the reason for its failure: not every exception can be pickled."""
    try:
        return step()
    except (AuditError, OSError) as error:
        return str(error)
    except Exception as error:
        # An unforeseen message may quote a patient's row, and the reason goes in the index.
        return f"Unexpected {type(error).__name__}. `gam-audit run` on it alone will show more."
