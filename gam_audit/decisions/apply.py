"""Which finding each decision fits, and whether it still holds.

A decision is tied to a finding as `diff` ties two audits' findings, by kind, features and place.
It silences that finding only under stricter rules, since a wrong match hides a fault.
"""

from __future__ import annotations

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

from gam_audit.components.decision import Decision, Pattern
from gam_audit.components.finding import BY_FORM, Finding, graver
from gam_audit.components.record import Record
from gam_audit.data.names import fold, listed
from gam_audit.decisions import file
from gam_audit.decisions.settings import DEFAULT, DecisionSettings
from gam_audit.errors import InputError
from gam_audit.findings.matching import in_place, same

# A size or a share of the patients that is this many times what was judged is another matter.
GROWTH = 1.25
# Harm starts from the cautious end of an interval, so more rows alone can raise it somewhat.
HARM_GROWTH = 2
_MOVED = "it is no longer in the same place"

log = logging.getLogger(__name__)


def pattern_of(record: Record, finding: Finding) -> Pattern:
    component, cohort = record.component(finding.component), record.cohort
    outcome, tests = record.model(component.model).outcome, finding.by_tests
    counted = None if component.count is None else float(component.weights.sum())
    everyone = cohort.people or counted
    return Pattern(
        kind=finding.kind,
        form=finding.form if finding.kind in BY_FORM else "",
        features=finding.features,
        at=finding.at,
        regions=finding.regions,
        size=finding.size.value if finding.size else None,
        share=float(f"{finding.patients / everyone:.3g}")
        if finding.patients and everyone
        else None,
        harm=finding.harm,
        seen_in=finding.seen_in,
        supported=finding.status == "supported",
        cause=tests.cause if tests and tests.tested else "",
        outcome=outcome.column.name if outcome else "",
        level=component.quantity.level if outcome and outcome.kind == "multiclass" else None,
        model=component.model,
        quantity=component.quantity.kind,
    )


def made(record: Record, finding: Finding, verdict: str, reason: str, by: str) -> Decision:
    """Today's decision. One about an audit of a batch holds for that audit alone."""
    if not finding.stands:
        raise InputError(f"“{finding.title}” is a refuted claim, and needs no decision.")
    if not (reason.strip() and by.strip()):
        raise InputError("A decision needs a reason, and the name of whoever made it.")
    words = finding.id, reason, by, date.today().isoformat(), finding.title, finding.severity
    audit, source = record.provenance.job or ("", "")
    return Decision(file.verdict_of(verdict), *words, pattern_of(record, finding), audit, source)


def files_of(record: Record, named: Path | None = None) -> DecisionSettings:
    """The files whose decisions the audit shows, unless another is `named`."""
    settings = record.provenance.settings
    files = {name: settings.get(name) for name in DecisionSettings.model_fields}
    return DecisionSettings.of(files | {"decisions": named or files["decisions"]})


def recorded(
    record: Record, named: Path | None, verdicts: Callable[[Record], Sequence[Decision]]
) -> Record:
    """Add `verdicts` to the file `named`, or the audit's own, and apply all that it then holds."""
    files = files_of(record, named)
    path = files.decisions or DEFAULT
    if not named and files.decisions and record.decisions and not path.exists():
        raise InputError(f"Cannot find the audit's {path}. Name the decisions file.")
    written = DecisionSettings(decisions=path, accept=files.accept)
    known = file.named_by(written if path.exists() else DecisionSettings(accept=files.accept))
    if not (new := verdicts(applied(record, _own(record, known)))):
        return decided(record, files)  # A file that nobody has named decides nothing.
    file.add(path, new)
    return decided(record, written)


def decided(
    record: Record, files: DecisionSettings, decisions: Sequence[Decision] | None = None
) -> Record:
    """The audit under the decisions in these files, which it remembers.

    A batch gives the `decisions` that it has read from them for this audit.
    """
    if decisions is None:
        decisions = _own(record, file.named_by(files))
        ids = {finding.id for finding in record.findings}
        if unknown := [one.id for one in decisions if not one.pattern and one.id not in ids]:
            log.warning("No finding has the id %s, so that decides nothing.", listed(unknown, "or"))
    paths = {name: getattr(files, name) for name in DecisionSettings.model_fields}
    settings = {k: v for k, v in record.provenance.settings.items() if k not in paths}
    settings |= {name: str(path.absolute()) for name, path in paths.items() if path}
    source = replace(record.provenance, settings=settings)
    return applied(replace(record, provenance=source), decisions)


def applied(record: Record, decisions: Sequence[Decision]) -> Record:
    """The audit with the last word on each finding, and on each fault that it no longer finds."""
    now = [(finding, pattern_of(record, finding)) for finding in record.standing if decisions]
    outcomes = {fold(model.outcome.column.name) if model.outcome else "" for model in record.models}
    fitting: dict[str, list[Decision]] = defaultdict(list)
    absent: dict[object, Decision] = {}
    for decision in decisions:
        decision, then = replace(decision, finding=None, lapsed=""), decision.pattern
        if fit := _fit(decision, now, record):
            fitting[str(fit.finding)].append(fit)
        elif then and fold(then.outcome) in outcomes:
            absent[then.kind, frozenset(then.features)] = decision
    gone = (decision for decision in absent.values() if not decision.closes)
    return replace(record, decisions=(*map(_last_word, fitting.values()), *gone))


def _own(record: Record, decisions: Iterable[Decision]) -> list[Decision]:
    """Those that are for every audit, or for this one of a batch."""
    name = fold(record.provenance.job[0]) if record.provenance.job else ""
    return [one for one in decisions if fold(one.audit) in ("", name)]


def _fit(
    decision: Decision, findings: Iterable[tuple[Finding, Pattern]], record: Record
) -> Decision | None:
    """The decision on the one finding that it fits best."""
    fits = [
        replace(decision, finding=finding.id, lapsed=_lapse(decision, finding, now, record))
        for finding, now in findings
        if _is_about(decision, finding, now, record)
    ]
    return min(
        fits,
        key=lambda fit: (fit.lapsed == _MOVED, fit.finding != decision.id, bool(fit.lapsed)),
        default=None,
    )


def _last_word(decisions: Sequence[Decision]) -> Decision:
    """A later verdict replaces an earlier one, but one on another place closes nothing.

    Of several in a row that close a finding, one that holds is enough.
    """
    here = [one for one in decisions if not (one.closes and one.lapsed == _MOVED)] or decisions
    reopened = [one for one in here if not one.closes and _is_later(one.date, here[-1].date)]
    here = [*here, *reopened[-1:]]
    for decision in reversed(here):
        if decision.settles:
            return decision
        if not decision.closes:
            break
    return here[-1] if here[-1].closes else replace(here[-1], lapsed="")


def _is_later(day: str, other: str) -> bool:
    """Only ISO dates are compared, since any other could be read two ways."""
    try:
        return date.fromisoformat(day) > date.fromisoformat(other)
    except ValueError:
        return False


def _is_about(decision: Decision, finding: Finding, now: Pattern, record: Record) -> bool:
    if (then := decision.pattern) is None:
        return decision.id == finding.id
    kinds = {then.quantity, now.quantity}
    return (
        (fold(then.outcome), then.level) == (fold(now.outcome), now.level)
        # A lone model may be the successor of one of another family, as a repaired one is.
        and (then.model == now.model or len(record.models) == 1)
        and (len(kinds) == 1 or "fit" in kinds)
        and same(_as_it_was(finding, then), finding, record.component(finding.component))
    )


def _lapse(decision: Decision, finding: Finding, now: Pattern, record: Record) -> str:
    """Why a verdict does not carry over to the finding as it is now; nothing if it does."""
    then = decision.pattern
    charts = record.component(finding.component), *record.components
    if then and not in_place(_as_it_was(finding, then), finding, charts):
        return _MOVED
    if graver(finding.severity, decision.severity):
        return f"its severity rose from {decision.severity}"
    if then is None:
        return ""
    # A size whose interval holds zero has no direction, and comes and goes by chance.
    size = now.size if now.size and finding.size and finding.size.least else 0.0
    larger = abs(size) > GROWTH * abs(then.size or 0)
    changes = {
        "it is now another kind of error": then.form and now.form and then.form != now.form,
        "it now points the other way": size * (then.size or 0) < 0,
        "it has grown": larger or now.harm > HARM_GROWTH * then.harm,
        "it concerns more of the patients": then.share and (now.share or 0) > GROWTH * then.share,
        "the model now has it too": then.seen_in == ("rows",) and "model" in now.seen_in,
        "the rows now bear it out": now.supported and not then.supported,
        f"the rows now show its cause: {now.cause}": now.cause and now.cause != then.cause,
    }
    return next((words for words, changed in changes.items() if changed), "")


def _as_it_was(finding: Finding, then: Pattern) -> Finding:
    return replace(
        finding, kind=then.kind, features=then.features, at=then.at, regions=then.regions
    )
