"""Values by their order alone."""

import pandas as pd
from scipy.special import ndtri

from gam_audit.components.grid import Floats


def normal_scores(values: Floats) -> Floats:
    """Van der Waerden's scores: the normal quantile of each rank, with ties averaged."""
    return ndtri(pd.Series(values).rank().to_numpy() / (len(values) + 1))
