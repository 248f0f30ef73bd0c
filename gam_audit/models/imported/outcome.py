"""Which outcome a model's scores speak of, and which way they point."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.special import expit, softmax

from gam_audit.components.grid import Floats
from gam_audit.data.cells import YES_NO
from gam_audit.data.column import Column, Outcome
from gam_audit.data.dictionary import entries_for, read_dictionary
from gam_audit.data.entry import Entry
from gam_audit.data.levels import match
from gam_audit.data.names import fold, listed
from gam_audit.data.outcome import plain_event
from gam_audit.data.table import Table
from gam_audit.errors import InputError
from gam_audit.models.imported.source import Link, Source, scores, transformed
from gam_audit.models.settings import ModelSettings


def without_rows(source: Source, settings: ModelSettings) -> tuple[Source, Outcome]:
    """The outcome as the file and the options name it, and the model pointing at its event."""
    entry = _entry(settings.target or "outcome", settings)
    if source.link == "points":
        return source, Outcome(Column("points"), "continuous")
    if source.link is None:
        source = _noted(source, "The table names no link, so its effects were read as log-odds.")
        source = replace(source, link="logit")
    if source.link in ("identity", "log"):
        return source, Outcome(entry.column, "continuous")
    classes = _labelled(source.classes, entry)
    if source.link != "logit":
        _refuse_one_against_the_rest(source, settings.positive is not None)
        return source, Outcome(entry.column, "multiclass", classes)
    if not classes:
        return _unnamed_event(source, entry.column, settings.positive)
    event = plain_event(source.classes)
    if settings.positive is not None:
        event = _position(settings.positive, source.classes, entry)
        if event is None:
            raise InputError(f"The model's classes are {listed(classes)}: give one as --positive.")
    elif event is None:
        event = 1
        source = _warned(
            source,
            f"A higher score means {classes[1]!r}, which was taken for the event. If the event is "
            f"{classes[0]!r}, name it with --positive.",
        )
    outcome = Outcome(entry.column, "binary", (classes[1 - event], classes[event]))
    return source if event else _turned(source), outcome


def _unnamed_event(source: Source, column: Column, positive: str | None) -> tuple[Source, Outcome]:
    """A file that names no classes was fitted on 0 and 1, as far as anyone can tell."""
    if positive is None or YES_NO.get(fold(positive)) == "yes":
        return source, Outcome(column, "binary", ("0", "1"))
    if YES_NO.get(fold(positive)) == "no":
        return _turned(source), Outcome(column, "binary", ("1", "0"))
    note = f"The file names no classes, so a higher score was taken to mean {positive!r}."
    return _warned(source, note), Outcome(column, "binary", (f"not {positive}", positive))


def with_rows(source: Source, table: Table, settings: ModelSettings) -> tuple[Source, Table]:
    """The model and the table, agreeing on the outcome's classes and their order."""
    assert table.outcome is not None and table.y is not None
    outcome = table.outcome
    if source.link in (None, "points"):
        source = _scaled_to(source, table)
    if source.link in ("identity", "log"):
        return _with_intercept(source, table := _as_amounts(table)), table
    if outcome.kind == "continuous":
        raise InputError(f"The model predicts classes, but {outcome.column.name!r} is an amount.")
    entry = _entry(outcome.column.name, settings)
    order = [_position(label, source.classes, entry) for label in outcome.classes]
    if source.link != "logit":
        _refuse_one_against_the_rest(source, outcome.kind == "binary")
        if None in order or len(order) != len(source.classes):
            raise _other_classes(source, outcome)
        return transformed(source, lambda values: values[..., np.array(order)]), table
    if outcome.kind != "binary":
        raise _other_classes(source, outcome)
    if not source.classes:
        order = [_position(label, ("0", "1"), entry) for label in outcome.classes]
    if order == [None, None]:
        source = _pointed_by_rows(source, table)
    elif order[1] == 0 or order[0] == 1:
        source = _turned(source)
    return _with_intercept(source, table), table


def predictions(link: Link | None, total: Floats) -> Floats:
    """From (rows, scores): a mean or a risk per row, or a probability per row and class."""
    if link == "softmax":
        return softmax(total, axis=1)
    if link == "one-vs-rest":
        return expit(total) / expit(total).sum(axis=1, keepdims=True)
    return {"logit": expit, "log": np.exp}.get(link or "", np.asarray)(total[:, 0])


def declared(settings: ModelSettings) -> dict[str, Entry]:
    return read_dictionary(settings.dictionary, settings.encoding) if settings.dictionary else {}


def _entry(name: str, settings: ModelSettings) -> Entry:
    return entries_for([name], declared(settings)).get(name, Entry(Column(name)))


def _labelled(classes: tuple[str, ...], entry: Entry) -> tuple[str, ...]:
    labels = match(classes, entry.levels)
    return tuple(label or name for label, name in zip(labels, classes, strict=True))


def _position(label: str, classes: tuple[str, ...], entry: Entry) -> int | None:
    """Which of a model's classes a label means, itself or by the dictionary's codes."""
    for names in (classes, _labelled(classes, entry)):
        if found := match([label], [(name, name) for name in names])[0]:
            return names.index(found)
    return None


def _refuse_one_against_the_rest(source: Source, asked: bool) -> None:
    if asked:
        raise InputError(
            f"The model has {len(source.classes)} classes ({listed(source.classes)}), so it needs "
            "an outcome with the same classes, and no --positive."
        )


def _other_classes(source: Source, outcome: Outcome) -> InputError:
    own = listed(source.classes) or "two classes"
    return InputError(
        f"The model predicts {own}, but {outcome.column.name!r} holds {listed(outcome.classes)}. "
        "Give the model's codes as the outcome's levels in a dictionary."
    )


def _pointed_by_rows(source: Source, table: Table) -> Source:
    assert table.outcome is not None and table.y is not None
    total = scores(source, table.features)[:, 0]
    higher = int(total[table.y == 1].mean() >= total[table.y == 0].mean())
    note = (
        "The model does not name its classes as the table does. Going by the rows, "
        f"a higher score in its file means {table.outcome.classes[higher]!r}."
    )
    return _warned(source if higher else _turned(source), note)


def _as_amounts(table: Table) -> Table:
    """A count with few values looks like classes, until its model says otherwise."""
    assert table.outcome is not None and table.y is not None
    if table.outcome.kind == "continuous":
        return table
    labels = pd.Series(table.outcome.classes).replace({"no": "0", "yes": "1"})
    amounts = pd.to_numeric(labels, errors="coerce").to_numpy(float)
    if np.isnan(amounts).any():
        name = table.outcome.column.name
        raise InputError(f"The model predicts an amount, but {name!r} holds classes.")
    outcome = Outcome(table.outcome.column, "continuous")
    return replace(table, outcome=outcome, y=amounts[table.y.astype(int)])


def _scaled_to(source: Source, table: Table) -> Source:
    """Take the link from the outcome, and find what one point of a score is worth."""
    assert table.outcome is not None and table.y is not None
    continuous = table.outcome.kind == "continuous"
    linked = replace(source, link="identity" if continuous else "logit")
    if source.link is None or table.outcome.kind == "multiclass":
        return linked
    from sklearn.linear_model import LinearRegression, LogisticRegression

    line = LinearRegression() if continuous else LogisticRegression(C=1e6)
    slope = float(np.ravel(line.fit(scores(source, table.features), table.y).coef_)[0])
    linked = replace(transformed(linked, lambda values: values * slope), intercept=None)
    unit = "" if continuous else " log-odds"
    # The slope has already turned the score towards the event.
    linked = replace(linked, classes=table.outcome.classes)
    return _noted(linked, f"Fitted to these rows, one point is worth {slope:.3g}{unit}.")


def _with_intercept(source: Source, table: Table) -> Source:
    """Where the file has none, the intercept that gets the mean outcome right."""
    assert table.y is not None
    if source.intercept is not None:
        return source
    total, mean = scores(source, table.features), table.y.mean()
    if source.link == "identity":
        intercept = mean - total.mean()
    else:
        from scipy.optimize import brentq

        reach = np.abs(total).max() + 50
        intercept = brentq(
            lambda shift: predictions(source.link, total + shift).mean() - mean, -reach, reach
        )
    source = replace(source, intercept=np.array([intercept]))
    return _noted(source, "The intercept was fitted to these rows.")


def _turned(source: Source) -> Source:
    return transformed(source, np.negative)


def _noted(source: Source, note: str) -> Source:
    return replace(source, notes=(*source.notes, note))


def _warned(source: Source, note: str) -> Source:
    return replace(source, warnings=(*source.warnings, note))
