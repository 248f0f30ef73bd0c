"""Which class a model's scores point at.

A model that ranks patients backwards looks much like a sound model of the other class. So names
decide which way it points, and the rows never overrule a file that names its classes.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from gam_audit.data.adverse import adverse
from gam_audit.data.column import Outcome
from gam_audit.data.entry import Entry
from gam_audit.data.names import listed, match
from gam_audit.data.outcome import plain_event
from gam_audit.data.table import Table
from gam_audit.errors import InputError
from gam_audit.models.glassbox import GlassBox, scores, transformed

_UNNAMED = ("0", "1")


def without_rows(model: GlassBox, entry: Entry, positive: str | None) -> tuple[GlassBox, Outcome]:
    """The outcome as the file and the options name it, and the model pointing at its event."""
    own = model.classes or _UNNAMED
    classes = _labelled(own, entry)
    if model.link != "logit":
        _refuse_one_against_the_rest(model, positive is not None)
        return model, Outcome(entry.column, "multiclass", classes)
    event = plain_event(own) if positive is None else _position(positive, own, entry)
    if event is None and positive is not None:
        if model.classes:
            raise InputError(f"The model's classes are {listed(classes)}: give one as --positive.")
        note = f"The file names no classes, so a higher score was taken to mean {positive!r}."
        return model.warned(note), Outcome(entry.column, "binary", (f"not {positive}", positive))
    if event is None:
        event = _event(classes)
    if event is None:
        event = 1
        model = model.warned(
            f"A higher score means {classes[1]!r}, which was taken for the event. If the event is "
            f"{classes[0]!r}, name it with --positive.",
        )
    outcome = Outcome(entry.column, "binary", (classes[1 - event], classes[event]))
    return _pointed(model, event, classes), outcome


def with_rows(model: GlassBox, table: Table, entry: Entry) -> GlassBox:
    """The model with the table's classes, in the table's order."""
    assert table.outcome is not None
    outcome, own = table.outcome, model.classes or _UNNAMED
    if outcome.kind == "continuous":
        raise InputError(f"The model predicts classes, but {outcome.column.name!r} is an amount.")
    order = [_position(label, own, entry) for label in outcome.classes]
    if model.link != "logit":
        _refuse_one_against_the_rest(model, outcome.kind == "binary")
        if None in order or len(order) != len(own):
            raise _other_classes(model, outcome)
        return transformed(model, lambda values: values[..., np.array(order)])
    if outcome.kind != "binary":
        raise _other_classes(model, outcome)
    # One word in common settles it. One number does not: 1 is the event beside 0, but not beside 2.
    shared = [(at, place) for at, place in enumerate(order) if place is not None]
    if len(shared) == 2 or (shared and not own[shared[0][1]].isdigit()):
        at, place = shared[-1]
        return _pointed(model, int(at == place), _labelled(own, entry))
    return _paired(model, table, _labelled(own, entry))


def _paired(model: GlassBox, table: Table, own: tuple[str, ...]) -> GlassBox:
    """Pair the model's event with the table's, where their classes go by other names."""
    assert table.outcome is not None and table.y is not None
    outcome = table.outcome
    ours, theirs = _event(own), _event(outcome.classes)
    if ours is None:
        raise _other_classes(model, outcome)
    last = int(ours == (1 if theirs is None else theirs))
    if adverse(own) is None or adverse(outcome.classes) is None:
        total, hit = scores(model, table.features)[:, 0], table.y == last
        backwards = total[hit].mean() < total[~hit].mean()
        # Reversed curves leave the mean risk on its side of a half. Swapped classes do not.
        crossed = (expit(total).mean() - 0.5) * (hit.mean() - 0.5) <= 0
        if backwards and (crossed or model.intercept is None):
            if model.classes or model.intercept is None:
                raise _which_way(own, outcome, last)
            last = 1 - last
    model = model.warned(
        "The model does not name its classes as the table does, and a higher score in its file was "
        f"taken to mean {outcome.classes[last]!r}. To settle it, give the model's codes as the "
        "outcome's levels in a dictionary."
    )
    return model if last else transformed(model, np.negative)


def _pointed(model: GlassBox, event: int, classes: tuple[str, ...]) -> GlassBox:
    if event:
        return model
    note = f"Its own scores point at {classes[1]!r}. They are shown turned towards {classes[0]!r}."
    return transformed(model, np.negative).noted(note)


def _event(labels: Sequence[str]) -> int | None:
    """Which of two labels is the event, where they leave no doubt."""
    return next((at for at in (plain_event(labels), adverse(labels)) if at is not None), None)


def _labelled(classes: tuple[str, ...], entry: Entry) -> tuple[str, ...]:
    labels = match(classes, entry.levels)
    return tuple(label or name for label, name in zip(labels, classes, strict=True))


def _position(label: str, classes: tuple[str, ...], entry: Entry) -> int | None:
    """Which of a model's classes a label means, itself or by the dictionary's codes."""
    for names in (classes, _labelled(classes, entry)):
        if found := match([label], [(name, name) for name in names])[0]:
            return names.index(found)
    return None


def _refuse_one_against_the_rest(model: GlassBox, asked: bool) -> None:
    if asked:
        raise InputError(
            f"The model has {len(model.classes)} classes ({listed(model.classes)}), so it needs "
            "an outcome with the same classes, and no --positive."
        )


def _other_classes(model: GlassBox, outcome: Outcome) -> InputError:
    own = listed(model.classes) or "two classes"
    return InputError(
        f"The model predicts {own}, but {outcome.column.name!r} holds {listed(outcome.classes)}. "
        "Give the model's codes as the outcome's levels in a dictionary."
    )


def _which_way(own: tuple[str, ...], outcome: Outcome, last: int) -> InputError:
    return InputError(
        f"If the model's class {own[1]!r} means {outcome.classes[last]!r}, it ranks these patients "
        "backwards. Either it is broken or its classes are the other way round. Say which with the "
        f"levels of {outcome.column.name!r} in a dictionary, as in 0=alive | 1=dead."
    )
