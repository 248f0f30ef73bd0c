"""One HTTP call on the openai package, and what each way of failing means."""

from __future__ import annotations

import asyncio
import re
import threading
from concurrent.futures import CancelledError
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

import httpx2
import openai
from pydantic import ValidationError

from gam_audit.analyst.chat import FILTERED, Body, Completion, error_text
from gam_audit.analyst.endpoint import Endpoint
from gam_audit.analyst.faults import Fault

LONGEST_WAIT = 120.0
_PLAIN_HEADERS = {
    "host",
    "accept",
    "accept-encoding",
    "content-type",
    "content-length",
    "user-agent",
}


class Connection:
    """The package's own retries are off: they would evade the rate limit and outlast a stop.

    Calls run on an event loop, where one can be cut off at its deadline. A blocking socket's
    timeout starts again with every byte, so a server that trickles would never meet it.
    """

    def __init__(self, endpoint: Endpoint, timeout: float | None) -> None:
        self._endpoint = endpoint
        self._timeout = timeout
        self._reached = False
        self._openai = openai.AsyncOpenAI(
            base_url=endpoint.url,
            api_key=endpoint.key or "none",
            default_query={"api-version": endpoint.api_version} if endpoint.api_version else None,
            max_retries=0,
            timeout=httpx2.Timeout(None, connect=10),
            # The host that the user was shown is the host that gets the prompts.
            http_client=openai.DefaultAsyncHttpxClient(
                follow_redirects=False,
                trust_env=not endpoint.loopback,  # Local prompts must not go out by a proxy.
                event_hooks={"request": [self._sign]},
            ),
        )
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def post(self, body: Body) -> Completion | Fault:
        try:
            return asyncio.run_coroutine_threadsafe(self._post(body), self._loop).result()
        except CancelledError:
            return Fault("fatal", "The run was interrupted.")

    def close(self) -> None:
        asyncio.run_coroutine_threadsafe(self._hang_up(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _post(self, body: Body) -> Completion | Fault:
        host = self._endpoint.host
        try:
            async with asyncio.timeout(self._timeout):
                response = await self._openai.post(
                    "/chat/completions", body=body, cast_to=httpx2.Response
                )
        except TimeoutError:
            return Fault("passing", f"{host} did not answer in time (see --llm-timeout).")
        except openai.APIStatusError as error:
            self._reached = True
            return self._refusal(error)
        except openai.APIConnectionError as error:
            cause = error.__cause__
            if isinstance(cause, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError):
                reason = f"Cannot reach {host}: {error_text(str(cause))}."
                return Fault("passing" if self._reached else "fatal", reason)
            return Fault("passing", f"{host} broke off the connection.")
        self._reached = True
        try:
            return Completion.model_validate_json(response.content)
        except ValidationError:
            return Fault("passing", f"{host} answered with something other than a chat completion.")

    async def _hang_up(self) -> None:
        calls = asyncio.all_tasks() - {asyncio.current_task()}
        for call in calls:
            call.cancel()
        await asyncio.gather(*calls, return_exceptions=True)
        await self._openai.close()
        await self._loop.shutdown_asyncgens()

    async def _sign(self, request: httpx2.Request) -> None:
        """Keep from other hosts all that the package gathers from OPENAI_ variables."""
        endpoint = self._endpoint
        if endpoint.key_variable == "OPENAI_API_KEY":
            return
        for name in set(request.headers) - _PLAIN_HEADERS:
            del request.headers[name]
        if endpoint.key and (endpoint.azure or endpoint.api_version):
            request.headers["api-key"] = endpoint.key
        elif endpoint.key:
            request.headers["authorization"] = f"Bearer {endpoint.key}"

    def _refusal(self, error: openai.APIStatusError) -> Fault:
        endpoint, status = self._endpoint, error.status_code
        host, said = endpoint.host, error_text(error.body)
        if endpoint.key:
            # Some servers repeat the key, and the reason is saved with the audit.
            said = re.sub(rf"(?<!\w){re.escape(endpoint.key)}(?!\w)", "…", said)
        wait = _retry_after(error.response.headers)
        if status == 401 and not endpoint.key:
            return Fault("fatal", f"{host} wants a key. Set {endpoint.key_variable}.")
        if status == 401:
            return Fault("fatal", f"{host} rejected the key in {endpoint.key_variable}.")
        if status == 402 or "insufficient_quota" in (error.code, error.type):
            return Fault("fatal", f"The account's quota at {host} is used up.")
        if status < 400:
            return Fault("fatal", f"{host} redirects elsewhere. Give --llm-url the final address.")
        if status in (404, 405) or error.code == "model_not_found":
            return Fault("fatal", f"{endpoint.url} does not serve {endpoint.model}: {said}.")
        if error.code == "content_filter":
            return Fault("rejected", FILTERED)
        reason = f"{host} answered {status}: {said}."
        if status in (403, 407):
            return Fault("fatal", reason)
        if wait is not None and wait > LONGEST_WAIT:
            return Fault("fatal", f"{host} asks for a wait of {wait:.0f} s. Run again later.")
        if status == 429:
            return Fault("busy", reason, wait)
        return Fault(
            "passing" if status in (408, 409) or status >= 500 else "rejected", reason, wait
        )


def _retry_after(headers: httpx2.Headers) -> float | None:
    for name, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            return max(0.0, float(headers[name]) / per_second)
    if (until := _date(headers.get("retry-after"))) is None:
        return None
    # By the server's own clock, since ours may differ from it.
    now = _date(headers.get("date")) or datetime.now(UTC)
    return max(0.0, (until - now).total_seconds())


def _date(text: str | None) -> datetime | None:
    """An HTTP date, which is in UTC even where it does not say so."""
    try:
        date = parsedate_to_datetime(text or "")
    except (ValueError, OverflowError):
        return None
    return date.replace(tzinfo=date.tzinfo or UTC)
