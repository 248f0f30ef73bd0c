"""Are the faults of a boosted model named and placed, and is a sound one passed?

Usage: python -m benchmarks models.any_model [faults] [subgroups] [sound] [peers] [speed] [million]

A booster is fitted to 4,105 patients of SUPPORT2. The other 5,000 get outcomes drawn from it, and
then one fault. Each tool may compare them with the training rows, whose outcomes are drawn too.

gam-audit sees only --score, with the training rows stacked on as an earlier period where the fault
is in the inputs or there is none. A fault is placed if a finding has exactly its features, and
names the change of an input. A peer need not name it, and any one of its alarms will do, which
flatters one that raises dozens. Times run from the start of each process.

DEEPCHECKS_PYTHON, EVIDENTLY_PYTHON and AIF360_PYTHON name the Python of each peer: deepchecks
0.19.1 (full suite), Evidently 0.7.23 (three presets) and aif360 0.6.1 (a bias scan, which always
returns its best subgroup). Give each an environment with pandas 2.

The published figures have --seed 3000, on which nothing was tuned. The peers' are of one split.
"""

from __future__ import annotations

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit, logit
from sklearn.ensemble import HistGradientBoostingClassifier

from benchmarks.findings.planted import head, row, share_of
from gam_audit import pipeline
from gam_audit.components.finding import Finding
from gam_audit.data import demo
from gam_audit.settings import Settings

ROWS = 5000
NUMBERS = [
    "age",
    "hday",
    "scoma",
    "meanbp",
    "hrt",
    "resp",
    "temp",
    "wblc",
    "pafi",
    "alb",
    "bili",
    "crea",
    "bun",
    "sod",
    "ph",
    "glucose",
]
LEVELS = ["sex", "race", "income", "diabetes", "dementia", "ca", "dzgroup"]
FEATURES = [*NUMBERS, "num.co", *LEVELS]
FAULTS = ("Age reversed", "All risks up", "Subgroup", "Creatinine × 88.4", "Missing albumin 0")
PEERS = ("deepchecks", "evidently", "aif360")
# What a fault of the model, or of its inputs, is told as. Piles in SUPPORT2 itself are no alarm.
ALARMS = ("misfit", "calibration", "shift")


@dataclass(frozen=True, slots=True, eq=False)
class Trial:
    """The audited rows and some sound ones, each with `risk` and `died`; the fault's features."""

    rows: pd.DataFrame
    reference: pd.DataFrame
    fault: str | None = None
    features: frozenset[str] = frozenset()

    def findings(self) -> list[Finding]:
        """The reference is of use only against a fault of the inputs, or as a chance to err."""
        frame, across = self.rows, ()
        if self.fault not in FAULTS[:3]:
            periods = self.reference.assign(period="2023"), self.rows.assign(period="2024")
            frame, across = pd.concat(periods), ("period",)
        settings = Settings(target="died", score="risk", across=across, rows_are_people=True)
        record = pipeline.examine(settings, frame)
        return [f for f in record.findings if f.kind in ALARMS or f.cause == "model error"]

    def names(self, finding: Finding) -> bool:
        """Whether a finding is of the right kind, on exactly the right features."""
        if self.fault in FAULTS[3:]:
            told = "by 88.4" if self.fault == FAULTS[3] else "become 0"
            return told in finding.title and set(finding.features) == {*self.features, "period"}
        return finding.kind != "shift" and set(finding.features) == self.features


@cache
def _split(seed: int) -> tuple[Callable[[pd.DataFrame], np.ndarray], pd.DataFrame, pd.DataFrame]:
    frame = pd.read_csv(demo.DATA).sample(frac=1, random_state=seed).reset_index(drop=True)
    x = frame[FEATURES].astype(dict.fromkeys(LEVELS, "category"))
    model = HistGradientBoostingClassifier(max_depth=4, learning_rate=0.06, random_state=seed)
    model.fit(x[ROWS:], frame["hospdead"][ROWS:])
    return lambda rows: model.predict_proba(rows[FEATURES])[:, 1], x[:ROWS], x[ROWS:]


def trial(seed: int, fault: str | None, draw: int = 0) -> Trial:
    predict, x, training = _split(seed)
    rng = np.random.default_rng([seed, draw, (None, *FAULTS).index(fault)])

    def scored(rows: pd.DataFrame, truth: np.ndarray) -> pd.DataFrame:
        return rows.assign(risk=predict(rows), died=(rng.random(len(rows)) < truth) * 1)

    truth, features, given = predict(x), set(), x
    if fault == "Subgroup":
        inside, features = _subgroup(x, rng)
        truth = expit(logit(truth) + rng.choice([-0.8, 0.8]) * inside)
    elif fault == "Creatinine × 88.4":
        given, features = x.assign(crea=x["crea"] * 88.4), {"crea"}
    elif fault == "Missing albumin 0":
        given, features = x.assign(alb=x["alb"].fillna(0)), {"alb"}
    rows = scored(given, truth)
    if fault == "Age reversed":
        rows["risk"], features = predict(x.assign(age=2 * x["age"].median() - x["age"])), {"age"}
    elif fault == "All risks up":
        rows["risk"] = expit(logit(truth) + 0.7)
    return Trial(rows, scored(training, predict(training)), fault, frozenset(features))


def _subgroup(x: pd.DataFrame, rng: np.random.Generator) -> tuple[np.ndarray, set[str]]:
    """Two conditions at random, each on at most half of the rows, that a tenth of them meet."""

    def condition(name: str) -> pd.Series:
        if name in LEVELS:
            return x[name] == rng.choice(x[name].cat.categories)
        cut = x[name].quantile(rng.uniform(0.1, 0.9))
        return x[name] >= cut if rng.random() < 0.5 else x[name] < cut

    while True:
        names = rng.choice(FEATURES, 2, replace=False).tolist()
        first, second = map(condition, names)
        shares = first.mean(), second.mean()
        if 0.09 <= (first & second).mean() <= 0.11 and 0.2 <= min(shares) <= max(shares) <= 0.5:
            return (first & second).to_numpy(), set(names)


def faults(seeds: range, show: bool, kinds: Sequence[str] = FAULTS, draws: int = 1) -> None:
    head("Fault", "Named and placed", "And no other alarm")
    for fault in kinds:
        tally: Counter[str] = Counter()
        for made in (trial(seed, fault, draw) for seed in seeds for draw in range(draws)):
            alarms = made.findings()
            named = any(map(made.names, alarms))
            tally.update(made=1, named=named, alone=named and len(alarms) == 1)
            if show and not (named and len(alarms) == 1):
                print(f"  {set(made.features)}: {[f.title for f in alarms]}")
        row(fault, *(share_of(tally[what], tally["made"]) for what in ("named", "alone")))


def subgroups(seeds: range, show: bool) -> None:
    faults(seeds, show, ["Subgroup"], draws=5)


def sound(seeds: range, show: bool) -> None:
    alarms = [trial(seed, None, draw).findings() for seed in seeds for draw in range(5)]
    for found in filter(None, alarms) if show else ():
        print(" ", [finding.title for finding in found])
    head("Outcomes drawn from the scores", "Runs with an alarm")
    row("gam-audit", share_of(sum(map(bool, alarms)), len(alarms)))


def _timed(command: Sequence[str | Path]) -> tuple[float, str]:
    start = time.perf_counter()
    done = subprocess.run(command, check=True, capture_output=True, text=True)
    return time.perf_counter() - start, done.stdout


def _command(table: Path) -> list[str | Path]:
    run = [sys.executable, "-m", "gam_audit", "run", "--target", "died", "--score", "risk"]
    return [*run, table, "--out", table.with_suffix("")]


def _peers(made: Trial, folder: str) -> dict[str, list[str | Path]]:
    """Each peer runs in the Python that an environment variable names, such as AIF360_PYTHON."""
    paths = Path(folder, "rows.csv"), Path(folder, "reference.csv")
    made.rows.to_csv(paths[0], index=False)
    made.reference.to_csv(paths[1], index=False)
    pythons = {peer: os.environ.get(f"{peer.upper()}_PYTHON") for peer in PEERS}
    script = Path(__file__).parents[1] / "peers" / "monitors.py"
    return {peer: [python, script, peer, *paths] for peer, python in pythons.items() if python}


def peers(seeds: range, show: bool) -> None:
    """A peer places a fault if any one of its alarms names exactly the fault's features."""
    cells: dict[str, dict[str | None, list[int]]] = defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory() as folder:
        for made in (trial(seed, fault) for seed in seeds for fault in (*FAULTS, None)):
            alarms = made.findings()
            own = any(map(made.names, alarms)) if made.fault else len(alarms)
            cells["gam-audit"][made.fault].append(own)
            for peer, command in _peers(made, folder).items():
                named = [set(alarm) for alarm in json.loads(_timed(command)[1].splitlines()[-1])]
                cells[peer][made.fault].append(made.features in named if made.fault else len(named))
                if show:
                    print(f"  {peer}, {made.fault} {set(made.features)}: {named}", flush=True)
    head("Tool", *FAULTS, "Alarms with no fault")
    for tool, own in cells.items():
        row(tool, *(f"{sum(own[f])}/{len(seeds)}" for f in FAULTS), f"{np.mean(own[None]):g}")


def speed(seeds: range, show: bool) -> None:
    """One table with a wrong subgroup, from the start of each process to its end."""
    with tempfile.TemporaryDirectory() as folder:
        commands = _peers(trial(seeds.start, "Subgroup"), folder)
        commands = {"gam-audit": _command(Path(folder, "rows.csv")), **commands}
        seconds = {tool: _timed(command)[0] for tool, command in commands.items()}
    head("Tool", "Seconds", "Against gam-audit")
    for tool, took in seconds.items():
        row(tool, f"{took:.1f}", f"{took / seconds['gam-audit']:.1f}×")


def million(seeds: range, show: bool) -> None:
    rng = np.random.default_rng(seeds.start)
    x = rng.normal(size=(1_000_000, 50)).round(2)
    score = x[:, :30] @ rng.normal(0, 0.25, 30) + 0.4 * x[:, 0] * x[:, 1] - 1.5
    truth = expit(score + 0.5 * ((x[:, 2] >= 0.5) & (x[:, 40] >= 0.5)))
    frame = pd.DataFrame(x).add_prefix("x")
    frame = frame.assign(risk=expit(score).round(5), died=(rng.random(len(x)) < truth) * 1)
    with tempfile.TemporaryDirectory() as folder:
        frame.to_csv(table := Path(folder, "million.csv"), index=False)
        del frame, x
        took, said = _timed(_command(table))
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(said * show, f"{took:.0f} s, {used.ru_maxrss / 2**20:.1f} GB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["faults", "subgroups", "sound"])
    parser.add_argument("--splits", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1000, help="Seeds below 1000 were tuned on.")
    parser.add_argument("--show", action="store_true", help="List misses and false alarms.")
    args = parser.parse_args()
    parts = {part.__name__: part for part in (faults, subgroups, sound, peers, speed, million)}
    for part in args.parts:
        parts[part](range(args.seed, args.seed + args.splits), args.show)
