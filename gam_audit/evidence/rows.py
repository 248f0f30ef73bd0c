"""The order of the checks where there are rows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gam_audit.checks.leaks.leak import Leak
from gam_audit.checks.result import Result
from gam_audit.components.component import Component
from gam_audit.components.finding import Finding
from gam_audit.data.table import Table
from gam_audit.evidence import comparisons, effects, fit, shifts, slopes
from gam_audit.evidence.examination import Examination
from gam_audit.evidence.facts import Facts
from gam_audit.evidence.observed import Observed, home
from gam_audit.evidence.shapes import glaring, shapes
from gam_audit.findings import build
from gam_audit.findings.build import BOTH, ROWS
from gam_audit.inference.curves import Yardstick
from gam_audit.inference.factor import Factor
from gam_audit.inference.groups import Groups


def examine(exams: Sequence[Examination], seed: int, table: Table | None) -> None:
    """The table's own faults are reported beside each additive model, or else beside the first."""
    additive = [exam for exam in exams if exam.of_kind("effect")]
    for exam in exams:
        slopes.examine(exam, seed)
        # A network's links are tested one by one, so it answers here only as a whole.
        whole = exam.fit.predicted is None or exam.model.nodes
        facts = _facts(exam, exam.table, [] if whole and exam not in additive else None)
        if exam in additive:
            _enter_facts(exam, facts)
        unused, across = _unused(exam), Groups.of(exam.table)
        shifts.examine(exam, across)
        compared = comparisons.compared(exam, across)
        spare = tuple(factor.cells.column for factor in unused)
        exam.fit = replace(exam.fit, model=replace(exam.model, comparisons=compared, unused=spare))
        yardstick = Yardstick.of(exam.model, exam.fit.components, _repeats(exam.table))
        for response in exam.responses():
            if response.terms:
                effects.examine(exam, facts, response)
            if exam.fit.predicted is not None:
                own = [
                    shape
                    for shape in shapes(response.terms, yardstick)
                    if shape.result.form != "point"  # the rows show piles better
                    if exam.model.faithful
                    if exam.model.imported or (glaring(shape, yardstick.unit) and not exam.leaky)
                ]
                fit.examine(exam, response, [*facts.honest, *unused], own, across)
        if exam in (additive or exams)[:1] and facts.factors:
            _enter_outcome(exam, facts)
    if not additive and exams[0].components:
        _table_alone(exams[0], table or exams[0].table)


def _repeats(table: Table) -> float:
    return len(table) / table.people(np.arange(len(table)))


def _facts(exam: Examination, table: Table, names: Sequence[str] | None = None) -> Facts:
    if names is None:
        used = {name for term in exam.of_kind("effect") for name in term.features}
        outcome = table.outcome and table.outcome.column.name
        names = sorted(used or table.columns.keys() - {outcome})
    facts = Facts.of(table, names, exam.rules)
    exam.leaky |= facts.leaky
    return facts


def _unused(exam: Examination) -> list[Factor]:
    """The columns that an imported model makes no use of, less the leaks, which are entered."""
    table, unused = exam.table, exam.table.unused
    if unused is None or not exam.of_kind("effect"):
        return []
    spare = replace(table, features=unused.features, columns=unused.columns)
    exam.fit = replace(exam.fit, table=replace(table, features=table.features.join(spare.features)))
    facts = Facts.of(spare, sorted(spare.columns), exam.rules)
    exam.ledger.enter(_unused_leak(exam, leak) if leak else None for leak in facts.leaks)
    return facts.honest


def _unused_leak(exam: Examination, leak: Leak) -> Finding | None:
    """Unless the model is known to take the column, this is a fault of the table alone."""
    found = exam.finding(leak.result, home(exam, leak.result), leak.rows, ROWS)
    if found is None or set(leak.names) & set(exam.fit.inputs):
        return found
    if found.form == "known after":
        return None
    aside = "The predictions make little or no use of this column, so it does not flatter them."
    return build.minor(replace(found, facts=(*found.facts, aside)))


def _enter_facts(exam: Examination, facts: Facts) -> None:
    """Those that need no regression: the notes, the leaks, and their columns' piles."""
    exam.notes += facts.notes
    exam.ledger.enter(
        exam.finding(leak.result, home(exam, leak.result), leak.rows, BOTH) if leak else None
        for leak in facts.leaks
    )
    exam.ledger.enter(_of_a_few(exam, one, home(exam, one)) for one in facts.few)
    for name in sorted(facts.leaky):
        _enter_spikes(exam, facts, facts.factors[name])


def _of_a_few(exam: Examination, result: Result, chart: Component) -> Finding:
    """It has no place, count or size, and its harm is that of the fewest who may be told of."""
    reach = build.Reach(exam.rules.min_cell / len(exam.table))
    return build.finding(result, chart, exam.model, reach, ROWS, key=[str(result.words["limit"])])


def _enter_outcome(exam: Examination, features: Facts) -> None:
    """An outcome of many values has codes, caps and wild values as any column has."""
    outcome, predicted = exam.table.outcome, exam.fit.predicted
    if outcome is None or outcome.kind == "binary" or predicted is None:
        return
    name, scene = outcome.column.name, features.scene.with_outcome()
    facts, values = Facts.of_piles(scene, [name]), scene.table.features[name]
    code = facts.factors[name].code
    spikes = [one for one in facts.spikes(facts.factors[name]) if one and one.cause != "unknown"]
    if not spikes and not facts.few:
        return
    # Each class is set against one other, so the chart must be that of the class in doubt.
    doubted = np.any([one.inside[code] for one in spikes] or [code < 0], axis=0)
    response = max(exam.responses(), key=lambda one: doubted[one.sample.rows].sum())
    chart = Observed.of(exam, response, predicted).chart(outcome.column, values)
    exam.ledger.enter(_of_a_few(exam, one, chart) for one in facts.few)
    exam.ledger.enter(exam.finding(one, chart, one.inside[code], ROWS) for one in spikes)


def _enter_spikes(exam: Examination, facts: Facts, factor: Factor) -> None:
    exam.ledger.enter(
        exam.finding(one, home(exam, one), one.inside[factor.code], ROWS) if one else None
        for one in facts.spikes(factor)
    )


def _table_alone(first: Examination, table: Table) -> None:
    """Piles and leaks, for an audit with no additive model."""
    predicted = first.fit.predicted if len(first.table) == len(table) else None
    exam = Examination(replace(first.fit, table=table, predicted=predicted), first.ledger)
    exam.components, exam.notes = first.components, first.notes
    facts = _facts(exam, table)
    _enter_facts(exam, facts)
    for factor in facts.honest:
        _enter_spikes(exam, facts, factor)
