"""Where the heavy steps run: in processes on this machine, or on a Dask cluster.

If a cluster loses its last worker, the batch waits for another.
"""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from multiprocessing.connection import Connection, wait
from pathlib import Path
from queue import SimpleQueue
from typing import Any

import gam_audit
from gam_audit.errors import AuditError, InputError, MissingExtraError

CLUSTER_WAIT = 30
_THREAD_LIMITS = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "LOKY_MAX_CPU_COUNT",
)


class WorkerDiedError(AuditError):
    def __init__(self) -> None:
        super().__init__("Its worker process died each time it was tried, perhaps out of memory.")


@dataclass(frozen=True, slots=True)
class Workers:
    """`run` blocks until a task is done; `count` tasks can be under way at once.

    A task whose worker dies is tried again, and raises WorkerDiedError if that keeps happening.
    """

    count: int
    run: Callable[[Callable[[], Any]], Any]


@contextmanager
def local(count: int, cores: int) -> Iterator[Workers]:
    """Each process is a pool of its own, so that a death takes only the task that caused it."""
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    pools: list[ProcessPoolExecutor] = []
    idle: SimpleQueue[ProcessPoolExecutor] = SimpleQueue()

    def new() -> ProcessPoolExecutor:
        pools.append(ProcessPoolExecutor(1, context, _start, (lifeline, max(1, cores // count))))
        return pools[-1]

    def run(task: Callable[[], Any]) -> Any:
        pool = idle.get()
        try:
            for _ in range(2):
                try:
                    return pool.submit(task).result()
                except BrokenProcessPool:
                    if held.closed:
                        break
                    pool = new()
            raise WorkerDiedError
        finally:
            idle.put(pool)

    for _ in range(count):
        idle.put(new())
    try:
        yield Workers(count, run)
    except BaseException:
        held.close()  # Ends the workers at once. Otherwise they are left time to tidy up.
        raise
    finally:
        for pool in pools:
            pool.shutdown(cancel_futures=True)
        held.close()


@contextmanager
def cluster(address: str, shared: Path) -> Iterator[Workers]:
    """Workers must run this version of gam-audit and see the `shared` file where we do."""
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise MissingExtraError("--scheduler", "cluster") from None

    try:
        client = distributed.Client(address, timeout=CLUSTER_WAIT, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(f"No Dask scheduler answers at {address}.") from None

    def run(task: Callable[[], Any]) -> Any:
        try:
            return client.submit(task, pure=False).result()
        except distributed.KilledWorker:
            raise WorkerDiedError from None
        except distributed.CancelledError:
            raise AuditError(f"The connection to the scheduler at {address} was lost.") from None

    with client:
        try:
            client.wait_for_workers(1, timeout=CLUSTER_WAIT)
        except TimeoutError:
            raise InputError(f"The scheduler at {address} has no workers.") from None
        for worker, seen in client.run(_seen, shared, on_error="return").items():
            if seen != _seen(shared):
                raise InputError(
                    f"The worker {worker} must run gam-audit {gam_audit.__version__} "
                    f"and share the folder {shared.parent} with this machine."
                )
        yield Workers(sum(client.nthreads().values()), run)


def _seen(shared: Path) -> tuple[str, bytes]:
    return gam_audit.__version__, shared.read_bytes()


def _start(lifeline: Connection, threads: int) -> None:
    """Runs in a new worker before NumPy is imported, which is when it reads its limits."""
    os.environ.update(dict.fromkeys(_THREAD_LIMITS, str(threads)))
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Their progress bars would tear the batch's own.
    sys.stderr = Path(os.devnull).open("w")  # noqa: SIM115

    def end_with_the_parent() -> None:
        wait([lifeline])
        os._exit(0)

    threading.Thread(target=end_with_the_parent, daemon=True).start()
