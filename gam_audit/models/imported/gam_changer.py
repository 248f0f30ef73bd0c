"""An EBM in the JSON format of GAM Changer."""

from __future__ import annotations

from typing import Any

import numpy as np

from gam_audit.components.axis import Axis
from gam_audit.data.cells import text_of
from gam_audit.data.column import Column
from gam_audit.errors import InputError
from gam_audit.models.glassbox import GlassBox, Link, Term, categories

# Any of these marks a file as GAM Changer's.
KEYS = {"isClassifier", "scoreRange", "features", "historyList"}
# Early exports do not say what they predict, and none says whether a regression has a log link.
_LINKS: dict[object, Link] = {True: "logit", False: "amount"}


def read(saved: dict[str, Any]) -> GlassBox:
    """The format has no cell for missing values, which therefore score 0."""
    if "historyList" in saved:
        raise InputError(
            "It is a history of edits. Apply them with gamchanger.get_edited_model, "
            "and save that model."
        )
    terms = tuple(_term(entry, saved.get("labelEncoder", {})) for entry in saved["features"])
    link = _LINKS.get(saved.get("isClassifier"))
    intercept = np.array([saved["intercept"]], float)
    return GlassBox("ebm", "Explainable boosting machine", link, intercept, terms)


def _term(entry: dict[str, Any], labels: dict[str, dict[str, str]]) -> Term:
    if entry["type"] == "interaction":
        sides = [(entry[f"name{i}"], entry[f"type{i}"], entry[f"binLabel{i}"]) for i in (1, 2)]
    else:
        sides = [(entry["name"], entry["type"], entry.get("binEdge") or entry["binLabel"])]
    axes = tuple(_axis(name, kind, ticks, labels.get(name, {})) for name, kind, ticks in sides)
    scores = np.pad(np.array(entry["additive"], float), (0, 1))[..., None]
    # Editing a model's bins leaves its counts as they were.
    counted = np.shape(entry.get("count", ())) == np.shape(entry["additive"])
    weights = np.pad(np.array(entry["count"], float), (0, 1)) if counted else None
    return Term(axes, scores, weights)


def _axis(name: str, kind: str, ticks: list[float], labels: dict[str, str]) -> Axis:
    if kind == "continuous":
        return Axis(Column(name), edges=tuple(map(float, ticks)))
    return categories(name, (labels.get(text_of(tick), text_of(tick)) for tick in ticks))
