"""The audited model in full, which audit.json holds only with its small cells pooled."""

from __future__ import annotations

import logging
from dataclasses import dataclass, replace

import numpy as np

from gam_audit.components.grid import Floats, Mask
from gam_audit.components.model import Fit
from gam_audit.components.record import Record
from gam_audit.data.columns import Columns
from gam_audit.data.names import listed
from gam_audit.data.prepare import prepare
from gam_audit.data.read import RawTable
from gam_audit.errors import InputError
from gam_audit.models import ebm, holdout
from gam_audit.models.glassbox import LINKS
from gam_audit.models.imported import exact, formats
from gam_audit.models.imported.scale import NO_OFFSET, Offset
from gam_audit.repair import edits, unseen
from gam_audit.repair.edits import Edit
from gam_audit.repair.propose import editable
from gam_audit.settings import Settings

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True, eq=False)
class Original:
    """`fit` is as the audit shows it, and `named` the same with no level numbered or end rounded.

    `earlier` are the edits of the repairs that made it. `offset` is its init_score for each row.
    `held` are the rows that it is known never to have been fitted on.
    """

    fit: Fit
    named: Fit
    earlier: tuple[Edit, ...] = ()
    offset: Floats | None = None
    held: Mask | None = None

    def unmasked(self, edited: Fit) -> Fit:
        """An edited model on the original's own axes. One with rows has never left them."""
        if edited.table is not None:
            return edited
        axes = {component.id: component.axes for component in self.named.components}
        return replace(
            edited, components=tuple(replace(c, axes=axes[c.id]) for c in edited.components)
        )


def reopen(
    record: Record, chosen: str | None, rows: RawTable | None, settings: Settings
) -> Original:
    models = [model for model in editable(record) if chosen in (None, model.id)]
    if len(models) != 1:
        ids = listed((model.id for model in editable(record)), "or")
        raise InputError(
            f"The edits must name their model: {ids}." if ids else "The audit holds no EBM to edit."
        )
    if models[0].imported:
        return _imported(record, models[0].id, rows, settings)
    assert rows is not None
    log.info("Repeating the audit's fit")
    table = prepare(rows, settings)
    held = holdout.held_out(table, settings.seed)
    fit = ebm.fit(table, settings, held)
    if not np.allclose(fit.model.intercept, models[0].intercept):
        raise InputError("The audit's fit cannot be repeated with these versions. Audit again.")
    return Original(fit, fit, held=held)


def _imported(record: Record, model: str, rows: RawTable | None, settings: Settings) -> Original:
    saved = formats.read(settings.model)
    earlier = edits.parse(saved.edits, settings.model).edit
    if rows is None:
        fit = exact.split(saved, None, settings)
        assert fit.model.outcome is not None
        unlinked = saved.link in (None, "amount") and settings.link is None
        if unlinked and fit.model.outcome.kind == "continuous":
            raise InputError(
                "The model's file names no link, and a new model needs one. Audit again with "
                "--link log or --link identity, or with rows."
            )
        named = exact.split(saved, None, settings.model_copy(update={"min_cell": 1}))
        return Original(fit, named, earlier)
    columns = Columns(rows, settings)
    offset = Offset.of(settings.offset, list(columns.entries))
    # The offset stays outside the model, so the rows alone could no longer tell its link.
    scale = next(c.quantity.scale for c in record.components if c.model == model)
    bare: dict[str, object] = {"offset": NO_OFFSET}
    if offset:
        link = "log" if scale == "log-hazard" else LINKS[scale]
        bare |= {"link": link, "exclude": (*settings.exclude, offset.column)}
    settings = settings.model_copy(update=bare)
    fit = exact.split(saved, Columns(rows, settings), settings, to_edit=True)
    assert fit.table is not None and fit.table.source_rows is not None
    if offset is None:
        intercept = () if saved.intercept is None else saved.intercept
        held = unseen.recall(saved.unseen, record, fit.table, intercept)
        return Original(fit, fit, earlier, held=held)
    values = columns.clean(offset.column).values.iloc[fit.table.source_rows]
    return Original(fit, fit, earlier, offset.at(values))
