"""What every encoder is given, and what it gives back."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit

from gam_audit.components.grid import Floats, Indices, Mask
from gam_audit.inference.likelihood import GAUSSIAN
from gam_audit.inference.sample import Sample

Coefficients = Callable[[Floats], Floats]
"""Maps coded contexts (rows, contexts) to coefficients (rows, columns of the design)."""

_LEAST_WEIGHT = 1e-5


@dataclass(frozen=True, slots=True, eq=False)
class SlopeProblem:
    """A varying-coefficient regression in numbers of about unit size.

    The prediction is `offset + (encoder(context) * design).sum(axis=1)`, on the scale of the
    `sample`'s link. The first column of `design` is ones. `source` numbers the user's column behind
    each column of `context`, and `continuous` marks those that are not indicators.
    """

    context: Floats
    source: Indices
    continuous: Mask
    design: Floats
    offset: Floats
    sample: Sample

    def __len__(self) -> int:
        return len(self.sample)

    @property
    def binary(self) -> bool:
        """Whether the response is an event, with or without follow-up."""
        return self.sample.likelihood is not GAUSSIAN

    def take(self, rows: Indices) -> SlopeProblem:
        return replace(
            self,
            context=self.context[rows],
            design=self.design[rows],
            offset=self.offset[rows],
            sample=self.sample.take(rows),
        )

    def linearised(self, fitted: Floats) -> tuple[Floats, Floats]:
        """The weights and response of the least-squares problem that holds near `fitted`.

        Both `fitted` and the response leave the offset out.
        """
        sample, eta = self.sample, self.offset + fitted
        if not self.binary:
            return sample.weighted(np.ones(len(self))), sample.y - self.offset
        mean = sample.risk_sets.baseline(eta).expected if sample.risk_sets else expit(eta)
        variance = np.maximum(sample.likelihood.variance(mean), _LEAST_WEIGHT)
        return sample.weighted(variance), fitted + (sample.y - mean) / variance
