"""interpret's EBM, as a fitted object or as JSON at any level of detail."""

from __future__ import annotations

import re
from types import SimpleNamespace
from typing import Any

import numpy as np

from gam_audit.components.axis import Axis
from gam_audit.data.cells import text_of
from gam_audit.data.column import Column
from gam_audit.data.table import Table
from gam_audit.errors import InputError
from gam_audit.models.glassbox import GlassBox, Link, Term, categories

_LINKS: dict[str, Link] = {
    "logit": "logit",
    "mlogit": "softmax",
    "identity": "identity",
    "log": "log",
}


def from_json(saved: dict[str, Any]) -> GlassBox:
    """Non-finite numbers are saved as text, which NumPy reads as they are."""
    (output,), features, terms = saved["outputs"], saved["features"], saved["terms"]
    names = [feature["name"] for feature in features]
    return from_object(
        SimpleNamespace(
            link_=output["link"],
            classes_=output.get("classes", ()),
            intercept_=saved["intercept"],
            feature_names_in_=names,
            feature_types_in_=[feature["type"] for feature in features],
            feature_bounds_=[(f.get("min", "nan"), f.get("max", "nan")) for f in features],
            bins_=[f.get("cuts") or [*map(_slots, f["categories"])] for f in features],
            term_features_=[tuple(map(names.index, term["term_features"])) for term in terms],
            term_scores_=[term["scores"] for term in terms],
            bin_weights_=[term.get("bin_weights") for term in terms],
        )
    )


def _slots(categories: list[str | list[str]]) -> dict[str, int]:
    groups = ([group] if isinstance(group, str) else group for group in categories)
    return {key: slot for slot, group in enumerate(groups, 1) for key in group}


def from_object(ebm: Any) -> GlassBox:
    """Standard deviations over bags are left behind: they are not standard errors."""
    if not hasattr(ebm, "term_scores_"):
        raise InputError("It is not a fitted EBM of interpret 0.3 or later.")
    classes = tuple(map(text_of, getattr(ebm, "classes_", ())))
    link = getattr(ebm, "link_", "logit" if classes else "identity")
    if link not in _LINKS:
        raise InputError("It was fitted on an outcome with one class, or with an unknown link.")
    link = "mlogit" if link == "logit" and len(classes) > 2 else link
    intercept = np.array(ebm.intercept_, float).reshape(-1)
    if len(intercept) != (len(classes) if link == "mlogit" else 1):
        raise ValueError("one intercept per score")
    names = tuple(ebm.feature_names_in_)
    return GlassBox(
        "ebm",
        "Explainable boosting machine",
        _LINKS[link],
        intercept,
        terms(ebm),
        classes,
        positions=names if all(re.fullmatch(r"feature_\d{4}", name) for name in names) else (),
        edits=str(getattr(ebm, "applied_edits_", "")),
        unseen=str(getattr(ebm, "unseen_rows_", "")),
    )


def terms(ebm: Any, table: Table | None = None) -> tuple[Term, ...]:
    """If it was fitted on some rows of a `table`, the axes have all of its levels and its range."""
    return tuple(_term(ebm, index, table) for index in range(len(ebm.term_features_)))


def _term(ebm: Any, index: int, table: Table | None) -> Term:
    features, width = ebm.term_features_[index], np.size(ebm.intercept_)
    axes, slots = zip(*(_axis(ebm, one, len(features), table) for one in features), strict=True)
    scores = np.array(ebm.term_scores_[index], float)
    if scores.shape[: len(axes)] != tuple(max(own) + 2 for own in slots):
        raise ValueError("one score per bin")
    shape, weights = scores.shape[: len(axes)], ebm.bin_weights_[index]
    scores = scores.reshape(*shape, width)[np.ix_(*slots)]
    # An editor that splits a bin leaves the weights as they were, and the weight of a bin that
    # several levels share cannot be split among them.
    if np.shape(weights) != shape or any(len(set(own)) < len(own) for own in slots):
        return Term(axes, scores, ranged=weights is not None)
    return Term(axes, scores, np.array(weights, float)[np.ix_(*slots)])


def _axis(ebm: Any, feature: int, dimensions: int, table: Table | None) -> tuple[Axis, list[int]]:
    """The axis, and the EBM's slot for each of its cells: 0 is missing, and the last unseen."""
    resolutions = ebm.bins_[feature]
    bins = resolutions[min(len(resolutions), dimensions) - 1]
    name = ebm.feature_names_in_[feature]
    if isinstance(bins, dict) and table is not None:
        known = tuple(table.features[name].cat.categories)
        return Axis(table.columns[name], levels=known), [*(bins.get(key, -1) for key in known), 0]
    if isinstance(bins, dict):
        levels = sorted(bins, key=bins.__getitem__)
        ordinal = ebm.feature_types_in_[feature] == "ordinal"
        return categories(name, levels, ordered=ordinal), [*(bins[key] for key in levels), 0]
    column, bounds = Column(name), ebm.feature_bounds_[feature]
    if table is not None:
        column, bounds = table.columns[name], table.features[name].agg(["min", "max"])
    cuts, (low, high) = np.array(bins, float), np.array(bounds, float)
    # The least detailed JSON has no bounds, so its outer bins are drawn as wide as the others.
    step = float(np.median(np.diff(cuts))) if len(cuts) > 1 else 1.0
    first, last = (cuts[0], cuts[-1]) if len(cuts) else (np.nan_to_num(high), np.nan_to_num(low))
    low = low if -np.inf < low <= first else first - step / 2
    high = high if last <= high < np.inf else last + step / 2
    edges = (float(low), *cuts.tolist(), float(high))
    return Axis(column, edges=edges), [*range(1, len(edges)), 0]
