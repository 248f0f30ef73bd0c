"""Telling identifiers and free text from measurements and categories."""

import re

import numpy as np
import pandas as pd

from gam_audit.data import cells, limits

IDENTIFIER = "an identifier"
FREE_TEXT = "free text"

_SUFFIX = " ?(id|no|nr|nbr|num|number|code|key|name)?"
_PATIENT = re.compile(
    rf"(patient|subject|subj|participant|person){_SUFFIX}|(p|pat|pt|usubj|record) ?id|mrn"
)
_ID = re.compile(
    rf"(.+ )?(id|identifier|mrn|ssn|uuid)( \d+)?|id .+|(record|case|encounter|row){_SUFFIX}"
)
_FEW = 30


def names_patients(name: str) -> bool:
    """Whether a column's name says that it identifies the patient."""
    return bool(_PATIENT.fullmatch(_words(name)))


def is_named_id(values: pd.Series) -> bool:
    """Whether a column is called an identifier and looks like one, which `ward_id` may not."""
    name = str(values.name)
    if not (names_patients(name) or _ID.fullmatch(_words(name))):
        return False
    if cells.is_numeric(values) and not cells.are_whole(values):
        return False
    few = limits.MIN_PATIENTS - 1 if names_patients(name) else _FEW
    return bool(values.nunique() > min(few, values.count() / 2))


def reason(values: pd.Series) -> str | None:
    """Why the column tells of individuals, if it does."""
    if is_named_id(values):
        return IDENTIFIER
    if cells.is_numeric(values) and not cells.are_whole(values):
        return None
    distinct, rows = values.nunique(), values.count()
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
    low, high = np.percentile(numbers, [25, 75])
    if low >= 1e6 and (numbers % 10 != 0).mean() > 0.5:
        return True
    # Draws repeat least when spread evenly, and even then this many would (the birthday problem).
    rows, span = len(numbers), 2 * (high - low) + 1
    expected = rows + span * np.expm1(-rows / span)
    return bool(expected >= 10 and rows - distinct < expected / 5)
