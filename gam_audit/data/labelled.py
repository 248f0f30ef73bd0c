"""SAS, SPSS and Stata files, with the labels that they carry."""

import io

import pandas as pd
import pyreadstat

from gam_audit.data import limits
from gam_audit.data.cells import text_of
from gam_audit.data.column import Column
from gam_audit.data.entry import Entry

# ReadStat blanks the values that a file declares missing, and reads dates as dates.
READERS = {
    ".sas7bdat": "read_sas7bdat",
    ".xpt": "read_xport",
    ".sav": "read_sav",
    ".zsav": "read_sav",
    ".dta": "read_dta",
}


def parse(raw: bytes, suffix: str, encoding: str | None) -> tuple[pd.DataFrame, dict[str, Entry]]:
    """The values, still as codes, and each variable's label and value labels."""
    read = getattr(pyreadstat, READERS[suffix])
    _, about = read(io.BytesIO(raw), encoding=encoding, metadataonly=True)
    limits.check_shape(about.number_rows or 0, about.number_columns)
    frame, about = read(io.BytesIO(raw), encoding=encoding)
    entries = {}
    for name, label in about.column_names_to_labels.items():
        labels = about.variable_value_labels.get(name, {})
        # Stata's labels may mix numbers with the letters of its missing values.
        codes = sorted(labels, key=lambda code: (isinstance(code, str), code))
        ordered = about.variable_measure.get(name) == "ordinal"
        entries[name] = Entry(
            Column(name, " ".join((label or "").split()), ordered=ordered),
            levels=tuple(
                (text_of(code), " ".join(labels[code].split()) or text_of(code)) for code in codes
            ),
        )
    return frame, entries
