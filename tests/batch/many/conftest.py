import json
from contextlib import contextmanager

import numpy as np
import pandas as pd
import pytest

from gam_audit.batch import workers
from gam_audit.cli.main import main


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def curves(tmp_path):
    """Write a small model, as a table of curves, in which risk steps up at a urea of 35."""

    def write(name, step=1.5, feature="urea"):
        x = np.arange(5, 80)
        effect = x / 100 + step * (x >= 35)
        table = {
            "feature": feature,
            "x": x,
            "effect": effect,
            "se": 0.03,
            "n": 100,
            "link": "logit",
        }
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        pd.DataFrame(table).to_csv(tmp_path / name, index=False)
        return name

    return write


@pytest.fixture
def cohort():
    def rows(n, seed=0, **columns):
        rng = np.random.default_rng(seed)
        age = rng.integers(20, 90, n)
        died = rng.random(n) < 1 / (1 + np.exp((60 - age) / 15))
        return pd.DataFrame({"age": age, "died": died.astype(int), **columns})

    return rows


@pytest.fixture
def batch(monkeypatch):
    """Run the command with this process as its worker. `steps` names the tasks of the last run."""

    @contextmanager
    def here(count, cores):
        def run_task(task):
            run.steps.append(task.args[0].func.__name__)
            return task()

        yield workers.Workers(1, run_task)

    def run(*arguments):
        run.steps = []
        return main(["batch", *arguments, "--out", "out"])

    monkeypatch.setattr(workers, "local", here)
    return run


@pytest.fixture
def audits(tmp_path):
    """Every audit.json in a batch's folder by name, less the time at which it was made."""

    def read(out="out"):
        found = {
            p.parent.name: json.loads(p.read_bytes()) for p in tmp_path.glob(f"{out}/*/audit.json")
        }
        for audit in found.values():
            del audit["provenance"]["created"]
        return found

    return read
