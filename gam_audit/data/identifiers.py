"""Telling identifiers and free text from measurements and categories."""

import re

import numpy as np
import pandas as pd

from gam_audit.data import cells

IDENTIFIER = "an identifier"
FREE_TEXT = "free text"

_ID_NAME = re.compile(
    r"(^| )(id|identifier|mrn|ssn|uuid)( \d+)?$|^id "
    r"|^(patient|pat|pt|subject|subj|participant|person|record|case|encounter|row)"
    r" ?(id|no|nr|nbr|num|number|code|key|name)?$"
)
_FEW = 30


def reason(values: pd.Series) -> str | None:
    """Why the column tells of individuals, if it does."""
    distinct, rows = values.nunique(), values.count()
    if _ID_NAME.search(_words(str(values.name))) and distinct > min(_FEW, rows / 2):
        if not cells.is_numeric(values) or (values.dropna() % 1 == 0).all():
            return IDENTIFIER
    if cells.is_numeric(values):
        return IDENTIFIER if distinct > _FEW and _are_serial(values.dropna(), distinct) else None
    counts = cells.counts_of(values)
    wordy = np.average(cells.texts_of(values).str.count(" ").to_numpy(float), weights=counts) >= 3
    if wordy and (counts == 1).sum() > max(5, rows / 5):
        return FREE_TEXT
    return IDENTIFIER if distinct > max(10, rows / 2) else None


def _words(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))


def _are_serial(numbers: pd.Series, distinct: int) -> bool:
    """Whether whole numbers are too long, or repeat too seldom, to have been measured."""
    if (numbers % 1 != 0).any():
        return False
    low, high = np.percentile(numbers, [25, 75])
    if low >= 1e6 and (numbers % 10 != 0).mean() > 0.5:
        return True
    # Draws repeat least when spread evenly, and even then this many would (the birthday problem).
    rows, span = len(numbers), 2 * (high - low) + 1
    expected = rows + span * np.expm1(-rows / span)
    return bool(expected >= 10 and rows - distinct < expected / 5)
