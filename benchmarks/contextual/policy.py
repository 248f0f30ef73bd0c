"""How well a decision policy is recovered: on simulations, and on the AIM-94 insulin records.

The score is the correlation of the recovered weight with the true one in 500 new patients of 15
decisions each, as the mean of three seeds. The rule of Deuschel et al. (ICML 2024) is a weighted
sum of earlier events and time, which the encoder's direct path can express exactly. An alarm
(either of the last two observations was extreme) and a swing (the gap between them) are not, and
show what the recurrent unit manages.

In AIM-94 (65 patients, 9,444 pre-meal glucose readings) the action is whether regular insulin was
logged, and the observations are glucose and the meal. Each of three splits holds out one patient in
five. Only the policy sees earlier doses, so its lead over logistic regression shows how well those
predict the next, and not that the weight of glucose varies.
"""

from __future__ import annotations

import argparse
import os
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit

from gam_audit.components.grid import Floats
from gam_audit.data.prepare import prepare
from gam_audit.data.table import Table
from gam_audit.models import holdout
from gam_audit.models.contextual.policy import recover
from gam_audit.models.settings import ModelSettings

STEPS, COIN_FLIPS = 15, 4
SETTINGS = ModelSettings(target="action", group="patient", time="time")

Rule = Callable[[Floats, Floats], Floats]
"""The weight of the current observation, from (patients, steps) earlier ones and their actions."""

RULES: dict[str, Rule] = {
    # Deuschel et al., ICML 2024.
    "published": lambda x, a: x[:, -4] * (2 * a[:, -4] - 1) + x.shape[1] / STEPS,
    # No weighted sum of earlier events gives these two, so they try the recurrent unit.
    "alarm": lambda x, _: np.where(np.abs(x[:, -2:]).max(axis=1) > 1.4, 1.5, -0.5),
    "swing": lambda x, _: np.abs(x[:, -1] - x[:, -2]) - 1,
}


def simulate(rule: str, patients: int, seed: int) -> tuple[pd.DataFrame, Floats]:
    """Decisions in order of patient and time, and the true weight in each (NaN for a coin flip)."""
    random = np.random.default_rng(seed)
    x = random.uniform(-2, 2, (patients, STEPS))
    action, weight = random.integers(2, size=x.shape).astype(float), np.full(x.shape, np.nan)
    for t in range(COIN_FLIPS, STEPS):
        weight[:, t] = RULES[rule](x[:, :t], action[:, :t])
        action[:, t] = random.random(patients) < expit(weight[:, t] * x[:, t])
    patient, time = np.indices(x.shape).reshape(2, -1)
    frame = pd.DataFrame(
        {"patient": patient, "time": time, "x": x.ravel(), "action": action.ravel()}
    )
    return frame, weight.ravel()


def correlation(rule: str, patients: int, seed: int) -> float:
    """With the true weight, for 500 patients beyond those that the policy was learned from."""
    frame, truth = simulate(rule, patients + 500, seed)
    table = Table(
        frame[["x"]],
        {},
        y=frame["action"].to_numpy(),
        groups=frame["patient"].to_numpy(),
        time=frame["time"].to_numpy(float),
    )
    training = frame["patient"].to_numpy() < patients
    scored = ~training & np.isfinite(truth)
    return float(np.corrcoef(recover(table, training, seed).slopes[scored, 0], truth[scored])[0, 1])


def insulin(folder: Path) -> pd.DataFrame:
    """Whether regular insulin was logged at each pre-meal glucose reading."""
    log = pd.read_csv(folder / "aim94_decisions_derived.csv").rename(columns={"datetime": "time"})
    return log[["patient", "time", "meal", "glucose"]].assign(action=log["regular_dose"] > 0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=3)
    seeds = range(100, 100 + parser.parse_args().seeds)
    print("| Rule | Patients | Correlation with the true weight | Lowest |\n|---|---|---|---|")
    for patients in (200, 2000):
        for rule in RULES:
            found = [correlation(rule, patients, seed) for seed in seeds]
            print(f"| {rule} | {patients:,} | {np.mean(found):.3f} | {min(found):.3f} |")
    if folder := os.environ.get("GAM_AUDIT_DATA"):
        table = prepare(insulin(Path(folder)), SETTINGS)
        scores = []
        for seed in seeds:
            held = holdout.held_out(table, seed)
            policy, scored = recover(table, ~held, seed), table.take(np.flatnonzero(held))
            for name, chance in (("Policy", policy.chance), ("Logistic", policy.plain_chance)):
                scores.append({"model": name, **holdout.metrics(scored, chance[held])})
        print("\n| AIM-94, held-out patients | AUROC | Range | Brier score |\n|---|---|---|---|")
        for model, runs in pd.DataFrame(scores).groupby("model"):
            area, brier = runs["auroc"], runs["brier"].mean()
            print(
                f"| {model} | {area.mean():.3f} | {area.min():.2f}–{area.max():.2f} | {brier:.3f} |"
            )


if __name__ == "__main__":
    main()
