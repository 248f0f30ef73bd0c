"""Whether outcomes depart from the predictions over the whole cohort (Cox, Biometrika 1958)."""

from __future__ import annotations

import numpy as np
from scipy.special import ndtr

from gam_audit.checks.result import Form, Result
from gam_audit.components.finding import Size
from gam_audit.components.grid import Floats
from gam_audit.components.words import number
from gam_audit.inference.estimate import Estimate
from gam_audit.inference.glm import Glm, coefficient
from gam_audit.inference.sample import Sample
from gam_audit.stats.ranks import normal_scores

# No fitted model is exact. A sound one may be this far from a slope of 1, or from a level of 0 in
# log-odds: about what the luck of a few thousand training rows leaves.
TOLERANCE = 0.1
# The least correlation of predictions with outcomes that is of any use: an AUROC of about 0.6.
_USEFUL = 0.15
# A correlation this small is none, however many rows make it significant: an AUROC of about 0.53.
_NONE = 0.05
_EVERYONE = np.ones(1, dtype=bool)
_ONE = np.ones(1)


def level(sample: Sample, offset: Floats, floor: float, tolerance: float) -> Result | None:
    """Null: one constant added to every prediction would be within the `tolerance` of zero."""
    estimate = coefficient(sample, offset)
    if abs(estimate.value[0]) < floor:
        return None
    p = _outside(estimate, -tolerance, tolerance)
    return Result("level", (), _EVERYONE, estimate.size, p, cause="model error")


def slope(sample: Sample, score: Floats, offset: Floats) -> Estimate | None:
    """The calibration slope: 1 if the `score` is neither too bold nor too timid."""
    if np.ptp(score) < 1e-9 * sample.unit:
        return None
    return coefficient(sample, offset - score, score - score.mean())


def spread(
    sample: Sample, score: Floats, offset: Floats, floor: float, parameters: float
) -> Result | None:
    """Null: the calibration slope is within the tolerance of 1.

    On the rows that it was fitted to, a shrunken model with so many `parameters` has a slope that
    exceeds 1 by their number over the score's information, so that much more is allowed. The size
    is the error in the gap between the halves with higher and lower scores.
    """
    if (estimate := slope(sample, score, offset)) is None:
        return None
    found = estimate.size
    assert found.lower is not None and found.upper is not None
    gap = 2 * float(np.abs(score - np.median(score)).mean())
    if abs(found.value - 1) * gap < floor:
        return None
    optimism = parameters * float(estimate.error(_ONE)) ** 2
    form: Form = "spread" if found.lower > 0 or found.value > 0.5 else "no discrimination"
    shown = [number(value, 2) for value in (found.value, found.lower, found.upper)]
    return Result(
        "backwards" if found.upper < 0 else form,
        (),
        _EVERYONE,
        Size(*(gap * (value - 1) for value in (found.value, found.lower, found.upper))),
        _outside(estimate, 1 - TOLERANCE, 1 + TOLERANCE + optimism),
        cause="model error",
        words={
            "calibration": "{} (95% CI {} to {})".format(*shown),
        },
    )


def discrimination(sample: Sample, score: Floats) -> Result | None:
    """Null: the scores' ranks go with the outcome well enough to be of use (Fisher's z).

    There is a result only where the rows cannot tell the scores from chance either.
    """
    root = np.sqrt(max(sample.patients * sample.weighted(np.ones(len(sample))).mean() - 3, 1))
    if np.ptp(score) < 1e-9 * sample.unit:
        return Result("no discrimination", (), _EVERYONE, p=0.0, cause="model error")
    # Under follow-up, an outcome is the more telling the sooner it came.
    y = sample.y - Glm.fit(sample, []).mean if sample.risk_sets else normal_scores(sample.y)
    covariance = np.cov(normal_scores(score), y, aweights=sample.weights)
    r = float(covariance[0, 1] / np.sqrt(covariance[0, 0] * covariance[1, 1]))
    if abs(r) > max(_NONE, 1.96 / root):
        return None
    # With a rare outcome, a useful score correlates less.
    useful = _USEFUL * min(1, np.sqrt(4 * sample.events / len(sample)))
    p = float(ndtr((np.arctanh(r) - np.arctanh(useful)) * root))
    return Result("no discrimination", (), _EVERYONE, p=p, cause="model error")


def _outside(estimate: Estimate, low: float, high: float) -> float:
    """The two-sided p-value of lying between two bounds."""
    nearest = float(np.clip(estimate.value[0], low, high))
    return float(2 * ndtr(-abs(estimate.z(_ONE, nearest))))
