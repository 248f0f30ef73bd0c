"""Each edge's slope as a function of the context, by any encoder."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from gam_audit import progress
from gam_audit.components.grid import Floats, Mask
from gam_audit.components.step import Step, steps_of
from gam_audit.inference.likelihood import BINOMIAL, GAUSSIAN
from gam_audit.inference.sample import Sample
from gam_audit.models.contextual.networks.links import Links, Regression
from gam_audit.models.contextual.varying import Varying, fit_varying
from gam_audit.models.settings import Encoder

Arc = tuple[str, str]
"""A predictor and a response."""

_FEWEST_ROWS = 20
_ENOUGH_ROWS = 500


@dataclass(frozen=True, slots=True, eq=False)
class Weights:
    """The fitted regressions of a network. One with too few rows to fit is absent."""

    links: Links
    fitted: Mapping[Regression, Varying]

    def step(self, arc: Arc) -> Step | None:
        """What the arc's slope is measured over; None if it has no slope."""
        varying = self.fitted.get(self.links.regression(*arc))
        measures = varying.design.varying if varying else ()
        return next((measure.step for measure in measures if measure.name == arc[0]), None)

    def slopes(self, arcs: Sequence[Arc], context: pd.DataFrame) -> Floats:
        """(rows, arcs): the change in the response per step of the predictor; NaN if unknown."""
        slopes = np.full((len(context), len(arcs)), np.nan)
        place = {(self.links.regression(*arc), arc[0]): k for k, arc in enumerate(arcs)}
        for regression in self.fitted.keys() & {regression for regression, _ in place}:
            varying = self.fitted[regression]
            for measure, own in zip(varying.design.varying, varying.slopes(context).T, strict=True):
                if (regression, measure.name) in place:
                    slopes[:, place[regression, measure.name]] = own
        return slopes

    def mixture(self, context: pd.DataFrame) -> Floats | None:
        """(rows, archetypes): each row's share of each archetypal network, if there are any."""
        return next((varying.mixture(context) for varying in self.fitted.values()), None)


def fit_weights(
    frame: pd.DataFrame,
    links: Links,
    arcs: Iterable[Arc],
    context: Sequence[str],
    *,
    encoder: Encoder,
    seed: int,
    curved: bool = False,
) -> Weights:
    """Fit the regressions that hold these arcs. That of a two-level categorical is logistic.

    The neural encoder is one for the whole network, so its archetypes are networks.
    """
    fitted, responses = {}, {}
    regressions = dict.fromkeys(links.regression(*arc) for arc in arcs)
    for regression in progress.bar("Weights", regressions):
        response, used = frame[regression.response], _usable(frame, regression)
        rows = frame.loc[used, [*regression.predictors, *context]]
        varied = [name for name in context if rows[name].nunique(dropna=False) > 1]
        if len(rows) < _FEWEST_ROWS or not varied or response[used].nunique() < 2:
            continue
        level = steps_of(response)[0].level
        y = np.where(used, Step(level=level).taken(response), np.nan)
        fitted[regression] = fit_varying(
            rows[[*regression.predictors, *varied]],
            Sample.of(y, GAUSSIAN if level is None else BINOMIAL),
            varied,
            encoder="linear" if encoder == "neural" else encoder,
            seed=seed,
            curved=curved,
        )
        if encoder == "neural":
            responses[regression] = y
    if responses:
        from gam_audit.models.contextual.networks.archetypes import share_encoder

        fitted = share_encoder(frame, context, fitted, responses, seed)
    return Weights(links, fitted)


def _usable(frame: pd.DataFrame, regression: Regression) -> Mask:
    """The rows with the response, and with as many of the predictors as can be insisted on.

    A predictor that stands at its average where it is missing lends its effect to the others, so
    such rows are kept only if too few would be left without them.
    """
    used = frame[regression.response].notna().to_numpy()
    enough = min(used.sum() / 2, _ENOUGH_ROWS)
    for name in sorted(regression.predictors, key=lambda name: -frame[name].count()):
        if (fewer := used & frame[name].notna().to_numpy()).sum() >= enough:
            used = fewer
    return used
