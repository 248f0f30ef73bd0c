"""The calls of one audit, in order: expectations and readings, investigations, the summary."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import as_completed
from dataclasses import replace
from functools import partial
from operator import call

from gam_audit.analyst import cache, expect, inquiry, local
from gam_audit.analyst.answers import charged, names, today, with_answers
from gam_audit.analyst.chat import CallResult
from gam_audit.analyst.client import Client
from gam_audit.analyst.endpoint import resolve
from gam_audit.analyst.prompts import Prompts, Request
from gam_audit.analyst.replies import SummaryReply
from gam_audit.analyst.rows import Reopen
from gam_audit.analyst.settings import LlmSettings
from gam_audit.analyst.summary import borne_out
from gam_audit.components.analysis import Analysis
from gam_audit.components.record import Record
from gam_audit.errors import InputError
from gam_audit.progress import bar

_UNDONE = {
    expect.PREFIX: "The language model stated no expectations of some columns.",
    inquiry.PREFIX: "The language model left an investigation unfinished.",
}


def check_ready(settings: LlmSettings) -> None:
    """Refuse an endpoint, a template or a cache that cannot work. It connects to nothing."""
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


def consult(
    record: Record,
    client: Client,
    prompts: Prompts,
    reopen: Reopen | None = None,
    *,
    run: Callable[[Callable[[], Record]], Record] = call,
    progress: bool = False,
) -> Record:
    """Other audits may share the `client`. `run` takes each step that reads rows."""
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
            summary = borne_out(reply.summary, record, prompts.summary(record).user)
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


def _summarise(record: Record, client: Client, prompts: Prompts) -> CallResult:
    try:
        request = prompts.summary(record)
    except InputError as error:
        return CallResult(str(error))
    # Behind other audits' components, it would keep this audit from making way for the next.
    return client.ask(request, first=True).result()
