"""The stages in order: table, models, evidence, analyst."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, TypeAlias

from gam_audit import provenance
from gam_audit.analyst import analyse
from gam_audit.analyst.rows import Reopen
from gam_audit.components.model import Fit
from gam_audit.components.record import Control, Record
from gam_audit.data.columns import Columns, Data
from gam_audit.data.prepare import prepare
from gam_audit.data.table import Table
from gam_audit.decisions.apply import decided
from gam_audit.decisions.file import named_by
from gam_audit.disclosure.publish import publish
from gam_audit.errors import InputError
from gam_audit.evidence import examine as evidence
from gam_audit.findings.ledger import RATE
from gam_audit.models import families, serving
from gam_audit.settings import Settings

if TYPE_CHECKING:
    import pandas as pd

    from gam_audit.data.read import RawTable

    Rows: TypeAlias = pd.DataFrame | RawTable | None
    Keep: TypeAlias = Callable[[list[Fit]], None] | None


def run(settings: Settings, frame: Rows = None, model: object = None, keep: Keep = None) -> Record:
    """A whole audit. `frame` and `model` take the place of the files that `settings` name.

    `keep` is handed the fits, which hold rows.
    """
    analyse.check(settings)
    named_by(settings, quiet=True)  # A mistake in the file must not cost a fit.
    record = examine(settings, frame, model, keep=keep)
    return decided(analyse.analyse(record, settings, reopener(settings, frame, model)), settings)


def reopener(settings: Settings, frame: Rows = None, model: object = None) -> Reopen:
    """The way back to an audit's rows, for the tests that an LLM asks for."""

    @cache
    def table(imported: bool) -> Table | None:
        rows = settings.data if frame is None else frame
        if not imported:
            return None if rows is None else prepare(rows, settings)
        from gam_audit.models.load import load

        return load(settings.model if model is None else model, rows, settings).table

    return lambda audited: table(audited.imported)


def examine(
    settings: Settings,
    frame: Rows = None,
    model: object = None,
    *,
    part: bool = False,
    keep: Keep = None,
) -> Record:
    """An audit up to the LLM, which holds no row.

    `part` says that the rows are a subset of a table, which may have an audit of its own.
    """
    fits, table = fit(settings, frame, model)
    if keep:
        keep(fits)
    fits = serving.with_threshold(fits, settings)
    found = evidence.examine(fits, settings.seed, table)
    cohort = provenance.cohort(settings, fits, table)
    record = Record(
        cohort=replace(cohort, notes=cohort.notes + found.notes),
        models=tuple(fit.model for fit in found.fits),
        findings=found.findings,
        components=tuple(component for fit in found.fits for component in fit.components),
        control=Control(found.tests, RATE, settings.min_cell, found.tested, found.step),
        provenance=provenance.provenance(settings),
    )
    return publish(record, found.fits, part=part)


def fit(settings: Settings, frame: Rows, model: object) -> tuple[list[Fit], Table | None]:
    """Every model that the settings ask for, and the user's table."""
    rows: Data | None = settings.data if frame is None else frame
    model = settings.model if model is None else model
    imported = model is not None or settings.score is not None
    if settings.score_scale and not imported:
        raise InputError("--score-scale says what a score is: name its column with --score.")
    names = families.chosen(settings, imported=imported)
    if names and rows is None:
        raise InputError("There is no table to fit on. Give a data file, or only --model FILE.")
    fits = []
    if imported:
        from gam_audit.models.load import load

        if names and rows is not None:
            rows = Columns.of(rows, settings)  # Read once for both.
        fits.append(load(model, rows, settings))
    if not names or rows is None:
        return fits, fits[0].table
    table = prepare(rows, settings)
    return fits + families.fit_all(names, table, settings), table
