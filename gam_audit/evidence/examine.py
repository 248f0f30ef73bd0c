"""Check each model, the rows and their difference, then control false discoveries."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median

import numpy as np

from gam_audit.checks.result import Result
from gam_audit.components.finding import Finding, ranked
from gam_audit.components.model import Fit
from gam_audit.data.table import Table
from gam_audit.evidence import network
from gam_audit.evidence.examination import Examination
from gam_audit.evidence.shapes import shapes
from gam_audit.evidence.structure import explain
from gam_audit.findings import build
from gam_audit.findings.ledger import Ledger
from gam_audit.findings.matching import one_each
from gam_audit.inference.curves import Yardstick, with_likely_counts

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True, eq=False)
class Evidence:
    """The fits with intervals and added charts, and the findings, most important first.

    `tests` counts hypotheses, and `tested` the components that any was about. `notes` tell of
    what proved innocent. `step` is the least that the rows could have shown in a typical curve.
    """

    fits: tuple[Fit, ...]
    findings: tuple[Finding, ...]
    tests: int
    tested: int
    notes: tuple[str, ...] = ()
    step: float | None = None


def examine(fits: Sequence[Fit], seed: int, table: Table | None = None) -> Evidence:
    """`table` is the user's own, where the fits have only tables derived from it."""
    log.info("Testing %d components", sum(len(fit.components) for fit in fits))
    ledger = Ledger()
    exams = [Examination(fit, ledger) for fit in fits]
    for exam in exams:
        network.examine(exam, alone=not any(f.model.outcome for f in fits if f is not exam.fit))
        if exam.fit.table is None or (exam.table.y is None and exam.model.faithful):
            _without_outcomes(exam)
    if with_rows := [exam for exam in exams if exam.fit.table is not None]:
        # Imported on use: a model with no rows needs none of the heavy numerics.
        from gam_audit.evidence import rows

        rows.examine(with_rows, seed, table)
    components = {id: c for exam in exams for id, c in exam.components.items()}
    findings = ranked(explain(one_each(ledger.standing(), components), fits))
    charted = {finding.component for finding in findings}
    examined = []
    for exam in exams:
        kept = (c for c in exam.components.values() if c.quantity.kind != "fit" or c.id in charted)
        examined.append(replace(exam.fit, components=tuple(kept)))
    return Evidence(
        tuple(examined),
        findings,
        ledger.tests,
        sum(len(exam.tested) for exam in exams),
        tuple(dict.fromkeys(note for exam in exams for note in exam.notes)),
        next((float(f"{median(exam.steps):.2g}") for exam in exams if exam.steps), None),
    )


def _without_outcomes(exam: Examination) -> None:
    terms, yardstick = exam.of_kind("effect"), Yardstick.of(exam.model, exam.fit.components)
    if len(terms) > 1 and not any(
        np.ptp(term.value[term.weights > 0]) for term in terms if term.weights.any()
    ):
        flat = Result("flat", (), np.ones(1, dtype=bool))
        exam.ledger.enter([build.finding(flat, terms[0], exam.model, build.Reach(1), build.MODEL)])
    for level in dict.fromkeys(term.quantity.level for term in terms):
        own = [term for term in terms if term.quantity.level == level]
        for shape in shapes(own, yardstick):
            whole, result = shape.whole, shape.result
            rows = with_likely_counts(whole).weights
            reach = build.Reach.of(rows, result.inside, counted=whole.count is not None)
            if shape.group:
                reach = replace(
                    reach, share=reach.share * whole.weights.sum() / shape.home.weights.sum()
                )
            about = result, shape.home, exam.model, reach, build.MODEL, yardstick.unit
            exam.ledger.enter([build.finding(*about, key=shape.key)])
