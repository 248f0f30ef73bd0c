"""Structure learning on 5,000 rows, beside pgmpy and pyAgrum.

python -m benchmarks.network --pgmpy /path/to/its/python
"""

from __future__ import annotations

import argparse
import json
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import pyagrum as gum

from benchmarks.network_truths import Links, Tally, data_folder, links_of, random_network, skeleton
from gam_audit.models.network.bayesian import BayesianNetwork

ROWS = 5_000
# The defaults were chosen on seeds 0 and 1 of the three published networks.
FIRST_SEED = 100
OURS = "gam-audit"

_PYAGRUM = {
    f"{search}, {score}": (method, f"useScore{score}")
    for search, method in (
        ("hill climbing", "useGreedyHillClimbing"),
        ("tabu", "useLocalSearchWithTabuList"),
        ("thick thinning", "useGreedyThickThinning"),
    )
    for score in ("BDeu", "BIC")
} | {"MIIC, MDL": ("useMIIC",), "MIIC, NML": ("useMIIC", "useNMLCorrection")}


def pyagrum(path: Path) -> Iterator[tuple[str, Links]]:
    for name, calls in _PYAGRUM.items():
        learner = gum.BNLearner(str(path), ["?"])
        for call in calls:
            getattr(learner, call)()
        yield name, skeleton(map(learner.nameFromId, arc) for arc in learner.learnDAG().arcs())


def pgmpy(python: str, paths: Sequence[Path]) -> Iterator[tuple[Links, float]]:
    script = Path(__file__).with_name("network_pgmpy.py")
    output = subprocess.run([python, script, *paths], stdout=subprocess.PIPE, check=True).stdout
    for result in map(json.loads, output.splitlines()):
        yield skeleton(result["edges"]), result["seconds"]


def compare(name: str, truths: Sequence[BayesianNetwork], python: str | None, folder: Path) -> str:
    """One line of the table: errors and seconds are means over the samples."""
    tallies: dict[str, Tally] = defaultdict(Tally)
    seconds, sure, paths = defaultdict[str, float](float), Tally(), []
    for seed, truth in enumerate(truths, FIRST_SEED):
        frame = truth.sample(ROWS, seed)
        # Peers get plain labels, and everyone a column order that tells nothing.
        frame = frame[np.random.default_rng(seed).permutation(frame.columns)]
        plain = pd.DataFrame({c: "s" + frame[c].cat.codes.astype(str) for c in frame})
        paths.append(folder / f"{seed}.csv")
        plain.to_csv(paths[-1], index=False)
        start = time.perf_counter()
        learned = BayesianNetwork.learn(frame)
        seconds[OURS] += time.perf_counter() - start
        sure = sure.plus(links_of(learned, 0.9), links_of(truth))
        for method, found in [(OURS, links_of(learned)), *pyagrum(paths[-1])]:
            tallies[method] = tallies[method].plus(found, links_of(truth))
    for truth, (found, took) in zip(truths, pgmpy(python, paths) if python else (), strict=False):
        tallies["pgmpy"] = tallies["pgmpy"].plus(found, links_of(truth))
        seconds["pgmpy"] += took

    def errors(method: str) -> str:
        tally = tallies.get(method)
        return f"{tally.errors / len(truths):.1f} ({tally.f1:.3f})" if tally else "not run"

    best = min(_PYAGRUM, key=lambda method: tallies[method].errors)
    times = (f"{seconds[m] / len(truths):.2f}" if m in seconds else "" for m in (OURS, "pgmpy"))
    cells = (name, errors(OURS), errors("pgmpy"), f"{errors(best)}, {best}")
    return f"| {' | '.join((*cells, f'{sure.true} of {sure.true + sure.false}', *times))} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pgmpy", metavar="PYTHON", help="A Python that has pgmpy installed.")
    parser.add_argument("--samples", type=int, default=5)
    args = parser.parse_args()
    cases = {
        name: [BayesianNetwork.load(data_folder() / "bif" / f"{name}.bif")] * args.samples
        for name in ("alarm", "insurance", "child")
    }
    rng = np.random.default_rng(FIRST_SEED)
    cases["random, 30 nodes"] = [random_network(30, rng) for _ in range(args.samples)]
    print(
        "| Network | gam-audit: errors (F1) | pgmpy | pyAgrum's best | Links at 0.9 or more that "
        "are true | gam-audit, s | pgmpy, s |\n|---|---|---|---|---|---|---|"
    )
    with tempfile.TemporaryDirectory() as folder:
        for name, truths in cases.items():
            print(compare(name, truths, args.pgmpy, Path(folder)), flush=True)


if __name__ == "__main__":
    main()
