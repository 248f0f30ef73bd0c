"""The Chat Completions format, the same over HTTP and in batch files."""

from __future__ import annotations

import json
import math
import re
from copy import deepcopy
from dataclasses import dataclass
from textwrap import shorten
from typing import Any, Literal

from pydantic import BaseModel, Field, ValidationError

from gam_audit.analyst.expect import COLUMNS_PER_CALL
from gam_audit.analyst.prompts import Request
from gam_audit.analyst.replies import Reply, schema_of

Body = dict[str, Any]
Dialect = Literal["openai", "compatible", "embedded"]

CUT_OFF = "The reply was cut off at the token limit."
FILTERED = "The server's content filter withheld the reply."
INVALID = "The reply was not in the form asked for"
OVERFLOWED = "The server cut the prompt to fit its context window; give the model a larger one."


class Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _TextPart(BaseModel):
    text: str = ""


class _Message(BaseModel):
    content: str | list[_TextPart] | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Message = _Message()
    finish_reason: str | None = None


class Completion(BaseModel):
    """The few fields of a response that every server fills in."""

    choices: list[_Choice] = Field(min_length=1)
    model: str | None = None
    usage: Usage | None = None


@dataclass(frozen=True, slots=True)
class CallResult:
    """A valid reply or the reason why there is none, with who gave it and what it cost."""

    reply: Reply | str
    model: str = ""
    calls: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    cached: bool = False


def body(request: Request, model: str, max_tokens: int, dialect: Dialect) -> Body:
    """A request as it is sent. It sets no temperature, which reasoning models reject."""
    fields = schema_of(request.reply)
    if dialect == "embedded":
        _bound(fields := deepcopy(fields))
    schema = {"name": request.reply.__name__, "strict": True, "schema": fields}
    return {
        "model": model,
        "messages": [
            {"role": "system", "content": request.system},
            {"role": "user", "content": request.user},
        ],
        "response_format": {"type": "json_schema", "json_schema": schema},
        # Ollama reads only max_tokens, and Gemini rejects fields that it does not know.
        **(
            {"max_completion_tokens": max_tokens, "store": False}
            if dialect == "openai"
            else {"max_tokens": max_tokens}
        ),
    }


def read(completion: Completion, request: Request) -> CallResult:
    usage = completion.usage or Usage()
    prompt_tokens = usage.prompt_tokens or 0
    return CallResult(
        OVERFLOWED if _overflowed(request, prompt_tokens) else _reply(completion, request.reply),
        model=completion.model or "",
        calls=1,
        prompt_tokens=prompt_tokens,
        completion_tokens=usage.completion_tokens or 0,
    )


def error_text(error: object) -> str:
    """One short line from an error, however deeply the server wrapped it."""
    if isinstance(error, list) and error:
        return error_text(error[0])
    if isinstance(error, dict):
        inner = error.get("error") or error.get("message") or error.get("detail")
        if inner and "loc" not in error:
            return error_text(inner)
    return shorten(str(error or "no reason given"), 300, placeholder=" …").rstrip(".")


def _bound(schema: Body, name: str = "") -> None:
    """Limit every list and text. A small model can fall into a loop that only a grammar ends."""
    if schema.get("type") == "array":
        schema["maxItems"] = {"columns": COLUMNS_PER_CALL, "findings": 3}.get(name, 6)
    elif schema.get("type") == "string" and "enum" not in schema:
        schema["maxLength"] = 1000 if name == "summary" else 500
    for key, inner in schema.items():
        if isinstance(inner, dict):
            _bound(inner, key)


def _reply(completion: Completion, kind: type[Reply]) -> Reply | str:
    choice = completion.choices[0]
    if choice.message.refusal:
        return f"The model refused: {error_text(choice.message.refusal)}."
    if choice.finish_reason == "content_filter":
        return FILTERED
    if choice.finish_reason == "length":
        return CUT_OFF
    content = choice.message.content or ""
    text = content if isinstance(content, str) else "".join(part.text for part in content)
    # A draft inside the model's reasoning is not its answer.
    text = text.rpartition("</think>")[2].partition("<think>")[0]
    problem = "it held no JSON object"
    for candidate in _objects(text):
        try:
            return kind.model_validate_json(json.dumps(candidate))
        except ValidationError as error:
            first = error.errors()[0]
            problem = f"{'.'.join(map(str, first['loc'])) or 'JSON'}: {first['msg']}"
    return f"{INVALID} ({problem})."


def _objects(text: str) -> list[object]:
    """The outermost JSON objects among any prose and code fences, the last one first."""
    decoder = json.JSONDecoder(strict=False)
    found, end = [], 0
    for opening in re.finditer(r'\{\s*"', text):
        if opening.start() >= end:
            try:
                value, end = decoder.raw_decode(text, opening.start())
                found.append(value)
            except (ValueError, RecursionError):
                end = opening.end()
    return found[::-1]


def _overflowed(request: Request, tokens: int) -> bool:
    """Whether the server read only part of the prompt, as Ollama does without a word.

    A low count alone proves nothing, since some servers leave out a prefix that they had cached.
    The sign is a count both too low for the text and at the size of a window, a power of two.
    """
    too_low = tokens > 200 and len(request.system) + len(request.user) > 5 * tokens
    return too_low and abs(tokens - 2 ** round(math.log2(tokens))) <= 8
