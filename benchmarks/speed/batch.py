"""`gam-audit batch` on copies of the pneumonia model, each with its effects scaled differently.

python -m benchmarks speed.batch scale      200 models, their memory, and a rerun
python -m benchmarks speed.batch workers    two workers against one
python -m benchmarks speed.batch llm        how much of the allowed concurrency is in use

The model has 46 main effects and 10 pairs, and no rows. Times are for the whole command, and memory
is that of all its processes together. The LLM is a server on loopback that answers after 0.5 s, and
the share in use is the time in calls over 8 times the time elapsed.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import psutil

from benchmarks.llm.server import Server

Rows = dict[str, str]

CONCURRENCY = 8
LATENCY = 0.5


@dataclass(frozen=True, slots=True)
class Run:
    """`memory` holds the megabytes of all the command's processes, sampled through the run."""

    seconds: float
    memory: list[float]


def write_models(folder: Path, count: int) -> None:
    model = json.loads(Path(os.environ["GAM_AUDIT_DATA"], "pneumonia-model.json").read_bytes())
    rng = np.random.default_rng(0)
    folder.mkdir()
    for index in range(count):
        features = [
            term | {"additive": (np.array(term["additive"]) * rng.uniform(0.5, 1.5)).tolist()}
            for term in model["features"]
        ]
        (folder / f"model-{index:03}.json").write_text(json.dumps(model | {"features": features}))


def batch(models: Path, out: Path, *options: str) -> Run:
    command = [sys.executable, "-m", "gam_audit", "batch", str(models), "--out", str(out)]
    start, memory = time.perf_counter(), []
    with subprocess.Popen([*command, *options], stdout=sys.stderr) as running:
        process = psutil.Process(running.pid)
        while running.returncode is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                memory.append(sum(member.memory_info().rss for member in family) / 1e6)
            with suppress(subprocess.TimeoutExpired):
                running.wait(0.5)
    assert running.returncode == 0
    return Run(time.perf_counter() - start, memory)


def scale(models: Path, scratch: Path) -> Rows:
    first, again = (batch(models, scratch / "out", "--workers", "2") for _ in range(2))
    peaks = (f"{part.max():,.0f}" for part in np.array_split(np.array(first.memory), 4))
    return {
        "Full reports, 2 workers": f"{first.seconds:.1f} s",
        "Peak memory in each quarter of that run": f"{', '.join(peaks)} MB",
        "Rerun": f"{again.seconds:.1f} s",
    }


def workers(models: Path, scratch: Path) -> Rows:
    one, two = (batch(models, scratch / n, "--workers", n).seconds for n in "12")
    return {"1 worker": f"{one:.1f} s", "2 workers": f"{two:.1f} s ({one / two:.2f}×)"}


def llm(models: Path, scratch: Path) -> Rows:
    with Server(latency=LATENCY) as server:
        options = ["--llm", "scripted", "--llm-url", server.url]
        run = batch(models, scratch / "out", *options, "--llm-concurrency", str(CONCURRENCY))
    busy = len(server.calls) * LATENCY / CONCURRENCY
    return {
        f"Calls of {LATENCY} s; most at once": f"{len(server.calls):,}; {server.peak}",
        "Concurrency in use, first call to last": f"{busy / server.span:.1%}",
        "Concurrency in use, whole command": f"{busy / run.seconds:.1%} of {run.seconds:.1f} s",
    }


PARTS: dict[str, tuple[Callable[[Path, Path], Rows], int]] = {
    "scale": (scale, 200),
    "workers": (workers, 200),
    "llm": (llm, 24),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("--models", type=int, help="Default: 200, or 24 with the LLM.")
    args = parser.parse_args()
    measure, usual = PARTS[args.part]
    count = args.models or usual
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["GAM_AUDIT_CACHE"] = scratch
        write_models(Path(scratch, "models"), count)
        rows = measure(Path(scratch, "models"), Path(scratch))
    print(f"| {count} models | Measured |\n|---|--:|")
    for name, figure in rows.items():
        print(f"| {name} | {figure} |")


if __name__ == "__main__":
    main()
