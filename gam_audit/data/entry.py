"""What a dictionary, or a file's own labels, declare about one column."""

from dataclasses import dataclass
from typing import Literal

from gam_audit.data.column import Column

Type = Literal["numeric", "categorical", "date", "text"]
Role = Literal["feature", "outcome", "id", "group", "time", "exclude"]


@dataclass(frozen=True, slots=True)
class Entry:
    """`levels` pairs each code with its label, in order; `missing` lists codes for no value."""

    column: Column
    type: Type | None = None
    role: Role = "feature"
    levels: tuple[tuple[str, str], ...] = ()
    missing: tuple[str, ...] = ()

    def over(self, base: "Entry") -> "Entry":
        """This entry, with its blanks filled from `base` and under the name that `base` has."""
        ours, theirs = self.column, base.column
        column = Column(
            theirs.name,
            ours.description or theirs.description,
            ours.unit or theirs.unit,
            ours.expected,
            ours.ordered or (theirs.ordered and self.type is None),
            ours.time_order,
        )
        levels = self.levels or base.levels
        return Entry(column, self.type or base.type, self.role, levels, self.missing)
