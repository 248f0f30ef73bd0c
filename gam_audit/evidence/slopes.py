"""Does a slope differ over its context? Tested on the rows, whatever model drew the component.

Null: the predictor's effect is the same at every value of the context, given a curve in each column
and the other interactions that the rows support. The alternative is a smooth test (Neyman 1937)
that ends in one slope per cell, so trends, U shapes and steps all count.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from math import comb

import numpy as np
import pandas as pd

from gam_audit.checks.result import Result
from gam_audit.checks.slopes.groups import across_one, across_two
from gam_audit.checks.slopes.search import search
from gam_audit.checks.slopes.terms import (
    Candidate,
    Context,
    MainEffects,
    nuisance_terms,
    slope_terms,
)
from gam_audit.components.component import Component, Quantity
from gam_audit.components.finding import Finding
from gam_audit.components.grid import Indices
from gam_audit.components.step import Step
from gam_audit.components.words import number
from gam_audit.data.table import Table
from gam_audit.evidence.examination import Examination
from gam_audit.evidence.slope_cells import UNKNOWN, SlopeReader, step_of
from gam_audit.findings.ledger import RATE
from gam_audit.findings.slots import sentences, slots
from gam_audit.findings.wording import WORDINGS
from gam_audit.inference.estimate import Estimate
from gam_audit.inference.likelihood import BINOMIAL, GAUSSIAN, LIKELIHOODS
from gam_audit.inference.sample import Sample

MOST_ROWS = 60_000
# The least difference in slope worth a finding, per standard deviation of the predictor.
FLOOR_LOG_ODDS = 0.15
FLOOR_DEVIATIONS = 0.05

# The share of each slope's error budget that is kept for terms in two contexts at once.
_JOINT_SHARE = 0.2
_SPARE_ROWS = 20
# A difference this unlikely alone is described on its chart, though it is no finding.
_LEAD = 0.01
_STEADY = (
    "The data confirm no sizeable difference in this effect: what the model draws may be chance."
)

SlopeKey = tuple[int, str]
"""A slope, by its column among the main effects, and a context."""


def examine(exam: Examination, seed: int) -> None:
    """Intervals and strata for each slope, and at most one finding for each slope and context."""
    components, regressions = exam.of_kind("slope"), defaultdict(list)
    for component in components:
        quantity, given = component.quantity, component.quantity.given
        columns = None if given is None else frozenset((*given, step_of(quantity)[0].name))
        regressions[quantity.response.name, quantity.level, columns].append(component)
    searched, findings = _hypotheses(components, exam.table), []
    for (_, _, columns), own in regressions.items():
        findings += _examine(exam, own, columns, searched, seed)
    exam.ledger.enter(findings)
    exam.ledger.pass_over(searched - len(findings))


def _examine(
    exam: Examination,
    components: Sequence[Component],
    columns: frozenset[str] | None,
    searched: int,
    seed: int,
) -> list[Finding]:
    """The slopes of one response, with `columns` (or else all the others) held equal."""
    features, every = exam.table.features, _sample(exam.table, components[0].quantity)
    sample = every.take(_subsample(every, seed))
    axes = {component.axes[0].feature: component.axes[0] for component in components}
    held = set(features.columns if columns is None else columns) | axes.keys()
    frame = features[sorted(held - {components[0].quantity.response.name})].iloc[sample.rows]
    contexts = {name: Context.of(axis, frame[name]) for name, axis in axes.items()}
    steps = [step_of(component.quantity) for component in components]
    references = {column.name: step.reference for column, step in steps if step.reference}
    mains = MainEffects.of(frame, references, contexts, sample.events)
    if len(sample) < mains.width + _SPARE_ROWS or not sample.y.std():
        exam.components |= {c.id: replace(c, notes=(*c.notes, UNKNOWN)) for c in components}
        return []
    place = {(m.name, m.step.level): j for j, m in enumerate(mains.measures) if m.step}
    tested = {
        (place[column.name, step.level], component.axes[0].feature): component
        for component, (column, step) in zip(components, steps, strict=True)
        if (column.name, step.level) in place
    }

    def share(term: Candidate) -> float:
        """How much of one test's level a term may spend. A nuisance gets less, so it loses ties."""
        if len(term.contexts) == 2:
            return 2 * _JOINT_SHARE / (len(contexts) - 1)
        return 1 - _JOINT_SHARE * (len(contexts) > 1) if term.contexts else 0.5

    terms = [
        *slope_terms(mains, contexts, list(tested)),
        *nuisance_terms(mains, contexts, list(tested)),
    ]
    standard = replace(sample, y=sample.y / every.unit)
    found = search(mains, contexts, terms, lambda term: share(term) * RATE / searched, standard)
    chosen = [term for term in found.chosen if term.slope is not None]
    p_values = {term: p / share(term) for term, p in zip(chosen, found.p(chosen), strict=True)}
    confirmed = {term: p for term, p in p_values.items() if p * searched <= RATE}
    reader = SlopeReader(exam, every, mains, found)
    asked = [(component, slope) for (slope, _), component in tested.items()]
    slopes = dict(zip(tested, reader.estimates(asked), strict=True))
    findings = _findings(reader, tested, slopes, confirmed)
    _annotate(reader, tested, slopes, findings, terms)
    return list(findings.values())


def _findings(
    reader: SlopeReader,
    tested: dict[SlopeKey, Component],
    slopes: dict[SlopeKey, Estimate],
    confirmed: dict[Candidate, float],
) -> dict[SlopeKey, Finding]:
    """The clearest contrast of each confirmed term, if it is sizeable."""
    findings: dict[SlopeKey, Finding] = {}
    for term in sorted(confirmed, key=lambda term: len(term.contexts)):
        assert term.slope is not None
        keys = [(term.slope, name) for name in term.contexts]
        home, results = tested[keys[0]], [across_one(slopes[keys[0]])]
        if len(keys) == 2:
            home, joint = reader.jointly(home, tested[keys[1]], term.slope)
            results = [across_two(joint, along) for along in (0, 1)]
        unit = reader.unit(home, term.slope)
        for key, result in zip(keys, results, strict=True):
            if key in findings or result is None or not _sizeable(result, reader, unit):
                continue
            if found := reader.finding(replace(result, p=confirmed[term]), home, tested[key], unit):
                findings[key], reader.exam.components[home.id] = found, home
    return findings


def _annotate(
    reader: SlopeReader,
    tested: dict[SlopeKey, Component],
    slopes: dict[SlopeKey, Estimate],
    findings: dict[SlopeKey, Finding],
    terms: Sequence[Candidate],
) -> None:
    """A difference that the rows show adds to a component's importance, whatever the model drew."""
    exam, leads = reader.exam, {}
    alone = {(term.slope, *term.contexts): term for term in terms}
    for key, component in tested.items():
        lead = across_one(slopes[key]) if key not in findings and slopes[key].known.any() else None
        if (
            lead
            and _sizeable(lead, reader, reader.unit(component, key[0]))
            and (lead.p or 0) < RATE
        ):
            leads[key] = lead
    chances = dict(zip(leads, reader.found.p([alone[key] for key in leads]), strict=True))
    for key, component in tested.items():
        gap, notes = 0.0, component.notes
        if found := findings.get(key):
            gap = abs(found.size.value) if found.size else 0.0
        elif chances.get(key, 1) <= _LEAD:
            lead = leads[key]
            said = " ".join(sentences(WORDINGS[lead.form].statement, slots(lead, component)))
            doubt = f"p = {number(chances[key], 1)} before allowing for the many slopes tested"
            gap, notes = abs(lead.value), (f"Suggested, not confirmed ({doubt}). {said}", *notes)
        elif slopes[key].known.any():
            notes = (_STEADY, *notes)
        importance = component.importance + gap / reader.unit(component, key[0])
        component = replace(component, importance=importance, notes=notes)
        exam.components[component.id] = reader.measured(component, slopes[key])
        exam.tested.add(component.id)


def _sizeable(result: Result, reader: SlopeReader, unit: float) -> bool:
    floor = FLOOR_DEVIATIONS if reader.every.likelihood is GAUSSIAN else FLOOR_LOG_ODDS
    return abs(result.value) >= floor * unit


def _sample(table: Table, quantity: Quantity) -> Sample:
    """The rows in which the response is known. It is the outcome, or one of the features."""
    name, level = quantity.response.name, quantity.level
    if name in table.features:
        y = Step(level=level).taken(table.features[name])
    else:
        assert table.outcome is not None and table.y is not None
        y = table.y if level is None else (table.y == table.outcome.classes.index(level)) * 1.0
    return Sample.within(table, y, LIKELIHOODS[quantity.scale])


def _subsample(sample: Sample, seed: int) -> Indices:
    """At most MOST_ROWS rows, favouring a rare class: that leaves every odds ratio as it was."""
    order = np.random.default_rng(seed).permutation(len(sample))
    if sample.likelihood is BINOMIAL and sample.weights is None:
        turn = pd.Series(order).groupby(sample.y[order]).cumcount().to_numpy()
        order = order[np.argsort(turn, kind="stable")]
    return np.sort(order[:MOST_ROWS])


def _hypotheses(components: Sequence[Component], table: Table) -> int:
    """How many slopes and contexts the model could have chosen to show.

    A network chose its slopes from all pairs of variables. To any other model, a column that is
    not a predictor was open as a context.
    """
    columns = set(table.features.columns)
    contexts = {component.axes[0].feature for component in components}
    if any(component.quantity.response.name in columns for component in components):
        return comb(len(columns - contexts), 2) * len(contexts)
    steps = {step_of(component.quantity) for component in components}
    predictors = [predictor.name for predictor, _ in steps if predictor.name not in contexts]
    return max(len(components), len(predictors) * len(columns.difference(predictors)))
