"""The sentences that the page, the Markdown and the terminal share."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import PureWindowsPath

from gam_audit.components.finding import SEVERITIES, Cause, Finding, Kind, Size, Status, View
from gam_audit.components.model import Model
from gam_audit.components.record import Cohort, Record
from gam_audit.components.words import amount, by_horizon, number, percent, telling
from gam_audit.findings.slots import size_words
from gam_audit.report.outline import RankedFinding

STATUS_MEANING: dict[Status, str] = {
    "supported": "The patients’ data bear the finding out.",
    "unverified": "The model shows the pattern, but there are no data, or too few, to judge it.",
    "refuted": "The model does not show what the language model claimed.",
}
STATUS_CAVEAT = (
    "“Supported” means that the pattern is in the data. Why it is there is for you to check, even "
    "where a test favours one cause. A ratio above 1 means a higher risk, and below 1 a lower one; "
    "its 95% CI is the range that the data allow."
)
NO_LLM = "No language model was used: the wording comes from the statistical tests alone."
KIND_MEANING: dict[Kind, str] = {
    "jump": "A sudden step at one value, beyond any gradual trend.",
    "reversal": "The effect climbs, peaks and falls again as the value grows more extreme.",
    "spike": "One value, such as a code or a default, is given to patients who do not have it.",
    "outlier": "Scattered values that cannot be real.",
    "missingness": "Having no recorded value predicts the outcome.",
    "leakage": "A column gives the outcome away.",
    "paradox": "The direction is unexpected, or turns round among otherwise similar patients.",
    "interaction": "An effect is stronger, weaker or reversed for some patients, or at some times.",
    "dependence": "A surprising link between two variables of a network.",
    "misfit": "For some patients, the model predicts too high or too low.",
    "shift": "An input differs between sites or periods, or from the model’s training data.",
    "calibration": "The predictions are off for the patients as a whole.",
}
CAUSE_MEANING: dict[Cause, str] = {
    "treatment threshold": "care changes at this value",
    "missing-value code": "the value stands for “not recorded”",
    "imputation": "blanks were filled in with one value",
    "cap": "values beyond a limit were recorded as the limit",
    "unit or entry error": "some values were entered wrongly, or in another unit",
    "leakage": "the value is not known until the outcome is known",
    "rounding": "values were rounded when they were recorded",
    "by design": "it follows from how the column or the study is defined",
    "confounding": "something else about these patients drives it",
    "selection": "who gets measured, or included, is not random",
    "real effect": "it is true of the patients",
    "model error": "the model is wrong for these patients",
    "unknown": "",
}
SEEN_IN_MEANING: dict[tuple[View, ...], str] = {
    ("model", "rows"): "Both the data and the model.",
    ("model",): "The model only.",
    ("rows",): "The data only: the model’s own charts do not show it.",
}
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


def counted(n: float, noun: str = "", plural: str = "") -> str:
    """A count with its noun: 1 finding, 9,105 patients."""
    return f"{n:,.0f} {noun if n == 1 or not noun else plural or noun + 's'}".rstrip()


def size_of(cohort: Cohort) -> str:
    if cohort.rows is None:
        return "A model alone"
    return counted(cohort.patients or cohort.rows, "patient")


def outcome_of(cohort: Cohort) -> str:
    """What is predicted, and how common it is."""
    outcome = cohort.outcome
    if outcome is None:
        return "No outcome was named."
    detail = ""
    if outcome.kind == "multiclass":
        few = len(outcome.classes) <= 5
        detail = f" ({', '.join(outcome.classes) if few else f'{len(outcome.classes)} classes'})"
    elif outcome.kind == "continuous" and cohort.mean is not None:
        detail = f", with a mean of {amount(cohort.mean, outcome.column.unit, 3)}"
    elif outcome.classes:
        share = "" if cohort.mean is None else percent(cohort.mean) + by_horizon(outcome)
        level = telling(outcome.classes[-1])
        said = ": ".join(filter(None, (level, share))) if level else share and f"in {share}"
        detail = said and f" ({said})"
    if not detail and outcome.column.label == "outcome":
        return "Its outcome is not named."
    return f"Outcome: {outcome.column.label}{detail}."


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


def tally(entries: Sequence[RankedFinding]) -> str:
    """Findings by severity: 2 high, 5 low."""
    counts = Counter(entry.finding.severity for entry in entries)
    return ", ".join(f"{counts[s]} {s}" for s in SEVERITIES if counts[s])


def affected(finding: Finding, cohort: Cohort) -> str:
    """How many a finding concerns, and their share of the cohort where that is known."""
    if not finding.patients:
        return ""
    if finding.kind == "paradox" and not finding.regions:
        # Its count is of one side of a trend, and means nothing without that side.
        return "the whole range of values"
    everyone = cohort.patients or cohort.rows or 0
    share = f" ({percent(finding.patients / everyone)})" if finding.patients <= everyone else ""
    both = finding.kind == "interaction" and len({r.feature for r in finding.regions}) > 1
    return counted(finding.patients, "patient") + share + " who meet both conditions" * both


def raised_by(finding: Finding) -> str:
    if finding.foreseen:
        return "both"
    if finding.by_llm is None:
        return "tests"
    return "LLM" if finding.by_tests is None else "both"


def origin(finding: Finding) -> str:
    if finding.by_tests is None:
        return "Raised by the language model, then checked."
    if finding.foreseen:
        return "Raised by a test of what the language model expected before it saw any result."
    tests = "the statistical tests" if finding.status == "supported" else "tests of its shape"
    return f"Raised by {tests}{', and explained by the language model' if finding.by_llm else ''}."


def cause_of(finding: Finding) -> tuple[str, str]:
    """A heading that says how sure the cause is, and the cause."""
    if finding.disputed:
        rivals = f"{finding.cause} by the tests, {finding.disputed} by the language model"
        return "Disputed cause", rivals
    if finding.cause == "unknown":
        return "Cause", finding.cause
    return "Tested cause" if finding.account.tested else "Suggested cause", finding.cause


def trail(finding: Finding) -> list[str]:
    """An investigation, step by step. Only its rivals are the LLM's words."""
    if (inquiry := finding.inquiry) is None or not inquiry.probed:
        return []
    steps = [f"The language model’s rivals: {'; '.join(inquiry.rivals)}."] * bool(inquiry.rivals)
    for n, one in enumerate(inquiry.probed, 1):
        if one.probe == "confounding" and one.reason:  # it names its columns, and says enough
            steps.append(f"Probe {n}. {one.reason[0].upper()}{one.reason[1:]}.")
        else:
            steps.append(f"Probe {n}{f', of {one.column}' if one.column else ''}. {one.sentence}")
    if not inquiry.done:
        return [*steps, "It has not concluded."]
    if inquiry.account is None:
        return [*steps, "It reached no conclusion that the probes allow."]
    cited = ", ".join(map(str, inquiry.cited))
    basis = f", citing probe{'s' * (len(inquiry.cited) > 1)} {cited}" * bool(cited)
    verdict = "bear it out" if inquiry.account.tested else "do not settle it"
    return [*steps, f"It concluded: {inquiry.account.cause}{basis}. The rows {verdict}."]


def warnings(record: Record) -> list[str]:
    """What a reader must know before trusting a short list of findings."""
    said = list(record.cohort.warnings)
    if record.analysis and record.analysis.stopped:
        said.append(f"The language model stopped early: {record.analysis.stopped}")
    said += record.analysis.notes if record.analysis else ()
    missed = sum(not (c.reading and c.reading.examined) for c in record.components)
    if missed and (record.analysis or record.unexamined):
        said.append(
            f"Not examined by the language model: {missed:,} of "
            f"{counted(len(record.components), 'component')}. It may have found more there."
        )
    if record.cohort.rows is None:
        said.append("No patients’ data were given, so no pattern could be confirmed.")
    return said


def how_tested(record: Record) -> str:
    control = record.control
    if record.cohort.rows is None:
        return (
            "Each model is split into components. With no patients’ data to test against, findings "
            "come from the shape of each component and from any counts stored with the model."
        )
    if not control.tests:
        return "Each model is split into components. None could be tested against the rows."
    made = sum(component.quantity.kind != "fit" for component in record.components)
    reach = "; a component without a finding may have had none"
    if control.components is not None:
        reach = f", on {control.components:,} of its {counted(made, 'component')}"
    return (
        f"Each model is split into components. This audit made {counted(control.tests, 'test')} "
        f"against the patients’ rows{reach}. So many tests would give some findings by "
        f"chance, so the bar is set to keep those to {100 * control.rate:g}% of the findings, on "
        "average (the Benjamini–Hochberg false-discovery rate, within each kind of question). q is "
        "a finding’s p-value after that correction. Patterns too small to matter are left out."
        + _least_step(record)
    )


def _least_step(record: Record) -> str:
    """What size of jump these rows could have shown, after a space; nothing if none was sought."""
    effect = next((c.quantity for c in record.components if c.quantity.kind == "effect"), None)
    if record.control.step is None or effect is None:
        return ""
    size = size_words(Size(record.control.step), effect)
    return f" With this many patients, a step is typically found only from this size up: {size}."


def how_read(record: Record) -> str:
    """What the language model did, which may be less than it was asked to."""
    read = sum(bool(c.reading and c.reading.examined) for c in record.components)
    if not read:
        asked = record.analysis or record.unexamined
        none = "A language model was asked, but read no component: only the tests speak here."
        return (
            f"{none if asked else NO_LLM} They cannot know medicine, so a direction that a "
            "clinician would question may go unreported."
        )
    total = len(record.components)
    which = "each component" if read == total else f"{read:,} of the {total:,} components"
    return (
        f"A language model then read {which} and said what surprised it, and why. Each claim was "
        "held against the component and, where there are rows, against them. Its explanations "
        "were not checked by anyone; a cause is tested only where probes of the rows favour it."
    )


def nothing_found(record: Record) -> str:
    if record.cohort.rows is None:
        return "Nothing stands out in the model’s shape. That does not show that it is sound."
    return (
        "The statistical tests found no anomaly. Small ones, and ones in few patients, can go "
        "unseen: this does not show that the model is sound." + _least_step(record)
    )


def provenance_of(record: Record) -> list[tuple[str, str]]:
    """What it takes to repeat the audit, as rows of a table."""
    source, analysis = record.provenance, record.analysis
    rows = [("Created", source.created.replace("T", " ").replace("+00:00", " UTC"))]
    if analysis:
        calls = (
            f"{counted(analysis.calls, 'call')}, {analysis.cached:,} from the cache; "
            f"{analysis.prompt_tokens:,} tokens in, {analysis.completion_tokens:,} out"
        )
        rows += [
            (
                "Language model",
                ", ".join(filter(None, (analysis.llm, analysis.host, analysis.date))),
            ),
            ("Its use", calls),
            ("Prompts (digest)", analysis.prompts),
        ]
    settings = (
        f"{name.replace('_', '-')}: {_typed(name, value)}"
        for name, value in source.settings.items()
        if value not in (None, "", []) and value is not False and name != "about"
    )
    rows.append(("Settings", "; ".join(settings)))
    rows += [(f"SHA-256 of {name}", digest) for name, digest in source.inputs.items()]
    rows.append(("Software", ", ".join(f"{name} {v}" for name, v in source.versions.items())))
    return [(name, value) for name, value in rows if value]


def _typed(name: str, setting: object) -> str:
    if name in ("data", "dictionary", "model", "decisions", "accept"):
        # The folders may name a person or a project. This reads both kinds of slash.
        return PureWindowsPath(str(setting)).name
    return ",".join(map(str, setting)) if isinstance(setting, list) else str(setting)
