"""What scikit-learn's transformers do to each column, worked out from their fitted attributes.

Only steps that treat each column alone are known here, since only those keep a model additive.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from gam_audit.components.grid import Floats
from gam_audit.data.cells import as_numbers, text_of
from gam_audit.errors import InputError
from gam_audit.models.glassbox import MAX_FEATURES

Step = Callable[[pd.Series], pd.Series]
Inverse = Callable[[Floats], Floats]

_FUNCTIONS = {"log": (np.log, np.exp), "log1p": (np.log1p, np.expm1), "sqrt": (np.sqrt, np.square)}


@dataclass(frozen=True, slots=True)
class Input:
    """A column of the user's table, and what the steps so far have let on about its values."""

    name: str
    levels: tuple[str, ...] = ()
    ordered: bool = False
    limits: tuple[float, float] | None = None


@dataclass(frozen=True, slots=True)
class Flow:
    """One column on its way through a pipeline. It is `raw` while in the user's own units.

    `back` undoes the steps, last first. It is None once they have made a code or a flag of it.
    `codes` are the raw values that an imputer takes for missing.
    """

    input: Input
    steps: tuple[Step, ...] = ()
    raw: bool = True
    filler: str | None = None
    codes: tuple[str, ...] = ()
    back: tuple[Inverse, ...] | None = ()

    def values(self, values: pd.Series) -> pd.Series:
        with np.errstate(all="ignore"):
            for step in self.steps:
                values = step(values)
        return values

    def numbers(self, values: pd.Series) -> Floats:
        result = as_numbers(self.values(values))
        return np.where(np.isfinite(result), result, np.nan)

    def undone(self, values: Floats) -> Floats:
        """Outputs in the user's own unit, without the noise of the round trip."""
        for inverse in self.back or ():
            values = inverse(values)
        return np.array([float(f"{value:.12g}") for value in values]) if self.back else values

    def then(self, step: Step, inverse: Inverse | None = None, **learned: Any) -> Flow:
        known = replace(self.input, **learned) if self.raw else self.input
        back = None if inverse is None or self.back is None else (inverse, *self.back)
        return Flow(known, (*self.steps, step), raw=False, codes=self.codes, back=back)


def flows_of(steps: Sequence[Any], first: Any) -> tuple[list[Flow], tuple[str, ...]]:
    """What comes out of the steps, and made-up names if the `first` was fitted on an array."""
    if not 0 < first.n_features_in_ <= MAX_FEATURES:
        raise InputError(f"It must have from 1 to {MAX_FEATURES:,} features.")
    positions = tuple(f"x{i}" for i in range(first.n_features_in_))
    named = vars(first).get("feature_names_in_")
    flows = [Flow(Input(str(name))) for name in (positions if named is None else named)]
    for step in steps:
        flows = through(step, flows)
    return flows, positions if named is None else ()


def is_skipped(step: object) -> bool:
    return step is None or (isinstance(step, str) and step == "passthrough")


def through(step: Any, flows: list[Flow]) -> list[Flow]:
    """The columns that come out of a fitted transformer, given those that go in."""
    if is_skipped(step):
        return flows
    kind = type(step).__name__
    if kind not in _TRANSFORMERS:
        raise InputError(
            f"Its step {kind} is not supported. These are: {', '.join(sorted(_TRANSFORMERS))}."
        )
    return list(_TRANSFORMERS[kind](step, flows))


def _pipeline(pipeline: Any, flows: list[Flow]) -> Iterator[Flow]:
    for _, step in pipeline.steps:
        flows = through(step, flows)
    yield from flows


def _by_column(parent: Any, flows: list[Flow]) -> Iterator[Flow]:
    for name, step, _ in parent.transformers_:
        chosen = [flows[i] for i in parent._transformer_to_input_indices[name]]
        if chosen and not (isinstance(step, str) and step == "drop"):
            weight = (parent.transformer_weights or {}).get(name)
            for flow in through(step, chosen):
                yield flow if weight is None else _scaled(flow, 0, 1 / weight, None)


def _scaled(flow: Flow, centre: float, scale: float, limits: tuple[float, float] | None) -> Flow:
    return flow.then(
        lambda values: pd.Series((as_numbers(values) - centre) / scale),
        lambda made: made * scale + centre,
        limits=limits,
    )


def _standard(scaler: Any, flows: list[Flow]) -> Iterator[Flow]:
    for i, flow in enumerate(flows):
        mean = 0.0 if scaler.mean_ is None else scaler.mean_[i]
        scale = 1.0 if scaler.scale_ is None else scaler.scale_[i]
        limits = (mean - 2 * scale, mean + 2 * scale) if scaler.with_std else None
        if np.isclose(scale**2, mean * (1 - mean)):
            limits = (0, 1)
        yield _scaled(flow, mean if scaler.with_mean else 0.0, scale, limits)


def _robust(scaler: Any, flows: list[Flow]) -> Iterator[Flow]:
    for i, flow in enumerate(flows):
        median = 0.0 if scaler.center_ is None else scaler.center_[i]
        scale = 1.0 if scaler.scale_ is None else scaler.scale_[i]
        known = scaler.with_centering and scaler.with_scaling
        yield _scaled(flow, median, scale, (median - scale, median + scale) if known else None)


def _min_max(scaler: Any, flows: list[Flow]) -> Iterator[Flow]:
    for i, flow in enumerate(flows):
        limits = (scaler.data_min_[i], scaler.data_max_[i])
        flow = _scaled(flow, -scaler.min_[i] / scaler.scale_[i], 1 / scaler.scale_[i], limits)
        yield _clipped(flow, *scaler.feature_range) if scaler.clip else flow


def _max_abs(scaler: Any, flows: list[Flow]) -> Iterator[Flow]:
    for flow, scale in zip(flows, scaler.scale_, strict=True):
        flow = _scaled(flow, 0, scale, (0, scale))
        yield _clipped(flow, -1, 1) if vars(scaler).get("clip") else flow


def _clipped(flow: Flow, low: float, high: float) -> Flow:
    return flow.then(lambda values: values.clip(low, high), np.asarray)


def _function(transformer: Any, flows: list[Flow]) -> Iterator[Flow]:
    if transformer.func is None:
        yield from flows
        return
    name = getattr(transformer.func, "__name__", "")
    if name not in _FUNCTIONS or not _is_numpys(transformer.func):
        raise InputError(
            f"Of functions, NumPy's {', '.join(_FUNCTIONS)} are supported, not {name}."
        )
    function, inverse = _FUNCTIONS[name]
    for flow in flows:
        limits = flow.input.limits or (1, 10)
        yield flow.then(
            lambda values: pd.Series(function(as_numbers(values))), inverse, limits=limits
        )


def _is_numpys(function: object) -> bool:
    return isinstance(function, np.ufunc) or function.__module__.startswith("numpy")


def _imputer(imputer: Any, flows: list[Flow]) -> Iterator[Flow]:
    blank = pd.isna(imputer.missing_values) or "NA" in type(imputer.missing_values).__name__
    codes = () if blank else (text_of(imputer.missing_values),)
    flows = [replace(flow, codes=(*flow.codes, *codes)) for flow in flows]

    def is_missing(values: pd.Series) -> pd.Series:
        # An imputer of a code refuses blanks, so a blank is that code, as the table has read it.
        missing = values.isna().reset_index(drop=True)
        return missing | _texts(values).isin(codes) if codes else missing

    def fill(value: object) -> Step:
        def step(values: pd.Series) -> pd.Series:
            if isinstance(values.dtype, pd.CategoricalDtype):
                return _texts(values).mask(is_missing(values), text_of(value)).astype("category")
            return values.mask(is_missing(values).to_numpy(), value)

        return step

    for flow, value in zip(flows, imputer.statistics_, strict=True):
        # A column that was empty in training is dropped.
        if not pd.isna(value):
            made_up = imputer.strategy == "constant" and isinstance(value, str)
            filler = value if made_up else None
            yield replace(flow, steps=(*flow.steps, fill(value)), filler=filler)
    if imputer.add_indicator:
        yield from (flows[i].then(is_missing) for i in imputer.indicator_.features_)


def _texts(values: pd.Series) -> pd.Series:
    coded = values.astype("category").cat
    return pd.Series(np.array([*map(text_of, coded.categories), None], object)[coded.codes])


def _coded(flow: Flow, categories: Any, codes: Floats, unknown: float, ordered: bool) -> Flow:
    """Give each of an encoder's categories its code, and any other value `unknown`."""
    if not flow.raw:
        raise InputError(f"It encodes {flow.input.name!r} after scaling, which is not supported.")
    keys = [None if pd.isna(category) else text_of(category) for category in categories]
    code_of = dict(zip(keys, codes, strict=True))

    def step(values: pd.Series) -> pd.Series:
        coded = values.astype("category").cat
        found = [code_of.get(key, unknown) for key in (*map(text_of, coded.categories), None)]
        return pd.Series(np.array(found, float)[coded.codes])

    levels = tuple(key for key in keys if key is not None and key != flow.filler)
    return flow.then(step, levels=levels, ordered=ordered)


def _groups(encoder: Any, i: int) -> Floats:
    """The place of each category among the encoder's outputs; the infrequent share the last."""
    mappings = vars(encoder).get("_default_to_infrequent_mappings")
    pooled = mappings[i] if mappings else None
    return np.arange(len(encoder.categories_[i]), dtype=float) if pooled is None else pooled * 1.0


def _one_hot(encoder: Any, flows: list[Flow]) -> Iterator[Flow]:
    dropped = vars(encoder).get("_drop_idx_after_grouping", encoder.drop_idx_)
    for i, flow in enumerate(flows):
        groups = _groups(encoder, i)
        pools = (vars(encoder).get("_infrequent_indices") or [None] * len(flows))[i] is not None
        pools &= encoder.handle_unknown in ("infrequent_if_exist", "warn")
        for group in np.unique(groups):
            if dropped is None or dropped[i] != group:
                unknown = float(pools and group == groups.max())
                unknown = np.nan if encoder.handle_unknown == "error" else unknown
                yield _coded(flow, encoder.categories_[i], 1.0 * (groups == group), unknown, False)


def _ordinal(encoder: Any, flows: list[Flow]) -> Iterator[Flow]:
    unknown = np.nan if encoder.handle_unknown == "error" else encoder.unknown_value
    for i, flow in enumerate(flows):
        categories = encoder.categories_[i]
        codes = np.arange(len(categories), dtype=float)
        groups = _groups(encoder, i)
        codes[: len(groups)] = groups
        codes[pd.isna(categories)] = encoder.encoded_missing_value
        yield _coded(flow, categories, codes, unknown, not isinstance(encoder.categories, str))


_TRANSFORMERS: dict[str, Callable[[Any, list[Flow]], Iterator[Flow]]] = {
    "Pipeline": _pipeline,
    "ColumnTransformer": _by_column,
    "StandardScaler": _standard,
    "RobustScaler": _robust,
    "MinMaxScaler": _min_max,
    "MaxAbsScaler": _max_abs,
    "FunctionTransformer": _function,
    "SimpleImputer": _imputer,
    "OneHotEncoder": _one_hot,
    "OrdinalEncoder": _ordinal,
}
