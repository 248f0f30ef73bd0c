"""Valid replies kept on disk, one JSON file each, so that none is paid for twice."""

from __future__ import annotations

import hashlib
import json
import logging
import os
import tempfile
from pathlib import Path

from platformdirs import user_cache_path

from gam_audit.analyst.chat import CallResult
from gam_audit.analyst.endpoint import Endpoint
from gam_audit.analyst.prompts import Request
from gam_audit.analyst.replies import Reply, schema_of
from gam_audit.errors import InputError

log = logging.getLogger(__name__)


def folder() -> Path:
    chosen = os.environ.get("GAM_AUDIT_CACHE")
    return (Path(chosen).expanduser() if chosen else user_cache_path("gam-audit")) / "replies"


def check() -> None:
    try:
        _create()
        tempfile.TemporaryFile(dir=folder()).close()
    except OSError as error:
        raise InputError(
            f"Cannot keep the LLM's replies in {folder()}: {error.strerror}. "
            "Name another folder in GAM_AUDIT_CACHE."
        ) from None


def path_of(endpoint: Endpoint, request: Request) -> Path:
    """Named for all that shapes a reply. A token limit only decides whether there is one."""
    shape = [endpoint.identity, request.system, request.user, schema_of(request.reply)]
    return folder() / f"{hashlib.sha256(json.dumps(shape).encode()).hexdigest()}.json"


def load(path: Path, kind: type[Reply]) -> CallResult | None:
    """A damaged entry is a miss."""
    try:
        saved = json.loads(path.read_bytes())
        return CallResult(kind.model_validate(saved["reply"]), str(saved["model"]), cached=True)
    except (OSError, ValueError, KeyError, TypeError):
        return None


def save(path: Path, reply: Reply, model: str) -> None:
    """A full disk must not cost the audit a reply that it already has."""
    try:
        _create()
        with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
            json.dump({"model": model, "reply": reply.model_dump(mode="json")}, draft)
        Path(draft.name).replace(path)
    except OSError as error:
        log.warning("Could not cache a reply in %s: %s.", path.parent, error.strerror)


def _create() -> None:
    folder().mkdir(mode=0o700, parents=True, exist_ok=True)
