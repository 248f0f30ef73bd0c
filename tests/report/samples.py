"""Components of every form, and a record that holds them."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pandas as pd

from gam_audit.components.analysis import Analysis
from gam_audit.components.axis import Axis, Region
from gam_audit.components.component import Component, Quantity, Reading, stable_id
from gam_audit.components.finding import Account, Finding, Size, ranked
from gam_audit.components.graph import Edge, Node
from gam_audit.components.model import CalibrationBin, Model, PatientProfile
from gam_audit.components.record import Cohort, Control, Provenance, Record
from gam_audit.data.column import Column, Outcome, SetAside

DEATH = Column("died", "Death in hospital")
OUTCOME = Outcome(DEATH, "binary", ("0", "1"))
RISK = Quantity("effect", "log-odds", "log-odds of death", "What it adds to the risk.", DEATH, "1")
CHANCE = Quantity("probability", "linear", "probability of death", "The chance of it.", DEATH)


def numeric(name, values, bins=40, unit=""):
    return Axis.of(Column(name, unit=unit), pd.Series(values), bins)


def levels(name, *names):
    return Axis(Column(name), levels=names)


def component(*axes, value=None, quantity=RISK, **fields):
    shape = [axis.size for axis in axes]
    if value is None:
        value = np.sin(np.linspace(-1, 2, np.prod(shape))).reshape(shape)
    if quantity.kind == "probability":
        value = np.abs(value) + 0.1
        value[..., 1:][..., -1:] = 0
        value /= value.sum(axis=-1, keepdims=True)
    features = tuple(axis.feature for axis in axes)
    defaults = {"count": np.full(shape, 60.0), "lower": value - 0.2, "upper": value + 0.3}
    title = " and ".join(features)
    return Component(
        stable_id("m", *features), "m", features, title, quantity, axes, value, **defaults | fields
    )


def creatinine():
    values = np.random.default_rng(0).lognormal(0.2, 0.8, 5000).round(1)
    return component(numeric("creatinine", values, unit="mg/dL"))


def finding(part, name, **fields):
    axis = part.axes[0]
    region = (
        Region(axis.feature, 5.0) if axis.numeric else Region(axis.feature, levels=axis.levels[:1])
    )
    defaults = {
        "kind": "jump",
        "status": "supported",
        "severity": "high",
        "title": f"Title {name}",
        "statement": f"Statement {name}.",
        "at": 5.0,
        "regions": (region,),
        "size": Size(np.log(2), np.log(1.5), np.log(3)),
        "patients": 412,
        "q": 0.004,
        "facts": (f"Fact {name}.",),
        "by_tests": Account(
            f"Why {name}.", "treatment threshold", f"Check {name}.", f"Fix {name}."
        ),
    }
    return Finding(stable_id(name), part.id, part.features, **defaults | fields)


def record(**fields):
    """An audit with no LLM, and two findings."""
    curve, ward = creatinine(), component(levels("ward", "medical", "surgical", "cardiac"))
    model = Model(
        "m",
        "ebm",
        "Additive model",
        "Fitted here.",
        OUTCOME,
        metrics={"auroc": 0.842, "brier": 0.13, "rows": 1000},
        calibration=(CalibrationBin(0.1, 0.12, 500), CalibrationBin(0.5, 0.46, 500)),
    )
    defaults = {
        "cohort": Cohort("cohort.csv", "Adults in intensive care.", 5000, 5000, OUTCOME, 0.26),
        "models": (model,),
        "findings": (finding(curve, "first"), finding(ward, "second", severity="low")),
        "components": (curve, ward, component(numeric("age", np.arange(20.0, 95), unit="years"))),
        "control": Control(tests=120),
        "provenance": Provenance("2027-01-02T10:00:00Z", {"seed": 0}, {"data": "ab" * 32}),
    }
    return Record(**defaults | fields)


def analysed():
    """An audit in which the LLM agreed, dismissed, erred and once gave no answer."""
    plain = record()
    curve, ward, age = plain.components
    said = Account("Dialysis starts here.", "confounding", "Ask the renal team.", "Flatten it.")
    findings = [
        finding(curve, "agreed", by_llm=said, severity="medium"),
        finding(curve, "ordinary", by_llm=replace(said, expected=True)),
        finding(ward, "invented", by_llm=said, by_tests=None, status="refuted"),
    ]
    return replace(
        plain,
        findings=ranked(findings),
        components=(
            replace(curve, reading=Reading(True, "Risk rises, then falls.")),
            replace(ward, reading=Reading(True, "Little difference.")),
            replace(age, reading=Reading(False, "The reply was cut off.")),
        ),
        analysis=Analysis("some-llm", "llm.example", "d1", "2027-01-02", "Mostly sound."),
    )


def long():
    """An audit of several screens, with a network that is taller than a sheet of paper."""
    plain = analysed()
    names = [f"link{i}x" for i in range(16)]
    chain = tuple(Edge(a, b, 1.0, True) for a, b in pairwise(names))
    model = replace(plain.models[0], nodes=tuple(Node(n, n) for n in names), edges=chain)
    more = [component(levels(f"stage {i}", "a", "b"), importance=1.0) for i in range(30)]
    return replace(plain, models=(model,), components=(*plain.components, *more))


def saying(text):
    """An audit in which every name and sentence that a user or an LLM can supply is `text`."""
    column = Column(text, text, text)
    outcome = Outcome(column, "binary", (text, text))
    quantity = Quantity("effect", "log-odds", text, text, column, text)
    kinds, curve = Axis(column, levels=(text, "b")), Axis(column, edges=(0.0, 4.0, 6.0, 9.0))
    parts = [
        component(curve, quantity=quantity),
        component(kinds, quantity=quantity),
        component(kinds, kinds, quantity=quantity),
        component(kinds, kinds, quantity=replace(quantity, kind="probability", scale="linear")),
    ]
    parts = [
        replace(part, id=f"c{i}", notes=(text,), reading=Reading(i > 0, text))
        for i, part in enumerate(parts)
    ]
    account = Account(text, "unknown", text, text)
    words = {"title": text, "statement": text, "facts": (text,), "at": text, "by_llm": account}
    model = Model(
        "m",
        "ebm",
        text,
        text,
        outcome,
        profiles=(PatientProfile(text, 9, (text,), (text,)),),
        nodes=(Node(text, text), Node("b", "b")),
        edges=(Edge(text, "b", 0.9),),
        notes=(text,),
    )
    return Record(
        cohort=Cohort(text, text, 90, 90, outcome, 0.5, (SetAside(text, text),), (text,)),
        models=(model,),
        findings=tuple(finding(part, part.id, **words) for part in parts),
        components=tuple(parts),
        analysis=Analysis(text, text, text, text, text, stopped=text),
        provenance=Provenance("2027-01-02", {"target": text}),
    )
