"""The one client for every kind of LLM: concurrent, cached, and patient within limits.

What follows each way of failing:

    a refusal, or a filtered reply            asked once more
    a reply cut off                           asked once more, with four times the room
    an invalid reply                          asked once more, with what was wrong
    a timeout, a drop or a server error       four tries, with growing pauses
    a rate limit                              every call waits, as Retry-After says; eight tries
    a schema, limit or role that is rejected  left out from then on; replies are still validated
    a bad key, an empty quota, no such model  all calls stop, as after too long a wait or failures
"""

from __future__ import annotations

import itertools
import json
import logging
import random
import threading
from concurrent.futures import Future, wait
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from queue import PriorityQueue
from typing import TYPE_CHECKING, Self

from gam_audit.analyst import cache, chat, local
from gam_audit.analyst.chat import Body, CallResult
from gam_audit.analyst.endpoint import resolve
from gam_audit.analyst.faults import Concession, Fault, conceding, concession
from gam_audit.analyst.prompts import Request
from gam_audit.analyst.settings import LlmSettings
from gam_audit.analyst.throttle import StoppedError, Throttle
from gam_audit.errors import AuditError

if TYPE_CHECKING:
    from gam_audit.analyst.connection import Connection

FIRST_PAUSE = 0.5
# The pauses double, so eight tries outlast a limit that is counted by the minute.
TRIES = {"busy": 8, "passing": 4}
FAILURES_IN_A_ROW = 8
GRACE = 15.0
_FIRST, _IN_TURN, _LAST = range(3)

log = logging.getLogger(__name__)


class Client:
    """Any number of audits may share one, and with it the concurrency, rate limit and budget.

    Nothing is started, downloaded or connected to until a request misses the cache.
    """

    def __init__(self, settings: LlmSettings) -> None:
        self.endpoint = resolve(settings)
        self.concurrency = 1 if self.endpoint.embedded else settings.llm_concurrency
        self._settings = settings
        self._gate = Throttle(settings.llm_rate, settings.llm_budget)
        self._concessions: set[Concession] = set()
        self._failures = 0
        self._connection: Connection | None = None
        self._connecting = threading.Lock()
        self._resources = ExitStack()
        self._lock = threading.Lock()
        self._pending: dict[Path, Future[CallResult]] = {}
        self._order = itertools.count()
        self._queue: PriorityQueue[tuple[int, int, tuple[Path, Request] | None]] = PriorityQueue()
        # Unlike an executor's threads, daemons let Ctrl-C end a call to a server that hangs.
        for _ in range(self.concurrency):
            threading.Thread(target=self._work, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._resources:
            self._gate.stop("The run was interrupted.")
            for _thread in range(self.concurrency):
                self._queue.put((_LAST, next(self._order), None))
            if self._gate.under_way and not self.endpoint.embedded:
                log.info("Saving the replies under way. Press Ctrl-C again to drop them.")
                wait(self._pending.copy().values(), GRACE)

    @property
    def stopped(self) -> str | None:
        """Why no more calls are made. Cached replies are still given."""
        return self._gate.stopped

    def ask(self, request: Request, *, first: bool = False) -> Future[CallResult]:
        """Queue a request, at the front if it is `first`. A repeat of a pending one shares it."""
        path = cache.path_of(self.endpoint, request)
        future: Future[CallResult] = Future()
        with self._lock:
            pending = self._pending.setdefault(path, future)
        if pending is future:
            self._queue.put((_FIRST if first else _IN_TURN, next(self._order), (path, request)))
        else:
            pending.add_done_callback(lambda done: future.set_result(_shared(done.result())))
        return future

    def _work(self) -> None:
        while task := self._queue.get()[2]:
            path, request = task
            try:
                answer = self._answer(path, request)
            except Exception as error:  # Whatever went wrong, the fit must still be reported.
                self._gate.stop(f"The LLM client failed ({type(error).__name__}).")
                log.debug("The LLM client failed", exc_info=True)
                answer = CallResult(str(self.stopped))
            with self._lock:
                future = self._pending.pop(path)
            future.set_result(answer)

    def _answer(self, path: Path, request: Request) -> CallResult:
        answer = cache.load(path, request.reply) or self._converse(request)
        if not answer.cached and not isinstance(answer.reply, str):
            cache.save(path, answer.reply, answer.model)
        return answer

    def _converse(self, request: Request) -> CallResult:
        """Ask, and once more if the reply is unusable: with more room, or with what was wrong."""
        room = self._settings.llm_max_tokens
        first = self._attempt(request, room)
        if not isinstance(first.reply, str) or not first.calls or first.reply == chat.OVERFLOWED:
            return first
        if first.reply == chat.CUT_OFF:
            room *= 4
        elif first.reply.startswith(chat.INVALID):
            hint = f"An earlier try failed. {first.reply} Reply with the JSON object alone."
            request = replace(request, user=f"{request.user}\n\n{hint}")
        second = self._attempt(request, room)
        return replace(
            second,
            calls=first.calls + second.calls,
            prompt_tokens=first.prompt_tokens + second.prompt_tokens,
            completion_tokens=first.completion_tokens + second.completion_tokens,
        )

    def _attempt(self, request: Request, room: int) -> CallResult:
        """One completion, through any faults on the way."""
        body = chat.body(request, self.endpoint.model, room, self.endpoint.dialect)
        tries = 0
        while True:
            sent = conceding(body, self._concessions)
            try:
                result = self._call(request, sent, room)
            except StoppedError as stop:
                return CallResult(str(stop))
            if isinstance(result, CallResult):
                self._failures = 0
                return result
            if result.kind == "rejected" and (given_up := concession(result, sent)):
                self._concessions.add(given_up)
                continue
            tries += 1
            if tries >= TRIES.get(result.kind, 1):
                self._give_up(result)
                return CallResult(result.reason)
            pause = result.wait
            if pause is None:
                pause = FIRST_PAUSE * 2 ** (tries - 1) * random.uniform(1, 1.25)
            (self._gate.hold if result.kind == "busy" else self._gate.sleep)(pause)

    def _call(self, request: Request, body: Body, room: int) -> CallResult | Fault:
        # No tokenizer makes more than one token of a byte.
        most = len(json.dumps(body)) + room
        connection = self._connect()
        with self._gate.admit(most):
            completion = connection.post(body)
            if isinstance(completion, Fault):
                return completion
            answer = chat.read(completion, request)
            self._gate.spend(answer.prompt_tokens + answer.completion_tokens or most)
        return answer

    def _give_up(self, fault: Fault) -> None:
        with self._lock:
            self._failures += 1
            if fault.kind == "fatal" or self._failures >= FAILURES_IN_A_ROW:
                self._gate.stop(fault.reason)

    def _connect(self) -> Connection:
        with self._connecting:
            if self._connection is None and not self.stopped:
                try:
                    self._connection = self._open()
                except AuditError as error:
                    self._gate.stop(str(error))
            if self._connection is None:
                raise StoppedError(self.stopped)
            return self._connection

    def _open(self) -> Connection:
        # Importing openai takes longer than a whole run from the cache.
        from gam_audit.analyst.connection import Connection

        if self.endpoint.embedded:
            url, key = self._resources.enter_context(local.serve(self.endpoint.model))
            connection = Connection(replace(self.endpoint, url=url, key=key), timeout=None)
        else:
            connection = Connection(self.endpoint, self._settings.llm_timeout)
        self._resources.callback(connection.close)
        return connection


def _shared(answer: CallResult) -> CallResult:
    """The same answer, at no cost."""
    return CallResult(answer.reply, answer.model, cached=not isinstance(answer.reply, str))
