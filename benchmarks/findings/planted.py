"""Precision, recall, false alarms and coverage of the evidence stage, on planted anomalies.

Usage: python -m benchmarks findings.planted [PART...] [--tables N] [--seed N] [--show]

Each table is fitted and examined as `run` does it, with no dictionary or LLM, and every supported
finding is scored. A finding is right if it has the planted kind and features; a jump must lie
within 3% of the rows, and a second finding for one anomaly is false. The checks were tuned on seeds
below 1,000, but of the same generator, so expect less on other data.

    accuracy   four anomalies of 0.7 to 0.8 log-odds in each table, drawn in turn from nine kinds
    regimes    treatment from a threshold on, in the four ways of Lengerich et al., "Death by
               Round Numbers"; loose adherence spreads it over a fifth of the rows
    null       nothing planted; "steep" curves are smooth, in six forms that no check knows
               (that row is published with --tables 180)
    bands      the share of rows whose band holds the true effect, against a baseline of 1.96
               deviations over an EBM's bags, with a jump where neighbouring bands part most
    power      jumps found, by rows and by size
    rare       as `accuracy`, with fewer events
    cost       seconds for the fit and for the checks
"""

from __future__ import annotations

import argparse
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from benchmarks.findings.cohorts import ANOMALIES, REGIMES, Cohort, cohort
from gam_audit.components.component import Component
from gam_audit.components.finding import Finding
from gam_audit.data.prepare import prepare
from gam_audit.data.table import Table
from gam_audit.evidence.examine import Evidence, examine
from gam_audit.models import ebm
from gam_audit.settings import Settings


@dataclass
class Score:
    """Counts over many tables. A second finding for one anomaly is a false one."""

    show: bool = False
    tables: int = 0
    alarmed: int = 0
    noted: int = 0
    findings: int = 0
    planted: Counter[str] = field(default_factory=Counter)
    found: Counter[str] = field(default_factory=Counter)

    def add(self, made: Cohort, findings: Iterable[Finding]) -> None:
        findings = list(findings)
        left, raised = set(made.planted), [f for f in findings if f.status == "supported"]
        self.noted += len(raised) < len(findings)
        for finding in raised:
            if (one := made.match(finding)) in left:
                left.remove(one)
                self.found[one.name] += 1
            elif self.show:
                print(
                    f"  table {self.tables} false: {finding.title}, p={finding.p}, {finding.size}"
                )
        if self.show and left:
            print(f"  table {self.tables} missed: {left}")
        self.planted.update(one.name for one in made.planted)
        self.tables, self.findings = self.tables + 1, self.findings + len(raised)
        self.alarmed += bool(raised)

    @property
    def precision(self) -> str:
        return share_of(self.found.total(), self.findings)

    @property
    def recall(self) -> str:
        return share_of(self.found.total(), self.planted.total())


def table_of(made: Cohort) -> tuple[Table, Settings]:
    settings = Settings(target="y", group="patient" if "patient" in made.frame else None)
    return prepare(made.frame, settings), settings


def audited(made: Cohort) -> Evidence:
    return examine([ebm.fit(*table_of(made))], seed=0)


def mixed(rows: int, seeds: range, **options: object) -> Iterator[Cohort]:
    """Four anomalies per table, each kind in its turn, with effects of 0.7 to 0.8 log-odds."""
    for seed in seeds:
        plant = [ANOMALIES[(4 * seed + k) % len(ANOMALIES)] for k in range(4)]
        yield cohort(rows, seed, plant, size=0.7 + seed % 3 * 0.05, **options)  # type: ignore[arg-type]


def scored(cohorts: Iterable[Cohort], show: bool = False) -> Score:
    score = Score(show)
    for made in cohorts:
        score.add(made, audited(made).findings)
    return score


def accuracy(seeds: range, show: bool) -> None:
    half = seeds[: len(seeds) // 2]
    cases = {
        "10,000 rows": mixed(10_000, seeds),
        "10,000 rows, jumps only": (cohort(10_000, s, ["jump"] * 4) for s in seeds),
        "SUPPORT2 covariates, 9,105 rows": mixed(10_000, seeds, real=True),
        "10,000 rows, continuous outcome": mixed(10_000, half, outcome="continuous"),
        "12,000 rows, three classes": mixed(12_000, half, outcome="multiclass"),
        "10,000 rows, four per patient": mixed(10_000, half, visits=4),
        "3,000 rows": mixed(3000, seeds),
    }
    head("Case", "Tables", "Precision", "Recall", "Missed")
    for name, cohorts in cases.items():
        score = scored(cohorts, show)
        missed = ", ".join(f"{n} {kind}" for kind, n in (score.planted - score.found).most_common())
        row(name, score.tables, score.precision, score.recall, missed or "none")


def regimes(seeds: range, show: bool) -> None:
    score = scored((cohort(10_000, s, REGIMES[s % 2 :: 2]) for s in seeds), show)
    head("Treatment, adherence", "Recall")
    for name in REGIMES:
        row(name, share_of(score.found[name], score.planted[name]))
    row("Precision over all", score.precision)


def null(seeds: range, show: bool) -> None:
    cases: dict[str, tuple[int, int, dict[str, object]]] = {
        "1,000 rows": (1000, 1, {}),
        "10,000 rows": (10_000, 1, {}),
        "50,000 rows": (50_000, 2, {}),
        "200,000 rows": (200_000, 3, {}),
        "SUPPORT2 covariates": (10_000, 1, {"real": True}),
        "10,000 rows, continuous outcome": (10_000, 2, {"outcome": "continuous"}),
        "10,000 rows, four per patient": (10_000, 2, {"visits": 4}),
        "10,000 rows, steep curves": (10_000, 1, {"steep": True}),
    }
    head("Nothing planted", "Tables with a supported finding", "With an unverified one")
    for name, (rows, every, options) in cases.items():
        score = scored((cohort(rows, s, **options) for s in seeds[::every]), show)  # type: ignore[arg-type]
        row(name, share_of(score.alarmed, score.tables), share_of(score.noted, score.tables))


def covered(made: Cohort, component: Component) -> float:
    """The share of rows whose cell's band holds the true effect, both centred on their means."""
    assert component.lower is not None and component.upper is not None
    truth = made.effects[component.features[0]]
    cells = component.axes[0].locate(made.frame[component.features[0]])
    rows = np.bincount(cells, minlength=len(component.value))
    mean = np.bincount(cells, truth - truth.mean(), len(rows)) / np.maximum(rows, 1)
    mean += np.average(component.value, weights=rows)
    known = np.isfinite(component.lower)
    inside = (component.lower <= mean) & (mean <= component.upper)
    return float(np.average(inside[known], weights=rows[known]))


def bagged(made: Cohort) -> list[Component]:
    """The curves with interpret's own band: 1.96 standard deviations over its bags."""
    table, _ = table_of(made)
    model = ebm.train(table, seed=0)
    banded = []
    for component in ebm.components(model, table):
        if len(component.axes) == 1 and component.axes[0].numeric:
            deviation = model.standard_deviations_[model.term_names_.index(component.features[0])]
            margin = 1.96 * np.roll(deviation[:-1], -1)
            banded.append(
                replace(component, lower=component.value - margin, upper=component.value + margin)
            )
    return banded


def band_rule(component: Component) -> Iterator[Finding]:
    """The baseline: a jump where neighbouring bands part, and of those the largest per curve."""
    assert component.lower is not None and component.upper is not None
    lower, upper = component.lower[:-1], component.upper[:-1]
    gap = np.maximum(lower[1:] - upper[:-1], lower[:-1] - upper[1:])
    if gap.max() > 0:
        at = component.axes[0].edges[int(gap.argmax()) + 1]
        yield Finding("", component.id, component.features, "jump", "supported", "low", "", "", at)


def bands(seeds: range, show: bool) -> None:
    head("Rows", "Method", "Coverage of the 95% band", "Jump precision", "Jump recall")
    for rows in (1000, 10_000, 50_000):
        shares: tuple[list[float], list[float]] = [], []
        scores = Score(), Score()
        for seed in seeds[:: 6 if rows > 10_000 else 2]:
            made = cohort(rows, seed, ["jump"] * 3)
            ours, theirs = audited(made), bagged(made)
            curves = [c for c in ours.fits[0].components if len(c.axes) == 1 and c.axes[0].numeric]
            scores[0].add(made, (f for f in ours.findings if f.kind == "jump"))
            scores[1].add(made, (f for c in theirs for f in band_rule(c)))
            for share, components in zip(shares, (curves, theirs), strict=True):
                share += [covered(made, c) for c in components]
        for name, share, score in zip(("gam-audit", "bag bands"), shares, scores, strict=True):
            row(f"{rows:,}", name, f"{np.mean(share):.1%}", score.precision, score.recall)


def power(seeds: range, show: bool) -> None:
    sizes = (0.35, 0.5, 0.75, 1.0, 1.5)
    head("Rows", *(f"Step of {size}" for size in sizes))
    for rows in (1000, 3000, 10_000, 30_000):
        runs = ([cohort(rows, s, ["jump"] * 4, size=size) for s in seeds[::6]] for size in sizes)
        row(f"{rows:,}", *(scored(run).recall for run in runs))


def rare(seeds: range, show: bool) -> None:
    head("Patients with the outcome", "Precision", "Recall", "Recall of jumps", "Stated step")
    for rate in (0.07, 0.02):
        score, steps = Score(show), []
        for made in mixed(10_000, seeds, rate=rate):
            evidence = audited(made)
            score.add(made, evidence.findings)
            steps.append(evidence.step or np.nan)
        jumps = share_of(score.found["jump"], score.planted["jump"])
        row(f"{rate:.0%}", score.precision, score.recall, jumps, f"{np.nanmedian(steps):.1f}")


def cost(seeds: range, show: bool) -> None:
    head("Rows", "Fit", "Evidence")
    for rows in (1000, 10_000, 100_000, 1_000_000):
        table, settings = table_of(next(mixed(rows, seeds)))
        examine([ebm.fit(table.take(np.arange(500)), settings)], seed=0)  # imports
        start = time.perf_counter()
        fit = ebm.fit(table, settings)
        middle = time.perf_counter()
        examine([fit], seed=0)
        row(f"{rows:,}", f"{middle - start:.2f} s", f"{time.perf_counter() - middle:.2f} s")


def share_of(part: int, whole: int) -> str:
    return f"{part / whole:.0%} ({part}/{whole})" if whole else "none"


def head(*names: str) -> None:
    print()
    row(*names)
    row(*["---"] * len(names))


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


PARTS: dict[str, Callable[[range, bool], None]] = {
    part.__name__: part for part in (accuracy, regimes, null, bands, power, rare, cost)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(PARTS))
    parser.add_argument("--tables", type=int, default=36)
    parser.add_argument("--seed", type=int, default=1000, help="Seeds below 1000 were tuned on.")
    parser.add_argument("--show", action="store_true", help="List false and missed findings.")
    args = parser.parse_args()
    for name in args.parts:
        PARTS[name](range(args.seed, args.seed + args.tables), args.show)
