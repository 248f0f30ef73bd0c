"""Archetypes, described as kinds of patient."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from gam_audit.components.component import RATIOS, Quantity
from gam_audit.components.grid import Floats, Mask
from gam_audit.components.model import PatientProfile
from gam_audit.components.words import amount, number
from gam_audit.data.table import Table
from gam_audit.disclosure.rules import Disclosure
from gam_audit.models.contextual.slopes import slope_name, standardiser

_SMALLEST_SHARE = 0.02
_MOST_LISTED = 3
# In standard deviations: of a context, and of the prediction per standard deviation of a predictor.
_NOTABLE_TRAIT = 0.3
_NOTABLE_EFFECT = 0.05


def profiles(
    table: Table,
    contexts: Sequence[str],
    mixture: Floats | None,
    slopes_of: Callable[[pd.DataFrame], Floats],
    quantities: Sequence[Quantity],
) -> tuple[PatientProfile, ...]:
    """The patients nearest to each archetype: who they are, and which slopes set them apart.

    `mixture` has a row per row of the table. Archetypes that few patients follow are left out.
    """
    if mixture is None:
        return ()
    slopes = slopes_of(table.features)
    weights = [standardiser(table, quantity) for quantity in quantities]
    rules, nearest = Disclosure.of(table), mixture.argmax(axis=1)
    found: list[PatientProfile] = []
    for archetype in np.argsort(-np.bincount(nearest), kind="stable"):
        members = nearest == archetype
        patients = rules.people(members)
        # Quartiles are reported, so each quarter must be large enough to show.
        if patients < 4 * rules.min_cell or members.mean() < _SMALLEST_SHARE:
            continue
        own, overall = slopes[members].mean(axis=0), slopes.mean(axis=0)
        gaps = np.abs(own - overall) * weights
        effects = [
            _effect(quantities[j], own[j], overall[j])
            for j in np.argsort(-gaps)[:_MOST_LISTED]
            if gaps[j] >= _NOTABLE_EFFECT
        ]
        traits = sorted((_trait(table, name, members, rules) for name in contexts), reverse=True)
        notable = [words for gap, words in traits[:_MOST_LISTED] if gap >= _NOTABLE_TRAIT]
        found.append(
            PatientProfile(
                name=f"Archetype {len(found) + 1}",
                patients=patients,
                traits=tuple(notable) or ("Much like the whole cohort",),
                effects=tuple(effects) or ("Slopes close to those of the whole cohort",),
            )
        )
    return tuple(found)


def _trait(table: Table, name: str, members: Mask, rules: Disclosure) -> tuple[float, str]:
    """How far the members stand from everyone in one context, and words for it."""
    column, values = table.columns[name], table.features[name]
    if isinstance(values.dtype, pd.CategoricalDtype):
        own, overall = (v.value_counts(sort=False) / len(v) for v in (values[members], values))
        level = str((own - overall).idxmax())
        held = (values == level).to_numpy()
        if rules.people(members & held) < rules.min_cell:
            return 0.0, ""
        words = (
            f"{level} in {rules.share(held, members)} (overall {rules.share(held, held | True)})"
        )
        return 2 * float(own[level] - overall[level]), f"{column.label}: {words}"
    if rules.people(members & values.notna().to_numpy()) < 4 * rules.min_cell:
        return 0.0, ""
    low, high = values[members].quantile([0.25, 0.75])
    gap = abs(values[members].mean() - values.mean()) / (values.std() or np.inf)
    words = f"{number(low)} to {amount(high, column.unit, 3)} in the middle half"
    return float(gap), f"{column.label}: {words} (overall median {number(values.median())})"


def _effect(quantity: Quantity, own: float, overall: float) -> str:
    assert quantity.predictor is not None and quantity.step is not None
    name, shown = (RATIOS[quantity.scale], np.exp) if quantity.risk else ("slope", float)
    return (
        f"{slope_name(quantity)}: {name} {number(shown(own))} "
        f"{quantity.step.words(quantity.predictor)} (overall {number(shown(overall))})"
    )
