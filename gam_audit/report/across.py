"""A model's comparisons as tables of words, the same on the page and in Markdown."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from markupsafe import Markup

from gam_audit.components.comparison import Alerts, Comparison, Served
from gam_audit.components.finding import Size
from gam_audit.components.model import Model
from gam_audit.components.words import number, percent
from gam_audit.report.drawing.groups import groups_chart
from gam_audit.report.outline import Outline, RankedFinding

_MEASURES = {"auroc": "AUROC", "c_index": "C index", "r2": "R²"}
_BLANK = "–"
CAVEAT = (
    "Brackets hold 95% intervals. Counts are blurred by a few patients, and a dash "
    "stands for too few to show. Discrimination also depends on how varied a group's patients are, "
    "so a lower figure need not be a fault."
)


@dataclass(frozen=True, slots=True, eq=False)
class Sheet:
    """One comparison, with everyone as its last line and the findings that name its column."""

    title: str
    headings: tuple[str, ...]
    lines: tuple[tuple[str, ...], ...]
    entries: tuple[RankedFinding, ...]
    comparison: Comparison
    model: Model

    @property
    def chart(self) -> Markup | None:
        column, outcome = self.comparison.column, self.model.outcome
        if column is None or outcome is None or not any(g.gap for g in self.comparison.groups):
            return None
        # Groups that only hold other patients than the rest are not in the wrong.
        faults = (e.finding for e in self.entries if e.finding.account.tested)
        regions = filter(None, (finding.region_of(column.name) for finding in faults))
        marked = {level for region in regions for level in region.levels}
        return groups_chart(self.comparison, outcome, marked)


def sheets(model: Model, outline: Outline) -> list[Sheet]:
    if not model.comparisons:
        return []
    everyone, *others = model.comparisons
    found = []
    for comparison in others or [everyone]:
        column = comparison.column
        groups = (*comparison.groups, *(everyone.groups if others else ()))
        cells = [_cells(group, model, comparison.measure) for group in groups]
        headings = tuple(name for name in cells[-1] if any(one[name] != _BLANK for one in cells))
        entries = (e for e in outline.standing if e.model is model and column)
        found.append(
            Sheet(
                f"By {column.label}" if column else "At the decision threshold",
                (column.label if column else "Group", *headings),
                tuple(
                    (g.name, *(one[name] for name in headings))
                    for g, one in zip(groups, cells, strict=True)
                ),
                tuple(e for e in entries if column and e.finding.region_of(column.name)),
                comparison,
                model,
            )
        )
    return found


def threshold_of(model: Model) -> str:
    if model.threshold is None:
        return ""
    return (
        f"An alert is a predicted risk of {number(100 * model.threshold)}% or more. Net benefit is "
        "true alerts per 100 patients, less false ones weighed by the odds of that risk."
    )


def _cells(group: Served, model: Model, measure: str) -> dict[str, str]:
    risk = bool(model.outcome and model.outcome.classes)
    mean: Callable[[float], str] = "{:.1%}".format if risk else number
    alerts = group.alerts or Alerts(0, None, None, 0)
    return {
        "Patients": f"{group.patients:,}",
        "Observed": _or_blank(group.observed, mean),
        "Predicted": _or_blank(group.predicted, mean),
        "Ratio" if risk else "Difference": _interval(
            group.gap, "{:.2f}".format if risk else number
        ),
        _MEASURES.get(measure, measure): _interval(group.discrimination, "{:.2f}".format),
        "Alerts per 100": f"{100 * alerts.rate:.1f}" if group.alerts else _BLANK,
        "Sensitivity": _or_blank(alerts.sensitivity, percent),
        "PPV": _or_blank(alerts.ppv, percent),
        "Net benefit": f"{100 * alerts.net_benefit:.1f}" if group.alerts else _BLANK,
    }


def _or_blank(value: float | None, write: Callable[[float], str]) -> str:
    return _BLANK if value is None else write(value)


def _interval(size: Size | None, write: Callable[[float], str]) -> str:
    if size is None:
        return _BLANK
    return f"{write(size.value)} ({write(size.lower or 0)} to {write(size.upper or 0)})"
