"""The one type that every model is split into."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import prod
from typing import TYPE_CHECKING, Annotated, Any, Literal

import numpy as np
from pydantic import Field

from gam_audit.components.axis import UNSEEN, Axis
from gam_audit.components.grid import Floats, Grid, Indices
from gam_audit.components.step import Step
from gam_audit.data.column import Column, Direction, Outcome

if TYPE_CHECKING:
    import pandas as pd

QuantityKind = Literal["effect", "slope", "probability", "association", "fit"]
Scale = Literal["log-odds", "log-hazard", "log", "linear"]
RISKS: tuple[Scale, ...] = ("log-odds", "log-hazard")
# What a difference on each log scale is called, once exponentiated.
RATIOS = {"log-odds": "odds ratio", "log-hazard": "hazard ratio", "log": "ratio of means"}


def scale_of(outcome: Outcome) -> Scale:
    """The scale on which effects add, unless a model says otherwise."""
    if outcome.followup:
        return "log-hazard"
    return "linear" if outcome.kind == "continuous" else "log-odds"


@dataclass(frozen=True, slots=True)
class Quantity:
    """What a component's numbers mean. Later stages go by this, never by the model's family.

    `effect`: one additive term of the prediction of `response`.
    `slope`: the change in `response` per step of `predictor`, over the axes.
    `probability`: the chance of each level of `response` (the last axis), given the other axes.
    `association`: how strongly two variables go together, given the rest of their model.
    `fit`: the mean prediction of `response`, against the mean outcome of all the rows.

    `label` names the value axis of a chart, and `meaning` is a sentence for readers and the LLM.
    `level` is the class of `response` that the numbers speak of. Exponentiating a value on a log
    scale gives a ratio of odds, hazards or means. A slope is per `step` of `predictor`, with the
    columns `given` held fixed (None: all the others). With over two classes, the odds of `level`
    are those `against` another class.
    """

    kind: QuantityKind
    scale: Scale
    label: str
    meaning: str
    response: Column
    level: str | None = None
    predictor: Column | None = None
    step: Step | None = None
    given: tuple[str, ...] | None = None
    against: str | None = None

    @property
    def risk(self) -> bool:
        """Whether the mean response is a chance."""
        return self.scale in RISKS


@dataclass(frozen=True, slots=True, eq=False)
class Strata:
    """What the rows say in a few broad cells of a one-axis component.

    `crude` is the mean outcome per cell. `adjusted` is the component's quantity as estimated from
    the rows, and `covariance` (cells by cells) its uncertainty. These aggregates let a claim be
    tested later, when the rows are gone. `rows` is the cell of each row of the table, or -1; it is
    there for the disclosure gate, and is never saved.
    """

    axis: Axis
    count: Grid
    crude: Grid
    adjusted: Grid
    covariance: Grid
    rows: Annotated[Any, Field(exclude=True)] = None


@dataclass(frozen=True, slots=True)
class Reading:
    """What became of a component at the LLM: its description, or why it was not examined."""

    examined: bool
    text: str


@dataclass(frozen=True, slots=True, eq=False)
class Component:
    """A quantity on a grid of one or more axes. Each grid has one dimension per axis.

    `value` is what the model says. `lower` and `upper` are a pointwise 95% interval, and `count`
    the rows per cell; each is None where the source has none, and NaN in a cell that is unknown
    or withheld. `notes` are facts for the reader and the LLM. `importance` orders the components
    of one model. `suggested` is what an LLM that had seen no result expects of a lone axis.
    """

    id: str
    model: str
    features: tuple[str, ...]
    title: str
    quantity: Quantity
    axes: tuple[Axis, ...]
    value: Grid
    count: Grid | None = None
    lower: Grid | None = None
    upper: Grid | None = None
    importance: float = 0.0
    notes: tuple[str, ...] = ()
    strata: Strata | None = None
    reading: Reading | None = None
    suggested: Column | None = None

    @property
    def inputs(self) -> tuple[Axis, ...]:
        """The axes on which a region can lie. A table of chances predicts its last."""
        return (self.axes[:-1] or self.axes) if self.quantity.kind == "probability" else self.axes

    @property
    def examined(self) -> bool:
        """Whether an LLM has answered for it."""
        return self.reading is not None and self.reading.examined

    @property
    def expected(self) -> Direction | None:
        """The way that an effect should go along a lone axis: by the dictionary, or else an LLM.

        Levels with no order have no direction, and with several classes no one is meant.
        """
        axis = self.axes[0]
        directed = axis.numeric or axis.column.ordered or len(axis.levels) == 2
        if self.quantity.kind != "effect" or self.quantity.against or self.axes[1:] or not directed:
            return None
        return axis.column.expected or (self.suggested.expected if self.suggested else None)

    @property
    def thresholds(self) -> tuple[float, ...]:
        """Where care is expected to change along a lone axis: by the dictionary, or else an LLM."""
        named = self.axes[0].column.thresholds if len(self.axes) == 1 else ()
        return named or (self.suggested.thresholds if self.suggested else ())

    @property
    def weights(self) -> Floats:
        """Rows per cell; 1 each if the source has no counts, and 0 where the value is unknown."""
        return np.isfinite(self.value) * (1.0 if self.count is None else np.nan_to_num(self.count))

    @property
    def error(self) -> Floats | None:
        """The standard error that the interval implies."""
        return (
            None if self.lower is None or self.upper is None else (self.upper - self.lower) / 3.92
        )

    def mapped(self, change: Callable[[Floats], Floats]) -> Component:
        """The component with one change made to its value and to both ends of its interval."""
        lower, upper = (None if grid is None else change(grid) for grid in (self.lower, self.upper))
        return replace(self, value=change(self.value), lower=lower, upper=upper)

    def at(self, features: pd.DataFrame) -> Floats:
        """The value for each row; 0 where a level is unseen."""
        return np.pad(self.value, (1, 0)).take(_places(self.axes, features))


def count_rows(axes: Sequence[Axis], features: pd.DataFrame) -> Floats:
    """How many rows fall in each cell of a grid."""
    shape = [axis.size + 1 for axis in axes]
    count = np.bincount(_places(axes, features), minlength=prod(shape)).reshape(shape)
    return count[(slice(1, None),) * len(axes)].astype(float)


def _places(axes: Sequence[Axis], features: pd.DataFrame) -> Indices:
    """Each row's place in a flattened grid that has a first cell for UNSEEN on every axis."""
    place = np.zeros(len(features), dtype=np.intp)
    for axis in axes:
        place *= axis.size + 1
        place += axis.locate(features[axis.feature]) - UNSEEN
    return place


def stable_id(*parts: str) -> str:
    """An id that is safe in URLs and file names, and the same in every run.

    The digest keeps apart names that differ only in case, script or punctuation.
    """
    slug = re.sub(r"[^a-z0-9]+", "-", "-".join(parts).lower())[:48].strip("-")
    digest = hashlib.sha256("\0".join(parts).encode()).hexdigest()[:6]
    return f"{slug}-{digest}"
