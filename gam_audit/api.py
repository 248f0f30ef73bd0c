"""The Python interface."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from os import PathLike
from pathlib import Path

import pandas as pd

from gam_audit import inputs, pipeline, runs
from gam_audit.analyst.ask import ask
from gam_audit.analyst.rows import Reopen
from gam_audit.analyst.settings import LlmSettings
from gam_audit.components.model import Model
from gam_audit.components.record import Record
from gam_audit.data.table import Table
from gam_audit.errors import InputError
from gam_audit.report import folder, html, tables, terminal
from gam_audit.settings import Settings


@dataclass(frozen=True, slots=True, repr=False)
class Audit:
    """A finished audit. `record` is all of audit.json. In a notebook it shows as the report."""

    record: Record
    _reopen: Reopen | None = field(default=None, compare=False)
    _llm: Mapping[str, object] = field(default_factory=dict, compare=False)

    @property
    def findings(self) -> pd.DataFrame:
        """One row per finding, most important first."""
        return tables.findings_frame(self.record)

    def ask(self, question: str, **options: object) -> str:
        """Have the LLM investigate a question. `options` replace the audit's own `llm` options."""
        # Another model may be at another server, so the two are never mixed.
        settings = LlmSettings.of(options if "llm" in options else {**self._llm, **options})
        return terminal.answer(ask(self.record, question, settings, self._reopen))

    def save(self, path: str | PathLike[str], *, markdown: bool = False) -> Path:
        """Write a run folder, and return the path of its report."""
        runs.save(self.record, Path(path), markdown=markdown, reopen=self._reopen)
        return Path(path) / folder.REPORT

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Audit:
        """Open a run folder, or its audit.json."""
        record = Record.load(Path(path))
        return cls(record, partial(_table, record, Path(path).absolute()))

    def __repr__(self) -> str:
        return terminal.summary(self.record)

    def _repr_html_(self) -> str:
        return html.notebook(self.record)


def _table(record: Record, run: Path, model: Model) -> Table | None:
    """A saved audit's rows, if its files are where they were and it is of a whole table."""
    try:
        settings = inputs.settings_of(record, run, {})
    except InputError:
        return None
    return None if inputs.subset_of(record) else pipeline.reopener(settings)(model)


def audit(
    data: pd.DataFrame | str | PathLike[str] | None = None,
    target: str | None = None,
    *,
    model: object = None,
    **options: object,
) -> Audit:
    """Audit a table, a model fitted elsewhere, or both.

    `data` is a DataFrame or a file, and `model` a fitted object or a file. `options` are those of
    `gam-audit run` that shape the audit, with underscores for dashes; `A,B` may be a list.
    """
    frame = data if isinstance(data, pd.DataFrame) else None
    saved = isinstance(model, str | PathLike)
    files = {"data": data if frame is None else None, "model": model if saved else None}
    settings = Settings.of({"target": target, **files, **options})
    llm = settings.model_dump(include=set(LlmSettings.model_fields))
    given = settings, frame, None if saved else model
    return Audit(pipeline.run(*given), pipeline.reopener(*given), llm)
