"""Answers that were saved as OpenAI Batch results, so that a benchmark runs again with no model."""

from __future__ import annotations

import json
from dataclasses import replace
from pathlib import Path

from gam_audit.analyst import chat, exchange, inquiry
from gam_audit.analyst.answers import with_answers
from gam_audit.analyst.prompts import Prompts, Request
from gam_audit.analyst.rows import Reopen
from gam_audit.components.record import Record


class Saved:
    """The last answer to each request. Unlike `prompts import`, it outlives a change of wording."""

    def __init__(self, path: Path) -> None:
        text = path.read_text(encoding="utf-8") if path.exists() else ""
        lines = map(json.loads, filter(str.strip, text.split("\n")))
        self._lines = {line["custom_id"].rpartition("_")[0]: line for line in lines}

    def __len__(self) -> int:
        return len(self._lines)

    def answer(self, request: Request) -> chat.CallResult | None:
        response = self._lines.get(request.id, {}).get("response")
        if not response or response.get("status_code", 200) != 200:
            return None
        return chat.read(chat.Completion.model_validate(response["body"]), request)

    def reworded(self, request: Request) -> bool:
        line = self._lines.get(request.id)
        return bool(line and line["custom_id"] != exchange.custom_id(request))


def replayed(record: Record, saved: Saved, reopen: Reopen) -> tuple[Record, list[Request]]:
    """The audit after the saved answers, and the open requests of the first round that has any.

    A reworded request is open again if it is about a finding or a claim. No summary is asked for.
    """
    prompts = Prompts()
    opening = prompts.opening(record)
    answers = {r.id: answer for r in opening if (answer := saved.answer(r))}
    record = with_answers(record, answers, reopen)
    held = {finding.component for finding in record.findings}
    held |= {id for id, answer in answers.items() if getattr(answer.reply, "findings", None)}
    due = [r for r in opening if r.id not in answers or (r.id in held and saved.reworded(r))]
    for turn in range(inquiry.ROUNDS + 1):
        turns = {r.id: replace(r, id=f"{r.id}-{turn}") for r in prompts.inquiries(record)}
        due = due or [r for r in turns.values() if not saved.answer(r) or saved.reworded(r)]
        answers = {id: a for id, r in turns.items() if (a := saved.answer(r))}
        record = with_answers(record, answers, reopen)
    return record, due
