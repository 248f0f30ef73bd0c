"""The analyst's stage: its expectations, its readings, its investigations and the summary."""

from __future__ import annotations

import logging
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import as_completed
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from operator import call

from gam_audit.analyst import cache, expect, inquiry, local
from gam_audit.analyst.chat import CallResult
from gam_audit.analyst.client import Client
from gam_audit.analyst.endpoint import resolve
from gam_audit.analyst.prompts import Prompts, Request
from gam_audit.analyst.replies import ComponentReply, ExpectReply, InquiryReply, SummaryReply
from gam_audit.analyst.rows import Reopen, Rows
from gam_audit.analyst.settings import LlmSettings
from gam_audit.analyst.summary import held
from gam_audit.components.analysis import Analysis
from gam_audit.components.record import Record
from gam_audit.errors import InputError
from gam_audit.progress import bar

PROBED = "Later turns of an investigation add the verdicts of its probes, which hold no figure."
_UNDONE = {
    expect.PREFIX: "The language model stated no expectations of some columns.",
    inquiry.PREFIX: "The language model left an investigation unfinished.",
}

log = logging.getLogger(__name__)


def check(settings: LlmSettings) -> None:
    """Refuse, before any long work, what is sure to fail. It connects to nothing."""
    if settings.llm is None and settings.llm_url is None:
        return
    endpoint = resolve(settings)
    Prompts(settings.prompts)
    if endpoint.embedded:
        local.require()
    elif endpoint.dialect == "openai" and not endpoint.key:
        raise InputError(
            f"{endpoint.host} needs a key in {endpoint.key_variable}. "
            "For another server give --llm-url; to stay on this machine, --llm local."
        )
    elif not (endpoint.key.isascii() and endpoint.key.isprintable()):
        raise InputError(f"{endpoint.key_variable} holds characters that no key has.")
    cache.check()


def analyse(record: Record, settings: LlmSettings, reopen: Reopen | None = None) -> Record:
    """The audit with the LLM's accounts. A fault shows in `analysis.stopped`, and is not raised."""
    if settings.llm is None:
        return record
    with Client(settings) as client:
        log.info("Asking %s about %d components", client.endpoint, len(record.components))
        return consult(record, client, Prompts(settings.prompts), reopen, progress=True)


def consult(
    record: Record,
    client: Client,
    prompts: Prompts,
    reopen: Reopen | None = None,
    *,
    run: Callable[[Callable[[], Record]], Record] = call,
    progress: bool = False,
) -> Record:
    """`analyse`, on a client that other audits may share. `run` takes each step that reads rows."""
    answers = ask_all(client, prompts.opening(record), progress=progress)
    record = run(partial(with_answers, record, answers, reopen))

    given, summary = list(answers.values()), ""
    failed = {id: a.reply for id, a in answers.items() if isinstance(a.reply, str)}
    for _ in range(inquiry.ROUNDS + 1 if reopen and not client.stopped else 0):
        if turns := [r for r in prompts.inquiries(record) if r.id not in failed]:
            answers = ask_all(client, turns, first=True)
            record = run(partial(with_answers, record, answers, reopen))
            given += answers.values()
            failed |= {id: a.reply for id, a in answers.items() if isinstance(a.reply, str)}
    stopped = client.stopped if failed else None
    notes = {
        start: f"{undone} {why}"
        for start, undone in _UNDONE.items()
        for id, why in failed.items()
        if id.startswith(start)
    }
    if not stopped and len(record.unexamined) < len(record.components):
        given.append(_summarise(record, client, prompts))
        if isinstance(reply := given[-1].reply, SummaryReply):
            summary = held(reply.summary, record, prompts.summary(record).user)
        else:
            stopped = f"No summary was written. {reply}"

    endpoint = client.endpoint
    analysis = Analysis(
        llm=names(given) or endpoint.name,
        host=endpoint.host,
        prompts=prompts.digest,
        date=today(),
        summary=summary,
        stopped=stopped,
        notes=() if stopped else tuple(notes.values()),
    )
    return replace(record, analysis=charged(analysis, given))


def ask_all(
    client: Client, requests: Sequence[Request], *, first: bool = False, progress: bool = False
) -> dict[str, CallResult]:
    """The answers by id, once all have come."""
    asked = {request.id: client.ask(request, first=first) for request in requests}
    if progress:
        for _ in bar("Calls", as_completed(asked.values()), len(asked)):
            pass
    return {id: future.result() for id, future in asked.items()}


def preview(record: Record, settings: LlmSettings) -> str:
    """All that an audit would send, word for word, and to whom. It connects to nothing."""
    prompts = Prompts(settings.prompts)
    later = [
        *map(_shown, prompts.inquiries(record)),
        PROBED,
        _shown(prompts.summary(record)),
        "The summary's prompt will also hold what the LLM has said by then.",
    ]
    return preview_of(prompts.opening(record), settings, later)


def preview_of(every: Sequence[Request], settings: LlmSettings, later: Sequence[str] = ()) -> str:
    """These requests and their cost. `later` shows those that depend on their answers."""
    requests, to = every, "no one, as no --llm is named"
    if settings.llm is not None:
        endpoint = resolve(settings)
        to = str(endpoint)
        requests = [r for r in every if not cache.path_of(endpoint, r).exists()]
    characters = sum(len(request.system) + len(request.user) for request in requests)
    total = (
        f"Nothing was sent. {len(requests)} prompts ({characters:,} characters; "
        f"{len(every) - len(requests)} more are cached){' and the later ones' * bool(later)} "
        f"would go to {to}."
    )
    return "\n\n".join([*map(_shown, every), *later, total])


def with_answers(
    record: Record, answers: dict[str, CallResult], reopen: Reopen | None = None
) -> Record:
    """Merge and test the answers, by their ids. A failure never replaces an answer."""
    from gam_audit.analyst.merge import merge  # It loads the checks, which an export can spare.

    rows, earlier = Rows(record, reopen), record
    stated = {id: a.reply for id, a in answers.items() if isinstance(a.reply, ExpectReply)}
    record = expect.with_expectations(record, stated, rows)
    examined = {c.id for c in record.components if c.reading and c.reading.examined}
    replies: dict[str, ComponentReply | str] = {}
    for id, answer in answers.items():
        failed = isinstance(answer.reply, str)
        if isinstance(answer.reply, ComponentReply | str) and not (failed and id in examined):
            replies[id] = answer.reply
    turns = {id: a.reply for id, a in answers.items() if isinstance(a.reply, InquiryReply)}
    return inquiry.with_inquiries(merge(record, replies, rows), earlier, turns, rows)


def names(answers: Collection[CallResult]) -> str:
    """The models that answered, as their servers name them."""
    return ", ".join(sorted({answer.model for answer in answers} - {""}))


def charged(analysis: Analysis, answers: Collection[CallResult]) -> Analysis:
    """The analysis with the cost of these answers added."""
    return replace(
        analysis,
        calls=analysis.calls + sum(a.calls for a in answers),
        cached=analysis.cached + sum(a.cached for a in answers),
        prompt_tokens=analysis.prompt_tokens + sum(a.prompt_tokens for a in answers),
        completion_tokens=analysis.completion_tokens + sum(a.completion_tokens for a in answers),
    )


def today() -> str:
    return datetime.now(UTC).date().isoformat()


def _summarise(record: Record, client: Client, prompts: Prompts) -> CallResult:
    try:
        request = prompts.summary(record)
    except InputError as error:
        return CallResult(str(error))
    # Behind other audits' components, it would keep this audit from making way for the next.
    return client.ask(request, first=True).result()


def _shown(request: Request) -> str:
    return f"===== {request.id} =====\n{request.system}\n\n{request.user}"
