"""Planted paradoxes: how often the structural evidence gives the right account, and a wrong one.

python -m benchmarks network.paradoxes [--tables N] [--seed N] [--undeclared]

Each case is 30 tables of 2,000, 5,000 or 10,000 rows, with its variables as numbers or yes/no at
random, and eight others. About half lack 5% of their cells. A table is drawn again until plain
regressions show the crude and adjusted signs to differ, each by four standard errors. The
dictionary declares the time order and no direction. An account is right if it names the planted
role and a variable on the planted path. The rules were designed on other seeds. No case has a
hidden cause of the outcome, which would mislead them. --undeclared is published with --tables 9.
"""

from __future__ import annotations

import argparse
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import statsmodels.api as sm
from scipy.special import expit

from gam_audit import pipeline
from gam_audit.components.finding import Finding, Role
from gam_audit.components.grid import Floats
from gam_audit.settings import Settings

ROWS = (2_000, 5_000, 10_000)
# Seeds below 100 served to design the rules.
FIRST_SEED = 1_000
VERDICTS = ("Right", "Wrong", "Cannot tell", "No paradox raised")


@dataclass(frozen=True, slots=True)
class Case:
    """Variables in time order, each with its parents and the signs of their weights.

    `x` shows the paradox in a model of `y`, and any of `turners` may fairly be blamed. Those whose
    name begins with an underscore are not recorded.
    """

    role: Role
    parents: dict[str, dict[str, float]]
    turners: tuple[str, ...] = ("z",)


CASES = {
    "Confounder": Case("common cause", {"z": {}, "x": {"z": 1}, "y": {"z": 1.3, "x": -0.35}}),
    "Confounder, through a step": Case(
        "common cause",
        {"z": {}, "w": {"z": 1.5}, "x": {"w": 1.5}, "y": {"z": 1.5, "x": -0.35}},
        ("z", "w"),
    ),
    "Confounder, with a later stand-in": Case(
        "common cause",
        {"w": {}, "x": {"w": 1.5}, "z": {"w": 1.5}, "y": {"z": 1.5, "x": -0.35}},
        ("z", "w"),
    ),
    "Mediator": Case("mediator", {"x": {}, "z": {"x": 1}, "y": {"z": 1.3, "x": -0.35}}),
    "Mediator, through a step": Case(
        "mediator",
        {"x": {}, "w": {"x": 1.5}, "z": {"w": 1.5}, "y": {"z": 1.5, "x": -0.35}},
        ("z", "w"),
    ),
    "Collider": Case("common effect", {"x": {}, "y": {"x": 0.25}, "z": {"x": 1.2, "y": 0.7}}),
    "Collider, seen through its effect": Case(
        "common effect", {"x": {}, "y": {"x": 0.25}, "_w": {"x": 1.5, "y": 0.9}, "z": {"_w": 2}}
    ),
}


def plant(case: Case, rows: int, rng: np.random.Generator) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A table in which the sign does flip, and a dictionary that declares only the time order."""
    while not _flips(frame := _table(case, rows, rng)):
        pass
    order = {name: time for time, name in enumerate(case.parents, 1)}
    return frame, pd.DataFrame(
        {"column": list(frame), "time_order": [order.get(c, 0) for c in frame.columns]}
    )


def _flips(frame: pd.DataFrame) -> bool:
    """Whether plain regressions put x on opposite sides of zero, each by four standard errors."""
    model = sm.Logit if frame.y.nunique() == 2 else sm.OLS
    features = frame.drop(columns="y")
    filled = sm.add_constant(features.fillna(features.mean()))
    crude, adjusted = (
        model(frame.y, filled[columns]).fit(disp=False).tvalues["x"]
        for columns in (["const", "x"], list(filled))
    )
    return bool(crude > 4 and adjusted < -4)


def _table(case: Case, rows: int, rng: np.random.Generator) -> pd.DataFrame:
    """Rows from the case's graph, half of the time with 5% of the features' cells missing.

    Each variable is a number or a yes/no at random, and each weight varies by a fifth. Of eight
    more variables that come first, three bear on the outcome and one on each other variable.
    """
    values = {f"other{i}": _draw(np.zeros(rows), i % 2 == 0, rng) for i in range(8)}
    others = iter(list(values))
    for name, parents in case.parents.items():
        weights = parents | {next(others): 0.25 for _ in range(3 if name == "y" else 1)}
        mean = sum(
            weight * rng.uniform(0.8, 1.2) * (values[p] - values[p].mean()) / values[p].std()
            for p, weight in weights.items()
        )
        values[name] = _draw(np.asarray(mean), rng.random() < (0.75 if name == "y" else 0.5), rng)
    frame = pd.DataFrame({name: v for name, v in values.items() if not name.startswith("_")})
    holes = (rng.random(frame.shape) < rng.choice([0, 0.05])) & (frame.columns != "y")
    return frame.mask(holes)


def _draw(mean: Floats, binary: bool, rng: np.random.Generator) -> Floats:
    """A yes/no is logistic, on a scale that makes a weight mean about the same for both kinds."""
    if binary:
        return (rng.random(len(mean)) < expit(1.7 * mean - 0.5)).astype(float)
    return mean + rng.standard_normal(len(mean))


def paradox(frame: pd.DataFrame, dictionary: Path | None) -> Finding | None:
    settings = Settings.of({"target": "y", "models": "ebm,network", "dictionary": dictionary})
    findings = pipeline.examine(settings, frame).findings
    return next((f for f in findings if f.kind == "paradox" and f.features == ("x",)), None)


def verdict(case: Case, finding: Finding | None) -> str:
    if finding is None:
        return "No paradox raised"
    if finding.role == "cannot tell":
        return "Cannot tell"
    return (
        "Right" if finding.role == case.role and finding.turned_by[0] in case.turners else "Wrong"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=30, help="For each case.")
    parser.add_argument("--seed", type=int, default=FIRST_SEED)
    parser.add_argument("--undeclared", action="store_true", help="Give no time order.")
    args = parser.parse_args()
    print(f"| Case | {' | '.join(VERDICTS)} |\n|---|---|---|---|---|")
    total = Counter[str]()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "dictionary.csv")
        for number, (name, case) in enumerate(CASES.items()):
            counts = Counter[str]()
            for seed in range(args.seed, args.seed + args.tables):
                rng = np.random.default_rng([seed, number])
                frame, dictionary = plant(case, ROWS[seed % len(ROWS)], rng)
                dictionary.to_csv(path, index=False)
                counts[verdict(case, paradox(frame, None if args.undeclared else path))] += 1
            total += counts
            print(f"| {name} | {' | '.join(str(counts[v]) for v in VERDICTS)} |", flush=True)
    shares = (f"{total[v]} ({total[v] / total.total():.1%})" for v in VERDICTS)
    print(f"| All | {' | '.join(shares)} |")


if __name__ == "__main__":
    main()
