"""What may be said of a group of patients. Every sentence with a number from the rows asks here."""

from __future__ import annotations

from dataclasses import dataclass
from math import ceil
from zlib import crc32

import numpy as np
import pandas as pd

from gam_audit.components.grid import Floats, Indices, Mask
from gam_audit.components.words import percent, roundest
from gam_audit.data import averages, extremes
from gam_audit.data.table import Table, people_in

_DIGESTED_ROWS = 2_000
WITHHELD = "not known closely enough to give"


@dataclass(frozen=True, slots=True, eq=False)
class Disclosure:
    """The rules for one table, whose rows belong to the patients that `groups` numbers.

    Masks and values have one entry per row. With no `groups`, each row is a patient. `secret`
    seeds the noise, and so must not be known to readers. Shares and means follow any sampling
    `weights`, but it is people who are counted. `leverage` is how many times as far as in a plain
    mean one row can move the mean outcome.
    """

    min_cell: int
    groups: Indices | None = None
    secret: int = 0
    weights: Floats | None = None
    leverage: float = 1.0

    @classmethod
    def of(cls, table: Table) -> Disclosure:
        """The secret is a digest of rows, so that the same table always gives the same audit."""
        step = len(table) // _DIGESTED_ROWS + 1
        sample = table.features.iloc[::step].assign(
            **{"": 0 if table.y is None else table.y[::step]}
        )
        digest = pd.util.hash_pandas_object(sample, index=False).to_numpy().sum()
        leverage = 1.0 if table.weights is None else table.weights.max() / table.weights.mean()
        if table.followup is not None and table.y is not None:
            leverage /= ((table.followup >= table.horizon) | (table.y > 0)).mean()
        return cls(table.min_cell, table.groups, int(digest), table.weights, float(leverage))

    def people(self, rows: Mask) -> int:
        """How many patients these rows belong to."""
        return people_in(rows, self.groups)

    def few(self, rows: Mask) -> bool:
        """Whether these rows belong to somebody, but to fewer than `min_cell` patients."""
        return 0 < self.people(rows) < self.min_cell

    def allows(self, rows: Mask) -> bool:
        """Whether these rows may be named or counted: neither they nor all the rest are few."""
        return self.people(rows) >= self.min_cell and not self.few(~rows)

    def share(self, event: Mask, among: Mask) -> str:
        """How often something holds among rows that are allowed: "39%", "about 34%", "under 18%".

        Events are counted in blocks of `min_cell` patients, so that the share cannot be set against
        another published sum to find what became of one of them.
        """
        weights = None if self.weights is None else self.weights[among]
        share = averages.means(
            np.zeros(among.sum(), np.intp), 1, event[among].astype(float), weights
        )
        return self._rounded(float(share[0]), event, among)

    def risk(self, table: Table, event: Mask, among: Mask) -> str:
        """The same for an outcome: under follow-up, the risk by the horizon."""
        if table.followup is None:
            return self.share(event, among)
        risk = table.observed(event.astype(float), among.astype(np.intp), 2)[1]
        return self._rounded(float(risk), event & (table.followup <= table.horizon), among)

    def dominated(self, code: Indices, size: int) -> Mask:
        """The cells in which one row has most of the weight, so that a mean is nearly its own."""
        if self.weights is None or self.min_cell == 1:
            return np.zeros(size, dtype=bool)
        heavy = 2 * self.weights > np.bincount(code, self.weights, size)[code]
        return np.bincount(code, heavy, size) > 0

    def _rounded(self, share: float, event: Mask, among: Mask) -> str:
        if np.isnan(share) or self.dominated(among.astype(np.intp), 2)[1]:
            return WITHHELD
        if self.min_cell == 1:
            return percent(share)
        rows = int(among.sum())
        events, block = round(share * rows, 6), self.min_cell * rows / self.people(among)

        def bound(some: float) -> float:
            return min(ceil(100 * (some // block + 1) * block / rows), 100) / 100

        if self.people(among & event) < self.min_cell:
            return f"under {bound(events):.0%}"
        if self.people(among & ~event) < self.min_cell:
            return f"over {1 - bound(rows - events):.0%}"
        share = min(round(events / block) * block / rows, 1)
        return f"about {share:.0%}" if block > rows / 50 else percent(share)

    def mean(self, values: Floats, among: Mask) -> float:
        """A mean for a sentence, as round as a few ordinary patients could make it."""
        known = among & ~np.isnan(values)
        weights = None if self.weights is None else self.weights[known]
        mean = float(np.average(values[known], weights=weights))
        step = (self.min_cell - 1) * float(np.nanstd(values)) / self.people(known)
        step *= 1 if weights is None else weights.max() / weights.mean()
        return roundest(mean - step / 2, mean + step / 2) if step else mean

    def span(self, values: Floats) -> tuple[float, float]:
        """The least and greatest value to name, or NaN where too few patients have one."""
        return extremes.span(values, self.groups, self.min_cell)

    def noise(self, sums: Floats) -> Floats:
        """Laplace noise on the scale of one patient; the same sums always draw the same.

        With it, no value of a sum is more than e times as likely with a patient as without.
        """
        if self.min_cell == 1:
            return np.zeros_like(sums)
        rng = np.random.default_rng([self.secret, crc32(sums.tobytes())])
        return rng.laplace(size=sums.shape)

    def blur(self, counts: Floats) -> Floats:
        """Counts with noise, as multiples of `min_cell`; all below it, 0 too, take one low value.

        Rounding alone would not do: one patient can tip a count that is known from elsewhere.
        """
        if self.min_cell == 1:
            return counts
        noisy = np.where(counts > 0, counts + self.noise(counts), 0)
        rounded = self.min_cell * np.round(noisy / self.min_cell)
        return np.where(noisy < self.min_cell - 0.5, self.min_cell / 5, rounded)

    @property
    def blurring(self) -> float:
        """The variance that `blur` adds to a count."""
        return 0.0 if self.min_cell == 1 else 2 + self.min_cell**2 / 12
