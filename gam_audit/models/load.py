"""A model that was fitted elsewhere: telling its kind, and handing it the table."""

from __future__ import annotations

from pathlib import Path

import pandas as pd

from gam_audit.components.model import Fit
from gam_audit.data.columns import Columns, Data
from gam_audit.errors import InputError
from gam_audit.models.glassbox import GlassBox
from gam_audit.models.imported import blackbox, exact, formats, predictors
from gam_audit.models.network import formats as network_formats
from gam_audit.models.network import imported as networks
from gam_audit.models.settings import ModelSettings

SUFFIXES = (*formats.SUFFIXES, *predictors.SUFFIXES, *network_formats.SUFFIXES)


def load(model: Path | object, data: Data | None, settings: ModelSettings) -> Fit:
    """Split a model file or a fitted object, and score it on the rows if there are any.

    The model is opened first, so that a mistake there does not cost the reading of a large table.
    """

    def columns() -> Columns | None:
        return None if data is None else Columns.of(data, settings)

    if settings.score is not None:
        if model is not None:
            raise InputError("Pass --score or --model, not both.")
        return blackbox.of_score(_to_score(data, settings), settings)
    model = Path(model) if isinstance(model, str) else model
    if isinstance(model, Path) and model.name.lower().endswith(network_formats.SUFFIXES):
        return networks.split(network_formats.read(model, settings.encoding), columns(), settings)
    opened = _opened(model, with_rows=data is not None)
    if isinstance(opened, predictors.Predictor):
        rows = Columns.of(_to_score(data, settings), settings)
        return blackbox.of_predictor(opened, rows, settings, typed=isinstance(data, pd.DataFrame))
    return exact.split(opened, columns(), settings)


def _opened(model: Path | object, *, with_rows: bool) -> GlassBox | predictors.Predictor:
    """The model's exact curves where they can be read, and otherwise a way to its predictions."""
    if isinstance(model, Path):
        return predictors.of_file(model) or formats.read(model)
    try:
        return formats.read(model)
    except InputError as error:
        # What statsmodels' Cox model predicts takes no table.
        predictor = predictors.of_object(model)
        if predictor is None or type(model).__name__ == "PHRegResults":
            raise
        if not with_rows:
            raise InputError(
                f"{error} With a table, a fitted model of any kind can be audited."
            ) from None
        return predictor


def _to_score(data: Data | None, settings: ModelSettings) -> Data:
    if data is None:
        raise InputError("This model is known only by its scores, so it needs a table of patients.")
    if settings.link or settings.offset:
        raise InputError("This model is known by its scores, so --link and --offset have no use.")
    return data
