"""The Python interface."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import pandas as pd

from gam_audit import inputs, pipeline, runs
from gam_audit.analyst.settings import LlmSettings
from gam_audit.components.component import Component
from gam_audit.components.finding import Finding
from gam_audit.components.model import Fit, Model
from gam_audit.components.record import Record
from gam_audit.data.names import find_column
from gam_audit.decisions import apply
from gam_audit.errors import InputError
from gam_audit.origin import Held, Origin
from gam_audit.report import folder, html, standalone, tables, terminal
from gam_audit.report import summary as committee
from gam_audit.report.outline import Outline
from gam_audit.settings import Settings

if TYPE_CHECKING:
    # A finding's number in the report, its id, or its row of `Audit.findings`.
    Which: TypeAlias = int | str | Finding | pd.Series
    File: TypeAlias = str | PathLike[str]


class Audit:
    """A finished audit. `record` is all of audit.json. In a notebook it shows as the report."""

    def __init__(
        self, record: Record, origin: Origin | None = None, llm: Mapping[str, object] | None = None
    ) -> None:
        self.record, self._llm = record, llm or {}
        self._origin = origin or Origin(record, partial(inputs.settings_of, record, Path(), {}))

    @property
    def findings(self) -> pd.DataFrame:
        """One row per finding, most important first."""
        return tables.findings_frame(self.record)

    def rows(self, finding: Which) -> Any:
        """Your own rows behind a finding, in the kind of table that you gave."""
        return self._origin.rows(self._finding(finding))

    def plot(self, what: Which) -> standalone.SvgChart:
        """The chart of a finding, or of a feature with its findings marked."""
        if isinstance(what, str) and all(what != f.id for f in self.record.findings):
            component = self._component(what)
            own = (f for f in self.record.findings_of(component) if f.stands)
            return standalone.picture(
                component, [r for f in own for r in f.regions], component.title
            )
        finding = self._finding(what)
        component = self.record.component(finding.component)
        return standalone.picture(component, finding.regions, finding.title)

    def probe(
        self, finding: Which, name: str | None = None, column: str | None = None
    ) -> pd.DataFrame:
        """What the rows say of a finding's rival causes: by the probe named, or by all that apply.

        `holds` is None where they cannot tell. `column` is the one other column to ask; without it,
        a probe searches them all. The probes are likeness, coincidence, company, rounding,
        settings, scale, amount, centre, unit, threshold, selection, confounding and site. Only a
        spike, a jump, a reversal, a paradox or missingness has any that apply unasked.
        """
        from gam_audit.analyst.inquiry import OFFERED
        from gam_audit.checks.causes.place import Place
        from gam_audit.checks.causes.probes import PROBES

        found = self._finding(finding)
        table = self._origin.table(self.record.model(self.record.component(found.component).model))
        names = [find_column(name, PROBES, what="probe")] if name else OFFERED.get(found.kind, ())
        column = column and find_column(column, table.columns)
        place = Place.of(table, found) if names else None
        said = [
            (probe, answer.rival, answer.holds, answer.reason)
            if place and (answer := PROBES[probe](place, column))
            else (probe, "", None, "it does not apply here")
            for probe in names
        ]
        return pd.DataFrame(said, columns=["probe", "rival", "holds", "reason"], dtype=object)

    def model(self, id: str | None = None) -> object:
        """The fitted model: the object that you gave, or interpret's EBM, for `features`."""
        return self._origin.estimator(self._model(id))

    def features(self, model: str | None = None) -> pd.DataFrame:
        """A model's inputs as it took them. An EBM's have codes named and rare levels pooled."""
        return self._origin.features(self._model(model))

    def decide(
        self, finding: Which, verdict: str, reason: str, *, by: str, file: File | None = None
    ) -> None:
        """Record a verdict: "accepted", "not a fault", "to fix" or "fixed".

        It is added to `file`, or to the audit's own decisions file, or else to decisions.csv.
        """
        decision = apply.made(self.record, self._finding(finding), verdict, reason, by)
        named = None if file is None else Path(file)
        self.record = apply.recorded(self.record, named, lambda _: [decision])

    def summary(self) -> standalone.Page:
        """The summary for a committee, of one or two printed pages."""
        return standalone.Page(committee.render(self.record), self.record.cohort.name)

    def ask(self, question: str, **options: object) -> str:
        """Have the LLM investigate a question. `options` replace the audit's own `llm` options."""
        from gam_audit.analyst.ask import ask

        # Another model may be at another server, so the two are never mixed.
        settings = LlmSettings.of(options if "llm" in options else {**self._llm, **options})
        return terminal.answer(ask(self.record, question, settings, self._origin.reopen))

    def save(self, path: File, *, markdown: bool = False) -> Path:
        """Write a run folder, and return the path of its report."""
        runs.save(self.record, Path(path), markdown=markdown, reopen=self._origin.reopen)
        return Path(path) / folder.REPORT

    @classmethod
    def load(
        cls,
        path: File,
        data: object = None,
        *,
        model: object = None,
        dictionary: File | None = None,
    ) -> Audit:
        """Open a run folder, or its audit.json.

        Its table and model are reopened when needed. Give them if they have moved or had no file.
        """
        record, held = Record.load(Path(path)), _held(data)
        if held and record.provenance.inputs.get("rows") not in (None, held.digest):
            raise InputError(inputs.OTHER_ROWS)
        given = {"data": data, "model": model, "dictionary": dictionary}
        moved = {name: Path(one) for name, one in given.items() if isinstance(one, str | PathLike)}
        in_memory = {name for name, one in given.items() if one is not None} - moved.keys()
        find = partial(inputs.settings_of, record, Path(path).absolute(), moved, in_memory, "{}=")
        return cls(record, Origin(record, find, held, model if "model" in in_memory else None))

    def _finding(self, which: Which) -> Finding:
        if isinstance(which, pd.DataFrame) and len(which) == 1:
            which = which.iloc[0]
        name = which if isinstance(which, str | Integral) else getattr(which, "id", None)
        if not isinstance(name, str | Integral):
            raise InputError("Name one finding: by its number, its id or its row of `findings`.")
        return self.record.finding(name if isinstance(name, str) else int(name))

    def _model(self, id: str | None) -> Model:
        ids = [model.id for model in self.record.models]
        return self.record.model(find_column(id or ids[0], ids, what="model"))

    def _component(self, name: str) -> Component:
        """A feature's own chart comes before those that it shares."""
        parts = (part.component for own in Outline.of(self.record).parts.values() for part in own)
        known: dict[str, Component] = {}
        for component in sorted(parts, key=lambda c: len(c.features)):
            for key in (*component.features, component.title):
                known.setdefault(key, component)
        return known[find_column(name, known, what="feature")]

    def __repr__(self) -> str:
        return terminal.summary(self.record)

    def _repr_html_(self) -> str:
        return html.notebook(self.record)


def _held(data: object) -> Held | None:
    return None if data is None or isinstance(data, str | PathLike) else Held.of(data)


def audit(
    data: object = None, target: str | None = None, *, model: object = None, **options: object
) -> Audit:
    """Audit a table, a model fitted elsewhere, or both.

    `data` is a file or a pandas, Polars or Arrow table, and `model` a fitted object or a file.
    `options` are those of `gam-audit run` that shape the audit, with underscores for dashes;
    `A,B` may be a list.
    """
    held, saved = _held(data), isinstance(model, str | PathLike)
    files = {"data": None if held else data, "model": model if saved else None}
    settings = Settings.of({"target": target, **files, **options})
    model, fits = None if saved else model, list[Fit]()
    record = pipeline.run(settings, held.frame if held else None, model, keep=fits.extend)
    if held:
        record = record.with_inputs(rows=held.digest)
    # The rows may be asked for from another working directory, and after their file has changed.
    paths = {name: path.absolute() for name in inputs.FILES if (path := getattr(settings, name))}
    in_memory = {name for name, one in (("data", held), ("model", model)) if one is not None}
    find = partial(inputs.settings_of, record, Path(), paths, in_memory, "{}=")
    llm = settings.model_dump(include=set(LlmSettings.model_fields))
    return Audit(record, Origin(record, find, held, model, fits), llm)
