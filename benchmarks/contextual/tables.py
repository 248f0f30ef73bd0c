"""Simulated tables whose true coefficients are known."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import expit

from gam_audit.components.grid import Floats

Shape = Callable[[Floats, np.random.Generator], tuple[Floats, list[tuple[int, int]]]]
"""Gives the varying part of the first few coefficients, and which (predictor, context) vary."""

VARYING = 4


@dataclass(frozen=True, slots=True, eq=False)
class Simulation:
    """Contexts c0…, predictors x0…, and the truth about them."""

    context: pd.DataFrame
    predictors: pd.DataFrame
    y: Floats
    coefficients: Floats
    interactions: frozenset[tuple[str, str]]

    @property
    def frame(self) -> pd.DataFrame:
        return self.context.join(self.predictors)


def _one_context(*curves: Callable[[Floats], ArrayLike]) -> Shape:
    def shape(c: Floats, random: np.random.Generator) -> tuple[Floats, list[tuple[int, int]]]:
        pairs = list(enumerate(random.integers(c.shape[1], size=VARYING).tolist()))
        return np.column_stack([curves[j % len(curves)](c[:, k]) for j, k in pairs]), pairs

    return shape


def _products(c: Floats, random: np.random.Generator) -> tuple[Floats, list[tuple[int, int]]]:
    chosen = [random.choice(c.shape[1], 2, replace=False) for _ in range(VARYING)]
    pairs = [(j, int(k)) for j, both in enumerate(chosen) for k in both]
    return np.column_stack([2 * c[:, a] * c[:, b] for a, b in chosen]), pairs


def _subtypes(c: Floats, random: np.random.Generator) -> tuple[Floats, list[tuple[int, int]]]:
    """Three kinds of patient, each nearest to its own point in the plane of two contexts."""
    both = random.choice(c.shape[1], 2, replace=False)
    angles = random.uniform(0, 2 * np.pi) + 2 * np.pi * np.arange(3) / 3
    kind = (c[:, both] @ np.array([np.cos(angles), np.sin(angles)])).argmax(axis=1)
    archetypes = np.column_stack([random.permutation([-1.0, 0, 1]) for _ in range(VARYING)])
    return archetypes[kind], [(j, int(k)) for j in range(VARYING) for k in both]


SHAPES: dict[str, Shape] = {
    "linear": _one_context(lambda c: c),
    "smooth": _one_context(lambda c: np.sin(3 * c), lambda c: 2 * c**2 - 2 / 3),
    "stepped": _one_context(lambda c: 1.5 * (c > 0.43), lambda c: np.sign(c + 0.15) * 0.6),
    "products": _products,
    "subtypes": _subtypes,
    "none": lambda c, _: (np.zeros((len(c), VARYING)), []),
}


def simulate(
    shape: str,
    seed: int,
    *,
    rows: int = 5000,
    predictors: int = 10,
    contexts: int = 5,
    binary: bool = False,
    tangled: bool = False,
) -> Simulation:
    """Contexts are uniform on (−1, 1), predictors and noise standard normal.

    A `tangled` table sets traps: each predictor follows a context and has a curved effect, the
    contexts follow one another, and the noise grows with the first context.
    """
    random = np.random.default_rng(seed)
    c = random.uniform(-1, 1, (rows, contexts))
    x = random.normal(size=(rows, predictors))
    noise, curves = random.normal(size=rows), np.zeros(rows)
    if tangled:
        ranks = (c + 0.7 * random.normal(size=(rows, 1))).argsort(axis=0).argsort(axis=0)
        c = 2 * (ranks + 0.5) / rows - 1
        x = 0.8 * x + c[:, np.arange(predictors) % contexts]
        noise *= 1 + 0.5 * c[:, 0]
        curves = 0.3 * x[:, ::2] ** 2 @ np.resize([1, -1], len(x.T[::2])) + np.abs(x[:, 1]) - 1
    varying, pairs = SHAPES[shape](c, random)
    coefficients = np.tile(random.normal(0, 0.5, predictors), (rows, 1))
    coefficients[:, :VARYING] += varying * random.uniform(0.5, 1, VARYING)
    mean = 0.5 * c[:, 0] + curves + (coefficients * x).sum(axis=1)
    return Simulation(
        context=pd.DataFrame(c).add_prefix("c"),
        predictors=pd.DataFrame(x).add_prefix("x"),
        y=(random.random(rows) < expit(mean)).astype(float) if binary else mean + noise,
        coefficients=coefficients,
        interactions=frozenset((f"x{j}", f"c{k}") for j, k in pairs),
    )
