"""Batches on real processes, some of which are killed."""

import os
import pickle
import subprocess
import sys
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import psutil
import pytest
from sklearn.linear_model import LogisticRegression

from gam_audit.batch import workers
from gam_audit.cli.main import main

COMMAND = [sys.executable, "-m", "gam_audit", "batch"]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def finished(out):
    return list(Path(out).glob("*/.receipt.json"))


def test_mixed_formats_with_one_corrupt_file_give_every_other_audit(curves, cohort, audits, capsys):
    rows = cohort(200)
    curves("models/score.csv")
    model = LogisticRegression().fit(rows[["age"]], rows["died"])
    Path("models/linear.pkl").write_bytes(pickle.dumps(model))
    Path("models/corrupt.pkl").write_bytes(pickle.dumps(model)[:100])
    rows.to_csv("rows.csv", index=False)
    Path("m.yaml").write_text("audits: [models, {data: rows.csv, target: died}]")
    assert main(["batch", "m.yaml", "--out", "out", "--workers", "2"]) == 3
    assert audits().keys() == {"score", "linear", "rows"}
    assert "Failed: corrupt: Cannot load" in capsys.readouterr().out
    assert Path("out/index.html").is_file()


def test_a_task_that_kills_its_worker_takes_no_other_with_it():
    with workers.local(1, 1) as pool:
        with pytest.raises(workers.WorkerDiedError):
            pool.run(partial(os._exit, 1))
        pid = pool.run(os.getpid)
        psutil.Process(pid).kill()
        assert pool.run(os.getpid) != pid


def test_a_killed_batch_leaves_no_worker_and_resumes(curves, batch, audits):
    files = [curves(f"{i}.csv", step=i / 10) for i in range(20)]
    with subprocess.Popen([*COMMAND, *files, "--out", "out", "--workers", "1"]) as running:
        wait_until(lambda: len(finished("out")) >= 2)
        children = psutil.Process(running.pid).children()
        running.kill()

    def gone(child):
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_until(lambda: all(map(gone, children)))
    assert batch(*files) == 0
    assert 0 < batch.steps.count("_examine") < 20
    assert len(audits()) == 20


def test_a_dask_cluster_that_loses_a_worker_gives_the_local_results(curves, batch, audits):
    distributed = pytest.importorskip("distributed")
    files = [curves(f"{i}.csv", step=i / 10) for i in range(20)]
    with ExitStack() as stack:

        def start(*command):
            process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        here = "127.0.0.1"
        scheduler = stack.enter_context(
            distributed.LocalCluster(n_workers=0, host=here, dashboard_address=f"{here}:0")
        )
        worker = [sys.executable, "-m", "distributed.cli.dask_worker", scheduler.scheduler_address]
        worker += ["--nthreads", "1", "--no-nanny", "--no-dashboard", "--host", here]
        victim, _ = start(*worker), start(*worker)
        wait_until(lambda: len(scheduler.scheduler.workers) == 2)
        running = start(
            *COMMAND, *files, "--out", "far", "--scheduler", scheduler.scheduler_address
        )
        wait_until(lambda: len(finished("far")) >= 2)
        victim.kill()
        assert len(finished("far")) < 20
        assert running.wait(120) == 0

    assert batch(*files) == 0
    assert audits("far") == audits("out")
    assert Path("far/findings.csv").read_bytes() == Path("out/findings.csv").read_bytes()
