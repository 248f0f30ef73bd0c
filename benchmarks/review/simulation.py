"""Simulated reviewers, for the review benchmarks and tests."""

from __future__ import annotations

import math
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
from scipy.special import ndtri

from gam_audit.components.analysis import Analysis
from gam_audit.components.axis import Axis, Region
from gam_audit.components.component import Component, Quantity
from gam_audit.components.finding import Account, Finding
from gam_audit.components.model import Model
from gam_audit.components.record import Cohort, Provenance, Record
from gam_audit.data.column import Column
from gam_audit.review import blind, phases
from gam_audit.review.store import Store
from gam_audit.review.study import CANNOT_JUDGE, GUESSES, MOST_NOTES, Chart, Note

# Lengerich et al., JAMIA Open 2025: agreement with the identification, and with the explanation.
PUBLISHED = {"Self": (0.989, 0.922), "Other reviewer": (0.920, 0.820), "LLM": (0.667, 0.630)}
PER_FEATURE = {"Other reviewer": 0.64, "LLM": 1.0}
DECOYS = (0.15, 0.1)

_SEEN = ("I would not expect this shape", "This runs against experience", "The change here is odd")
_CAUSES = (
    "these patients may be treated sooner",
    "it could be how the value was recorded",
    "perhaps only the sickest were tested",
    "another illness may be behind it",
)


@dataclass(frozen=True, slots=True)
class Spread:
    """Standard deviations on the probit scale, beside a residual of 1.

    `taste` is a grader's liking for one source, and `author` a reviewer's skill at writing.
    """

    grader: float = 0.3
    taste: float = 0.2
    author: float = 0.2
    chart: float = 0.3
    item: float = 0.4


@dataclass(slots=True)
class Panel:
    """Reviewers who agree at a given rate on average, and who differ as `spread` says."""

    rng: np.random.Generator
    spread: Spread = Spread()
    _effects: dict[tuple[str, ...], float] = field(default_factory=dict)

    def rating(
        self, rate: float, grader: str, source: str, author: str, chart: str, item: str
    ) -> int:
        spread = self.spread
        parts = {
            ("grader", grader): spread.grader,
            ("taste", grader, source): spread.taste,
            ("author", author): spread.author if author else 0.0,
            ("chart", chart): spread.chart,
            ("item", item): spread.item,
        }
        scale = math.hypot(1, *parts.values())
        liking = (
            ndtri(rate) * scale
            + self.rng.normal()
            + sum(sd * self._effect(key) for key, sd in parts.items())
        )
        return 1 + int(liking > -1) + int(liking > 0) + int(liking > 1)

    def anomalies(self, mean: float, author: str, chart: str) -> int:
        parts = {
            ("zeal", author): self.spread.grader if author else 0.0,
            ("oddness", chart): self.spread.chart,
        }
        lean = sum(sd * self._effect(key) - sd**2 / 2 for key, sd in parts.items())
        return int(self.rng.poisson(mean * math.exp(lean)))

    def _effect(self, key: tuple[str, ...]) -> float:
        if key not in self._effects:
            self._effects[key] = self.rng.normal()
        return self._effects[key]


def audit(charts: int, seed: int = 0) -> Record:
    """A made-up audit in which an LLM found one anomaly on each chart."""
    rng = np.random.default_rng(seed)
    risk = Quantity(
        "effect", "log-odds", "log-odds of death", "What it adds to the risk.", Column("died")
    )
    components, findings = [], []
    for i in range(charts):
        name = f"lab {i + 1}"
        axis = Axis(Column(name, unit="mg/dL"), edges=tuple(np.linspace(0, 100, 201).tolist()))
        value = np.append(rng.normal(0, 0.03, 200).cumsum(), 0.2)
        grids = (value, np.full(201, 40.0), value - 0.2, value + 0.2)
        components.append(Component(f"c{i}", "m", (name,), name, risk, (axis,), *grids))
        where, said = (Region(name, 60, 80),), Account("Treatment may begin here.")
        findings.append(
            Finding(
                f"f{i}",
                f"c{i}",
                (name,),
                "jump",
                "supported",
                "low",
                "",
                "",
                regions=where,
                by_llm=said,
            )
        )
    return Record(
        cohort=Cohort("simulated"),
        models=(Model("m", "ebm", "Additive model", "Simulated."),),
        findings=tuple(findings),
        components=tuple(components),
        analysis=Analysis("simulated", "", "", ""),
        provenance=Provenance(""),
    )


def write(store: Store, panel: Panel) -> None:
    """Every reviewer answers every chart, with notes on random regions."""
    with store.transaction():
        for name in store.design.settings.reviewers:
            for task in store.writings(name):
                count = panel.anomalies(PER_FEATURE["Other reviewer"], name, task.chart)
                chart = store.design.charts[task.chart]
                notes = tuple(_note(chart, panel.rng) for _ in range(min(count, MOST_NOTES)))
                store.write(replace(task, notes=notes, nothing=not notes))


def grade(store: Store, panel: Panel, rates: Mapping[str, tuple[float, float]] = PUBLISHED) -> None:
    """Every reviewer rates every item by who wrote it, but cannot judge one time in 30."""
    claims = {claim.item.id: claim for claim in store.authorships()}
    with store.transaction():
        for name in store.design.settings.reviewers:
            for task in store.ratings(name):
                claim = claims[task.item]
                author = claim.name if claim.author == "person" else ""
                source = "Self" if author == name else "Other reviewer" if author else "LLM"
                anomaly, explanation = (
                    CANNOT_JUDGE
                    if panel.rng.random() < 1 / 30
                    else panel.rating(rate, name, source, author, claim.item.chart, task.item)
                    for rate in (DECOYS if claim.author == "decoy" else rates[source])
                )
                store.rate(replace(task, anomaly=anomaly, explanation=explanation))


def finish(store: Store, panel: Panel) -> None:
    """Close grading, guess at random and unblind."""
    with store.transaction():
        if phases.close(store) == "guessing":
            for name in store.design.settings.reviewers:
                for task in store.ratings(name):
                    store.rate(replace(task, guess=list(GUESSES)[panel.rng.integers(3)]))
        phases.unblind(store)


@contextmanager
def serving(study: Path) -> Iterator[tuple[subprocess.Popen[str], int]]:
    """The real server, in a process of its own on a free loopback port."""
    command = [sys.executable, "-m", "gam_audit", "review", "serve", str(study), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            address = re.search(r"http://127\.0\.0\.1:(\d+)", server.stdout.readline())
            assert address is not None, "The server did not start."
            yield server, int(address[1])
        finally:
            server.kill()


def _note(chart: Chart, rng: np.random.Generator) -> Note:
    axis = chart.axes[0]
    if axis.numeric:
        low, high = sorted(rng.choice(blind.stops(chart, axis), 2).tolist())
        region = Region(axis.feature, low, high)
    else:
        region = Region(axis.feature, levels=(axis.levels[rng.integers(len(axis.levels))],))
    return Note(f"{rng.choice(_SEEN)}; {rng.choice(_CAUSES)}", (region,))
