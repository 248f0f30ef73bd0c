"""A site or period whose outcomes lie far from those of all the others."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from gam_audit.checks.difference import measured
from gam_audit.checks.result import Result
from gam_audit.components.grid import Floats, Mask
from gam_audit.inference.additive import Additive
from gam_audit.inference.factor import Factor
from gam_audit.inference.sample import Sample

# Hospitals' adjusted odds truly differ up to about twofold. An odd group lies this many floors from
# the rest, which is threefold, and this many of their standard deviations.
_ODD, _ALIKE = 3.7, 5
# The share of that distance which the outcomes must show with nothing held equal.
_CRUDE = 0.5


def odd_group(
    factor: Factor, sets: Mask, sample: Sample, offset: Floats, floor: float
) -> Result | None:
    """Null: given the offset, each of these `sets` of cells has the outcomes of the rest.

    A score test, since Wald's fails in a group with no events, with Bonferroni's correction.
    """
    plain = Additive([], sample, offset).estimate(factor)
    sets = plain.cells.padded(sets.T).T
    rests = plain.cells.recorded & plain.known & ~sets
    p = plain.p(contrasts := plain.between(sets, rests))
    best = int(np.abs(plain.z(contrasts)).argmax())
    inside, rest = sets[best], rests[best]
    if rest.sum() < 2 or p[best] * len(sets) >= 1:
        return None
    basis = {factor.name: inside[:, None].astype(float)}
    own, crude = (Additive([factor], sample, held, basis).estimate(factor) for held in (offset, 0))
    found = measured(own, "shifted outcome", own.between(inside, rest), inside, (inside, rest))
    shares = own.mean(rest)
    scatter = shares @ ((own.value - shares @ own.value) ** 2 - own.variance)
    far = abs(found.value) >= _ODD * floor and scatter < (found.value / _ALIKE) ** 2
    if not far or crude.between(inside, rest) @ crude.value / found.value < _CRUDE:
        return None
    return replace(found, p=float(p[best]) * len(sets))
