"""Outcomes beside a model's predictions: in words for a group, and as a chart along any column."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from gam_audit.checks.result import Result
from gam_audit.components.axis import Axis
from gam_audit.components.component import Component, Quantity, stable_id
from gam_audit.components.grid import Floats, Mask
from gam_audit.components.words import amount, percent
from gam_audit.data import averages
from gam_audit.data.column import Column
from gam_audit.evidence.bands import USELESS
from gam_audit.evidence.examination import Examination, Response
from gam_audit.findings.crude import Crude, Sides
from gam_audit.inference.additive import Additive
from gam_audit.inference.cells import Cells
from gam_audit.inference.factor import Factor
from gam_audit.inference.likelihood import CERTAIN

_BINS = 10


@dataclass(frozen=True, slots=True, eq=False)
class Observed:
    """`y` and `predicted` have an entry for each row of the table; NaN where a row has no part."""

    exam: Examination
    response: Response
    y: Floats
    predicted: Floats

    @classmethod
    def of(cls, exam: Examination, response: Response, predicted: Floats) -> Observed:
        """One class's risk is taken among the classes that its response compares."""
        if predicted.ndim > 1 and exam.table.outcome and response.level:
            classes = exam.table.outcome.classes
            own = predicted[:, classes.index(response.level)]
            base = predicted[:, classes.index(response.against)] if response.against else 1 - own
            predicted = own / np.maximum(own + base, 1e-300)
        y = np.full(len(predicted), np.nan)
        y[response.sample.rows] = response.sample.y
        return cls(exam, response, y + 0 * predicted, predicted + 0 * y)

    @property
    def score(self) -> Floats:
        """The predictions on the scale of the link, for the rows of the response's sample."""
        sample, model, terms = self.response.sample, self.exam.model, self.response.terms
        score = sample.likelihood.link(self.predicted[sample.rows])
        lost = (np.abs(score) >= CERTAIN) & (self.response.scale == "log-odds")
        if lost.any() and terms and len(model.intercept) == 1 and model.faithful:
            # A risk of 0 or 1 no longer says which feature drove it there. The terms still do.
            total = sum(np.nan_to_num(term.at(self.exam.table.features)) for term in terms)
            score = np.where(lost, (model.intercept[0] + np.asarray(total))[sample.rows], score)
        return score

    @property
    def predictions(self) -> tuple[Column, pd.Series]:
        """The predictions as a column to draw along."""
        risk = self.response.risk
        column = Column("(predicted)", *(("Predicted risk", "%") if risk else ("Prediction",)))
        return column, pd.Series(self.predicted * (100 if risk else 1))

    def counted(self, rows: Mask) -> Mask:
        return rows & ~np.isnan(self.y)

    def rates(
        self,
        inside: Mask,
        beside: Mask | None = None,
        column: Column | None = None,
        among: Mask | bool = True,
    ) -> dict[str, str]:
        """The mean outcome and prediction of a group, and of another beside it.

        With the `column` that sets them apart, `among` some rows, also who is in each.
        """
        table, sample = self.exam.table, self.response.sample
        assert table.outcome is not None
        crude = Crude(table, self.exam.rules, self.y, table.outcome.column, self.response.risk)
        groups = [inside] if beside is None else [inside, beside]
        named = column is not None and column.name in table.features
        words = (
            crude.compared(Sides(column, groups), among)
            if column and named
            else crude.rates(groups)
        )
        for suffix, group in zip(("", "_beside"), groups, strict=False):
            if f"observed{suffix}" in words:
                mean = sample.average(self.predicted[sample.rows], self.counted(group)[sample.rows])
                said = percent(mean) if crude.risk else amount(mean, crude.response.unit, 3)
                words[f"predicted{suffix}"] = said
        return words

    def home(self, column: Column) -> Component:
        """The model's own curve of a column, or else a chart of how it fits along it."""
        own = self.response.holding(column.name)
        if own and len(own[0].axes) == 1:
            return own[0]
        return self.chart(column, self.exam.table.features[column.name])

    def chart(self, column: Column, values: pd.Series) -> Component:
        """Add a component whose line is the predictions and whose band is the outcomes."""
        exam, response = self.exam, self.response
        assert exam.table.outcome is not None
        held = np.flatnonzero(np.isfinite(self.score))
        sample = response.sample.take(held)
        values = values.where(np.isin(np.arange(len(values)), sample.rows))
        axis = Axis.of(column, values, _BINS)
        code = axis.locate(values)[sample.rows].astype(np.int32)
        count = np.bincount(code, minlength=axis.size).astype(float)
        factor, each = Factor(Cells.on(axis, count), code), np.eye(axis.size)
        crude = Additive([factor], sample, bases={column.name: each})
        estimate, link = crude.estimate(factor), sample.likelihood.link
        average = link(np.array([sample.observed()]))
        middle = estimate.value + crude.glm.beta[0] - average
        margin = replace(estimate, shared=each[:, :0]).margin(each)
        margin[(count == 0) | (margin > USELESS * response.floor)] = np.nan
        value = link(averages.means(code, axis.size, self.predicted[sample.rows], sample.weights))
        outcome, several = exam.table.outcome.column, exam.table.outcome.kind == "multiclass"
        component = Component(
            id=stable_id(exam.model.id, "fit", column.name, *[str(response.level)] * several),
            model=exam.model.id,
            features=(column.name,),
            title=f"{column.label}: predictions against outcomes"
            + f" ({response.level})" * several,
            quantity=Quantity(
                "fit",
                response.scale,
                "Against the average patient" + f" ({response.scale})" * response.risk,
                f"Predicted and actual {outcome.label} in each group, next to the average for all "
                "patients, with no allowance for other columns.",
                outcome,
                response.level,
                against=response.against,
            ),
            axes=(axis,),
            value=value - average,
            count=count,
            lower=middle - margin,
            upper=middle + margin,
        )
        exam.add(component, values)
        return component


def home(exam: Examination, result: Result) -> Component:
    """A chart with the result's first column on an axis; one is added if the model has none."""
    column, components = result.columns[0], exam.fit.components
    drawn = [c for c in components if column.name in (axis.feature for axis in c.axes)]
    if drawn:
        return min(
            drawn,
            key=lambda c: (c.quantity.kind != "effect", c.features[0] != column.name, len(c.axes)),
        )
    response = next(exam.responses(), None)
    if response and exam.fit.predicted is not None:
        return Observed.of(exam, response, exam.fit.predicted).home(column)
    return next((c for c in components if column.name in c.features), components[0])
