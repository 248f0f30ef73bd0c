"""What every encoder is given, and what it gives back."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from gam_audit.components.grid import Floats
from gam_audit.inference.sample import Sample

Encoder = Callable[[Floats], Floats]
"""Maps coded contexts (rows, contexts) to coefficients (rows, columns of the design)."""

_LEAST_WEIGHT = 1e-5


@dataclass(frozen=True, slots=True, eq=False)
class SlopeProblem:
    """A varying-coefficient regression in numbers of about unit size.

    The prediction is `offset + (encoder(context) * design).sum(axis=1)`, in log-odds if `binary`.
    The first column of `design` is ones. `source` numbers the user's column behind each column
    of `context`, and `continuous` marks those that are not indicators. A `sample` brings weights,
    or follow-up, with which the prediction is a log hazard.
    """

    context: Floats
    source: NDArray[np.intp]
    continuous: NDArray[np.bool_]
    design: Floats
    y: Floats
    binary: bool
    offset: Floats
    sample: Sample | None = None

    def __len__(self) -> int:
        return len(self.y)

    def take(self, rows: NDArray[np.intp]) -> SlopeProblem:
        return replace(
            self,
            context=self.context[rows],
            design=self.design[rows],
            y=self.y[rows],
            offset=self.offset[rows],
            sample=self.sample and self.sample.take(rows),
        )

    def linearised(self, fitted: Floats) -> tuple[Floats, Floats]:
        """The weights and response of the least-squares problem that holds near `fitted`.

        Both `fitted` and the response leave the offset out.
        """
        sample, eta = self.sample, self.offset + fitted
        weights = np.ones(len(self)) if sample is None else sample.weighted(np.ones(len(self)))
        if not self.binary:
            return weights, self.y - self.offset
        if sample is not None and sample.risk_sets:
            mean = variance = sample.risk_sets.baseline(eta).expected
        else:
            mean = expit(eta)
            variance = mean * (1 - mean)
        variance = np.maximum(variance, _LEAST_WEIGHT)
        return weights * variance, fitted + (self.y - mean) / variance
