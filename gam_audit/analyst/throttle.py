"""When a call may start: the rate limit, the token budget, and the stop that ends all calls.

A call is reckoned at a token for each byte of its request, plus the longest reply. So a budget is
never passed, and about 10,000 of its tokens stay unspent.
"""

from __future__ import annotations

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager


class StoppedError(Exception):
    """No more calls will be made, for the reason given."""


class Throttle:
    """Shared by all the threads of one client."""

    def __init__(self, per_minute: float | None, budget: int | None) -> None:
        self.stopped: str | None = None
        self.under_way = 0
        self._interval = 60 / per_minute if per_minute else 0.0
        self._budget = budget
        self._opens = 0.0
        self._spent = self._reserved = 0
        self._changed = threading.Condition()

    @contextmanager
    def admit(self, tokens: int) -> Iterator[None]:
        """Wait for a turn, and hold back the most tokens that the call can take."""
        with self._changed:
            while not self.stopped:
                if self._budget is not None and self._spent + tokens > self._budget:
                    self.stop(
                        f"The budget of {self._budget:,} tokens has {self._budget - self._spent:,} "
                        f"left, and the next call could take {tokens:,}."
                    )
                elif self._budget and self._spent + self._reserved + tokens > self._budget:
                    self._changed.wait()
                elif (early := self._opens - time.monotonic()) > 0:
                    self._changed.wait(early)
                else:
                    break
            if self.stopped:
                raise StoppedError(self.stopped)
            self._opens = time.monotonic() + self._interval
            self._reserved += tokens
            self.under_way += 1
        try:
            yield
        finally:
            with self._changed:
                self._reserved -= tokens
                self.under_way -= 1
                self._changed.notify_all()

    def spend(self, tokens: int) -> None:
        with self._changed:
            self._spent += tokens

    def hold(self, seconds: float) -> None:
        """Start no call for a while: a rate limit that one call met applies to them all."""
        with self._changed:
            self._opens = max(self._opens, time.monotonic() + seconds)

    def sleep(self, seconds: float) -> None:
        """Pause this thread, but no longer than until a stop."""
        with self._changed:
            self._changed.wait_for(lambda: self.stopped, seconds)

    def stop(self, reason: str) -> None:
        """The first reason is the one that stands."""
        with self._changed:
            self.stopped = self.stopped or reason
            self._changed.notify_all()
