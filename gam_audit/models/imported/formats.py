"""Telling what kind of model a file or an object is, and handing it to its reader."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import numpy as np

from gam_audit.data.text import format_of
from gam_audit.errors import InputError
from gam_audit.models import ebm_read
from gam_audit.models.glassbox import GlassBox
from gam_audit.models.imported import (
    archives,
    cox,
    curves,
    gam_changer,
    linear,
    pickles,
    piped,
    pygam,
)

_PICKLES = (".pkl", ".pickle", ".joblib", ".gz", ".z", ".bz2", ".xz", ".lzma")
SUFFIXES = (".json", *_PICKLES, ".csv", ".tsv", ".xlsx")
_LARGEST_SCORE = 1e15

# What a reader runs into when a file lacks a part, or has one of the wrong type or shape.
_DAMAGE = (
    LookupError,
    AttributeError,
    TypeError,
    ValueError,
    ArithmeticError,
    RecursionError,
    MemoryError,
)


def read(model: Path | object) -> GlassBox:
    """Files are told apart by their content, whatever their names."""
    name = model if isinstance(model, Path) else f"this {type(model).__name__}"
    try:
        return _checked(_file(model) if isinstance(model, Path) else _object(model))
    except FileNotFoundError:
        raise InputError(f"There is no file {model}.") from None
    except InputError as error:
        reason = str(error).removeprefix(f"Cannot read {model}. ")
    except OSError as error:
        reason = f"{error.strerror}."
    except json.JSONDecodeError as error:
        reason = f"It is not valid JSON: see line {error.lineno}, column {error.colno}."
    except _DAMAGE:
        reason = "It is damaged, or parts of the model are missing."
    raise InputError(f"Cannot load {name} as a model. {reason}")


def _checked(source: GlassBox) -> GlassBox:
    if not source.terms:
        raise InputError("It has no terms.")
    levels: dict[str, set[str]] = {}
    for axis in (axis for term in source.terms for axis in term.axes):
        if levels.setdefault(axis.feature, set(axis.levels)) != set(axis.levels):
            raise InputError(
                f"It is damaged: its terms disagree on the levels of {axis.feature!r}."
            )
    scores = [np.nan_to_num(term.scores) for term in source.terms]
    scores += [] if source.intercept is None else [source.intercept]
    if not all((np.abs(own) < _LARGEST_SCORE).all() for own in scores):
        raise InputError("It is damaged: it holds a score that no fit could give.")
    return source


def _file(path: Path) -> GlassBox:
    if path.stat().st_size > pickles.MAX_BYTES:
        raise InputError(f"It is larger than the limit of {pickles.MAX_BYTES >> 20} MB.")
    if archives.members(path) is not None:
        raise InputError("It is an archive. Unpack it, and name the model's own file.")
    content, suffix = pickles.unpacked(path.read_bytes()), format_of(path)
    if pickles.is_pickle(content):
        return _pickled(content)
    if suffix == ".json" or content.lstrip().startswith(b"{"):
        return _object(json.loads(content))
    return _pickled(content) if suffix in _PICKLES else curves.read(path)


def _pickled(content: bytes) -> GlassBox:
    try:
        return _object(pickles.unpickle(content))
    except InputError as error:
        raise InputError(
            f"{error} If you trust the file, load it in Python and pass the object to audit(), or "
            "save its predictions as a column and name that with --score."
        ) from None


def _object(model: Any) -> GlassBox:
    if isinstance(model, dict) and "ebm" in model and "version" in model:
        return ebm_read.from_json(model["ebm"])
    if isinstance(model, dict) and model.keys() & gam_changer.KEYS:
        return gam_changer.read(model)
    libraries = {kind.__module__.partition(".")[0] for kind in type(model).__mro__}
    if "interpret" in libraries:
        return ebm_read.from_object(model)
    if "pygam" in libraries:
        return pygam.read(model)
    if "lifelines" in libraries:
        return cox.from_lifelines(model)
    if "statsmodels" in libraries:
        return cox.from_statsmodels(model)
    if libraries & {"sklearn", "sksurv"}:
        *steps, last = linear.steps(model)
        if type(last).__module__.startswith("sksurv."):
            return cox.from_sksurv(model)
        if type(last).__module__.startswith("interpret."):
            return piped.read(steps, last) if steps else ebm_read.from_object(last)
        return linear.read(model)
    raise InputError(
        f"It holds a {type(model).__name__}, and not an EBM, a pyGAM model, a Cox model, or a "
        "scikit-learn linear model or pipeline."
    )
