"""What is kept of a model once it has been split."""

from __future__ import annotations

from dataclasses import dataclass, field

from gam_audit.components.comparison import Comparison
from gam_audit.components.component import Component
from gam_audit.components.graph import Edge, Node
from gam_audit.components.grid import Floats
from gam_audit.data.column import Column, Outcome
from gam_audit.data.table import Table

# A mimic that gives less than this share of the variance of a model's scores is a rough guide.
FAITHFUL = 0.8


@dataclass(frozen=True, slots=True)
class CalibrationBin:
    """Held-out rows with a similar predicted risk."""

    predicted: float
    observed: float
    count: int


@dataclass(frozen=True, slots=True)
class PatientProfile:
    """A kind of patient that a model treats alike, such as an archetype."""

    name: str
    patients: int
    traits: tuple[str, ...]
    effects: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Model:
    """A model's description and scores.

    `title` names it for a clinician and `method` says how it was fitted or loaded. `metrics` are
    measured on held-out rows, or on all the rows given for an imported model. `intercept` has one
    entry, or one per class of a multiclass outcome. `intervals` are the metrics' 95% intervals.
    A `recalibrated` model gives points, which these rows have turned into predictions.
    `comparisons` score it group by group, with alerts at a risk of `threshold` or more. `unused`
    are the table's columns that an imported model leaves out, but for any leak.
    """

    id: str
    family: str
    title: str
    method: str
    outcome: Outcome | None = None
    imported: bool = False
    metrics: dict[str, float] = field(default_factory=dict)
    intervals: dict[str, tuple[float, float]] = field(default_factory=dict)
    calibration: tuple[CalibrationBin, ...] = ()
    intercept: tuple[float, ...] = ()
    profiles: tuple[PatientProfile, ...] = ()
    nodes: tuple[Node, ...] = ()
    edges: tuple[Edge, ...] = ()
    notes: tuple[str, ...] = ()
    recalibrated: bool = False
    threshold: float | None = None
    comparisons: tuple[Comparison, ...] = ()
    unused: tuple[Column, ...] = ()

    @property
    def mimicked(self) -> bool:
        return "fidelity" in self.metrics

    @property
    def faithful(self) -> bool:
        """Whether its components can be taken for the model's own."""
        return self.metrics.get("fidelity", 1.0) >= FAITHFUL


@dataclass(frozen=True, slots=True)
class Stray:
    """An input whose values are `higher`, or lower, than those that a booster was trained on.

    A `share` of the rows lie on the other side of a `split`, which had `cover` of the training
    weight. That makes scores `move` so far on average. It is `off_scale` if it is past all splits.
    """

    name: str
    higher: bool
    split: float
    share: float
    cover: float
    move: float
    off_scale: bool


@dataclass(frozen=True, slots=True, eq=False)
class Fit:
    """All that a model family hands on.

    `table` holds the rows that the components' axes refer to: the user's table, one derived from
    it (with lagged or binned columns, say), or None when there are no rows.

    `predicted` is what the model gives each row of `table`: a risk, a mean, or one risk per class.
    `held_out` is the same from a fit that had not seen the row, and NaN where there was none.
    `trained` are its curves with the counts of its training rows, where its file records them.
    `inputs` are the columns that a black box is known to take, however little it uses them.
    `estimator` is the library's own fitted object, for the user; no later stage reads it.
    """

    model: Model
    components: tuple[Component, ...]
    table: Table | None
    predicted: Floats | None = None
    held_out: Floats | None = None
    trained: tuple[Component, ...] = ()
    strays: tuple[Stray, ...] = ()
    estimator: object = None
    inputs: tuple[str, ...] = ()
