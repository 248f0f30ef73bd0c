"""Each encoder's error and time, beside contextualized-ml; or, with --scale, on long tables.

python -m benchmarks contextual.slopes --peer PYTHON
python -m benchmarks contextual.slopes --scale 125000 500000

Each shape is one table of 5,000 rows, with 5 contexts and 10 predictors, of which 4 vary. The error
is the mean squared error of the coefficients on 2,000 new rows. PYTHON has contextualized-ml 0.2.9,
which runs at its defaults and is not seeded, so its figures move from run to run. Each timed fit
has a fresh process, and includes compilation but not imports. Long tables have 20 predictors, and
their memory is the peak of the whole process.
"""

from __future__ import annotations

import argparse
import resource
import subprocess
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, get_args

import numpy as np

from benchmarks.contextual.tables import SHAPES, simulate
from gam_audit.components.grid import Floats
from gam_audit.models.contextual.estimators import ContextualRegressor
from gam_audit.models.contextual.varying import load_encoder
from gam_audit.models.settings import Encoder

ENCODERS: tuple[Encoder, ...] = get_args(Encoder)
NEW_ROWS = 2000


class Result(NamedTuple):
    """Mean squared error of the coefficients on new rows, time to fit, and peak memory."""

    error: float
    seconds: float
    gigabytes: float = np.nan

    def __str__(self) -> str:
        return f"{self.error:.4f} in {self.seconds:.2f} s"


def ours(encoder: Encoder, shape: str, seed: int, rows: int, predictors: int) -> Result:
    table = simulate(shape, seed, rows=rows + NEW_ROWS, predictors=predictors)
    frame, model = table.frame, ContextualRegressor(list(table.context.columns), encoder)
    # Neither side is charged for importing its libraries.
    load_encoder(encoder)
    start = time.perf_counter()
    model.fit(frame.iloc[:rows], table.y[:rows])
    seconds = time.perf_counter() - start
    errors = model.coefficients(frame.iloc[rows:]).to_numpy() - table.coefficients[rows:]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    return Result(float(np.mean(errors**2)), seconds, peak)


def run_peer(python: Path, **arrays: Any) -> tuple[Floats, float]:
    """The peer's parameters at `new_c`, and the seconds of its fit, from the script in peers/."""
    script = Path(__file__).parents[1] / "peers" / "contextualized_ml.py"
    with TemporaryDirectory() as folder:
        np.savez(Path(folder, "in"), **arrays)
        command = [str(python.absolute()), str(script), "in.npz", "out.npz"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        with np.load(Path(folder, "out.npz")) as out:
            return out["parameters"], float(out["seconds"])


def peer(python: Path, shape: str, seed: int, rows: int) -> Result:
    table = simulate(shape, seed, rows=rows + NEW_ROWS)
    c, x = table.context.to_numpy(), table.predictors.to_numpy()
    fitted, seconds = run_peer(python, c=c[:rows], x=x[:rows], y=table.y[:rows], new_c=c[rows:])
    return Result(float(np.mean((fitted - table.coefficients[rows:]) ** 2)), seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", type=Path, help="a Python that has contextualized-ml")
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=list(SHAPES))
    parser.add_argument("--encoders", nargs="+", choices=ENCODERS, default=ENCODERS)
    parser.add_argument("--rows", type=int, default=5000)
    parser.add_argument("--scale", type=int, nargs="+", metavar="ROWS", help="with 20 predictors")
    parser.add_argument("--seed", type=int, default=100)
    options = parser.parse_args()
    # Each fit has a process of its own, so it pays for its compilation and shows its own memory.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        if options.scale:
            print("| Encoder | Rows | Error | Seconds | Peak GB |\n|---|---|---|---|---|")
            for encoder, rows in product(options.encoders, options.scale):
                run = pool.submit(ours, encoder, "smooth", options.seed, rows, 20).result()
                print(
                    f"| {encoder} | {rows:,} | {run.error:.5f} | {run.seconds:.1f} "
                    f"| {run.gigabytes:.2f} |"
                )
            return
        names = [*options.encoders, *["contextualized-ml"] * bool(options.peer)]
        print(f"| Slopes | {' | '.join(names)} |\n|---|{'---|' * len(names)}")
        for shape in options.shapes:
            runs = [
                pool.submit(ours, encoder, shape, options.seed, options.rows, 10).result()
                for encoder in options.encoders
            ]
            if options.peer:
                runs.append(peer(options.peer, shape, options.seed, options.rows))
            print(f"| {shape} | {' | '.join(map(str, runs))} |", flush=True)


if __name__ == "__main__":
    main()
