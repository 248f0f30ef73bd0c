"""Time whole commands as a user starts them.

Usage: python -m benchmarks speed.commands peer|commands|wide|million

`peer` reads GUSTO from the folder that GAM_AUDIT_DATA names.

Each time is that of a fresh process, from its start to its last file, with no LLM, and with the
package compiled to bytecode as pip leaves it. `peer` sets the whole of `run` against only the fit
of interpret's default EBM on both cores, fitted and scored on the same rows. Our lighter schedule
was chosen on real tables, and these two were among those that it was checked on. `commands` runs
on simulated tables of 30 features, and `wide` on 5,000 rows of 100 and of 400.
"""

from __future__ import annotations

import argparse
import compileall
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit

import gam_audit
from gam_audit.data import demo
from gam_audit.data.prepare import prepare
from gam_audit.models import holdout
from gam_audit.settings import Settings

_API = "import gam_audit, pandas; gam_audit.audit(pandas.read_csv('t.csv'), target='y').save('api')"
# In order: later commands read what earlier ones wrote.
_COMMANDS = {
    "run": "run t.csv --target y --out a",
    "run --models contextual": "run t.csv --target y --models contextual --context x00,c01 --out c",
    "run --models network": "run t.csv --target y --models network --out n",
    "network save": "network save n --out n.bif",
    "prompts export": "prompts export a --llm any --out requests.jsonl",
    "decide": "decide a 1 to-fix --reason Timed --by Benchmark --decisions decisions.csv",
    "review create": "review create a --reviewers A,B,C,D --out study",
    "review status": "review status study",
    "review report": "review report study",
    "repair --findings": "repair a --findings 1",
    "repair --apply": "repair a --apply --out r",
    "run --model": "run t.csv --target y --model r/model.pkl --out b",
    "run --model, no rows": "run --model r/model.pkl --out m",
    "diff": "diff a b --out d",
    "batch --by, two groups": "batch t.csv --target y --by c00 --out batch",
}


def timed(folder: Path, *arguments: str) -> tuple[float, float]:
    """Seconds and peak megabytes of a fresh Python process."""
    start = time.perf_counter()
    with (folder / "log").open("w") as log:
        child = subprocess.Popen([sys.executable, *arguments], cwd=folder, stdout=log, stderr=log)
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit((folder / "log").read_text())
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def command(folder: Path, *arguments: str) -> tuple[float, float]:
    return timed(folder, "-m", "gam_audit", *arguments)


def write_table(path: Path, rows: int, columns: int) -> None:
    """Four columns in five are numbers, some with gaps. One has a step, one a code for missing."""
    rng = np.random.default_rng(rows)
    shared, score, table = rng.normal(size=rows), np.zeros(rows), {}
    for index in range(columns * 4 // 5):
        z = 0.4 * shared + 0.92 * rng.normal(size=rows)
        values = np.round((50 + 10 * z, np.exp(z), 80 + 15 * z)[index % 3], (1, 2, 0)[index % 3])
        table[f"x{index:02d}"] = np.where(rng.random(rows) < 0.2 * (index % 4 == 3), np.nan, values)
        score += 0.2 * z * (index % 2) * (-1) ** (index // 2)
    for index in range(columns // 5):
        table[f"c{index:02d}"] = rng.choice(list("abcdefgh")[: 2 + index % 7], rows)
    table["y"] = (rng.random(rows) < expit(score + (table["x01"] > 2) - 1.5)).astype(int)
    table["x00"][rng.random(rows) < 0.05] = 0
    pd.DataFrame(table).to_csv(path, index=False)


def in_child(path: Path, rows: int, columns: int) -> None:
    """Write a table from another process: a child inherits its parent's peak memory."""
    call = f"write_table(Path({str(path)!r}), {rows}, {columns})"
    subprocess.run(
        [sys.executable, "-c", f"from benchmarks.speed.commands import *; {call}"], check=True
    )


def peer(folder: Path) -> None:
    """The whole run, against interpret's default fit on the same training rows."""
    from interpret.glassbox import ExplainableBoostingClassifier

    gusto = Path(os.environ["GAM_AUDIT_DATA"], "gusto.csv.gz")
    print("| Table | `run` | interpret's fit | Ratio | Our AUROC | interpret's AUROC |")
    for data, target in ((demo.DATA, "hospdead"), (gusto, "day30")):
        ours, _ = command(folder, "run", str(data), "--target", target)
        area = json.loads((folder / "audit/audit.json").read_bytes())["models"][0]["metrics"]
        training, held = holdout.split(prepare(data, Settings(target=target)), seed=0)
        start = time.perf_counter()
        model = ExplainableBoostingClassifier(n_jobs=-1).fit(training.features, training.y)
        theirs = time.perf_counter() - start
        other = holdout.metrics(held, model.predict_proba(held.features)[:, 1])
        print(
            f"| {data.name} | {ours:.1f} s | {theirs:.0f} s | {theirs / ours:.1f}× "
            f"| {area['auroc']:.4f} | {other['auroc']:.4f} |",
            flush=True,
        )


def commands(folder: Path) -> None:
    print(f"--help: {np.median([command(folder, '--help')[0] for _ in range(9)]):.2f} s")
    seconds, _ = command(folder, "demo")
    print(f"demo: {seconds:.1f} s, {(folder / 'demo/report.html').stat().st_size / 1e6:.2f} MB")
    places = [folder / str(rows) for rows in (2000, 100_000)]
    for place in places:
        place.mkdir()
        in_child(place / "t.csv", int(place.name), 30)
    print("| Command | 2,000 rows | 100,000 rows |")
    calls = {name: ["-m", "gam_audit", *words.split()] for name, words in _COMMANDS.items()}
    for name, call in (calls | {"audit(frame).save()": ["-c", _API]}).items():
        cells = ("{:.1f} s, {:.0f} MB".format(*timed(place, *call)) for place in places)
        print(f"| `{name}` |", " | ".join(cells), "|", flush=True)


def wide(folder: Path) -> None:
    """CPU time by width, less that of the imports."""

    def spent(*arguments: str) -> tuple[float, float]:
        before = os.times()
        seconds, after = timed(folder, *arguments)[0], os.times()
        return seconds, sum(after[2:4]) - sum(before[2:4])

    _, start = spent("-c", "import gam_audit.runs, gam_audit.pipeline, gam_audit.models.ebm")
    for columns in (100, 400):
        in_child(folder / "t.csv", 5_000, columns)
        seconds, cpu = spent("-m", "gam_audit", "run", "t.csv", "--target", "y")
        print(f"{columns} columns: {seconds:.1f} s, and {cpu - start:.1f} s of CPU after start-up")


def million(folder: Path) -> None:
    in_child(folder / "t.csv", 1_000_000, 50)
    seconds, megabytes = command(folder, "run", "t.csv", "--target", "y")
    size = (folder / "audit/report.html").stat().st_size / 1e6
    print((folder / "log").read_text())
    print(f"1,000,000 × 50: {seconds:.0f} s, {megabytes:.0f} MB, a report of {size:.2f} MB")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (peer, commands, wide, million)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    compileall.compile_dir(Path(gam_audit.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        parts[parser.parse_args().part](Path(scratch))
