"""How good a model is, and whether it fits these patients, in words."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from gam_audit.components.model import Model
from gam_audit.components.record import Record
from gam_audit.components.words import amount, by_horizon, counted, number, percent

_METRICS = {
    "auroc": "AUROC",
    "c_index": "Harrell’s C",
    "design_effect": "Design effect of the weights",
    "brier": "Brier score (0 is perfect)",
    "rmse": "Root mean squared error",
    "r2": "Variance explained (R²)",
    "observed": "Mean outcome",
    "predicted": "Mean prediction",
    "rows": "Rows scored",
    "fidelity": "Share of its predictions that the charts explain (R²)",
}


@dataclass(frozen=True, slots=True)
class Score:
    """How good a model is: one figure, its name, what it means, and any interval in words."""

    name: str
    figure: str
    meaning: str
    interval: str = ""


def score_of(model: Model) -> Score | None:
    metrics, outcome = model.metrics, model.outcome
    if "auroc" in metrics:
        times = int(100 * metrics["auroc"] + 0.5)
        classes = outcome is not None and outcome.kind == "multiclass"
        pair = (
            "in a given class and one outside it" if classes else "with the outcome and one without"
        )
        meaning = (
            f"Shown one patient {pair}, it picks the right one {times} times in 100. "
            "Chance would manage 50."
        )
        if metrics["auroc"] >= 0.98:
            meaning += " So high a score often means that a column gives the outcome away."
        return Score(
            "AUROC", f"{times / 100:.2f}", meaning, _interval(model, "auroc", "{:.2f}".format)
        )
    if "c_index" in metrics:
        times = int(100 * metrics["c_index"] + 0.5)
        meaning = (
            f"Shown two patients, it picks the one who has the event first {times} times in 100. "
            "Chance would manage 50."
        )
        interval = _interval(model, "c_index", "{:.2f}".format)
        return Score("Harrell’s C", f"{times / 100:.2f}", meaning, interval)
    if "rmse" in metrics:
        error = amount(metrics["rmse"], outcome.column.unit if outcome else "", 3)
        meaning = f"Its predictions are typically off by about {error}."
        if "r2" in metrics:
            meaning += f" It explains {percent(max(metrics['r2'], 0))} of the variation."
        return Score("RMSE", number(metrics["rmse"]), meaning, _interval(model, "rmse"))
    return None


def _interval(model: Model, metric: str, write: Callable[[float], str] = number) -> str:
    ends = model.intervals.get(metric)
    return "" if ends is None else f"95% CI {write(ends[0])} to {write(ends[1])}"


def verdict(record: Record, model: Model) -> tuple[bool, str] | None:
    """Whether a model fits these patients, and one line that says so; None if it is untested."""
    if "rows" not in model.metrics or not model.intervals:
        return None
    own = {component.id for component in record.components if component.model == model.id}
    tested = [f for f in record.findings if f.component in own and f.by_tests and f.p is not None]
    outcome = model.outcome and model.outcome.column.name
    faults = [
        f
        for f in tested
        if f.cause == "model error"
        or f.errs
        or (f.seen_in == ("rows",) and outcome in f.features and f.kind not in ("spike", "outlier"))
        or (f.kind == "shift" and f.cause_status == "tested")
    ]
    leaks = [finding for finding in tested if finding.kind == "leakage"]
    gives = "gives" if any(leak.account.tested for leak in leaks) else "may give"
    if any(leak.severity != "low" for leak in leaks):
        return False, f"Its fit cannot be judged: a column {gives} the outcome away."
    means = ", once its points are turned into risks for them" * model.recalibrated
    if model.outcome and (both := means_of(model)):
        predicted, observed = both
        means = f": it predicts {predicted}{by_horizon(model.outcome)}, against a true {observed}"
    if faults and faults[0].severity != "low":
        more = f" (and {counted(len(faults) - 1, 'more error')})" * (len(faults) > 1)
        overall = f" Overall{means[1:]}." * bool(means_of(model) and faults[0].features)
        return False, f"It does not fit these patients. {faults[0].title}{more}.{overall}"
    chance = {"auroc": 0.5, "c_index": 0.5, "r2": 0}
    if any(model.intervals.get(name, (1,))[0] <= level for name, level in chance.items()):
        return False, "These data do not show that it tells patients apart better than chance."
    apart = f", apart from {counted(len(faults), 'minor error')}" * bool(faults)
    aside = f" A column that it seems not to use {gives} the outcome away." * bool(leaks)
    return True, f"It fits these patients as far as the tests can tell{apart}{means}.{aside}"


def means_of(model: Model) -> list[str]:
    """The mean prediction and the mean outcome, where it has them."""
    if "predicted" not in model.metrics or model.outcome is None or model.recalibrated:
        return []
    unit, risk = model.outcome.column.unit, model.outcome.kind == "binary"
    means = model.metrics["predicted"], model.metrics["observed"]
    return [percent(mean) if risk else amount(mean, unit, 3) for mean in means]


def scored_on(model: Model) -> str:
    rows = counted(model.metrics["rows"], "row") if "rows" in model.metrics else "rows"
    if model.imported:
        return f"Measured on the {rows} given, so it may look too good if it was built on them."
    return f"Measured on {rows}, each predicted by a model that had not seen it."


def calibration_of(model: Model) -> str:
    """The mean gap between predicted and observed risk, over groups of similar risk."""
    bins = model.calibration
    gap = sum(b.count * abs(b.predicted - b.observed) for b in bins) / sum(b.count for b in bins)
    return (
        f"Predicted and observed risk{by_horizon(model.outcome)} differ by {100 * gap:.1f} "
        "percentage points on average."
    )


def metrics_of(model: Model) -> list[tuple[str, str]]:
    return [
        (
            _METRICS.get(name, name.replace("_", " ").capitalize()),
            (counted(value) if float(value).is_integer() else number(value))
            + (f" ({_interval(model, name)})" if name in model.intervals else ""),
        )
        for name, value in model.metrics.items()
    ]
