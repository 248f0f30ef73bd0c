"""How a file becomes a table."""

from pathlib import Path

from pydantic import Field

from gam_audit.options import Names, Options


class TableSettings(Options):
    """The table."""

    target: str | None = None
    """The outcome column."""
    positive: str | None = None
    """The outcome label that counts as the event."""
    dictionary: Path | None = None
    """A data dictionary (CSV or a REDCap export)."""
    about: str = ""
    """A sentence or two on the cohort and the outcome."""
    exclude: Names = ()
    """Columns to leave out."""
    group: str | None = None
    """The column that identifies a patient whose rows repeat."""
    time: str | None = None
    """The column that orders each patient's rows, for a policy model."""
    min_cell: int = Field(default=5, ge=1)
    """The fewest people that any level or cell in the output may describe."""
