"""Networks on other kinds of table: with missing cells, continuous, real (Sachs) and large.

python -m benchmarks network.tables [missing] [sachs] [large]

`missing` blanks cells completely at random in three samples of 5,000 rows. `sachs` sets 11 proteins
in 7,466 cells against a reference graph of 20 edges, ignoring directions. `large` times a random
network of 100 variables and 100,000 rows, from a loaded table to its tested components.
"""

from __future__ import annotations

import argparse
import time
from collections import defaultdict

import numpy as np
import pandas as pd

from benchmarks.network.structure import FIRST_SEED, ROWS
from benchmarks.network.truths import (
    Links,
    Tally,
    data_folder,
    gaussian_rows,
    links_of,
    random_network,
    skeleton,
)
from gam_audit import pipeline
from gam_audit.models.network.bayesian import BayesianNetwork
from gam_audit.settings import Settings

SAMPLES = 3


def missing() -> None:
    print("| Table | Cells missing | False | Missed | F1 | Links at 0.9 or more that are true |")
    print("|---|---|---|---|---|---|")
    alarm = BayesianNetwork.load(data_folder() / "bif" / "alarm.bif")
    tallies: dict[tuple[str, float], list[Tally]] = defaultdict(lambda: [Tally(), Tally()])
    for seed in range(FIRST_SEED, FIRST_SEED + SAMPLES):
        rng = np.random.default_rng(seed)
        tables = {
            "alarm": (alarm.sample(ROWS, seed), links_of(alarm)),
            "Gaussian, 30 nodes": gaussian_rows(30, ROWS, rng),
        }
        for name, (frame, truth) in tables.items():
            for share in (0, 0.1, 0.3):
                learned = BayesianNetwork.learn(frame.mask(rng.random(frame.shape) < share))
                every, sure = tallies[name, share]
                every = every.plus(links_of(learned), truth)
                tallies[name, share] = [every, sure.plus(links_of(learned, 0.9), truth)]
    for (name, share), (every, sure) in tallies.items():
        print(
            f"| {name} | {share:.0%} | {every.false / SAMPLES:.1f} | {every.missed / SAMPLES:.1f} "
            f"| {every.f1:.3f} | {sure.true} of {sure.true + sure.false} |"
        )


def sachs() -> None:
    frame = pd.read_csv(data_folder() / "sachs" / "sachs_continuous.csv")
    truth = skeleton(pd.read_csv(data_folder() / "sachs" / "edges_20.csv").to_numpy())
    pooled = frame.drop(columns="condition")
    print("| Network | Reference edges found, of 20 | Other links |\n|---|---|---|")
    for name, rows, family in (
        ("Bayesian, pooled", pooled, "network"),
        ("Markov, pooled", pooled, "markov"),
        ("Bayesian, with the condition as a node", frame, "network"),
    ):
        found = {link for link in _audited(rows, family) if "condition" not in link}
        print(f"| {name} | {len(found & truth)} | {len(found - truth)} |")


def large() -> None:
    print("| 100 variables × 100,000 rows | Seconds | False | Missed | F1 |\n|---|---|---|---|---|")
    rng = np.random.default_rng(FIRST_SEED)
    discrete = random_network(100, rng)
    for name, (frame, truth) in {
        "Discrete": (discrete.sample(100_000), links_of(discrete)),
        "Gaussian": gaussian_rows(100, 100_000, rng),
    }.items():
        start = time.perf_counter()
        tally = Tally().plus(_audited(frame, "network"), truth)
        seconds = time.perf_counter() - start
        print(f"| {name} | {seconds:.0f} | {tally.false} | {tally.missed} | {tally.f1:.3f} |")


def _audited(frame: pd.DataFrame, family: str) -> Links:
    (model,) = pipeline.examine(Settings.of({"models": family}), frame).models
    return skeleton((edge.source, edge.target) for edge in model.edges)


def main() -> None:
    parts = {part.__name__: part for part in (missing, sachs, large)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    for name in parser.parse_args().parts:
        parts[name]()
        print()


if __name__ == "__main__":
    main()
