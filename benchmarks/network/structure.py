"""Structure learning on 5,000 rows, beside pgmpy and pyAgrum.

python -m benchmarks network.structure accuracy|speed --pgmpy /path/to/its/python

Each network gives five samples, with the columns shuffled. Our defaults were chosen on other
samples of the three published networks, and each random network is new. pgmpy 1.1.2 runs hill
climbing with BDeu. pyAgrum 3.3.1 gets the best of eight configurations for each network, chosen
with hindsight. Our time includes typing the columns, every link's probability and the tables;
pgmpy's is for one graph.
"""

from __future__ import annotations

import argparse
import json
import subprocess
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import pyagrum as gum

from benchmarks.network.truths import Links, Tally, data_folder, links_of, random_network, skeleton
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
    script = Path(__file__).parents[1] / "peers" / "pgmpy_search.py"
    output = subprocess.run([python, script, *paths], stdout=subprocess.PIPE, check=True).stdout
    for result in map(json.loads, output.splitlines()):
        yield skeleton(result["edges"]), result["seconds"]


def samples(
    truths: Sequence[BayesianNetwork], folder: Path
) -> tuple[list[pd.DataFrame], list[Path]]:
    """Rows in a column order that tells nothing, and the same with plain labels for the peers."""
    frames, paths = [], []
    for seed, truth in enumerate(truths, FIRST_SEED):
        frame = truth.sample(ROWS, seed)
        frames.append(frame[np.random.default_rng(seed).permutation(frame.columns)])
        paths.append(folder / f"{seed}.csv")
        plain = pd.DataFrame({c: "s" + frame[c].cat.codes.astype(str) for c in frames[-1]})
        plain.to_csv(paths[-1], index=False)
    return frames, paths


def accuracy(truths: Sequence[BayesianNetwork], python: str, folder: Path) -> dict[str, str]:
    """Errors are links false or missed, as a mean over the samples."""
    frames, paths = samples(truths, folder)
    tallies: dict[str, Tally] = defaultdict(Tally)
    sure, arrows = Tally(), Counter[bool]()
    for truth, frame, path, (peer, _) in zip(
        truths, frames, paths, pgmpy(python, paths), strict=True
    ):
        learned = BayesianNetwork.learn(frame)
        sure = sure.plus(links_of(learned, 0.9), links_of(truth))
        arrows.update(
            e.source in truth.nodes[e.target].parents for e in learned.edges if e.directed
        )
        for method, found in [(OURS, links_of(learned)), ("pgmpy", peer), *pyagrum(path)]:
            tallies[method] = tallies[method].plus(found, links_of(truth))
    errors = {name: f"{t.errors / len(truths):.1f} ({t.f1:.3f})" for name, t in tallies.items()}
    best = min(_PYAGRUM, key=lambda method: tallies[method].errors)
    return {
        "gam-audit: errors (F1)": errors[OURS],
        "pgmpy": errors["pgmpy"],
        "pyAgrum's best": f"{errors[best]}, {best}",
        "Links at 0.9 or more that are true": f"{sure.true} of {sure.true + sure.false}",
        "Arrows that are true": f"{arrows[True]} of {arrows.total()}",
    }


def speed(truths: Sequence[BayesianNetwork], python: str, folder: Path) -> dict[str, str]:
    """Mean seconds from a loaded table to the result."""
    frames, paths = samples(truths, folder)
    start = time.perf_counter()
    for frame in frames:
        BayesianNetwork.learn(frame)
    ours = (time.perf_counter() - start) / len(truths)
    theirs = sum(seconds for _, seconds in pgmpy(python, paths)) / len(truths)
    return {
        "gam-audit, s": f"{ours:.2f}",
        "pgmpy, s": f"{theirs:.2f}",
        "Ratio": f"{ours / theirs:.2f}",
    }


def main() -> None:
    parts = {"accuracy": (accuracy, 5), "speed": (speed, 2)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--pgmpy", metavar="PYTHON", required=True, help="A Python with pgmpy.")
    args = parser.parse_args()
    measure, count = parts[args.part]
    cases = {
        name: [BayesianNetwork.load(data_folder() / "bif" / f"{name}.bif")] * count
        for name in ("alarm", "insurance", "child")
    }
    rng = np.random.default_rng(FIRST_SEED)
    cases["random, 30 nodes"] = [random_network(30, rng) for _ in range(count)]
    with tempfile.TemporaryDirectory() as folder:
        for line, (name, truths) in enumerate(cases.items()):
            cells = measure(truths, args.pgmpy, Path(folder))
            if not line:
                print(f"| Network | {' | '.join(cells)} |\n|{'---|' * (len(cells) + 1)}")
            print(f"| {name} | {' | '.join(cells.values())} |", flush=True)


if __name__ == "__main__":
    main()
