"""What a probe is asked about, and what it answers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd

from gam_audit.checks.columns.survey import Survey
from gam_audit.checks.columns.tally import Tally
from gam_audit.components.axis import Axis, Region
from gam_audit.components.finding import Cause, Finding
from gam_audit.components.grid import Floats, Indices, Mask
from gam_audit.data.cells import as_numbers
from gam_audit.data.table import Table
from gam_audit.disclosure.rules import Disclosure
from gam_audit.inference.factor import Factor

Rival = Literal[
    "true value",
    "code or filled-in value",
    "rounding",
    "usual settings",
    "labels",
    "end of a scale",
    "other unit",
    "treatment threshold",
    "selection",
    "confounding",
    "site or period",
    "honest predictor",
    "leak",
]
_CAUSES: dict[Rival, Cause] = {
    "other unit": "unit or entry error",
    "treatment threshold": "treatment threshold",
    "selection": "selection",
    "confounding": "confounding",
    "leak": "leakage",
}
_SPOKEN: dict[Rival, str] = {
    "true value": "a real value",
    "rounding": "rounding",
    "usual settings": "a usual dose or setting",
    "end of a scale": "the natural end of a scale",
    "other unit": "another unit",
    "selection": "a change in who is included",
    "confounding": "this column as the explanation",
    "site or period": "a habit of one site or period",
    "honest predictor": "an ordinary risk factor",
}

# A probe's null is rejected at this p-value, after allowing for the columns that it searched.
CLEAR = 0.001
# More patients than this would not change an answer.
SAMPLE = 4000
# The patients beside a place are this share of all.
BESIDE = 0.15
_LEVELS = 8


@dataclass(frozen=True, slots=True)
class Answer:
    """Whether the rows bear a `rival` cause out, rule it out or (None) cannot tell, and by what."""

    rival: Rival
    holds: bool | None
    reason: str

    @property
    def cause(self) -> Cause | None:
        return _CAUSES.get(self.rival)

    @property
    def sentence(self) -> str:
        lead = {
            True: "Suggests",
            False: "Argues against",
            None: "Neither for nor against",
        }
        return f"{lead[self.holds]} {_SPOKEN.get(self.rival, f'a {self.rival}')}: {self.reason}."


class Scene:
    """Some columns of a table, each with its piles set apart, as probes read them."""

    def __init__(self, table: Table, names: Sequence[str], rules: Disclosure) -> None:
        self.table, self.rules = table, rules
        self.surveys: dict[str, Survey] = {}
        self.factors: dict[str, Factor] = {}
        for name in names:
            column, values = table.columns[name], table.features[name]
            self.surveys[name] = survey = Survey.of(column, values, table.groups, rules.min_cell)
            regions = [pile.region(values) for pile in survey.piles]
            self.factors[name] = Factor.of(column, values, regions)

    def with_outcome(self) -> Scene:
        """The same columns, and the outcome as one more."""
        assert self.table.outcome is not None
        table, column = self.table, self.table.outcome.column
        values = pd.Series(table.y, table.features.index)
        if classes := self.table.outcome.classes:
            values = values.map(dict(enumerate(classes))).astype(pd.CategoricalDtype([*classes]))
        features = table.features.assign(**{column.name: values})
        table = replace(table, features=features, columns={**table.columns, column.name: column})
        scene = Scene(table, [column.name], self.rules)
        scene.surveys |= self.surveys
        scene.factors |= self.factors
        return scene

    def label(self, name: str) -> str:
        return self.table.columns[name].label

    def sample(self, rows: Mask) -> Indices:
        """Enough of these rows, one for each patient, so that they count as independent."""
        chosen = np.flatnonzero(rows)
        if self.table.groups is not None:
            chosen = chosen[~pd.Series(self.table.groups[chosen]).duplicated().to_numpy()]
        return chosen[:: 1 + len(chosen) // SAMPLE]

    def traits(self, names: Sequence[str], rows: Indices) -> tuple[Floats, list[str]]:
        """(rows, k): each number's normal score and each common level; and the column of each."""
        blocks = [self._coding[name][self.factors[name].code[rows]] for name in names]
        owners = [name for name, block in zip(names, blocks, strict=True) for _ in block.T]
        return np.hstack([np.zeros((len(rows), 0)), *blocks]), owners

    @cached_property
    def _coding(self) -> dict[str, Floats]:
        coding = {}
        for name, factor in self.factors.items():
            cells = factor.cells
            common = np.argsort(-cells.rows[: cells.body], kind="stable")[:_LEVELS]
            levels = np.arange(cells.body)[:, None] == common[int(cells.body <= 2) :]
            body = cells.z[:, None] if cells.numeric else levels.astype(float)
            rows = cells.rows[: cells.body]
            body = body - rows @ body / (rows.sum() or 1)
            coding[name] = cells.padded(body)
            # A pile within the run of values, such as the top of a score, keeps its place there.
            for cell, pile in enumerate(self.surveys[name].piles, cells.body):
                if pile.shape in ("end", "tower") and cells.numeric and cells.body:
                    coding[name][cell] = np.interp(pile.value, cells.low, body[:, 0])
        return coding


@dataclass(frozen=True, eq=False)
class Place:
    """Some `rows` of the column `name`: those at the value `at`, or those above a `step` there.

    `way` is the sign of a paradox in these rows, which their plain figures need not share.
    """

    scene: Scene
    name: str
    rows: Mask
    at: float | None = None
    step: bool = False
    way: float = 0.0

    @classmethod
    def of(cls, table: Table, finding: Finding) -> Place | None:
        """Where a finding lies; None if it has no place in a column, or holds too few patients."""
        name = finding.features[0] if finding.features else ""
        if name not in table.columns:
            return None
        values, rules = table.features[name], Disclosure.of(table)
        at = finding.at if isinstance(finding.at, float) else None
        step, region = finding.kind == "jump" and at is not None, finding.region_of(name)
        if step:
            region = Region(name, low=at)
        elif region is None and values.dtype == float:
            region = Region(name, low=float(values.median()))
        elif region is None:
            region = Region(name, levels=tuple(values.cat.categories[-1:]))
        if values.dtype != float and not (region.levels or region.missing):
            return None
        rows = region.holds(values)
        if not rules.allows(rows):
            return None
        way = np.sign(finding.size.value) if finding.kind == "paradox" and finding.size else 0.0
        return cls(Scene(table, sorted(table.columns), rules), name, rows, at, step, way)

    @classmethod
    def above(cls, scene: Scene, name: str, at: float) -> Place:
        return cls(scene, name, as_numbers(scene.table.features[name]) >= at, at, step=True)

    @classmethod
    def exactly(cls, scene: Scene, name: str, at: float) -> Place:
        return cls(scene, name, as_numbers(scene.table.features[name]) == at, at)

    @cached_property
    def numbers(self) -> Floats:
        return as_numbers(self.scene.table.features[self.name])

    @cached_property
    def bulk(self) -> Tally:
        """The column's values, but for its piles and for those of these rows."""
        bulk = self.scene.surveys[self.name].bulk
        return bulk if self.step else bulk[~np.isin(bulk.values, self.numbers[self.rows])]

    @cached_property
    def ordinary(self) -> Mask:
        """The rows that have a value, in no pile and not here."""
        factor = self.scene.factors[self.name]
        return (factor.code < factor.cells.body) & ~self.rows

    def others(self, only: str | None = None) -> Iterator[Factor]:
        """The other columns, or the one that is asked for."""
        for name, factor in self.scene.factors.items():
            if name != self.name and only in (None, name):
                yield factor

    def describe(self, factor: Factor, cell: int) -> str:
        """One cell of another column, such as "Smoker is no"."""
        cells = factor.cells
        region = cells.region(cells.only(cell))
        if cells.numeric and cell < cells.body:
            region = Region(cells.name, float(cells.low[cell]), float(cells.high[cell]))
        return f"{cells.column.label} is {Axis(cells.column).describe(region)}"
