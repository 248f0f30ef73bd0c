"""One audit of a batch."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass
from pathlib import Path

from gam_audit.components.decision import Decision
from gam_audit.settings import Settings


@dataclass(frozen=True, slots=True)
class Subset:
    """The rows in which the column `by` has this `label`."""

    by: str
    label: str
    digest: str


@dataclass(frozen=True, slots=True)
class Job:
    """One audit. Its `fingerprint` changes whenever its result could; `problem` foils it.

    `name` is its folder's, and `aliases` are the names it could have among other files. `source`
    says what is audited, whatever else is in the batch. `title` keeps a site's own spelling.
    """

    settings: Settings
    name: str = ""
    subset: Subset | None = None
    problem: str | None = None
    fingerprint: str = ""
    source: str = ""
    title: str = ""
    aliases: tuple[str, ...] = ()
    decisions: tuple[Decision, ...] = ()

    @property
    def file(self) -> Path:
        return self.settings.model or self.settings.data or Path()

    @property
    def decided(self) -> str:
        """Changes whenever its pages must be drawn again, though with no new fit."""
        state = self.settings.decisions, self.settings.accept, self.source, self.decisions
        return hashlib.sha256(repr(state).encode()).hexdigest()
