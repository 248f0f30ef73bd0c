"""Simulated clinical features, and the anomalies of known cause that can be planted in them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.optimize import brentq
from scipy.special import expit
from scipy.stats import norm

from gam_audit.components.axis import Region
from gam_audit.components.finding import Cause, Kind
from gam_audit.components.grid import Floats

Values = NDArray[Any]
# Both take a feature's standard normal score.
Spread = Callable[[Floats], Values]
Effect = Callable[[Floats], Floats]


@dataclass(frozen=True, slots=True)
class Plant:
    """An anomaly. `apply` gives the values as recorded, and what they add to the log-odds.

    A finding is right if it has one of `kinds` and touches `where`; None is anywhere.
    """

    kinds: tuple[Kind, ...]
    cause: Cause
    where: Region | None
    apply: Callable[[Values, Generator], tuple[Values, Values]]


@dataclass(frozen=True, slots=True)
class Feature:
    """A column whose score is correlated by `load` with the patient's hidden severity."""

    name: str
    description: str
    unit: str
    spread: Spread
    effect: Effect
    plant: Plant | None = None
    load: float = 0.25


@dataclass(frozen=True, slots=True)
class Design:
    """A cohort with a binary outcome."""

    name: str
    about: str
    outcome: str
    rate: float
    features: tuple[Feature, ...]

    def draw(self, rows: int, rng: Generator) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The features as recorded, and what each truly adds to each row's log-odds."""
        severity, values, effects = rng.normal(size=rows), {}, {}
        for feature in self.features:
            z = feature.load * severity + np.sqrt(1 - feature.load**2) * rng.normal(size=rows)
            x, added = feature.spread(z), np.zeros(rows)
            if feature.plant:
                x, added = feature.plant.apply(x, rng)
            values[feature.name], effects[feature.name] = x, feature.effect(z) + added
        return pd.DataFrame(values), pd.DataFrame(effects)

    def simulate(self, rows: int, seed: int) -> pd.DataFrame:
        rng = np.random.default_rng(seed)
        features, effects = self.draw(rows, rng)
        logit = effects.sum(axis=1).to_numpy()
        shift = brentq(lambda shift: expit(logit + shift).mean() - self.rate, -30, 30)
        return features.assign(outcome=(rng.random(rows) < expit(logit + shift)).astype(int))

    def dictionary(self) -> pd.DataFrame:
        """Descriptions and units. It declares no direction: that is left to the LLM's knowledge."""
        rows = [(f.name, f.description, f.unit) for f in self.features]
        return pd.DataFrame(
            [*rows, ("outcome", self.outcome, "")], columns=["column", "description", "unit"]
        )


def bell(mean: float, sd: float, step: float = 1, low: float = 0, high: float = np.inf) -> Spread:
    return lambda z: np.round(np.round(np.clip(mean + sd * z, low, high) / step) * step, 6)


def skewed(median: float, sd: float, step: float = 1, zeros: float = 0) -> Spread:
    """Log-normal, but for a share of true zeros from which the other values rise."""
    start = np.exp(sd * norm.ppf(zeros))
    return lambda z: np.round(
        np.ceil(median * np.maximum(np.exp(sd * z) - start, 0) / step) * step, 6
    )


def graded(**shares: float) -> Spread:
    """Levels in rising order of the score; the last takes what share is left."""
    levels = np.array([name.replace("_", " ") for name in shares], dtype=object)
    return lambda z: levels[np.searchsorted(np.cumsum(list(shares.values()))[:-1], norm.cdf(z))]


def yes(share: float) -> Spread:
    return graded(no=1 - share, yes=share)


def line(slope: float) -> Effect:
    return lambda z: slope * z


def saturating(height: float) -> Effect:
    return lambda z: height * np.tanh(z)


def u_shape(depth: float, middle: float = 0) -> Effect:
    return lambda z: depth * np.minimum((z - middle) ** 2, 8)


def when(share: float, size: float) -> Effect:
    return lambda z: size * (norm.sf(z) < share)


def treated(threshold: float, size: float) -> Plant:
    """A step at the value from which, or below which, patients are treated."""
    where = Region("", 0.93 * threshold, 1.07 * threshold)
    kinds: tuple[Kind, ...] = ("jump", "reversal")
    return Plant(kinds, "treatment threshold", where, lambda x, _: (x, size * (x >= threshold)))


def rescued(start: float, end: float, size: float) -> Plant:
    """Ever more patients are treated from `start` to `end`, and their risk falls by `size`."""
    return Plant(
        ("reversal", "jump", "paradox"),
        "treatment threshold",
        Region("", start, None) if end > start else Region("", None, start),
        lambda x, _: (x, -size * np.clip((x - start) / (end - start), 0, 1)),
    )


def overwritten(value: float, share: float, size: float, cause: Cause) -> Plant:
    """Some rows, whose risk differs by `size`, hold this value in place of their own."""

    def apply(x: Values, rng: Generator) -> tuple[Values, Values]:
        hit = rng.random(len(x)) < share
        return np.where(hit, value, x), size * hit

    return Plant(("spike", "missingness"), cause, Region("", value, value), apply)


def capped(limit: float) -> Plant:
    where = Region("", limit, limit)
    return Plant(("spike",), "cap", where, lambda x, _: (np.minimum(x, limit), np.zeros(len(x))))


def converted(scale: float, offset: float, share: float, start: float) -> Plant:
    """Some rows are in another unit, and land above `start`."""

    def apply(x: Values, rng: Generator) -> tuple[Values, Values]:
        wrong = rng.random(len(x)) < share
        return np.where(wrong, np.round(x * scale + offset, 1), x), np.zeros(len(x))

    kinds: tuple[Kind, ...] = ("spike", "jump", "reversal", "paradox")
    return Plant(kinds, "unit or entry error", Region("", start, None), apply)


def ordered_for_the_sick(untested: float, size: float) -> Plant:
    def apply(x: Values, rng: Generator) -> tuple[Values, Values]:
        skipped = rng.random(len(x)) < untested
        return np.where(skipped, np.nan, x), -size * skipped

    return Plant(("missingness",), "selection", Region("", missing=True), apply)


def gives_away(level: str, share: float) -> Plant:
    """A level that is recorded once the outcome is all but known."""

    def apply(x: Values, rng: Generator) -> tuple[Values, Values]:
        hit = rng.random(len(x)) < share
        return np.where(hit, level, x), 8.0 * hit

    return Plant(("leakage",), "leakage", Region("", levels=(level,)), apply)


# The feature's own effect has the wrong sign, as if unrecorded care went with it. No test can tell.
PARADOX = Plant(("paradox",), "confounding", None, lambda x, _: (x, np.zeros(len(x))))
