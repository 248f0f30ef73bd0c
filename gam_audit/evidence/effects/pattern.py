"""What a test hands back, before it is given its place in the audit."""

from __future__ import annotations

from dataclasses import dataclass

from gam_audit.components.axis import Region
from gam_audit.components.component import Quantity
from gam_audit.components.finding import Cause, Kind, Size
from gam_audit.components.grid import Floats
from gam_audit.evidence.effects.cells import Mask
from gam_audit.evidence.wording import size_words, subject

# The least size worth a clinician's time: an odds ratio of 1.35. A continuous outcome's standard
# deviation counts as 1.81 log-odds, that of the logistic distribution (Chinn, Stat Med 2000).
FLOOR = 0.3
LOG_ODDS_PER_SD = 1.81
# No p-value above this can survive false-discovery control.
HOPELESS = 0.05


@dataclass(frozen=True, slots=True, eq=False)
class Pattern:
    """A candidate finding. The first of its `features` is the one whose component shows it.

    `inside` marks the rows that it affects. `compared` marks two groups of rows whose other
    features are worth comparing, and `sides` names them. `contrast` gives its size from values per
    cell, so that a model's own curve can be asked whether it shows the pattern too.
    """

    kind: Kind
    features: tuple[str, ...]
    p: float
    title: str
    statement: str
    inside: Mask
    size: Size | None = None
    at: float | str | None = None
    regions: tuple[Region, ...] = ()
    cause: Cause = "unknown"
    round_number: bool = False
    facts: tuple[str, ...] = ()
    turned_by: tuple[str, ...] = ()
    contrast: Floats | None = None
    compared: tuple[Mask, Mask] | None = None
    sides: tuple[str, str] = ("here", "in the rest")


@dataclass(frozen=True, slots=True)
class Terms:
    """The terms on which patterns are judged and worded: the quantity, and the least size."""

    quantity: Quantity
    floor: float
    min_cell: int

    @property
    def subject(self) -> str:
        return subject(self.quantity)

    def words(self, size: Size) -> str:
        return size_words(size, self.quantity)

    def is_higher(self, size: Size) -> str:
        """The start of a sentence, such as "Risk is lower"."""
        return f"{self.subject.capitalize()} is {'higher' if size.value > 0 else 'lower'}"
