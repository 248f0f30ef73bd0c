"""Cohorts with a simulated outcome, in which every anomaly is known because it was planted.

A table has 12 numeric features and two categories, and about 28% of its patients have the outcome.
The numbers are skewed, rounded, heaped, correlated and incomplete. Their innocent effects are nil,
straight, smooth, saturating, kinked or U-shaped.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.interpolate import PchipInterpolator
from scipy.optimize import brentq
from scipy.special import expit, ndtr

from gam_audit.components.finding import Finding
from gam_audit.data import demo

Floats = NDArray[np.float64]
Rng = np.random.Generator

FEATURES = 12

# A standard normal becomes a column as a hospital would export it.
MARGINS: dict[str, Callable[[Floats, Rng], Floats]] = {
    "normal": lambda z, rng: 50 + 10 * z,
    "whole": lambda z, rng: np.round(80 + 15 * z),
    "skewed": lambda z, rng: np.round(np.exp(0.3 + 0.7 * z), 2),
    "long tail": lambda z, rng: np.round(np.exp(4 + 1.1 * z)),
    "flat": lambda z, rng: np.round(18 + 72 * ndtr(z)),
    "heaped": lambda z, rng: np.where(
        rng.random(len(z)) < 0.3, np.round(130 + 22 * z, -1), np.round(130 + 22 * z)
    ),
    "two humps": lambda z, rng: np.round(20 + 2 * z + 3 * np.tanh(2 * z), 1),
}

# Innocent effects, of the normal score z or of the standardised value x.
EFFECTS: dict[str, Callable[[Floats, Floats], Floats]] = {
    "none": lambda z, x: 0 * z,
    "straight": lambda z, x: 0.35 * x.clip(-4, 4),
    "smooth": lambda z, x: 0.4 * z,
    "saturating": lambda z, x: 0.6 * np.tanh(z),
    "kinked": lambda z, x: 0.6 * (z - 0.3).clip(0),
    "U": lambda z, x: 0.18 * z**2,
}

# Steep, smooth, and none of them a shape that the search for jumps knows as a rival.
STEEP: dict[str, Callable[[Floats, Floats], Floats]] = {
    "exponential": lambda z, x: 0.5 * np.exp(0.9 * z.clip(-3, 2.5)),
    "cubic": lambda z, x: 0.25 * z.clip(-2.5, 2.5) ** 3,
    "arctangent": lambda z, x: np.arctan(2.5 * (x - 0.3)),
    "Gompertz": lambda z, x: 2.5 * np.exp(-np.exp(-2 * z)),
    "root": lambda z, x: 2 * np.sqrt(x - np.nanmin(x)),
    "valley": lambda z, x: -1.5 * np.exp(-(z**2)),
}

ANOMALIES = (
    "jump",
    "reversal",
    "code",
    "imputation",
    "cap",
    "missingness",
    "leak",
    "paradox",
    "interaction",
)
# From Lengerich et al., "Death by Round Numbers" (2022): what treatment does above a threshold.
REGIMES = tuple(
    f"{action}, {adherence}"
    for action in ("flattens", "caps", "shifts", "constant benefit")
    for adherence in ("strict", "loose")
)


@dataclass(frozen=True, slots=True)
class Planted:
    """An anomaly, and the kinds of finding that describe it truly.

    A finding must lie `at` its place. A loosely followed rule has a `threshold` and no such place.
    """

    name: str
    kinds: tuple[str, ...]
    features: tuple[str, ...]
    at: float | None = None
    threshold: float | None = None


@dataclass(slots=True, eq=False)
class Cohort:
    """`frame` has the features and the outcome y. `effects` is each feature's true term per row."""

    frame: pd.DataFrame
    effects: dict[str, Floats] = field(default_factory=dict)
    planted: list[Planted] = field(default_factory=list)

    def match(self, finding: Finding) -> Planted | None:
        """The anomaly that a finding describes. A jump must lie within 3% of the rows."""
        for one in self.planted:
            if finding.kind not in one.kinds or set(finding.features) != set(one.features):
                continue
            if one.at is None or finding.kind not in ("jump", "spike"):
                return one
            values = self.frame[one.features[0]].dropna()
            low, high = sorted((one.at, float(finding.at or 0)))
            between = ((values > low) & (values < high)).mean()
            if low == high or (finding.kind == "jump" and between <= 0.03):
                return one
        return None


def cohort(
    rows: int,
    seed: int,
    plant: Sequence[str] = (),
    *,
    size: float = 0.75,
    real: bool = False,
    outcome: str = "binary",
    visits: int = 1,
    draw: Callable[[Cohort, Floats, Rng], Floats] | None = None,
    steep: bool = False,
    rate: float | None = None,
) -> Cohort:
    """A cohort with one anomaly per name in `plant`, each in features of its own.

    `real` takes the covariates from SUPPORT2. With `visits`, each patient has that many rows, with
    like values and a shared frailty. `draw` gives another kind of outcome from each row's score.
    With `steep`, every third feature has a steep smooth effect.
    `rate` is the share of patients with a binary outcome, which is otherwise about 28%.
    """
    rng = np.random.default_rng(seed)
    frame = _real(rows, rng) if real else _simulated(rows, rng, visits)
    made = Cohort(frame)
    for index, (name, values) in enumerate(frame.items()):
        forms = STEEP if steep and index % 3 == 0 else EFFECTS
        effect = forms[str(rng.choice(list(forms)))](_scores(values), _standard(values))
        made.effects[str(name)] = _averaged(effect, values)
    free = [str(name) for name in rng.permutation(frame.columns) if frame[name].nunique() > 30]
    extra = sum((_plant(made, name, free, size, rng) for name in plant if name != "leak"), 0.0)

    frame["sex"] = rng.choice(["female", "male"], len(frame))
    frame["ward"] = rng.choice(list("ABCDE"), len(frame), p=[0.4, 0.25, 0.2, 0.1, 0.05])
    made.effects["sex"] = 0.2 * (frame["sex"] == "male").to_numpy()
    made.effects["ward"] = rng.normal(0, 0.3, 5)[pd.factorize(frame["ward"], sort=True)[0]]
    score = sum(made.effects.values()) + extra
    if visits > 1:
        frame["patient"] = np.arange(len(frame)) // visits
        score = score + rng.normal(0, 1, len(frame))[frame["patient"]]
    score = score - score.mean()
    if rate:
        score = score + brentq(lambda shift: expit(score + shift - 1.2).mean() - rate, -20, 20)
    frame["y"] = draw(made, score, rng) if draw else _outcome(score, outcome, rng)
    if "leak" in plant:
        _leak(made, rng)
    return made


def _simulated(rows: int, rng: Rng, visits: int) -> pd.DataFrame:
    """Features in correlated threes; a third of them have gaps, at random or by a neighbour."""
    patient = np.arange(rows) // visits
    factors = rng.normal(size=(rows, FEATURES // 3))[patient].repeat(3, axis=1)
    own = rng.normal(size=(rows, FEATURES))
    if visits > 1:
        own = 0.9 * own[patient] + 0.436 * rng.normal(size=own.shape)
    shared = rng.uniform(0, 0.55, FEATURES // 3).repeat(3)
    z = np.sqrt(shared) * factors + np.sqrt(1 - shared) * own
    columns = {}
    for index in range(FEATURES):
        values = MARGINS[str(rng.choice(list(MARGINS)))](z[:, index], rng)
        if index % 3 == 2:
            chance = expit(rng.uniform(-3, -1) + rng.choice([0, 0.7]) * z[:, index - 1])
            values = np.where(rng.random(rows) < chance, np.nan, values)
        columns[f"x{index:02d}"] = values
    return pd.DataFrame(columns)


@cache
def _support() -> pd.DataFrame:
    """SUPPORT2's measurements, less their zeros and wild albumins: true faults, but not planted."""
    names = "age meanbp hrt resp temp wblc pafi bili crea sod ph alb"
    frame = pd.read_csv(demo.DATA)[names.split()]
    return frame.mask(frame == 0).assign(alb=frame["alb"].where(frame["alb"] < 8))


def _real(rows: int, rng: Rng) -> pd.DataFrame:
    """At most the 9,105 real rows: resampling would make ties that real data do not have."""
    return _support().sample(min(rows, len(_support())), random_state=rng).reset_index(drop=True)


def _scores(values: pd.Series) -> Floats:
    """Normal scores, smoothed so that an effect does not step where values heap."""
    knots = np.linspace(-3, 3, 7)
    places, first = np.unique(values.dropna().quantile(ndtr(knots)), return_index=True)
    return PchipInterpolator(places, knots[first])(values.clip(places[0], places[-1]))


def _standard(values: pd.Series) -> Floats:
    return ((values - values.mean()) / values.std()).to_numpy()


def _averaged(effect: Floats, values: pd.Series) -> Floats:
    """A patient with no value has the average effect, so being missing says nothing."""
    known = values.notna().to_numpy()
    return np.where(known, effect - effect[known].mean(), 0.0)


def _plant(made: Cohort, name: str, free: list[str], size: float, rng: Rng) -> Floats | float:
    """Change a feature or its effect. What belongs to no single feature is returned."""
    frame = made.frame
    complete = [column for column in free if frame[column].notna().mean() > 0.95]
    free.remove(feature := (complete or free)[0])
    values, z, sign = frame[feature], _scores(frame[feature]), rng.choice([-1, 1])
    chosen = rng.random(len(frame)) < rng.uniform(0.06, 0.15)
    effect, kinds, at = made.effects[feature], (name,), None
    if name == "jump":
        at = float(values.quantile(rng.uniform(0.2, 0.85), interpolation="lower"))
        effect = effect + _averaged(sign * size * (values >= at).to_numpy(), values)
    elif name == "reversal":
        peak = rng.uniform(0.4, 0.9)  # the fall reaches `size` one normal score past the peak
        effect = _averaged(np.where(z < peak, 0.5 * (z - peak), -size * (z - peak)), values)
    elif name in ("code", "imputation"):
        codes = (
            [-9.0, 0.0, 9999.0] if name == "code" else [values.median(), round(values.mean(), 3)]
        )
        at, kinds = float(rng.choice(codes)), ("spike",)
        frame[feature], effect = values.mask(chosen, at), np.where(chosen, sign * size, effect)
    elif name == "cap":
        at, kinds = (
            float(values.quantile(rng.uniform(0.88, 0.95), interpolation="lower")),
            ("spike",),
        )
        frame[feature] = values.clip(upper=at)
    elif name == "missingness":
        chosen |= values.isna().to_numpy()
        frame[feature], effect = values.mask(chosen), np.where(chosen, sign * size, effect)
    elif name == "paradox":
        frame["history"] = (rng.random(len(frame)) < expit(2 * np.nan_to_num(z) - 1)).astype(int)
        made.effects["history"] = -size * frame["history"].to_numpy()
        made.effects[feature] = _averaged(1.6 * size * z, values)
        made.planted.append(Planted(name, kinds, ("history",)))
        return 0.0
    elif name == "interaction":
        frame["treated"] = rng.integers(0, 2, len(frame))
        made.planted.append(Planted(name, kinds, (feature, "treated")))
        return size * np.nan_to_num(z) * (frame["treated"].to_numpy() - 0.5)
    else:
        at = float(values.quantile(rng.uniform(0.55, 0.8), interpolation="lower"))
        effect, kinds = _treated(name, values, z, at, size, rng), ("jump", "reversal")
    made.effects[feature] = effect
    made.planted.append(Planted(name, kinds, (feature,), None if "loose" in name else at, at))
    return 0.0


def _treated(regime: str, values: pd.Series, z: Floats, at: float, size: float, rng: Rng) -> Floats:
    """Risk climbs with the value, and patients are treated from a threshold on.

    Treatment sets risk to one lower level, holds the value at the threshold, moves the value down,
    or takes off a constant. Loose adherence spreads the threshold over a fifth of the rows or so.
    """
    action, adherence = regime.split(", ")
    edge = float(np.nanmin(np.where(values >= at, z, np.nan)))
    treated = z >= edge + (rng.logistic(0, 0.1, len(z)) if adherence == "loose" else 0)

    def risk(score: Floats | float) -> Floats:
        """Convex, or a shift of the value would be the same as a constant benefit."""
        return np.logaddexp(0, score + np.zeros(len(z)))

    under_treatment = {
        "flattens": risk(edge) - size,
        "caps": risk(np.minimum(z, edge)),
        "shifts": risk(z - (edge - np.log(np.expm1(max(risk(edge)[0] - size, 0.05))))),
        "constant benefit": risk(z) - size,
    }[action]
    return _averaged(np.where(treated, under_treatment, risk(z)), values)


def _outcome(score: Floats, kind: str, rng: Rng) -> NDArray[np.generic]:
    if kind == "continuous":
        return score + rng.logistic(size=len(score))
    if kind == "multiclass":
        logits = np.column_stack([0 * score, score - 1, 0 * score - 1.3])
        chosen = (logits + rng.gumbel(size=logits.shape)).argmax(axis=1)
        return np.array(["home", "died", "transferred"])[chosen]
    return (rng.random(len(score)) < expit(score - 1.2)).astype(int)


def _leak(made: Cohort, rng: Rng) -> None:
    y = made.frame["y"]
    event = (y == "died" if y.dtype.kind not in "if" else y).to_numpy(float)
    noise = rng.normal(size=len(y))
    forms = {
        "score": lambda: np.round(event / event.std() + 0.2 * noise, 2),
        "level": lambda: np.where(
            (event == 1) & (rng.random(len(y)) < 0.3), "Z", rng.choice(list("PQR"), len(y))
        ),
        "gap": lambda: np.where((event == 0) & (rng.random(len(y)) < 0.97), np.nan, noise),
    }
    made.frame["after"] = forms["score" if y.dtype.kind == "f" else str(rng.choice(list(forms)))]()
    made.planted.append(Planted("leak", ("leakage",), ("after",)))
