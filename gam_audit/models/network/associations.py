"""An edge as a component: how its two ends go together, with their neighbours held fixed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from gam_audit.components.axis import Axis
from gam_audit.components.component import Component, Quantity, stable_id
from gam_audit.components.graph import Edge
from gam_audit.components.grid import Floats
from gam_audit.components.model import Model
from gam_audit.components.words import percent
from gam_audit.disclosure.rules import Disclosure
from gam_audit.models.network.gaussian import partial_correlation
from gam_audit.models.network.scores import Codes
from gam_audit.stats.contingency import Crosstab, balance, crosstab

# A combination that a table rules out has a ratio of 0, which no chart of logs can show.
_LEAST_RATIO = 0.01


@dataclass(frozen=True, slots=True, eq=False)
class Association:
    """An edge with the positions, among `axes`, of its ends and of the variables held fixed."""

    model: Model
    edge: Edge
    axes: Sequence[Axis]
    source: int
    target: int
    given: Sequence[int]

    @classmethod
    def of(
        cls, model: Model, edge: Edge, axes: Sequence[Axis], given: Sequence[str]
    ) -> Association:
        names = [axis.feature for axis in axes]
        held = [names.index(name) for name in given if name not in (edge.source, edge.target)]
        return cls(model, edge, axes, names.index(edge.source), names.index(edge.target), held)

    def from_counts(self, codes: Codes, chances: Floats | None, rules: Disclosure) -> Component:
        """Observed against expected rows. The interval allows for the blurring of the counts.

        `chances` is the target's table, if it was fitted to these rows, with the source first.
        """
        rest = None if chances is None else chances.mean(axis=0).reshape(-1, chances.shape[-1])
        sizes = [self.axes[node].size - 1 for node in self.given]
        strata = balance(list(codes[list(self.given)]), sizes, rest, codes.shape[1])
        shape = (self.axes[self.source].size - 1, self.axes[self.target].size - 1)
        table = crosstab(codes[self.source], codes[self.target], strata, shape)
        count = rules.blur(table.observed)
        free = table.variance > 0
        value = np.where(free, np.log((count + 0.5) / (table.expected + 0.5)), np.nan)
        # Poisson error, less the part that fixed margins remove, plus that of blurring.
        variance = table.variance / np.maximum(table.expected, 1e-9) / (count + 0.5)
        margin = 1.96 * np.sqrt(variance + rules.blurring / (count + 0.5) ** 2)
        return replace(
            self._grid(value, table.information),
            count=padded(count, 0),
            lower=padded(value - margin),
            upper=padded(value + margin),
        )

    def from_table(self, chances: Floats, weights: Floats) -> Component:
        """What the target's table implies, given how common each combination of parents is.

        Both have the source as their first dimension.
        """
        joint = (weights[..., None] * chances).reshape(len(weights), -1, chances.shape[-1])
        mass = joint.sum(axis=2)
        observed = joint.sum(axis=1)
        expected = mass / mass.sum(axis=0) @ joint.sum(axis=0)
        with np.errstate(invalid="ignore"):
            value = np.log(np.maximum(observed / expected, _LEAST_RATIO))
        return self._grid(value, Crosstab(observed, expected, expected).information)

    def from_values(self, values: Floats, codes: Codes) -> Component:
        """The target's mean in each band of the source, by least squares on standardised values."""
        known = (codes[self.source] >= 0) & (codes[self.target] >= 0)
        axis, target = self.axes[self.source], self.axes[self.target].column
        bands = codes[self.source, known] == np.arange(axis.size - 1)[:, None]
        design = np.vstack([bands, values[list(self.given)][:, known]])
        y, count = values[self.target, known], bands.sum(axis=1).astype(float)
        inverse = np.linalg.pinv(design @ design.T)
        fitted = inverse @ (design @ y)
        noise = np.sum((y - fitted @ design) ** 2) / max(len(y) - len(design), 1)
        centring = np.eye(len(count), len(design))
        centring[:, : len(count)] -= count / max(len(y), 1)
        value = np.where(count > 0, centring @ fitted, np.nan)
        margin = 1.96 * np.sqrt(noise * np.diag(centring @ inverse @ centring.T))
        members = [self.source, self.target, *self.given]
        partial = partial_correlation(np.asarray(np.corrcoef(values[members])))
        meaning = f"The mean of {target.label}, in standard deviations{self._held_fixed}."
        component = self._component(
            Quantity("association", "linear", "Adjusted mean (SD)", meaning, target),
            (axis,),
            value,
            float(-np.log1p(-(partial**2)) / 2),
        )
        return replace(
            component,
            count=padded(count, 0),
            lower=padded(value - margin),
            upper=padded(value + margin),
            notes=(f"The partial correlation is {partial:+.2f}.", *component.notes),
        )

    @property
    def _held_fixed(self) -> str:
        labels = "; ".join(self.axes[node].column.label for node in self.given)
        return labels and f", with these held fixed: {labels}"

    def _grid(self, value: Floats, importance: float) -> Component:
        source, target = self.axes[self.source], self.axes[self.target]
        meaning = (
            "How much more (or less) common each combination is than if the two were "
            f"unrelated{self._held_fixed}."
        )
        label = "Ratio of actual to expected"
        quantity = Quantity("association", "log", label, meaning, target.column)
        return self._component(quantity, (source, target), value, importance)

    def _component(
        self, quantity: Quantity, axes: tuple[Axis, ...], value: Floats, importance: float
    ) -> Component:
        edge, source = self.edge, self.axes[self.source].column
        given = tuple(self.axes[node].feature for node in self.given)
        note = "The file declares this edge and its direction."
        if not self.model.imported:
            way = "is declared or identified" if edge.directed else "is not known"
            sure = "above 99%" if edge.probability > 0.99 else percent(edge.probability)
            note = f"The probability of this link is {sure}. Its direction {way}."
        return Component(
            # The id ignores the direction, which may be arbitrary.
            id=stable_id(self.model.id, *sorted((edge.source, edge.target)), "edge"),
            model=self.model.id,
            features=(edge.source, edge.target),
            title=f"{source.label} {'→' if edge.directed else '—'} {quantity.response.label}",
            quantity=replace(quantity, predictor=source, given=given),
            axes=axes,
            value=padded(value),
            importance=importance,
            notes=(note,),
        )


def padded(grid: Floats, fill: float = np.nan) -> Floats:
    """With the cell for missing values that ends every axis, for which a network has nothing."""
    return np.pad(grid, (0, 1), constant_values=fill)
