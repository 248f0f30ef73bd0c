"""Is a damaged model faulted, on the right feature, and is a sound one passed?

Usage: python -m benchmarks models.damage [faults] [sound] [--rounds N] [--seed N] [--show]

Covariates are real. A model is fitted to their real outcome, new outcomes are drawn from it, and it
is then damaged and audited against those.

The covariates are 5,000 rows of SUPPORT2, GUSTO-I or rhc. Damage counts if it moves a tenth of the
patients by 0.5 log-odds or more. It is found if a finding of model error names the damaged feature
or, for the intercept and the slope, the calibration. The checks were developed on other seeds.
`sound` is published with --rounds 6.
"""

from __future__ import annotations

import argparse
import copy
import os
import tempfile
import warnings
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from interpret.glassbox import ExplainableBoostingClassifier
from scipy.optimize import brentq
from scipy.special import expit
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from benchmarks.findings.planted import head, row, share_of
from gam_audit import pipeline
from gam_audit.components.finding import Finding
from gam_audit.components.grid import Floats
from gam_audit.data import demo
from gam_audit.settings import Settings

ROWS = 5000
RATES = (0.25, 0.05)
FAULTS = ("reversed", "dropped", "doubled", "cliff", "wrong level", "intercept", "slope")
# A fault counts if it moves this share of the patients by this many log-odds.
MOVED, BY = 0.1, 0.5
GATED = "All, at medium or high"
Rng = np.random.Generator

COHORTS = {
    "SUPPORT2": (
        "hospdead",
        "age sex race num.co ca dzgroup hday adls scoma meanbp hrt resp temp wblc pafi bili "
        "crea sod",
    ),
    "gusto.csv.gz": ("day30", "age sex Killip ste pulse sysbp miloc height weight pmi smk dia tx"),
    "rhc.csv": (
        "dth30",
        "age sex cat1 ca das2d3pc scoma1 aps1 meanbp1 hrt1 resp1 temp1 hema1 sod1 crea1 dnr1 "
        "ninsclas",
    ),
}


class Boosted:
    """An EBM with five pairs. A feature's damage is done to its own curve."""

    def __init__(self, x: pd.DataFrame, y: Floats) -> None:
        self.model = ExplainableBoostingClassifier(
            outer_bags=4,
            learning_rate=0.05,
            smoothing_rounds=25,
            interaction_smoothing_rounds=20,
            early_stopping_rounds=25,
            interactions=self.pairs,
            max_bins=self.bins,
            max_interaction_bins=16,
            n_jobs=1,
        )
        with warnings.catch_warnings(action="ignore"):
            self.model.fit(x, y)

    pairs, bins = 5, 256

    def score(self, x: pd.DataFrame) -> Floats:
        return self.model.decision_function(x)

    def scale(self, feature: str | None, by: float) -> None:
        for term, name in enumerate(self.model.term_names_):
            self.model.term_scores_[term] *= by if feature in (None, name) else 1

    def shift(self, by: float) -> None:
        self.model.intercept_ = self.model.intercept_ + by

    def add(self, feature: str, where: str | float, by: float) -> None:
        """To one level, or to all above a value."""
        term = self.model.term_names_.index(feature)
        bins, scores = self.model.bins_[term][0], self.model.term_scores_[term]
        scores[
            bins[where] if isinstance(bins, dict) else slice(np.searchsorted(bins, where) + 2, -1)
        ] += by

    def saved(self, folder: Path) -> Any:
        return self.model


class Curves(Boosted):
    """A coarser model with no pairs, written out as a table of ranges and levels."""

    pairs, bins = 0, 14

    def saved(self, folder: Path) -> Path:
        lines = [("(Intercept)", "", float(self.model.intercept_[0]))]
        for name, (bins,), scores in zip(
            self.model.term_names_, self.model.bins_, self.model.term_scores_, strict=True
        ):
            if isinstance(bins, dict):
                lines += [(name, level, scores[slot]) for level, slot in bins.items()]
            else:
                middle = (f"{a}-{b}" for a, b in pairwise(bins))
                ranges = [f"<{bins[0]}", *middle, f">={bins[-1]}"]
                lines += [(name, x, score) for x, score in zip(ranges, scores[1:], strict=False)]
            lines.append((name, "missing", scores[0]))
        path = folder / "curves.csv"
        pd.DataFrame(lines, columns=["feature", "x", "effect"]).to_csv(path, index=False)
        return path


class Logistic:
    """A scikit-learn pipeline. It cannot hold a cliff."""

    def __init__(self, x: pd.DataFrame, y: Floats) -> None:
        numbers = list(x.select_dtypes("number"))
        columns = make_column_transformer(
            (make_pipeline(SimpleImputer(), StandardScaler()), numbers),
            (OneHotEncoder(handle_unknown="ignore"), [name for name in x if name not in numbers]),
            verbose_feature_names_out=False,
        )
        self.model = make_pipeline(columns, LogisticRegression(max_iter=1000)).fit(x, y)
        self.names = pd.Index(columns.get_feature_names_out())

    def score(self, x: pd.DataFrame) -> Floats:
        return self.model.decision_function(x)

    def scale(self, feature: str | None, by: float) -> None:
        own = (self.names == feature) | self.names.str.startswith(f"{feature}_") | (feature is None)
        self.model[-1].coef_[0, own] *= by

    def shift(self, by: float) -> None:
        self.model[-1].intercept_ += by

    def add(self, feature: str, where: str | float, by: float) -> None:
        self.model[-1].coef_[0, self.names == f"{feature}_{where}"] += by

    def saved(self, folder: Path) -> Any:
        return self.model


Model = Boosted | Logistic
KINDS: dict[str, Callable[[pd.DataFrame, Floats], Model]] = {
    "EBM": Boosted,
    "Logistic pipeline": Logistic,
    "Table of curves": Curves,
}


@dataclass(frozen=True, slots=True, eq=False)
class Trial:
    """Some patients, a true model of them, and outcomes drawn from it."""

    x: pd.DataFrame
    y: Floats
    truth: Model

    @classmethod
    def of(cls, cohort: str, kind: str, rate: float, rng: Rng) -> Trial:
        truth = copy.deepcopy(_fitted(cohort, kind))
        x = _cohort(cohort)[0].sample(ROWS, random_state=rng).reset_index(drop=True)
        score = truth.score(x)
        truth.shift(shift := brentq(lambda by: expit(score + by).mean() - rate, -10, 10))
        return cls(x, (rng.random(ROWS) < expit(score + shift)) * 1.0, truth)

    def errors(self, model: Model) -> list[Finding]:
        """The findings in which the rows contradict the model."""
        with tempfile.TemporaryDirectory() as folder:
            frame = self.x.assign(outcome=self.y.astype(int))
            record = pipeline.examine(Settings(target="outcome"), frame, model.saved(Path(folder)))
        return [finding for finding in record.findings if finding.cause == "model error"]

    def damaged(self, fault: str, rng: Rng) -> tuple[Model, str | None] | None:
        """The first damage of this kind that moves enough patients, and its feature."""
        for _ in range(40):
            model, feature = copy.deepcopy(self.truth), str(rng.choice(self.x.columns))
            values, by = self.x[feature], rng.choice([-1, 1]) * rng.uniform(BY, 1.5)
            if fault == "intercept":
                model.shift(by)
            elif fault == "slope":
                model.scale(None, rng.uniform(1.3, 2) ** np.sign(by))
            elif fault == "cliff" and values.dtype.kind == "f":
                model.add(feature, values.quantile(rng.uniform(0.3, 0.9)), by)
            elif fault == "wrong level" and values.dtype.kind != "f":
                model.add(feature, str(rng.choice(values.unique())), by)
            elif fault in FAULTS[:3]:
                model.scale(feature, (-1, 0, 2)[FAULTS.index(fault)])
            if (np.abs(model.score(self.x) - self.truth.score(self.x)) >= BY).mean() >= MOVED:
                return model, None if fault in ("intercept", "slope") else feature
        return None


@cache
def _cohort(name: str) -> tuple[pd.DataFrame, Floats]:
    target, columns = COHORTS[name]
    frame = pd.read_csv(
        demo.DATA if name == "SUPPORT2" else Path(os.environ["GAM_AUDIT_DATA"], name)
    )
    x = frame[columns.split()]
    x = x.apply(
        lambda v: v.astype(float) if v.dtype.kind in "if" else v.fillna("unknown").astype(object)
    )
    return x, frame[target].isin([1, "Yes"]).to_numpy(float)


@cache
def _fitted(cohort: str, kind: str) -> Model:
    x, y = _cohort(cohort)
    return KINDS[kind](x[:: len(x) // 10_000 + 1], y[:: len(x) // 10_000 + 1])


def _trials(seeds: range, key: int) -> Iterator[tuple[str, float, Trial, Rng]]:
    cohorts = list(COHORTS) if "GAM_AUDIT_DATA" in os.environ else ["SUPPORT2"]
    for seed, (number, kind), rate in product(seeds, enumerate(KINDS), RATES):
        rng = np.random.default_rng([seed, key, number, int(100 * rate)])
        yield kind, rate, Trial.of(cohorts[seed % len(cohorts)], kind, rate, rng), rng


def faults(seeds: range, show: bool) -> None:
    tally: dict[tuple[str, float], Counter[str]] = defaultdict(Counter)
    for key, fault in enumerate(FAULTS):
        for kind, rate, trial, rng in _trials(seeds, key):
            if (damaged := trial.damaged(fault, rng)) is None:
                continue
            errors, features = trial.errors(damaged[0]), (damaged[1],) if damaged[1] else ()
            found = any(finding.features == features for finding in errors)
            for group in (fault, kind, "All"):
                tally[group, rate].update(made=1, found=found, alone=found and len(errors) == 1)
            gated = found and any(finding.severity != "low" for finding in errors)
            tally[GATED, rate].update(made=1, found=gated, alone=gated and len(errors) == 1)
            if show and not (found and len(errors) == 1):
                print(f"  {kind}, {rate}, {fault} {features}: {[f.title for f in errors]}")
    head(
        "Damage",
        *(f"{what}, {rate:.0%} events" for rate in RATES for what in ("Found", "And nothing else")),
    )
    for group in (*FAULTS, *KINDS, "All", GATED):
        counts = (tally[group, rate] for rate in RATES)
        row(group, *(share_of(n[what], n["made"]) for n in counts for what in ("found", "alone")))


def sound(seeds: range, show: bool) -> None:
    """The true model; and one of its kind that was fitted to these rows, or to as many others."""
    cases = ("The true model", "Fitted to the audited rows", "Fitted to other rows")
    tally: dict[str, Counter[str]] = defaultdict(Counter)
    for repeat in range(4):
        for kind, rate, trial, rng in _trials(seeds, len(FAULTS) + repeat):
            models = {cases[0]: trial.truth}
            if repeat < 2:
                other = (rng.random(ROWS) < expit(trial.truth.score(trial.x))) * 1.0
                models[cases[1 + repeat]] = KINDS[kind](trial.x, other if repeat else trial.y)
            for case, model in models.items():
                errors = trial.errors(model)
                graver = any(finding.severity != "low" for finding in errors)
                tally[case].update(made=1, faulted=bool(errors), graver=graver)
                if show and errors:
                    print(f"  {case}, {kind}, {rate}: {[(f.severity, f.title) for f in errors]}")
    head("Undamaged model", "Faulted", "At medium or high")
    for case in cases:
        row(
            case,
            *(share_of(tally[case][what], tally[case]["made"]) for what in ("faulted", "graver")),
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["faults", "sound"])
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--seed", type=int, default=1000, help="Seeds below 1000 were tuned on.")
    parser.add_argument("--show", action="store_true", help="List misses and false alarms.")
    args = parser.parse_args()
    for part in args.parts:
        {"faults": faults, "sound": sound}[part](
            range(args.seed, args.seed + args.rounds), args.show
        )
