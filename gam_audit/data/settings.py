"""How a file becomes a table."""

import codecs
from pathlib import Path
from typing import Literal

from pydantic import Field, field_validator

from gam_audit.data import durations
from gam_audit.options import Names, Options

Mark = Literal[".", ","]
DateOrder = Literal["dmy", "mdy"]


class TableSettings(Options):
    """The table."""

    target: str | None = None
    """The outcome column."""
    positive: str | None = None
    """The outcome label that counts as the event."""
    score: str | None = None
    """A column of predictions or points: audit the model that gave them."""
    across: Names = ()
    """Columns of sites, dates or patient groups across which to compare model and inputs."""
    dictionary: Path | None = None
    """A data dictionary (CSV, Excel or a REDCap export)."""
    about: str = ""
    """A sentence or two on the cohort and the outcome."""
    exclude: Names = ()
    """Columns to leave out."""
    group: str | None = None
    """The column that identifies a patient whose rows repeat."""
    rows_are_people: bool = False
    """Take every row for a different person: group none, and count none as a copy."""
    followup: str | None = None
    """The time to the event or to censoring: a column of numbers, or two of dates as START,END."""
    horizon: float | str | None = None
    """The time by which risks are stated: 180 in the unit of --followup, or 30d, 6 months or 1y.
    Default: about its median."""
    weights: str | None = None
    """The column of sampling weights."""
    time: str | None = None
    """The column that orders each patient's rows, for a policy model."""
    min_cell: int = Field(default=5, ge=1)
    """The fewest people that any level or cell in the output may describe."""
    sheet: str | None = None
    """The sheet of an Excel workbook that holds the table."""
    decimal: Mark | None = None
    """The decimal mark, for a file in which 1,234 could be read either way."""
    date_order: DateOrder | None = None
    """Day or month first, for a column of times in which 01/02/2024 could be read either way."""
    encoding: str | None = None
    """The file's text encoding, if it is not Unicode or Western European."""

    @field_validator("horizon", mode="before")
    @classmethod
    def _length_of_time(cls, typed: object) -> float | str | None:
        if typed is None:
            return None
        number, unit = durations.parse(typed)
        return f"{number:.10g} {unit}" if unit else number

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, name: str | None) -> str | None:
        try:
            return name and codecs.lookup(name).name
        except LookupError:
            raise ValueError(f"{name!r} is no encoding; examples are cp1251 and gbk") from None
