"""Which rows belong to the same patient."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gam_audit.data import cells, identifiers
from gam_audit.data.columns import Columns
from gam_audit.data.names import fold
from gam_audit.errors import InputError


def repeating(columns: Columns, excluded: Sequence[str]) -> str | None:
    """A complete patient identifier that repeats, unless the user excluded it.

    Taking one patient's rows for different people would overstate all evidence.
    """
    unwanted = set(map(fold, excluded))
    for name, entry in sorted(columns.entries.items()):
        if not identifiers.names_patients(name) or fold(name) in unwanted:
            continue
        values = cells.blank_missing(columns.values(name))
        usable = entry.role in ("feature", "id") and not values.hasnans
        if usable and identifiers.is_named_id(values) and not values.is_unique:
            return name
    return None


def number(values: pd.Series) -> NDArray[np.intp]:
    """Number the patients from 0, in the order of their identifiers."""
    values = cells.blank_missing(values)
    if values.hasnans:
        # Counting such rows as one patient, or as one each, could both be wrong.
        raise InputError(
            f"{values.name!r} names no patient in {values.isna().sum():,} of the rows. "
            "Fill it in, or remove those rows."
        )
    if cells.is_numeric(values):
        return pd.factorize(values, sort=True)[0]
    # Padded, so that 9 comes before 10 as it does among numbers.
    keys = np.array([fold(text).zfill(24) for text in values.cat.categories], dtype=object)
    return pd.factorize(keys, sort=True)[0][values.cat.codes]
