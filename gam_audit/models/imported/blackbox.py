"""A model known only by its scores: they are the predictions, and a mimic gives the components."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from gam_audit.components.component import Scale
from gam_audit.components.grid import Floats
from gam_audit.components.model import FAITHFUL, Fit
from gam_audit.components.words import percent
from gam_audit.data import cells
from gam_audit.data.column import Column, Outcome
from gam_audit.data.columns import Columns, Data
from gam_audit.data.dictionary import declared
from gam_audit.data.names import fold, listed
from gam_audit.data.prepare import prepare
from gam_audit.data.table import Table
from gam_audit.errors import InputError
from gam_audit.inference.likelihood import LIKELIHOODS
from gam_audit.models import additive, holdout
from gam_audit.models.glassbox import LINKS, GlassBox, predictions
from gam_audit.models.imported import classes, inputs, outcome, readings, terms
from gam_audit.models.imported.boosters import Booster
from gam_audit.models.imported.mimic import mimic
from gam_audit.models.imported.predictors import Predictor
from gam_audit.models.settings import ModelSettings

_QUOTED, _MOST_QUOTED = re.compile(r"['`]([^'`]+)['`]"), 3
_NOT_FED = "The model's {} never varies in these rows. Check that it is being fed."


def of_score(rows: Data, settings: ModelSettings) -> Fit:
    """The model behind the column that `--score` names."""
    table = prepare(rows, settings)
    assert table.score is not None
    [column] = table.score.columns.values()
    values = table.score.features[column.name].to_numpy()
    reading = _reading(values, column, table, settings)
    source = _source(f"Score: {column.label}", values, reading, settings)
    unseen = Outcome(column, "continuous")
    if source.link == "logit":
        unseen = Outcome(Column("outcome"), "binary", ("no", "yes"))
    fit = _fit(_mimicked(source, table, table.columns, settings), table.outcome or unseen, table)
    if (threshold := settings.threshold) is None:
        return fit
    if not values.min() < threshold <= values.max():
        raise InputError(
            f"Every patient's {column.name!r} is on one side of --threshold {threshold:g}. "
            "Give it on the score's own scale."
        )
    risk = float(reading.predict(np.array([threshold]))[0])
    return replace(fit, model=replace(fit.model, threshold=risk))


def of_predictor(
    model: Predictor, columns: Columns, settings: ModelSettings, *, typed: bool
) -> Fit:
    """A model that is asked for predictions. Rows that its owner `typed` go to it as they are."""
    given, warnings = inputs.of_predictor(model, columns, settings)
    warnings += terms.private(given, columns.entries)
    table = prepare(columns, settings)
    assert table.source_rows is not None
    # In the file's order, as the model's owner would pass them.
    used, back = np.unique(table.source_rows, return_inverse=True)
    frame = pd.DataFrame(
        {n: columns.stored(n) if typed else inputs.parsed(n, columns) for n in given}
    ).iloc[used]
    named = [columns.headers.get(name, name) for name in given]
    frame = frame.set_axis(model.names or named, axis=1)
    if model.booster:
        warnings += (*model.booster.warnings, *_unknown_levels(model.booster, frame, given, table))
    fixed = [name for name, count in zip(given, frame.nunique(), strict=True) if count < 2]
    if fixed and model.names:
        warnings += (_NOT_FED.format(listed(fixed)),)
    values = _predictions(model, frame, table)[back]
    if not np.ptp(values, axis=0).any():
        raise InputError(f"The {model.title} gives every row the same prediction.")
    read_as = _reader(model, values, table, settings)
    source = read_as(values)
    source = replace(source, warnings=(*warnings, *source.warnings))
    source = _mimicked(source, table, given, settings)
    if table.outcome is None:
        entry = declared(["outcome"], settings)["outcome"]
        fit = _fit(*outcome.without_rows(source, entry, settings), table)
    else:
        if source.classes:
            source = classes.with_rows(source, table, columns.entries[table.outcome.column.name])
        fit = _fit(source, table.outcome, table)

    def score(rows: pd.DataFrame) -> Floats:
        return np.asarray(read_as(_predictions(model, rows, table)).own)

    strays = model.booster.strays(frame, given, score) if model.booster else ()
    return replace(
        fit,
        strays=tuple(one for one in strays if one.name in table.columns),
        inputs=tuple(given) if model.names or model.width else (),
    )


def _reader(
    model: Predictor, values: Floats, table: Table, settings: ModelSettings
) -> Callable[[Floats], GlassBox]:
    """How predictions like these become a model with no terms yet."""
    if values.ndim > 1:
        table.refuse("followup", by="A model of several classes")
        own = model.classes or tuple(map(str, range(values.shape[1])))
        bare = GlassBox("mimic", model.title, "softmax", None, (), own)
        least = readings.margin(values)
        return lambda chances: replace(bare, own=np.log(chances.clip(least)))
    exact = table.outcome is not None and not table.outcome.classes and not model.classes
    if exact and settings.score_scale is None:
        settings = settings.model_copy(update={"score_scale": "prediction"})
    reading = _reading(values, Column(model.title), table, settings)
    return lambda scores: _source(model.title, scores, reading, settings, model.classes)


def _unknown_levels(
    booster: Booster, frame: pd.DataFrame, names: Sequence[str], table: Table
) -> Iterator[str]:
    """A warning for each column with levels that a booster never saw; a refusal if it saw none."""
    coded = booster.coded(frame)
    for place in booster.levels:
        values, name = frame.iloc[:, place], names[place]
        unknown = values[values.notna().to_numpy() & coded.iloc[:, place].isna().to_numpy()]
        if unknown.empty:
            continue
        shown = [one for one in map(cells.text_of, unknown.unique()) if _may_name(table, name, one)]
        said = f"The model was not trained on {listed(shown) or 'some values'} in {name!r}"
        if len(unknown) == values.count():
            raise InputError(f"{said}, nor on any other value there. Code it as in training.")
        yield f"{said}, and takes them for missing. If they are only spelt otherwise, recode them."


def _may_name(table: Table, name: str, level: str) -> bool:
    """Whether enough patients hold a value for it to be no one's own."""
    if name not in table.columns:
        return False
    values = table.features[name].astype("category").cat
    own = [fold(cells.text_of(one)) == fold(level) for one in values.categories]
    return table.people(np.flatnonzero(np.append(own, False)[values.codes])) >= table.min_cell


def _reading(
    values: Floats, column: Column, table: Table, settings: ModelSettings
) -> readings.ScoreMeaning:
    if table.outcome and table.outcome.kind == "multiclass":
        raise InputError(
            f"One score cannot predict the {len(table.outcome.classes)} classes of "
            f"{table.outcome.column.name!r}. Name the one that it does with --positive."
        )
    return readings.reading(values, column, table, settings)


def _source(
    title: str,
    values: Floats,
    reading: readings.ScoreMeaning,
    settings: ModelSettings,
    own_classes: tuple[str, ...] = (),
) -> GlassBox:
    """One score per row, as a model with no terms yet."""
    on: Scale = "log-odds" if reading.risk else "linear"
    on = "log-hazard" if settings.followup else on
    return GlassBox(
        "mimic",
        title,
        LINKS[on],
        None,
        (),
        # What the rows have calibrated points at their event already.
        () if reading.calibrated or on != "log-odds" else own_classes,
        own=LIKELIHOODS[on].link(reading.predict(values))[:, None],
        recalibrated=reading.calibrated,
        notes=reading.notes,
        warnings=reading.doubt,
    )


def _predictions(model: Predictor, frame: pd.DataFrame, table: Table) -> Floats:
    """One number per row, or a chance of each of over two classes."""
    try:
        answer = model.predict(frame)
    except Exception as error:
        # Its own message may quote a row, so that stays in the traceback.
        quoted = _QUOTED.findall(str(error))[:_MOST_QUOTED]
        text = [name for name, dtype in table.features.dtypes.items() if dtype == "category"]
        levels = (f"{v!r} in {n!r}" for v in quoted for n in text if _may_name(table, str(n), v))
        cause = next(levels, f"the columns {listed(frame.columns)}")
        raise InputError(
            f"The {model.title} raised {type(error).__name__} when it was given {cause}. Look for "
            "a column that is absent, or whose type or levels are not as in training; or audit its "
            "predictions with --score."
        ) from error
    values = np.asarray(answer)
    if values.dtype.kind not in "fiub" or values.ndim not in (1, 2) or len(values) != len(frame):
        raise InputError(f"The {model.title} must give a number, or chances, for each row.")
    values = values.astype(float).reshape(len(frame), -1)
    if not np.isfinite(values).all():
        raise InputError(f"The {model.title} gave no prediction for some rows. Leave those out.")
    if values.shape[1] > 1 and not np.allclose(values.sum(axis=1), 1, atol=1e-3):
        raise InputError(f"The {model.title} predicts several outcomes at once. Audit each alone.")
    return values if values.shape[1] > 2 else values[:, -1]


def _mimicked(
    source: GlassBox, table: Table, names: Collection[str], settings: ModelSettings
) -> GlassBox:
    assert source.own is not None
    own = source.own
    if source.link == "identity":
        source, own = terms.drawn_in(source, own, table)
    # A site comes last, so that it cannot take the curve of an input that differs there.
    compared = table.across.columns if table.across else {}
    offered = sorted((n for n in table.columns if n in names), key=lambda name: name in compared)
    if not offered:
        reasons = "".join(f" {one.name!r}: {one.reason}." for one in table.set_aside[:5])
        raise InputError(f"None of the model's features can be used.{reasons}")
    centred = own - (own.mean(axis=1, keepdims=True) if source.link == "softmax" else 0)
    found = mimic(table, offered, centred, settings.seed)
    source = replace(
        source, own=own, intercept=found.intercept, terms=found.terms, fidelity=found.fidelity
    )
    if found.fidelity >= FAITHFUL:
        return source
    return source.warned(
        f"The mimic gives only {percent(found.fidelity)} of the variation in the scores. The model "
        "seems to use something that the table lacks, or is far from additive. Its fit is tested "
        "on its own scores as usual, but the curves are a rough guide, and only what the rows "
        "show is reported."
    )


def _fit(source: GlassBox, result: Outcome, table: Table) -> Fit:
    assert source.intercept is not None and source.own is not None and source.fidelity is not None
    table = _with_only(table, [name for term in source.terms for name in term.features])
    method = (
        "Fitted elsewhere, and known by its scores. Its components are those of an additive "
        f"mimic, which gives {percent(source.fidelity)} of their variation in held-out rows."
    )
    model = terms.described(source, result, method)
    components = additive.split(source.terms, source.link, model.id, result, table)
    predicted = predictions(source.link, source.own)
    held_out = None if table.y is None else predicted
    return holdout.scored(Fit(model, components, table, predicted, held_out))


def _with_only(table: Table, used: Collection[str]) -> Table:
    """The table with every other feature handed on as unused."""
    columns = {name: column for name, column in table.columns.items() if name in used}
    others = {name: column for name, column in table.columns.items() if name not in used}
    unused = Table(table.features[[*others]], others, min_cell=table.min_cell) if others else None
    return replace(table, features=table.features[[*columns]], columns=columns, unused=unused)
