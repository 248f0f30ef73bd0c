"""The threads that an EBM is boosted on, with a progress bar if anyone is looking."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from threading import Lock
from typing import Any

import joblib
from joblib.parallel import ThreadingBackend

from gam_audit import progress

# A first guess at when early stopping ends a bag.
_USUAL_ROUNDS = 80
# A bag that has outlasted its estimate is taken to need this many times what it has had.
_OVERRUN = 1.2


@contextmanager
def threads(bags: int, terms: tuple[int, int], most_rounds: int) -> Iterator[None]:
    """`terms` counts the main effects and the pairs, which are boosted in that order.

    Boosting releases the GIL, and starting processes costs more than a small fit.
    """
    with progress.bar("Fitting", total=1) as bar:
        backend = "threading" if bar.disable else _Counted(bar, bags, terms, most_rounds)
        with joblib.parallel_config(backend=backend):
            yield


class _Counted(ThreadingBackend):
    """Hands each bag a callback. One given to the estimator would make it start a process."""

    def __init__(self, bar: Any, bags: int, terms: tuple[int, int], most_rounds: int) -> None:
        super().__init__()
        self._bar, self._terms, self._most, self._turn = bar, terms, most_rounds, Lock()
        self._rounds = [[0.0] * bags for _ in terms]
        self._ended: list[list[float]] = [[] for _ in terms]
        self._begun = 0

    def effective_n_jobs(self, n_jobs: int) -> int:
        """With one, joblib would pass this backend by."""
        return max(2, int(super().effective_n_jobs(n_jobs)))

    def submit(self, func: Any, callback: Any = None) -> Any:
        func.items = [self._watched(*item) for item in func.items]
        return super().submit(func, callback)

    def _watched(self, task: Any, args: Any, options: dict[str, Any]) -> tuple[Any, Any, Any]:
        stage, bag = divmod(self._begun, len(self._rounds[0]))
        if "callback" not in options or stage >= len(self._terms) or not self._terms[stage]:
            return task, args, options
        self._begun += 1

        def boost() -> Any:
            result = task(*args, **options | {"callback": partial(self._step, stage, bag)})
            self._ended[stage].append(self._rounds[stage][bag])
            self._show()
            return result

        return boost, (), {}

    def _step(self, stage: int, bag: int, _index: int, step: int, *_metrics: object) -> bool:
        self._rounds[stage][bag] = step / self._terms[stage]
        if step % self._terms[stage] == 0:
            self._show()
        return False  # True would stop the fit.

    def _show(self) -> None:
        with self._turn:
            self._bar.update(max(0, self._share() - self._bar.n))

    def _share(self) -> float:
        """The steps taken, of those to expect from the bags that have ended."""
        done = left = 0.0
        for terms, rounds, ended in zip(self._terms, self._rounds, self._ended, strict=True):
            usual = sum(ended) / len(ended) if ended else _USUAL_ROUNDS
            each = min(self._most, max(usual, _OVERRUN * max({*rounds} - {*ended}, default=0)))
            done += terms * sum(rounds)
            left += terms * (each * (len(rounds) - len(ended)) + sum(ended) - sum(rounds))
        return done / (done + max(left, 0) or 1)
