"""What naming a threshold in advance gains, with five innocent ones named for each true one.

Usage: python -m benchmarks llm.thresholds [--tables N] [--seed N]

The cohorts of `findings.cohorts` are audited twice: as they are, and with the thresholds named.
Treatment is measured at 10,000 rows, as are the tables with nothing planted, in which twenty
thresholds are named. They are exact here; one that is named a little off loses power. Each
innocent curve that saturates has a threshold named where a true one would lie.
"""

from __future__ import annotations

import argparse
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.special import expit, ndtri

from benchmarks.findings.cohorts import REGIMES, Cohort, cohort
from benchmarks.findings.planted import Score, head, row, share_of, table_of
from gam_audit.components.axis import Axis
from gam_audit.components.finding import Finding
from gam_audit.components.model import Fit, Model
from gam_audit.data.table import Table
from gam_audit.evidence.examine import examine
from gam_audit.models import additive
from gam_audit.models.glassbox import Term

INNOCENT = 5
SATURATING = (
    lambda z: 0.6 * np.tanh(z),
    lambda z: -0.35 * np.exp(-0.8 * z),
    lambda z: 2 * expit(z + 1),
    lambda z: np.arctan(2.5 * (z - 0.3)),
    lambda z: 2.5 * np.exp(-np.exp(-2 * z)),
)


def named(made: Cohort, table: Table, seed: int) -> Table:
    """The innocent thresholds lie between the 10th and 90th centiles of the unplanted features."""
    rng = np.random.default_rng(seed)
    places = {one.features[0]: [one.threshold] for one in made.planted if one.threshold is not None}
    free = [name for name in table.columns if name.startswith("x") and name not in places]
    for name in np.resize(free, INNOCENT * (len(places) or 4)):
        at = made.frame[name].quantile(rng.uniform(0.1, 0.9), interpolation="lower")
        places.setdefault(name, []).append(float(at))
    columns = {
        name: replace(column, thresholds=tuple(places.get(name, ())))
        for name, column in table.columns.items()
    }
    return replace(table, columns=columns)


def findings(table: Table) -> tuple[Finding, ...]:
    """The tests read the rows, so a flat curve for each feature stands in for a fitted model."""
    assert table.outcome is not None
    axes = (Axis.of(column, table.features[name], 64) for name, column in table.columns.items())
    terms = [Term((axis,), np.zeros((axis.size, 1))) for axis in axes]
    curves = additive.split(terms, additive.link_of(table.outcome), "m", table.outcome, table)
    return examine([Fit(Model("m", "ebm", "", "", table.outcome), curves, table)], 0).findings


def scores(cohorts: Iterable[Cohort]) -> tuple[Score, Score]:
    searched, told = Score(), Score()
    for seed, made in enumerate(cohorts):
        table, _ = table_of(made)
        searched.add(made, findings(table))
        told.add(made, findings(named(made, table, seed)))
    return searched, told


def saturating(seed: int) -> bool:
    """Whether a lone innocent curve alarms, with one threshold named and so none to pay for."""
    rng = np.random.default_rng(seed)
    z = rng.normal(size=10_000)
    score = SATURATING[seed % len(SATURATING)](z)
    y = rng.random(len(z)) < expit(score - score.mean() - 1.2)
    table, _ = table_of(Cohort(pd.DataFrame({"x": z, "y": y.astype(int)})))
    column = replace(table.columns["x"], thresholds=(float(ndtri(rng.uniform(0.55, 0.8))),))
    return any(f.kind == "reversal" for f in findings(replace(table, columns={"x": column})))


def main(seeds: range) -> None:
    head("Case", "Found by search", "Found when named")
    steps = scores(cohort(3000, seed, ["jump"] * 2) for seed in seeds)
    row("Step of 0.75, 3,000 rows", *(score.recall for score in steps))
    row("Precision", *(score.precision for score in steps))
    treated = scores(cohort(10_000, seed, REGIMES[seed % 2 :: 2]) for seed in seeds[::3])
    for name in REGIMES:
        row(f"Treatment {name}", *(share_of(s.found[name], s.planted[name]) for s in treated))
    row("Precision", *(score.precision for score in treated))
    capped = scores(cohort(50_000, seed, REGIMES[2:4]) for seed in seeds[::8])
    row("Treatment caps, 50,000 rows", *(score.recall for score in capped))
    null = scores(cohort(10_000, seed) for seed in seeds)
    row("Tables alarmed with nothing planted", *(share_of(s.alarmed, s.tables) for s in null))
    row("Saturating curves taken for a cap", "", share_of(sum(map(saturating, seeds)), len(seeds)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=120)
    parser.add_argument("--seed", type=int, default=2000, help="Seeds below 2000 were tuned on.")
    args = parser.parse_args()
    main(range(args.seed, args.seed + args.tables))
