"""Models that can only be asked for predictions: objects, functions and boosters' own files."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

import pandas as pd

from gam_audit.data.cells import text_of
from gam_audit.errors import InputError
from gam_audit.models.imported import boosters
from gam_audit.models.imported.pickles import MAX_BYTES

SUFFIXES = (".ubj", ".txt", ".lgb", ".xgb")
_METHODS = ("predict_proba", "decision_function", "predict")
_HEAD = 64


@dataclass(frozen=True, slots=True)
class Predictor:
    """`names` are the columns that it takes, and `width` their number if it knows only that.

    `classes` are those of its columns of chances; a single score points at the last.
    """

    title: str
    predict: Callable[[pd.DataFrame], Any]
    names: tuple[str, ...] = ()
    width: int | None = None
    classes: tuple[str, ...] = ()
    booster: boosters.Booster | None = None


def of_object(model: Any) -> Predictor | None:
    """None if it has no way to predict."""
    kind = type(model)
    match kind.__module__.partition(".")[0], kind.__name__:
        case "xgboost", "Booster":
            return _boosted(boosters.xgboost(model))
        case "lightgbm", "Booster":
            return _boosted(boosters.lightgbm(model))
        case "statsmodels", _ if hasattr(model, "params"):
            return _statsmodels(model)
    method = next((getattr(model, name) for name in _METHODS if hasattr(model, name)), None)
    if method is None:
        title = getattr(model, "__name__", "Function").strip("<>")
        return Predictor(title, model) if callable(model) else None
    names = tuple(map(str, getattr(model, "feature_names_in_", ())))
    booster = _inside(model)
    return Predictor(
        kind.__name__,
        (lambda frame: method(booster.coded(frame))) if booster else method,
        () if _are_made_up(names) else names,
        getattr(model, "n_features_in_", None),
        tuple(map(text_of, getattr(model, "classes_", ()))),
        booster,
    )


def _inside(model: Any) -> boosters.Booster | None:
    """The booster of a fitted estimator in scikit-learn's style."""
    library = type(model).__module__.partition(".")[0] * hasattr(model, "n_features_in_")
    if library == "xgboost":
        return boosters.xgboost(model.get_booster())
    return boosters.lightgbm(model.booster_) if library == "lightgbm" else None


def of_file(path: Path) -> Predictor | None:
    """The booster in a file of XGBoost's or LightGBM's own; None for any other file."""
    if not path.is_file() or path.stat().st_size > MAX_BYTES:
        return None
    with path.open("rb") as file:
        head = file.read(_HEAD)
    if head.split()[:1] == [b"tree"]:
        library, text = _library("lightgbm", path), path.read_text("utf-8", "replace")
        # LightGBM ends the process on a file that is cut short.
        if "\nend of trees" not in text:
            raise InputError(f"Cannot load {path} as a model. It is damaged or cut short.")
        # It does so too, or misreads, if an editor has left spaces at the ends of lines.
        text = re.sub(r"(?m)^tree_sizes=.*\n", "", "\n".join(map(str.rstrip, text.split("\n"))))
        return _loaded(path, lambda: boosters.lightgbm(library.Booster(model_str=text)))
    if head.lstrip().startswith(b"{") and b"learner" in head:
        library, content = _library("xgboost", path), bytearray(path.read_bytes())
        return _loaded(path, lambda: boosters.xgboost(library.Booster(model_file=content)))
    return None


def _library(name: str, path: Path) -> Any:
    try:
        return import_module(name)
    except ImportError:
        raise InputError(f"Reading {path} needs its own library: pip install {name}") from None


def _loaded(path: Path, load: Callable[[], boosters.Booster]) -> Predictor:
    try:
        return _boosted(load())
    except Exception:  # Each library has errors of its own, with a C++ stack in their text.
        raise InputError(f"Cannot load {path} as a model. It is damaged or cut short.") from None


def _are_made_up(names: tuple[str, ...]) -> bool:
    """LightGBM names the columns of an array itself."""
    return all(name == f"Column_{place}" for place, name in enumerate(names))


def _boosted(booster: boosters.Booster) -> Predictor:
    return Predictor(
        booster.title,
        lambda frame: booster.ask(booster.coded(frame)),
        () if _are_made_up(booster.names) else booster.names,
        booster.width,
        booster=booster,
    )


def _statsmodels(results: Any) -> Predictor:
    """A formula picks its own columns. Otherwise the constant must be put back."""
    title, names = f"statsmodels {type(results.model).__name__}", list(results.model.exog_names)
    if getattr(results.model, "formula", None):
        words = set(re.findall(r"[\w.]+", results.model.formula.partition("~")[2]))
        # A name with a space is quoted in a formula, and then any column may be needed.
        used = () if "Q" in words else (n for n in results.model.data.frame if n in words)
        return Predictor(title, results.predict, tuple(used))
    own = tuple(name for name in names if name != "const")

    def predict(frame: pd.DataFrame) -> Any:
        return results.predict(frame.set_axis(own, axis=1).assign(const=1.0)[names].astype(float))

    named = isinstance(results.params, pd.Series)
    return Predictor(title, predict, own if named else (), len(own))
