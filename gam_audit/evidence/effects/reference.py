"""The smooth additive model against which patterns are measured.

It has the audited model's features and link, but is fitted afresh. A boosted curve has already
absorbed some of the noise that a test must see, and one leak flattens all the others.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, sparse
from scipy.special import expit

from gam_audit.components.component import Scale
from gam_audit.components.grid import Floats
from gam_audit.evidence.effects.cells import Cells
from gam_audit.evidence.effects.view import View

# Prior standard deviations, in log-odds or in standard deviations of the outcome. They matter only
# where the rows say nothing: in a pure cell, or between two copies of one column.
_PRIOR = 2.0
_BLOCK_CELLS = 1_000_000
_TWINS = 0.95


class Reference:
    """A ridge-penalised GLM with one block of columns per feature, fitted by Newton's method.

    `curves` holds each feature's effect per cell. `twins` maps a feature's pile or missing cell to
    an earlier feature with a cell on the same rows: only that first one gets a coefficient.
    """

    def __init__(
        self, features: Sequence[Cells], y: Floats, scale: Scale, groups: NDArray[np.intp] | None
    ) -> None:
        self.y, self.scale = y, scale
        self.groups = None if groups is None else np.unique(groups, return_inverse=True)[1]
        self.unit = float(y.std()) if scale == "linear" else 1.0
        self.twins = _twins(features)
        events = min(y.sum(), len(y) - y.sum()) if scale == "log-odds" else len(y) / 2
        self.knots = int(np.clip(events // (10 * len(features)), 1, 4))
        self._features = {cells.name: cells for cells in features}
        self._blocks = {cells.name: self._block(cells) for cells in features}
        ends = np.cumsum([1, *(block.shape[1] for block in self._blocks.values())])
        self._slices = dict(zip(self._blocks, map(slice, ends[:-1], ends[1:]), strict=True))
        self._spent = 1.0
        self._fit(int(ends[-1]))

    def view(self, cells: Cells) -> View:
        precision = cells.total(self.weight)
        step = np.divide(1, precision, where=precision > 0, out=np.zeros_like(precision))
        patients = len(self.y) if self.groups is None else int(self.groups.max()) + 1
        if self.groups is None:
            meat = np.diag(cells.total(self.residual**2))
        else:
            sums = sparse.csr_array(
                (self.residual, (self.groups, cells.code)), (patients, len(step))
            )
            meat = (sums.T @ sums).toarray() * patients / (patients - 1)
        return View(
            cells,
            value=self.curves[cells.name] + cells.total(self.residual) * step,
            precision=precision / self.dispersion,
            sandwich=meat * np.outer(step, step),
            leeway=self._leeway[cells.name],
            freedom=patients - 1,
        )

    def crude(self, cells: Cells) -> View:
        """The view with no other feature held equal."""
        return Reference([cells], self.y, self.scale, self.groups).view(cells)

    def refit(self, cells: Cells, basis: Floats) -> None:
        """Give one feature a richer basis, so that what was found in it misleads no other test."""
        for _ in range(1 if self.scale == "linear" else 2):
            precision = cells.total(self.weight)
            ridge = self.dispersion / (_PRIOR * self.unit) ** 2 * np.eye(basis.shape[1])
            information = basis.T @ (precision[:, None] * basis) + ridge
            change = basis @ np.linalg.solve(information, basis.T @ cells.total(self.residual))
            self.curves[cells.name] = self.curves[cells.name] + change
            self.shift(change[cells.code])

    def shift(self, per_row: Floats) -> None:
        """Add a term that was found to every row's prediction."""
        self._predict(self._eta + per_row)

    def _block(self, cells: Cells) -> Floats:
        special = cells.special()
        own = [(cells.name, int(cell)) not in self.twins for cell in special.argmax(axis=0)]
        block = np.column_stack([cells.smooth(self.knots)[:, 1:], special[:, own]])
        return block - cells.rows @ block / cells.rows.sum()

    def _fit(self, width: int) -> None:
        mean = self.y.mean()
        beta = np.zeros(width)
        beta[0] = (
            mean if self.scale == "linear" else np.log(mean / (1 - mean * (self.scale != "log")))
        )
        prior = np.append(1e-9, np.full(width - 1, (_PRIOR * self.unit) ** -2))
        self._apply(beta)
        for _ in range(25):
            ridge = prior * self.dispersion
            information = self._information(width) + np.diag(ridge)
            score = np.concatenate(
                [[self.residual.sum()]]
                + [b.T @ self._features[n].total(self.residual) for n, b in self._blocks.items()]
            )
            step = linalg.cho_solve(linalg.cho_factor(information), score - ridge * beta)
            gain = step @ information @ step / self.dispersion
            reach = max(
                np.abs(b @ step[self._slices[n]]).max(initial=0) for n, b in self._blocks.items()
            )
            beta += step if self.scale == "linear" else step * min(1, 3 / max(reach, 1e-9))
            self._apply(beta)
            if gain < 1:
                break
        inverse = np.linalg.inv(information)
        self._spent = width - float(ridge @ np.diag(inverse))
        self._predict(self._eta)
        self._leeway = {}
        for name, own in self._slices.items():
            added = inverse[own, own] - np.linalg.inv(information[own, own])
            sizes, vectors = np.linalg.eigh(added * self.dispersion)
            self._leeway[name] = self._blocks[name] @ vectors * np.sqrt(sizes.clip(0))

    def _apply(self, beta: Floats) -> None:
        self.curves = {
            name: block @ beta[self._slices[name]] for name, block in self._blocks.items()
        }
        eta = np.full(len(self.y), beta[0])
        for name, curve in self.curves.items():
            eta += curve[self._features[name].code]
        self._predict(eta)

    def _predict(self, eta: Floats) -> None:
        self._eta = eta
        if self.scale == "linear":
            mean, self.weight = eta, np.ones_like(eta)
        elif self.scale == "log":
            mean = self.weight = np.exp(eta)
        else:
            mean = expit(eta.clip(-15, 15))
            self.weight = mean * (1 - mean)
        self.residual = self.y - mean
        left = max(len(eta) - self._spent, len(eta) / 10)
        pearson = max(float((self.residual**2 / self.weight).sum()) / left, 1e-6 * self.unit**2)
        self.dispersion = 1.0 if self.scale == "log-odds" else pearson

    def _information(self, width: int) -> Floats:
        total = np.zeros((width, width))
        for rows in _chunks(len(self.y), max(_BLOCK_CELLS // width, 2000)):
            root = np.sqrt(self.weight[rows])
            design = np.ones((len(root), width))
            for name, block in self._blocks.items():
                design[:, self._slices[name]] = block.take(self._features[name].code[rows], axis=0)
            design *= root[:, None]
            total += design.T @ design
        return total


def _chunks(rows: int, size: int) -> Iterator[slice]:
    return (slice(start, start + size) for start in range(0, rows, size))


def _twins(features: Sequence[Cells]) -> dict[tuple[str, int], str]:
    """Tests of one panel are missing together, and no test can say which of them matters."""
    leaders: list[tuple[str, float, NDArray[np.uint8]]] = []
    twins = {}
    for cells in features:
        for cell in cells.special().argmax(axis=0).tolist():
            rows, bits = cells.rows[cell], np.packbits(cells.code == cell)
            slack = (1 - _TWINS) * min(rows, len(cells.code) - rows)
            same = (
                name
                for name, count, other in leaders
                if abs(count - rows) <= slack and np.bitwise_count(bits ^ other).sum() <= 2 * slack
            )
            if leader := next(same, None):
                twins[cells.name, cell] = leader
            else:
                leaders.append((cells.name, rows, bits))
    return twins
