"""Time and memory to read and type a large CSV file, each in a process of its own.

The file has 40 measurements, 8 categories, an identifier and an outcome. In a second one, a cell in
a hundred of every measurement is `<5` or a word.
"""

import argparse
import multiprocessing
import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from gam_audit.data.prepare import prepare
from gam_audit.data.settings import TableSettings


def write(path: Path, rows: int, remarks: bool) -> None:
    """40 measurements with a tenth missing, 8 categories, an identifier and an outcome."""
    rng, wards = np.random.default_rng(0), pa.array(["medical", "surgical", "cardiac", "neuro"])
    labs = {
        f"lab{i}": pa.array(rng.normal(50, 20, rows).round(3), mask=rng.random(rows) < 0.1)
        for i in range(40)
    }
    if remarks:
        words = pa.array(["<5", "haemolysed"]).take(rng.integers(0, 2, rows))
        labs = {
            name: pc.if_else(rng.random(rows) < 0.01, words, values.cast(pa.string()))
            for name, values in labs.items()
        }
    levels = {f"ward{i}": wards.take(rng.integers(0, 4, rows)) for i in range(8)}
    keys = {"code": [f"P{row}" for row in range(rows)], "died": rng.integers(0, 2, rows)}
    pyarrow.csv.write_csv(pa.table(labs | levels | keys), path)


def measure(path: Path) -> tuple[float, float]:
    """Seconds, and peak gigabytes as Linux reports them."""
    start = time.perf_counter()
    prepare(path, TableSettings(target="died"))
    return time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[100_000, 1_000_000])
    sizes = parser.parse_args().rows
    print("| Rows × 50 columns | Measurements | File | Time | Peak memory |\n|---|---|---|---|---|")
    fresh = multiprocessing.get_context("spawn")
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, fresh, max_tasks_per_child=1) as pool,
    ):
        path = Path(folder, "table.csv")
        for rows, remarks in product(sizes, (False, True)):
            pool.submit(write, path, rows, remarks).result()
            seconds, peak = pool.submit(measure, path).result()
            size = path.stat().st_size / 1e6
            kind = "1% text" if remarks else "numbers"
            print(f"| {rows:,} | {kind} | {size:.0f} MB | {seconds:.1f} s | {peak:.2f} GB |")


if __name__ == "__main__":
    main()
