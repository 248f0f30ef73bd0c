"""A pile of rows as a result, with what it does to the outcome."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from gam_audit.checks.causes.verdicts import Verdict
from gam_audit.checks.columns.piles import Pile
from gam_audit.checks.difference import pooled
from gam_audit.checks.result import Result
from gam_audit.components.axis import Axis
from gam_audit.components.words import amount, figures, percent
from gam_audit.data.column import Column
from gam_audit.inference.cells import Cells
from gam_audit.inference.estimate import Estimate

# The share of the rows, on each side, with which a filled-in value or a cap is compared.
_NEAR = 0.15
# A code such as 999.99 is given in full, so that it can be searched for.
_DIGITS = 7


@dataclass(frozen=True, slots=True)
class Spike:
    """A pile with its verdict. The columns of the `panel` have it too, in the same rows."""

    pile: Pile
    verdict: Verdict
    panel: tuple[Column, ...] = ()

    def result(self, cells: Cells, cell: int, estimate: Estimate | None) -> Result:
        """From the cell that it was set apart in. With no `estimate`, its effect is not given."""
        pile, verdict, inside = self.pile, self.verdict, cells.only(cell)
        near = np.ones(cells.body, dtype=bool)
        if cells.numeric and verdict.cause != "missing-value code" and not pile.span:
            near = np.abs(cells.rank - np.interp(pile.value, cells.low, cells.rank)) <= _NEAR
            near[np.abs(cells.low - pile.value).argmin()] = True
        result = Result(
            "outlier" if pile.shape == "scattered" else "pile",
            (cells.column,),
            inside,
            p=pile.p,
            compared=(inside, cells.padded(near)),
            at=pile.value,
            regions=(cells.apart[cell - cells.body],),
            cause=verdict.cause,
            words={
                "shape": pile.shape,
                "end": "floor" if pile.value < cells.low.min(initial=np.inf) else "cap",
                "limit": self.limit(cells.column),
                "share": percent(cells.rows[cell] / cells.rows.sum()),
            },
            facts=verdict.sentences,
            tested=verdict.standing == "tested",
            panel=self.panel,
            undecided=verdict.standing in ("open", "doubtful"),
        )
        if (
            verdict.cause == "missing-value code"
            and figures(pile.value) <= _DIGITS
            and cells.numeric
        ):
            exact = amount(pile.value, cells.column.unit, _DIGITS)
            result = replace(result, words={**result.words, "place": exact})
        if pile.span:  # any cut in the gap parts the same patients, and the title has named one
            whom = Axis(cells.column).spoken(result.regions[0])
            sides = {"whom": whom, "whom_beside": "in the usual range"}
            result = replace(result, words={**result.words, **sides})
        if estimate is None:
            return result
        contrast = inside - pooled(estimate, cells.padded(near))
        return replace(result, size=estimate.contrast(contrast), contrast=contrast)

    def few(self, column: Column) -> Result:
        """Outliers of so few patients that their values, number and outcomes must not be told."""
        words = {"limit": self.limit(column)}
        none = np.zeros(1, dtype=bool)
        return Result(
            "few outliers", (column,), none, p=self.pile.p, cause=self.verdict.cause, words=words
        )

    def limit(self, column: Column) -> str:
        """Where outliers lie, in words that give away none of their values."""
        side, bound = "above" if np.isinf(self.pile.ends[1]) else "below", self.pile.bound
        if bound is None:
            return f"far {side} all the others"
        if self.pile.p:
            return f"{side} {amount(bound, column.unit)}, where the others end"
        return f"{side} the possible {amount(bound, column.unit)}"
