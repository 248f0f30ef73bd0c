"""What each kind of examination hands to false-discovery control."""

from collections.abc import Sequence
from dataclasses import dataclass

from gam_audit.components.component import Component
from gam_audit.components.finding import Finding


@dataclass(frozen=True, slots=True, eq=False)
class Examination:
    """Components with their intervals, and the candidate findings among them.

    A candidate with a p-value is kept, as supported, only if it survives false-discovery control;
    one without is kept as it is. `tests` counts every hypothesis tested, candidate or not.
    """

    components: tuple[Component, ...]
    candidates: tuple[Finding, ...] = ()
    tests: int = 0


def joined(parts: Sequence[Examination]) -> Examination:
    return Examination(
        tuple(component for part in parts for component in part.components),
        tuple(candidate for part in parts for candidate in part.candidates),
        sum(part.tests for part in parts),
    )
