"""An unblinded study's ratings as decisions about an audit's findings."""

from __future__ import annotations

import numpy as np

from gam_audit.components.component import Component
from gam_audit.components.decision import Decision
from gam_audit.components.record import Record
from gam_audit.decisions.apply import made
from gam_audit.errors import InputError
from gam_audit.review.answers import Answers, agreeing
from gam_audit.review.store import Store
from gam_audit.review.study import AGREES_ABOVE, SCALE

# One voice, or a near tie, is no ground for taking a finding out of the gate.
FEWEST_JUDGES, MAJORITY = 2, 2 / 3


def from_ratings(store: Store, record: Record) -> list[Decision]:
    """An anomaly is to fix, until someone accepts it; what is taken for none is not a fault.

    A finding that is decided already, or on which the reviewers are split, is left as it is.
    So is one that most dismiss, while someone is definite that it is an anomaly.
    """
    answers = Answers.of(store)
    if store.design.settings.simulated:
        raise InputError("This study's reviewers are simulated, so they can decide nothing.")
    charts = store.design.charts
    seen = {c.id for c in record.components if c.id in charts and _same(c, charts[c.id].component)}
    if seen != charts.keys():
        raise InputError("The study showed other charts than this audit's. Name the run it had.")
    judged, statements = agreeing(answers.ratings, "anomaly"), answers.statements
    decisions = []
    for finding in record.findings:
        earlier = record.decision_on(finding)
        if not finding.stands or (earlier and not earlier.lapsed):
            continue
        items = statements.loc[statements["finding"] == finding.id, "item"]
        # A reviewer may have met it in several wordings, and one yes counts.
        votes = judged[judged["item"].isin(items)].groupby("reviewer")["anomaly"].max()
        yes, judges = int((votes > AGREES_ABOVE).sum()), len(votes)
        upheld, agreed = 2 * yes > judges, max(yes, judges - yes)
        vetoed = not upheld and (votes == max(SCALE)).any()
        if judges >= FEWEST_JUDGES and agreed >= MAJORITY * judges and not vetoed:
            verdict, what = ("to fix", "an") if upheld else ("not a fault", "no")
            reason = f"In a blinded study, {agreed} of {judges} reviewers judged it {what} anomaly."
            decisions.append(made(record, finding, verdict, reason, "Review study"))
    return decisions


def _same(ours: Component, shown: Component) -> bool:
    grids = zip((ours.value, ours.weights), (shown.value, shown.weights), strict=True)
    return all(a.shape == b.shape and np.allclose(a, b, equal_nan=True) for a, b in grids)
