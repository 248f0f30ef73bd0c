"""Varying-coefficient models as scikit-learn estimators."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Self, get_args

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.special import expit
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import Tags, check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_consistent_length, check_is_fitted, validate_data

from gam_audit.components.grid import Floats
from gam_audit.data.names import find_column
from gam_audit.errors import InputError
from gam_audit.inference.likelihood import BINOMIAL, GAUSSIAN
from gam_audit.inference.sample import Sample
from gam_audit.models.contextual.varying import fit_varying
from gam_audit.models.settings import Encoder
from gam_audit.options import refuse_unknown


class Contextual(BaseEstimator):
    """What the contextual estimators share: finding the context, and typing the columns."""

    def __init__(
        self,
        context: Sequence[str | int] | str = (),
        encoder: Encoder = "spline",
        random_state: int | np.random.RandomState | None = 0,
    ) -> None:
        self.context = context
        self.encoder = encoder
        self.random_state = random_state

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def _read(self, frame: pd.DataFrame, target: object = None) -> tuple[pd.DataFrame, int]:
        """The typed training rows, and a seed."""
        refuse_unknown("encoder", self.encoder, get_args(Encoder))
        self.context_ = self._context_among(frame.columns.tolist(), target)
        self.categorical_ = {
            name: not pd.api.types.is_numeric_dtype(values.infer_objects())
            for name, values in frame.items()
        }
        return self._typed(frame), check_random_state(self.random_state).randint(2**31)

    def _training(self, X: Any, y: Any, **checks: bool) -> tuple[pd.DataFrame, NDArray[Any]]:
        if not isinstance(X, pd.DataFrame):
            X, y = validate_data(
                self, X, y, ensure_all_finite="allow-nan", ensure_min_samples=2, **checks
            )
            return pd.DataFrame(X), y
        y = validate_data(self, y=y, **checks)
        validate_data(self, X, skip_check_array=True)
        if X.columns.has_duplicates:
            raise InputError(f"Two columns are named {X.columns[X.columns.duplicated()][0]!r}.")
        return X, y

    def _context_among(self, names: list[Any], target: object) -> list[Any]:
        wanted = [self.context] if isinstance(self.context, str | int) else list(self.context)
        if not wanted:
            raise InputError("Name the columns that the coefficients may depend on: context=[...].")
        found = []
        for name in wanted:
            if isinstance(name, str) and name == target:
                raise InputError(f"{name!r} is the target, so it cannot also be a context.")
            if name in names:
                found.append(name)
            elif isinstance(name, str):
                found.append(find_column(name, [n for n in names if isinstance(n, str)]))
            elif 0 <= name < len(names):
                found.append(names[name])
            else:
                raise InputError(f"The context {name} is not among the {len(names)} columns.")
        return list(dict.fromkeys(found))

    def _columns(self, X: pd.DataFrame | ArrayLike, names: list[Any]) -> pd.DataFrame:
        """The named columns, typed as in the fit. Those of a frame may come in any order."""
        if not (isinstance(X, pd.DataFrame) and hasattr(self, "feature_names_in_")):
            dtype = None if any(self.categorical_.values()) else "numeric"
            array = validate_data(self, X, reset=False, ensure_all_finite=False, dtype=dtype)
            index = X.index if isinstance(X, pd.DataFrame) else None
            X = pd.DataFrame(array, index=index, columns=list(self.categorical_))
        if absent := [name for name in names if name not in X.columns]:
            raise InputError(f"The column {absent[0]!r} was in the fit, but is not in this frame.")
        return self._typed(X[names])

    def _typed(self, frame: pd.DataFrame) -> pd.DataFrame:
        columns = {}
        for name, values in frame.items():
            if values.dtype.kind in "mM":
                raise InputError(f"{name!r} holds dates or times. Turn it into a number of days.")
            columns[name] = values.astype("category" if self.categorical_[name] else float)
            if not self.categorical_[name] and np.isinf(columns[name]).any():
                raise InputError(f"{name!r} holds an infinite value. Make it missing, or finite.")
        return pd.DataFrame(columns, copy=False)


class _VaryingEstimator(Contextual):
    def coefficients(self, X: pd.DataFrame | ArrayLike) -> pd.DataFrame:
        """Each row's coefficients, per unit of each predictor. A frame needs only the contexts.

        A predictor with two levels has the second against the first. One with more has a column
        "name=level" for each common level, against the commonest.
        """
        check_is_fitted(self)
        frame = self._columns(X, self.context_)
        steps = [(m.name, m.step) for m in self.model_.design.varying if m.step]
        sources = [name for name, _ in steps]
        names = [n if sources.count(n) == 1 else f"{n}={step.level}" for n, step in steps]
        slopes = self.model_.slopes(frame) / [step.size for _, step in steps]
        return pd.DataFrame(slopes, index=frame.index, columns=names)

    def _fit(self, frame: pd.DataFrame, sample: Sample, target: object) -> Self:
        check_consistent_length(frame, sample.y)
        frame, seed = self._read(frame, target)
        self.model_ = fit_varying(frame, sample, self.context_, encoder=self.encoder, seed=seed)
        return self

    def _predict(self, X: pd.DataFrame | ArrayLike) -> Floats:
        check_is_fitted(self)
        return self.model_.predict(self._columns(X, list(self.categorical_)))


class ContextualRegressor(RegressorMixin, _VaryingEstimator):
    """Linear regression whose coefficients depend on the context: y = β₀(c) + Σ βⱼ(c) xⱼ.

    `context` names (or gives the positions of) the columns c, and every other column is a
    predictor. `encoder` is the form of β(c): "linear", "spline", "tree" or "neural". Columns may be
    on any scale, categorical or partly missing.
    """

    def fit(self, X: pd.DataFrame | ArrayLike, y: ArrayLike) -> Self:
        frame, values = self._training(X, y, y_numeric=True)
        return self._fit(frame, Sample.of(values.astype(float), GAUSSIAN), getattr(y, "name", None))

    def predict(self, X: pd.DataFrame | ArrayLike) -> Floats:
        return self._predict(X)


class ContextualClassifier(ClassifierMixin, _VaryingEstimator):
    """Logistic regression whose coefficients depend on the context.

    It takes the parameters of `ContextualRegressor`. There are two classes, and coefficients are
    in log-odds of `classes_[1]`.
    """

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags

    def fit(self, X: pd.DataFrame | ArrayLike, y: ArrayLike) -> Self:
        frame, labels = self._training(X, y)
        check_classification_targets(labels)
        self.classes_, events = np.unique(labels, return_inverse=True)
        if len(self.classes_) != 2:
            raise InputError(
                f"Only binary classification is supported. The target has {len(self.classes_)} "
                "class(es); fit one class against the rest, as in y == label."
            )
        return self._fit(frame, Sample.of(events.astype(float), BINOMIAL), getattr(y, "name", None))

    def decision_function(self, X: pd.DataFrame | ArrayLike) -> Floats:
        """The log-odds of `classes_[1]`."""
        return self._predict(X)

    def predict_proba(self, X: pd.DataFrame | ArrayLike) -> Floats:
        return expit(np.outer(self._predict(X), [-1, 1]))

    def predict(self, X: pd.DataFrame | ArrayLike) -> NDArray[Any]:
        events = self._predict(X) > 0
        return self.classes_[events.astype(int)]
