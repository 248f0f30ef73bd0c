"""The ways a call can fail, and how to ask again of a server that rejects part of a request."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from gam_audit.analyst.chat import Body

Concession = Literal["renamed limit", "no limit", "any JSON", "no format", "no store", "no system"]


@dataclass(frozen=True, slots=True)
class Fault:
    """A call that brought no completion. `wait` is the pause that the server asked for.

    fatal     no call will succeed
    rejected  this request will not succeed as it stands
    busy      every call should wait
    passing   the same call may succeed later
    """

    kind: Literal["fatal", "rejected", "busy", "passing"]
    reason: str
    wait: float | None = None


def concession(fault: Fault, sent: Body) -> Concession | None:
    """What to give up, if the server named a part of the request that we can do without."""
    said = fault.reason.lower()
    if "max_tokens" in sent and "max_completion_tokens" in said:
        return "renamed limit"
    limited = sent.keys() & {"max_tokens", "max_completion_tokens"}
    if limited and any(word in said for word in (*limited, "max_tokens", "context length")):
        return "no limit"
    if "response_format" in sent and any(word in said for word in ("response_format", "json_")):
        return "any JSON" if "json_schema" in sent["response_format"] else "no format"
    if "store" in sent and "store" in said:
        return "no store"
    if sent["messages"][0]["role"] == "system" and "system" in said and "role" in said:
        return "no system"
    return None


def conceding(body: Body, concessions: set[Concession]) -> Body:
    body = dict(body)
    if "renamed limit" in concessions:
        body["max_completion_tokens"] = body.pop("max_tokens")
    if "no limit" in concessions:
        body.pop("max_tokens", None)
        body.pop("max_completion_tokens", None)
    if "any JSON" in concessions:
        body["response_format"] = {"type": "json_object"}
    if "no format" in concessions:
        del body["response_format"]
    if "no store" in concessions:
        del body["store"]
    if "no system" in concessions:
        text = "\n\n".join(message["content"] for message in body["messages"])
        body["messages"] = [{"role": "user", "content": text}]
    return body
