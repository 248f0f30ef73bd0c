"""Contextual Bayesian networks beside one population network and contextualized-ml; or on Sachs.

python -m benchmarks contextual.networks --peer PYTHON [--truths mixture --seeds 101 102]
python -m benchmarks contextual.networks --sachs

Networks are learned from 2,000 rows with the structure unknown, and scored by the mean squared
error of all weights on 2,000 new rows. "One network" is the mean of the true networks, which no
population network can beat. The peer is not seeded, and its noise can be as large as the spline's
lead over it.

    chain       x₀ → x₁ → x₂ → x₃ with weights c − 2, c² and c³, and x₀ → x₃ with c, in [1, 2]
    mixture     8 nodes; 3 contexts mix 4 random DAGs of 6 edges that share an order
    reversing   each row follows one of 4 such DAGs, each with an order of its own

Sachs is the logarithms of 11 proteins in 7,466 cells, with the 9 conditions as the context, against
a reference graph of 20 edges. Directions are ignored.
"""

from __future__ import annotations

import argparse
import os
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.contextual.network_tables import TRUTHS, Sample
from benchmarks.contextual.slopes import ENCODERS, NEW_ROWS, Result, run_peer
from gam_audit import pipeline
from gam_audit.models.contextual.networks.estimator import ContextualNetwork
from gam_audit.models.contextual.varying import load_encoder
from gam_audit.models.settings import Encoder
from gam_audit.settings import Settings

FAMILIES = ("contextual-network", "contextual-markov", "contextual-correlation")


def samples(truth: str, seed: int, rows: int) -> tuple[Sample, Sample]:
    """Rows to fit on, and new ones."""
    sample = TRUTHS[truth](rows + NEW_ROWS, np.random.default_rng(seed))
    return sample.take(slice(rows)), sample.take(slice(rows, None))


def ours(encoder: Encoder, old: Sample, new: Sample) -> Result:
    load_encoder(encoder)
    start = time.perf_counter()
    model = ContextualNetwork(old.contexts, encoder=encoder).fit(old.frame)
    seconds = time.perf_counter() - start
    return Result(new.error(model.networks(new.frame)), seconds)


def peer(python: Path, old: Sample, new: Sample) -> Result:
    weights, seconds = run_peer(python, c=old.context, x=old.values, new_c=new.context)
    # The peer gets whichever reading of its matrix, rows as sources or as targets, suits it better.
    return Result(min(new.error(weights), new.error(weights.swapaxes(1, 2))), seconds)


def sachs(folder: Path) -> None:
    """Links among the logarithms of 11 proteins, against the 20 of the reference graph."""
    cells = pd.read_csv(folder / "sachs_continuous.csv")
    frame = cells.drop(columns="condition").transform("log").join(cells["condition"])
    known = set(map(frozenset, pd.read_csv(folder / "edges_20.csv").to_numpy()))
    print("| Family | Reference edges found | Other links | Findings |\n|---|---|---|---|")
    for family in FAMILIES:
        record = pipeline.examine(Settings(models=(family,), context=("condition",)), frame)
        found = {frozenset((edge.source, edge.target)) for edge in record.models[0].edges}
        print(
            f"| {family} | {len(found & known)} | {len(found - known)} | {len(record.findings)} |"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", type=Path, help="a Python that has contextualized-ml")
    parser.add_argument("--truths", nargs="+", choices=TRUTHS, default=list(TRUTHS))
    parser.add_argument("--encoders", nargs="+", choices=ENCODERS, default=ENCODERS)
    parser.add_argument("--rows", type=int, default=2000)
    parser.add_argument("--seeds", type=int, nargs="+", default=[100])
    parser.add_argument("--sachs", action="store_true", help="read from GAM_AUDIT_DATA")
    options = parser.parse_args()
    if options.sachs:
        sachs(Path(os.environ["GAM_AUDIT_DATA"], "sachs"))
        return
    names = [*options.encoders, *["contextualized-ml"] * bool(options.peer), "One network"]
    print(f"| Weights | Seed | {' | '.join(names)} |\n|---|---|{'---|' * len(names)}")
    # Each fit has a process of its own, so it pays for its compilation.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for truth in options.truths:
            for seed in options.seeds:
                old, new = samples(truth, seed, options.rows)
                runs = [pool.submit(ours, name, old, new).result() for name in options.encoders]
                if options.peer:
                    runs.append(peer(options.peer, old, new))
                # No single network can do better than the mean of the true ones.
                best = new.error(new.weights.mean(axis=0))
                print(
                    f"| {truth} | {seed} | {' | '.join(map(str, runs))} | {best:.4f} |", flush=True
                )


if __name__ == "__main__":
    main()
