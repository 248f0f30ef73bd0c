"""The analyst's stage. An audit that names no LLM loads nothing more of this package."""

import logging

from gam_audit.analyst.rows import Reopen
from gam_audit.analyst.settings import LlmSettings
from gam_audit.components.record import Record

log = logging.getLogger(__name__)


def check(settings: LlmSettings) -> None:
    """Refuse, before any long work, settings of an LLM that are sure to fail."""
    if settings.llm is not None or settings.llm_url is not None:
        from gam_audit.analyst.consult import check_ready

        check_ready(settings)


def analyse(record: Record, settings: LlmSettings, reopen: Reopen | None = None) -> Record:
    """The audit with the LLM's accounts. A fault shows in `analysis.stopped`, and is not raised."""
    if settings.llm is None:
        return record
    from gam_audit.analyst.client import Client
    from gam_audit.analyst.consult import consult
    from gam_audit.analyst.prompts import Prompts

    with Client(settings) as client:
        log.info("Asking %s about %d components", client.endpoint, len(record.components))
        return consult(record, client, Prompts(settings.prompts), reopen, progress=True)
