"""What `--dry-run` shows: all that would be sent, and to whom."""

from __future__ import annotations

from collections.abc import Sequence

from gam_audit.analyst import cache
from gam_audit.analyst.endpoint import resolve
from gam_audit.analyst.prompts import Prompts, Request
from gam_audit.analyst.settings import LlmSettings
from gam_audit.components.record import Record

PROBED = "Later turns of an investigation add the verdicts of its probes, which hold no figure."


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


def _shown(request: Request) -> str:
    return f"===== {request.id} =====\n{request.system}\n\n{request.user}"
