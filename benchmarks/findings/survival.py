"""Time to event and sampling weights: planted anomalies, coverage, accuracy and cost.

Usage: python -m benchmarks findings.survival planted|coverage [--tables N] [--seed N] [--show]
       python -m benchmarks findings.survival accuracy --python PYTHON [--peer sksurv]
           CSV:TIME:EVENT:A,B ...
       python -m benchmarks findings.survival cost [--rows N]

    planted    tables of about 10,000 rows, with four anomalies or none. With follow-up there are
               2,500 events, later patients are followed less long, and one kind of anomaly is an
               effect that fades (published with --tables 20 --seed 200)
    coverage   the share of rows whose band holds the true curve. Weights go with the outcome and
               with one feature (published with --tables 6 --seed 100)
    accuracy   Harrell's C over five shared folds, against XGBoost 3.2 with the Cox objective,
               depth 3 and early stopping; or CPU seconds against the default boosting of
               scikit-survival 0.28 (--folds 1). flchain and rotterdam are those of R's survival
               package, less the columns that are known only later
    cost       one simulated table, fitted and examined with and without its times
"""

from __future__ import annotations

import argparse
import json
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit

from benchmarks.findings.cohorts import ANOMALIES, Cohort, Floats, Planted, Rng, cohort
from benchmarks.findings.planted import Score, covered, head, row, share_of
from gam_audit import pipeline
from gam_audit.data.prepare import prepare
from gam_audit.evidence.examine import Evidence, examine
from gam_audit.models import ebm, holdout
from gam_audit.settings import Settings
from gam_audit.stats.concordance import concordance

ROWS = 10_000
YEARS = 10


def followed(
    made: Cohort,
    score: Floats,
    rng: Rng,
    share: float = 0.25,
    ties: bool = False,
    fade: bool = False,
) -> Floats:
    """Weibull times, of which `share` end in the event. Later patients are followed less long.

    With `fade`, a marker has a hazard ratio of 2.5 for the first half of the events, and then none.
    """
    frame, rows = made.frame, len(score)
    entered = rng.uniform(0, YEARS, rows)
    frame["year"], made.effects["year"] = 2010 + np.floor(entered), np.zeros(rows)
    lost = np.minimum(YEARS - entered, rng.exponential(3 * YEARS, rows))
    power = rng.uniform(0.6, 1.5)
    clock = rng.exponential(np.exp(-np.asarray(score)))
    clock /= np.quantile(clock / lost**power, share)
    if fade:
        frame["marker"] = rng.random(rows) < 0.3
        turn = np.median(clock[clock <= lost**power])
        faster = np.where(clock < 2.5 * turn, clock / 2.5, clock - 1.5 * turn)
        clock = np.where(frame["marker"], faster, clock)
        made.planted.append(Planted("fading", ("interaction",), ("marker", "time")))
    event = clock ** (1 / power)
    if ties:  # a visit each year
        event, lost = np.ceil(event), np.ceil(lost)
    frame["time"] = np.minimum(event, lost).round(3)
    return (event <= lost).astype(int)


def surveyed(made: Cohort, seed: int) -> Cohort:
    """A sample with weights from 1 to 10, which go with the outcome and with one feature."""
    rng, frame = np.random.default_rng(seed), made.frame
    lean = rng.normal(size=len(frame)) - frame["y"] + frame["x00"].rank(pct=True).fillna(0.5) * 2
    weight = 10 ** expit(1.5 * (lean - 1)).round(2)
    kept = np.flatnonzero(rng.random(len(frame)) < 1 / weight)
    frame = frame.assign(weight=weight.round(2)).iloc[kept].reset_index(drop=True)
    return Cohort(frame, {name: true[kept] for name, true in made.effects.items()}, made.planted)


def audited(made: Cohort) -> Evidence:
    named = {"followup": "time", "weights": "weight"}
    settings = Settings.of({"target": "y"} | {k: v for k, v in named.items() if v in made.frame})
    return examine([ebm.fit(prepare(made.frame, settings), settings)], seed=0)


def timed(seed: int, plant: Sequence[str] = (), **options: float) -> Cohort:
    draw = partial(followed, fade="fading" in plant, **options)  # type: ignore[arg-type]
    return cohort(ROWS, seed, [name for name in plant if name != "fading"], draw=draw)


def weighted(seed: int, plant: Sequence[str] = (), *, timed: bool = False) -> Cohort:
    """About a third of the population is drawn."""
    return surveyed(cohort(int(2.6 * ROWS), seed, plant, draw=followed if timed else None), seed)


def planted(seeds: range, show: bool) -> None:
    cases: dict[str, tuple[Callable[..., Cohort], Sequence[str]]] = {
        "Time to event": (timed, (*ANOMALIES, "fading")),
        "Weights": (weighted, ANOMALIES),
    }
    head("Case", "Precision", "Recall", "Missed", "Innocent tables with a finding")
    for name, (make, kinds) in cases.items():
        found, innocent = Score(show), Score(show)
        for seed in seeds:
            four = [kinds[(4 * seed + k) % len(kinds)] for k in range(4)]
            for score, made in ((found, make(seed, four)), (innocent, make(seed))):
                score.add(made, audited(made).findings)
        missed = ", ".join(f"{n} {kind}" for kind, n in (found.planted - found.found).items())
        alarms = share_of(innocent.alarmed, innocent.tables)
        row(name, found.precision, found.recall, missed or "none", alarms)


def coverage(seeds: range) -> None:
    cases: dict[str, Callable[[int], Cohort]] = {
        "95% censored": partial(timed, share=0.05),
        "Ten distinct times": partial(timed, ties=True),
        "Weights from 1 to 10": weighted,
        "Those weights, with follow-up": partial(weighted, timed=True),
    }
    head("Case", "Coverage of the 95% band")
    for name, make in cases.items():
        shares = [
            covered(made, component)
            for made in map(make, seeds)
            for component in audited(made).fits[0].components
            if component.lower is not None and component.quantity.kind == "effect"
        ]
        row(name, f"{np.mean(shares):.1%}")


def accuracy(tables: Sequence[str], python: str, peer: str, folds: int) -> None:
    """The same folds of each table for the EBM and for a peer, which runs under its own Python."""
    head("Table", "C of the EBM", f"C of {peer}", "CPU seconds per fit", f"Those of {peer}")
    script = str(Path(__file__).parents[1] / "peers" / "survival.py")
    for table in tables:
        path, followup, target, features = table.split(":")
        frame = pd.read_csv(path)[[followup, target, *features.split(",")]]
        settings, ours, files = Settings(target=target, followup=followup), [], []
        with tempfile.TemporaryDirectory() as folder:
            for index, spent, rows in islice(_folds(frame, settings), folds):
                ours.append((index, spent))
                files.append(f"{folder}/{len(files)}.csv")
                rows.to_csv(files[-1], index=False)
            theirs = json.loads(subprocess.check_output([python, "-I", script, peer, *files]))
        indices, seconds = np.mean([ours, theirs], axis=1).T
        row(Path(path).name, *(f"{c:.4f}" for c in indices), *(f"{s:.1f}" for s in seconds))


def _folds(frame: pd.DataFrame, settings: Settings) -> Iterator[tuple[float, float, pd.DataFrame]]:
    table = prepare(frame, settings)
    assert table.followup is not None and table.y is not None
    rows = pd.get_dummies(table.features, dtype=float).assign(_time=table.followup, _event=table.y)
    for fold in range(holdout.FOLDS):
        held, start = holdout.folds(table, 0) == fold, time.process_time()
        model = ebm.train(table.take(np.flatnonzero(~held)), seed=0)
        spent = time.process_time() - start
        risk = model.predict(table.features[held])
        yield concordance(table.followup[held], table.y[held], risk), spent, rows.assign(_held=held)


def cost(rows: int) -> None:
    """The same table with and without its times, each in a process of its own."""
    head("Outcome", "Seconds", "CPU seconds", "Peak GB")
    for followup in (None, "time"):
        with ProcessPoolExecutor(1) as pool:
            row(
                "Time to event" if followup else "Yes or no",
                *pool.submit(_cost, rows, followup).result(),
            )


def _cost(rows: int, followup: str | None) -> list[str]:
    frame = cohort(rows, 0, draw=followed).frame
    settings = Settings(target="y", followup=followup, exclude=() if followup else ("time",))
    wall, cpu = time.perf_counter(), time.process_time()
    pipeline.examine(settings, frame)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    return [f"{time.perf_counter() - wall:.0f}", f"{time.process_time() - cpu:.0f}", f"{peak:.2f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=("planted", "coverage", "accuracy", "cost"))
    parser.add_argument("files", nargs="*")
    parser.add_argument("--python", default="python")
    parser.add_argument("--peer", choices=("xgboost", "sksurv"), default="xgboost")
    parser.add_argument("--folds", type=int, default=holdout.FOLDS)
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--show", action="store_true")
    args = parser.parse_intermixed_args()
    seeds = range(args.seed, args.seed + args.tables)
    {
        "planted": lambda: planted(seeds, args.show),
        "coverage": lambda: coverage(seeds),
        "accuracy": lambda: accuracy(args.files, args.python, args.peer, args.folds),
        "cost": lambda: cost(args.rows),
    }[args.part]()


if __name__ == "__main__":
    main()
