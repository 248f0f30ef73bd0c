"""Small audits built by hand, and claims about them."""

from dataclasses import replace

import numpy as np

from gam_audit.analyst.merge import merge
from gam_audit.analyst.replies import Claim, ComponentReply
from gam_audit.components.axis import Axis, Region
from gam_audit.components.component import Strata
from gam_audit.components.finding import Account, Finding, Size
from gam_audit.components.model import Model
from gam_audit.components.record import Cohort, Provenance, Record
from gam_audit.data.column import Column, Outcome
from gam_audit.models import additive
from gam_audit.models.glassbox import Term

DEATH = Outcome(Column("died", "Death in hospital"), "binary", ("no", "yes"))
MODEL = Model("m", "ebm", "Additive model", "Built by hand.", DEATH, intercept=(-1.5,))
UREA = Axis(Column("urea", "Blood urea", "mg/dL"), edges=tuple(np.arange(101.0)))
ASTHMA = Axis(Column("asthma", ordered=True), levels=("no", "yes"))


def effect(axes, value, count, outcome=DEATH):
    term = Term(tuple(axes), np.nan_to_num(value)[..., None], count)
    (part,) = additive.split([term], additive.link_of(outcome), "m", outcome, None)
    return replace(part, value=value)


def curve(shape, axis=UREA, rows=100.0, missing=(0.0, 0.0), error=None):
    """An effect of this shape. With `error`, the rows confirm it in strata, that precisely."""
    value = np.append(shape(axis.centres) if callable(shape) else shape, missing[0])
    count = np.append(np.broadcast_to(rows, axis.size - 1), missing[1]).astype(float)
    component = effect([axis], value, count=count)
    if error is None:
        return component
    broad = replace(axis, edges=axis.edges[::10])
    cells = broad.size - 1
    adjusted = np.append(value[:-1].reshape(cells, -1).mean(axis=1), missing[0])
    count = np.append(count[:-1].reshape(cells, -1).sum(axis=1), missing[1])
    crude, covariance = np.full(broad.size, 0.25), np.eye(broad.size) * error**2
    return replace(component, strata=Strata(broad, count, crude, adjusted, covariance))


def audit(*components, findings=(), rows=10_000, about="Adults with pneumonia."):
    return Record(
        cohort=Cohort("cohort.csv", about, rows, outcome=DEATH, mean=0.2 if rows else None),
        models=(MODEL,),
        findings=tuple(findings),
        components=components,
        provenance=Provenance("2027-01-02"),
    )


def found_by_tests(component, kind, size, *, at=None, harm=0.2, **place):
    region = Region(component.axes[0].feature, **place or {"low": at, "high": at})
    return Finding(
        f"{component.id}-{kind}",
        component.id,
        component.features,
        kind,
        "supported",
        "high",
        f"A {kind}",
        "As tested.",
        at,
        (region,),
        Size(size, size - 0.1, size + 0.1),
        patients=900,
        harm=harm,
        facts=("They are older.",),
        by_tests=Account("The usual story."),
    )


def claim(kind, direction, low=None, high=None, **fields):
    defaults = {
        "feature": "urea",
        "levels": [],
        "missing": False,
        "why": "Because of care, in 123456 patients.",
        "expected": False,
        "cause": "confounding",
        "check": "Ask.",
        "repair": "Flatten.",
    }
    return Claim(kind=kind, direction=direction, low=low, high=high, **defaults | fields)


def answered(record, *claims):
    """The audit after these claims about its first component."""
    reply = ComponentReply(description="A curve.", findings=list(claims))
    return merge(record, {record.components[0].id: reply})


def judged(record, made):
    (finding,) = (f for f in answered(record, made).findings if f.by_llm)
    return finding
