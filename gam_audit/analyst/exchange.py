"""Prompts out and answers back in as OpenAI Batch JSONL, with no connection.

Each request's id ends in a digest of its prompt, so an answer to any other prompt is known as such.
"""

from __future__ import annotations

import hashlib
import json
import logging
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from pydantic import BaseModel, JsonValue, ValidationError

from gam_audit import output
from gam_audit.analyst import chat, expect, inquiry
from gam_audit.analyst.answers import charged, names, today, with_answers
from gam_audit.analyst.chat import CallResult, Completion
from gam_audit.analyst.prompts import SUMMARY_ID, Prompts, Request
from gam_audit.analyst.replies import SummaryReply
from gam_audit.analyst.rows import Reopen
from gam_audit.analyst.summary import borne_out
from gam_audit.components.analysis import Analysis
from gam_audit.components.record import Record
from gam_audit.data.text import read_text
from gam_audit.errors import InputError

HOST = "imported files"
NO_ANSWER = "The imported files held no answer."
URL = "/v1/chat/completions"
# A batch cannot ask again, so each reply gets the room of a second try.
MAX_TOKENS = 16_000
MAX_REQUESTS, MAX_BYTES = 50_000, 200_000_000

log = logging.getLogger(__name__)


class _BatchResponse(BaseModel):
    status_code: int = 200
    body: JsonValue = None


class _Line(BaseModel):
    """A line of an output or error file. Only a line of a request file has a `url`."""

    custom_id: str
    response: _BatchResponse | None = None
    error: JsonValue = None
    url: str | None = None


class Imported(BaseModel):
    """The imported replies of a run, kept so that they outlive a rerun, and who gave them.

    Each is filed under the id of the built-in prompt, which changes whenever what it shows does.
    """

    llm: str = ""
    prompts: str = ""
    date: str = ""
    replies: dict[str, dict[str, JsonValue]] = {}

    @classmethod
    def load(cls, path: Path) -> Imported:
        try:
            return cls.model_validate_json(path.read_bytes())
        except FileNotFoundError:
            return cls()
        except ValidationError:
            raise InputError(
                f"{path} is damaged. Delete it, and import the answers again."
            ) from None


def outstanding(record: Record, prompts: Prompts, *, again: bool = False) -> list[Request]:
    """The components and columns without an answer (all, if `again`); after them, the summary.

    The summary comes second because its prompt is made from the components' answers. With it go
    the first turns of the investigations, so that two rounds give a whole report.
    Any that were begun then go on, and the summary is asked again if they change a finding.
    """
    read = {c.id for c in record.components if c.examined and not again}
    if len(read) < len(record.components):
        return [r for r in prompts.opening(record, again=again) if r.id not in read]
    begun = {inquiry.PREFIX + finding.id for finding in record.findings if finding.inquiry}
    turns = prompts.inquiries(record)
    if any(turn.id in begun for turn in turns):
        return turns
    if record.analysis and record.analysis.summary:
        raise InputError("Every prompt of this audit has an answer. To ask again, give --all.")
    return [prompts.summary(record), *([] if begun else turns)]


def custom_id(request: Request) -> str:
    digest = hashlib.sha256(f"{request.system}\0{request.user}".encode()).hexdigest()
    return f"{request.id}_{digest[:8]}"


def write_requests(requests: Sequence[Request], model: str, path: Path) -> None:
    """Write a batch input file. Of existing files, only another such file is replaced."""
    lines = (
        {
            "custom_id": custom_id(request),
            "method": "POST",
            "url": URL,
            "body": chat.body(request, model, MAX_TOKENS, "openai"),
        }
        for request in requests
    )
    content = "".join(json.dumps(line) + "\n" for line in lines).encode()
    if len(requests) > MAX_REQUESTS or len(content) > MAX_BYTES:
        raise InputError("These prompts pass a batch file's limit of 50,000 requests or 200 MB.")
    output.write_file(path, content, mark=f'"url": "{URL}"')


def read_answers(
    record: Record,
    files: Sequence[Path],
    prompts: Prompts,
    label: str | None = None,
    earlier: Imported | None = None,
    reopen: Reopen | None = None,
) -> tuple[Record, Imported]:
    """The audit with the answers in these output and error files, and all imported so far.

    The files may come in any order. A later answer replaces an earlier one, a failure never
    replaces an answer, and importing a file twice changes nothing. `label` names who answered, in
    place of the names in the files.
    """
    lines: dict[str, list[_Line]] = {}
    for file in files:
        for line in _lines(file):
            lines.setdefault(line.custom_id.strip(), []).append(line)
    total, replies = len(lines), dict(earlier.replies if earlier else {})

    def take(request: Request, built_in: Request) -> CallResult | None:
        found = [_answer(line, request) for line in lines.pop(custom_id(request), [])]
        answer = max(reversed(found), key=lambda a: not isinstance(a.reply, str), default=None)
        if answer and not isinstance(answer.reply, str):
            replies[custom_id(built_in)] = answer.reply.model_dump(mode="json")
        return answer

    record, analysis = _answered(record, prompts, take, prompts.digest, today(), reopen)
    # An earlier turn of an investigation is no longer asked, and is no stray for that.
    turns = {id for id in replies if id.startswith(inquiry.PREFIX)}
    _report_strays([id for id in lines if id not in turns], total, record)
    analysis = replace(analysis, llm=label or analysis.llm or "unnamed", stopped=None)
    current = turns | {custom_id(request) for request in _built_in_requests(record)}
    replies = {id: reply for id, reply in replies.items() if id in current}
    imported = Imported(
        llm=analysis.llm, prompts=analysis.prompts, date=analysis.date, replies=replies
    )
    return replace(record, analysis=analysis), imported


def restore(
    record: Record, earlier: Imported, reopen: Reopen | None = None
) -> tuple[Record, Imported]:
    """A new audit with the earlier answers whose prompts have not changed, and those answers.

    Their claims are checked afresh. What the new audit's own LLM has said stands.
    """
    answered = {c.id for c in record.components if c.examined}
    if record.analysis and record.analysis.summary:
        answered.add(SUMMARY_ID)
    if any(component.suggested for component in record.components):
        answered |= expect.batches(record.components).keys()
    kept, used = {}, []

    def take(request: Request, _: Request) -> CallResult | None:
        if (saved := earlier.replies.get(custom_id(request))) is None:
            return None
        try:
            reply = request.reply.model_validate(saved)
        except ValidationError:  # Another version of gam-audit asked for other fields.
            return None
        kept[custom_id(request)] = saved
        if request.id in answered:
            return None
        used.append(request.id)
        return CallResult(reply, earlier.llm, cached=True)

    merged, analysis = _answered(record, Prompts(), take, earlier.prompts, earlier.date, reopen)
    if used:
        record = replace(merged, analysis=analysis)
    return record, earlier.model_copy(update={"replies": kept})


def _built_in_requests(record: Record) -> list[Request]:
    prompts = Prompts()
    return [*prompts.opening(record, again=True), prompts.summary(record)]


def _answered(
    record: Record,
    prompts: Prompts,
    take: Callable[[Request, Request], CallResult | None],
    templates: str,
    date: str,
    reopen: Reopen | None,
) -> tuple[Record, Analysis]:
    """Merge the answers that `take` has: the opening ones, each turn that follows, the summary.

    `take` is given each request, and the same as the built-in templates word it.
    """
    built_in = Prompts()

    def taken(requests: Callable[[Prompts], list[Request]]) -> dict[str, CallResult]:
        pairs = zip(requests(prompts), requests(built_in), strict=True)
        return {ours.id: answer for ours, theirs in pairs if (answer := take(ours, theirs))}

    answers = {c.id: CallResult(NO_ANSWER) for c in record.components if c.reading is None}
    answers |= taken(lambda some: some.opening(record, again=True))
    merged = with_answers(record, answers, reopen)
    pairs = list(zip(record.components, merged.components, strict=True))
    fresh = [answers[new.id] for old, new in pairs if old.reading != new.reading]
    stated = {new.axes[0].feature for old, new in pairs if old.suggested != new.suggested}
    for id, columns in expect.batches(record.components).items():
        fresh += [answers[id]] if any(one.column.name in stated for one in columns) else []

    for _ in range(inquiry.ROUNDS + 1):
        turns = taken(partial(Prompts.inquiries, record=merged))
        if turns and (after := with_answers(merged, turns, reopen)).findings != merged.findings:
            merged, fresh = after, [*fresh, *turns.values()]

    earlier = record.analysis or Analysis("", HOST, templates, date)
    request = prompts.summary(merged)
    # A summary of findings that have since changed would mislead.
    summary = earlier.summary if request == prompts.summary(record) else ""
    answer = take(request, built_in.summary(merged))
    if answer and isinstance(answer.reply, SummaryReply):
        before, summary = summary, borne_out(answer.reply.summary, merged, request.user)
        fresh += [answer] if summary != before else []
    elif answer:
        log.warning("No summary was written. %s", answer.reply)

    analysis = replace(earlier, summary=summary)
    if fresh:
        analysis = replace(
            charged(analysis, fresh),
            llm=_joined(earlier.llm if earlier.calls + earlier.cached else "", names(fresh)),
            host=_joined(earlier.host, HOST),
            prompts=_joined(earlier.prompts, templates),
            date=max(earlier.date, date),
        )
    return merged, analysis


def _lines(path: Path) -> Iterator[_Line]:
    text = read_text(path)
    if text.lstrip().startswith("["):
        with suppress(ValueError, RecursionError):
            text = "\n".join(map(json.dumps, json.loads(text)))
    read, unreadable = 0, []
    # Not splitlines(), which also breaks at characters that JSON allows inside a string.
    for number, row in enumerate(re.split(r"\r\n?|\n", text), start=1):
        if not (row := row.strip("\ufeff \t,")):
            continue
        try:
            line = _Line.model_validate_json(row)
        except ValidationError:
            unreadable.append(number)
            continue
        if line.url and not (line.response or line.error):
            raise InputError(f"{path} holds requests. Import the file of their results.")
        read += 1
        yield line
    if unreadable and not read:
        raise InputError(f"{path} is not batch output: one JSON object a line, with a custom_id.")
    if unreadable:
        log.warning(
            "%s: skipped %d damaged lines, from line %d.", path, len(unreadable), unreadable[0]
        )


def _answer(line: _Line, request: Request) -> CallResult:
    if line.error or line.response is None or line.response.status_code != 200:
        error = line.error or (line.response and line.response.body)
        return CallResult(f"The request failed: {chat.error_text(error)}.")
    try:
        return chat.read(Completion.model_validate(line.response.body), request)
    except ValidationError:
        return CallResult("The imported line held no chat completion.")


def _report_strays(strays: list[str], total: int, record: Record) -> None:
    ours = {request.id for request in _built_in_requests(record)}
    ours |= {inquiry.PREFIX + finding.id for finding in record.findings}
    stale = sum(id.rpartition("_")[0] in ours for id in strays)
    why = (
        f"{stale} answer prompts that have changed since the export (other data, findings or "
        f"--prompts), and {len(strays) - stale} are about nothing in this audit."
    )
    if not total:
        raise InputError("These files hold no answers.")
    if len(strays) == total:
        raise InputError(f"No answer was imported: {why}")
    if strays:
        log.warning("Some answers were left out: %s", why)


def _joined(*lists: str) -> str:
    return ", ".join(sorted({name for names in lists for name in names.split(", ")} - {""}))
