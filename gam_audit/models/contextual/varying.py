"""A varying-coefficient regression, from a frame to coefficients in the frame's own units."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from itertools import permutations

import numpy as np
import pandas as pd
from scipy.special import logit

from gam_audit.components.grid import Floats, Indices
from gam_audit.errors import InputError
from gam_audit.inference.likelihood import GAUSSIAN
from gam_audit.inference.sample import Sample
from gam_audit.models import baseline
from gam_audit.models.contextual import spline
from gam_audit.models.contextual.problem import Coefficients, SlopeProblem
from gam_audit.models.settings import Encoder
from gam_audit.stats.bends import Bends
from gam_audit.stats.coding import Measure, all_measures, beside, coded, predictor_measures

_PREDICTOR_BENDS = 4
# The design of a long table is many times its size, and a prediction need not hold it whole.
_ROWS_AT_ONCE = 20_000


@dataclass(frozen=True, slots=True, eq=False)
class SlopeDesign:
    """How predictors enter: `varying` by the context, and the others with one weight for all.

    Each of `crossed` is the product of a numeric context and a level of another.
    """

    varying: tuple[Measure, ...]
    shared: tuple[Measure, ...]
    bends: tuple[Bends, ...] = ()
    crossed: tuple[tuple[Measure, Measure], ...] = ()

    def __call__(self, frame: pd.DataFrame) -> Floats:
        """A column of ones and those with varying coefficients, `width` in all; then the others."""
        varying = coded(self.varying, frame)
        return beside(
            np.ones((len(frame), 1)),
            varying,
            coded(self.shared, frame),
            *(bends(varying) for bends in self.bends),
            *(coded(pair, frame).prod(axis=1, keepdims=True) for pair in self.crossed),
        )

    @property
    def width(self) -> int:
        return 1 + len(self.varying)

    @property
    def shared_group(self) -> Indices:
        """Each curve has a penalty, and so have the rare levels and the gaps of each column."""
        keys = [f"{measure.name} {measure.step is None}" for measure in self.shared]
        keys += [str(bends.column) for bends in self.bends for _ in range(bends.count)]
        keys += [f"{number.name} by {level.name}" for number, level in self.crossed]
        return np.unique(keys, return_inverse=True)[1]


@dataclass(frozen=True, slots=True, eq=False)
class Varying:
    """A fitted model. Its encoder speaks of an outcome coded as `(y - level) / scale`."""

    context: tuple[Measure, ...]
    design: SlopeDesign
    encoder: Coefficients
    shared_weights: Floats
    level: float
    scale: float

    def slopes(self, frame: pd.DataFrame) -> Floats:
        """(rows, `design.varying`): the change in the prediction per step. Reads contexts only."""
        spreads = [measure.spread for measure in self.design.varying]
        return self.encoder(coded(self.context, frame))[:, 1:] * self.scale / spreads

    def mixture(self, frame: pd.DataFrame) -> Floats | None:
        """(rows, archetypes): each row's share of each, if the encoder has archetypes."""
        mixture = getattr(self.encoder, "mixture", None)
        return mixture(coded(self.context, frame)) if mixture else None

    def predict(self, frame: pd.DataFrame) -> Floats:
        """The mean, the log-odds, or the log cumulative hazard at the horizon."""
        starts = range(0, len(frame) or 1, _ROWS_AT_ONCE)
        return np.concatenate([self._predict(frame.iloc[i : i + _ROWS_AT_ONCE]) for i in starts])

    def _predict(self, frame: pd.DataFrame) -> Floats:
        varying, shared = np.hsplit(self.design(frame), [self.design.width])
        total = np.einsum("ij,ij->i", self.encoder(coded(self.context, frame)), varying)
        return self.level + self.scale * (total + shared @ self.shared_weights)


def fit_varying(
    frame: pd.DataFrame,
    sample: Sample,
    context: Sequence[str],
    *,
    encoder: Encoder,
    seed: int,
    curved: bool = False,
    crossed: Collection[tuple[str, str]] = (),
) -> Varying:
    """Regress the sample on every column but the `context`, which the coefficients depend on.

    Columns are floats or categoricals. With `curved`, each numeric predictor also has a curve that
    everyone shares, and its wild values are clipped. Without that, a bend in a predictor that
    rises with the context would look like a slope that differs by context. For each pair of
    contexts in `crossed`, the first, a number, has a slope of its own in each level of the second.
    Only lines and splines honour the sample's weights and follow-up.
    """
    learner = load_encoder(encoder)
    refuse_constant(frame[list(context)])
    measures = all_measures(frame[list(context)])
    design = SlopeDesign(*predictor_measures(frame.drop(columns=list(context)), clipped=curved))
    pairs = [(a, b) for a, b in permutations(measures, 2) if (a.name, b.name) in crossed]
    design = replace(design, crossed=tuple((a, b) for a, b in pairs if a.continuous))
    if curved:
        x = coded(design.varying, frame)
        curves = (Bends.of(x, j, _PREDICTOR_BENDS) for j in range(x.shape[1]))
        design = replace(design, bends=tuple(filter(None, curves)))
    columns = design(frame)
    varying, shared = np.hsplit(columns, [design.width])
    y, binary = sample.y, sample.likelihood is not GAUSSIAN
    level, scale = (0.0, 1.0) if binary else (float(y.mean()), float(y.std()) or 1.0)
    base = float(logit((y.sum() + 0.5) / (len(y) + 1))) if binary else 0.0
    rows = SlopeProblem(
        context=coded(measures, frame),
        source=np.array([list(context).index(measure.name) for measure in measures]),
        continuous=np.array([measure.continuous for measure in measures]),
        design=varying,
        offset=np.full(len(y), base),
        sample=replace(sample, y=(y - level) / scale),
    )
    fitted: Coefficients
    fitted, weights = spline.fit(rows, columns, design.shared_group, smooth=encoder == "spline")
    if learner:
        fitted = learner(replace(rows, offset=base + shared @ weights), fitted, seed)
    model = Varying(measures, design, fitted, weights, level + base, scale)
    if sample.risk_sets:
        return replace(model, level=model.level + baseline.level(sample, model.predict(frame)))
    return model


def refuse_constant(context: pd.DataFrame) -> None:
    for name, values in context.items():
        if values.nunique(dropna=False) < 2:
            raise InputError(
                f"The context {name!r} is constant, so no effect can differ by it. "
                "Choose a column that varies."
            )


def load_encoder(name: Encoder) -> Callable[[SlopeProblem, Coefficients, int], Coefficients] | None:
    """How an encoder is learned from a linear pilot fit, if it is; raises if JAX is missing."""
    if name in ("linear", "spline"):
        return None
    return import_module(f"gam_audit.models.contextual.{name}").fit
