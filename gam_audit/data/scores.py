"""Reading the column that holds a model's output."""

from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gam_audit.data import cells, dates, levels
from gam_audit.data.changes import Feature
from gam_audit.data.entry import Entry
from gam_audit.errors import InputError

# Rows with no score are worth a warning beyond this share, and at this many standard errors.
_FEW, _CLEAR = 0.02, 3.0


def known(feature: Feature, entry: Entry) -> Feature:
    """The score as numbers. Grades such as low, medium and high are numbered in their order."""
    values, name = feature.values, entry.column.name
    if values.count() < len(values) / 2:
        raise InputError(
            f"The score {name!r} is missing in most rows, so it says little of this cohort. "
            "Keep only the rows that were scored."
        )
    if not cells.is_numeric(values):
        grades, ordered = levels.name_levels(values, entry)
        if not ordered or dates.are_dates(values):
            raise InputError(
                f"The score {name!r} holds text. Give numbers, or list its grades in order in a "
                "dictionary."
            )
        values = cells.spread(grades, np.arange(1, len(grades.cat.categories) + 1).astype(float))
    return replace(feature, values=values)


def unlike_the_rest(score: pd.Series, outcome: pd.Series) -> list[str]:
    """A warning if the rows with no score have other outcomes, by Wilcoxon's rank-sum test."""
    known = outcome.notna().to_numpy()
    blank = score.isna().to_numpy()[known]
    if not _FEW * len(blank) < blank.sum() < len(blank):
        return []
    ranks = pd.Series(pd.factorize(outcome[known], sort=True)[0]).rank()
    if ranks.nunique() < 2 or abs(np.corrcoef(ranks, blank)[0, 1]) * len(blank) ** 0.5 < _CLEAR:
        return []
    return [
        f"The {blank.mean():.0%} of rows that have no score have other outcomes than the rest. "
        "They were left out, so the audit says nothing of how the model serves them."
    ]


def check(values: pd.Series, y: NDArray[np.float64] | None) -> None:
    """Refuse a score that no model could have given."""
    distinct = values.nunique()
    if distinct == 1:
        raise InputError(f"The score {values.name!r} is the same in every row.")
    if (
        y is not None
        and distinct == len(pd.unique(y))
        and abs(np.corrcoef(values, y)[0, 1]) > 0.999
    ):
        raise InputError(f"The score {values.name!r} is the outcome itself, and predicts nothing.")
