"""Answers that were saved as OpenAI Batch results, so that a benchmark runs again with no model."""

from __future__ import annotations

import json
from pathlib import Path

from gam_audit.analyst import chat, exchange
from gam_audit.analyst.prompts import Request


class Saved:
    """The last answer to each request. Unlike `prompts import`, it outlives a change of wording."""

    def __init__(self, path: Path) -> None:
        text = path.read_text(encoding="utf-8") if path.exists() else ""
        lines = map(json.loads, filter(str.strip, text.split("\n")))
        self._lines = {line["custom_id"].rpartition("_")[0]: line for line in lines}

    def answer(self, request: Request) -> chat.CallResult | None:
        response = self._lines.get(request.id, {}).get("response")
        if not response or response.get("status_code", 200) != 200:
            return None
        return chat.read(chat.Completion.model_validate(response["body"]), request)

    def reworded(self, request: Request) -> bool:
        line = self._lines.get(request.id)
        return bool(line and line["custom_id"] != exchange.custom_id(request))
