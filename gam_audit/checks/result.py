"""What a check hands back, before it is put in words and given its place in the audit."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from gam_audit.components.axis import Region
from gam_audit.components.finding import Cause, Size
from gam_audit.components.grid import Floats, Mask
from gam_audit.data.column import Column

# The least size worth a clinician's time: an odds ratio of 1.35. A continuous outcome's standard
# deviation counts as 1.81 log-odds, that of the logistic distribution (Chinn, Stat Med 2000).
FLOOR = 0.3
LOG_ODDS_PER_SD = 1.81
# The least error in the level of all predictions: 20% where it is 23.4%.
LEVEL_FLOOR = 0.2
# No p-value above this can survive false-discovery control.
HOPELESS = 0.05
# One view shows another's pattern if it has this share of its size.
SHOWN = 1 / 3

Form = Literal[
    "jump",
    "named step",
    "loose step",
    "levelling",
    "reversal",
    "point",
    "pile",
    "outlier",
    "few outliers",
    "missingness",
    "leak",
    "leaking part",
    "follow-up",
    "known after",
    "flip",
    "against the dictionary",
    "against the dictionary in a group",
    "product",
    "over time",
    "slope",
    "reversed slope",
    "joint slope",
    "region",
    "sign",
    "link",
    "missing link",
    "arrow against time",
    "edge against the dictionary",
    "misfit",
    "uneven misfit",
    "reversed effect",
    "spurious effect",
    "overstated effect",
    "understated effect",
    "missed effect",
    "unused column",
    "wrong pair",
    "subgroup",
    "uneven subgroup",
    "slope in a group",
    "ranking in a group",
    "fallback in a group",
    "shifted values",
    "shifted unit",
    "shifted blanks",
    "shifted level",
    "shifted to one value",
    "shifted missing",
    "shifted outcome",
    "beyond a split",
    "off the scale",
    "level",
    "spread",
    "backwards",
    "no discrimination",
    "flat",
]

# The faults that leave nothing of a model worth reading.
VOIDING: tuple[Form, ...] = ("backwards", "no discrimination", "flat")


@dataclass(frozen=True, slots=True, eq=False)
class Result:
    """A pattern in an estimate. Its `form` decides its kind and sentences, and `words` fill them.

    `inside` marks the cells that it affects, and `compared` the two groups of cells whose patients
    are worth setting side by side. `contrast` gives its size from any values on the same grid, so
    that one view can be asked whether it shows what another does. `p` allows for any search, and is
    None where nothing was tested. The cause is `tested` if the rows favour it over its rivals, and
    `undecided` if they leave an innocent one as likely.

    The columns of the `panel` have the same fault in the same rows. In an interaction, the
    `modifier` is the column, and its two groups of cells, within each of which the others are
    `compared`.
    """

    form: Form
    columns: tuple[Column, ...]
    inside: Mask
    size: Size | None = None
    p: float | None = None
    contrast: Floats | None = None
    compared: tuple[Mask, Mask] | None = None
    at: float | str | None = None
    regions: tuple[Region, ...] = ()
    cause: Cause = "unknown"
    words: Mapping[str, str | Size] = field(default_factory=dict)
    facts: tuple[str, ...] = ()
    turned_by: tuple[str, ...] = ()
    round_number: bool = False
    tested: bool = False
    panel: tuple[Column, ...] = ()
    undecided: bool = False
    modifier: tuple[Column, Mask, Mask] | None = None

    @property
    def features(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @property
    def value(self) -> float:
        return 0.0 if self.size is None else self.size.value

    @property
    def hopeless(self) -> bool:
        return self.p is not None and self.p >= HOPELESS

    def shown_by(self, values: Floats) -> bool:
        """Whether other values on the same grid have the pattern too."""
        assert self.contrast is not None
        return bool(self.contrast @ values * self.value >= SHOWN * self.value**2)
