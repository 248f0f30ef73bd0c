"""What an audit reports."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, get_args

from pydantic import computed_field

from gam_audit.components.axis import Region

Kind = Literal[
    "jump",
    "reversal",
    "spike",
    "outlier",
    "missingness",
    "leakage",
    "paradox",
    "interaction",
    "dependence",
    "misfit",
    "calibration",
    "shift",
]
Cause = Literal[
    "treatment threshold",
    "missing-value code",
    "imputation",
    "cap",
    "unit or entry error",
    "leakage",
    "rounding",
    "by design",
    "confounding",
    "selection",
    "real effect",
    "model error",
    "unknown",
]
View = Literal["model", "rows"]
Role = Literal["common cause", "mediator", "common effect", "cannot tell"]
Status = Literal["supported", "unverified", "refuted"]
Severity = Literal["high", "medium", "low"]

STATUSES: tuple[Status, ...] = get_args(Status)
SEVERITIES: tuple[Severity, ...] = get_args(Severity)

FALSE_VALUES: frozenset[Cause] = frozenset(
    {"missing-value code", "imputation", "unit or entry error"}
)

# The kinds whose forms are different faults, as a wrong level is from a wrong slope.
BY_FORM: frozenset[Kind] = frozenset({"calibration", "shift", "misfit"})

# The harm of an odds ratio of 2 for about one patient in seven, and for one in thirty.
HIGH, MEDIUM = 0.1, 0.023
_HEADLINES = 3


@dataclass(frozen=True, slots=True)
class Size:
    """A signed contrast on the component's scale, with its 95% interval where there is one."""

    value: float
    lower: float | None = None
    upper: float | None = None

    @property
    def least(self) -> float:
        """How far from zero it lies at the cautious end of its interval."""
        if self.lower is None or self.upper is None:
            return abs(self.value)
        return max(self.lower, -self.upper, 0.0)


@dataclass(frozen=True, slots=True)
class Account:
    """A hypothesis about a pattern: why it surprises, its cause, what to check, how to repair.

    It is `tested` if the rows favour its cause over the rivals. An LLM that reads the pattern as
    of another `kind` than the tests do says so here.
    """

    explanation: str
    cause: Cause = "unknown"
    check: str = ""
    repair: str = ""
    expected: bool = False
    tested: bool = False
    kind: Kind | None = None


@dataclass(frozen=True, slots=True)
class Probed:
    """What the rows said to one `probe`: whether its `causes` hold (None: cannot tell), and why."""

    probe: str
    column: str | None
    sentence: str
    holds: bool | None = None
    causes: tuple[Cause, ...] = ()
    reason: str = ""


@dataclass(frozen=True, slots=True)
class Inquiry:
    """An LLM's investigation of a finding: its `rivals`, and the probes that it asked for.

    Once it is `done`, `account` is its conclusion unless the probes speak against that. `cited`
    numbers probes from 1, and `reason` is that of the one which bears a tested cause out.
    """

    rivals: tuple[str, ...] = ()
    probed: tuple[Probed, ...] = ()
    rounds: int = 0
    done: bool = False
    account: Account | None = None
    cited: tuple[int, ...] = ()
    reason: str = ""


@dataclass(frozen=True, slots=True)
class Finding:
    """A pattern in one component.

    `title`, `statement`, `facts` and every number come from the model and the rows, never from an
    LLM. `regions` mark the pattern on the chart; `at` is a threshold, value or level. `size` is
    above minus below for a jump, far end minus peak for a reversal, and otherwise the region
    against its neighbours; for a misfit or a calibration it is the outcomes less the predictions.
    `seen_in` says whether the model shows the pattern, the rows, or both. `harm` orders findings.
    `p` allows for the search over locations, and `q` for all the tests of its family. A paradox is
    `turned_by` the features whose adjustment brings its direction about, and `role` is what a
    network fitted beside it makes of the first of them. The `panel` holds those of the `features`
    that have the first one's fault in the same rows. It is `ordinary` if sound tables often have
    such a pattern: it is counted like any other, but does not lead the report. `form` is that
    of the check's result. `errs` marks a fault of the table that makes the predictions wrong.

    `by_tests` is what the statistics alone suggest and `by_llm` what the LLM said; a finding has
    one or both. It is `foreseen` if the tests looked for it only because an LLM expected it.
    Where an LLM's kind or cause has changed the title, `recast` is the finding as it was. A title
    that names a cause has a `plain_title` that does not.
    """

    id: str
    component: str
    features: tuple[str, ...]
    kind: Kind
    status: Status
    severity: Severity
    title: str
    statement: str
    at: float | str | None = None
    regions: tuple[Region, ...] = ()
    size: Size | None = None
    seen_in: tuple[View, ...] = ()
    patients: int | None = None
    harm: float = 0.0
    p: float | None = None
    q: float | None = None
    round_number: bool = False
    facts: tuple[str, ...] = ()
    turned_by: tuple[str, ...] = ()
    role: Role | None = None
    foreseen: bool = False
    by_tests: Account | None = None
    by_llm: Account | None = None
    recast: Finding | None = None
    inquiry: Inquiry | None = None
    panel: tuple[str, ...] = ()
    ordinary: bool = False
    plain_title: str = ""
    form: str = ""
    errs: bool = False

    def region_of(self, feature: str) -> Region | None:
        """Its first region on a feature, whatever the case of the name."""
        return next((r for r in self.regions if r.feature.casefold() == feature.casefold()), None)

    @property
    def stands(self) -> bool:
        """Whether it is more than a claim that was refuted."""
        return self.status != "refuted"

    @property
    def account(self) -> Account:
        """The account that readers see: the LLM's where there is one.

        A tested cause stays, and whether the rows contradict the model is for the tests to say.
        Their advice stays too, if the LLM sees nothing wrong or doubts what they have tested.
        """
        tests, llm = self.by_tests, self.by_llm
        if tests and llm:
            error = self.p is not None and "model error" in (tests.cause, llm.cause)
            if llm.expected or (tests.tested and llm.cause != tests.cause):
                llm = replace(llm, check=tests.check, repair=tests.repair)
            if tests.tested or error or llm.cause == "unknown":
                return replace(llm, cause=tests.cause, tested=tests.tested)
        return llm or tests or Account(self.statement)

    @property
    def disputed(self) -> Cause | None:
        """The LLM's cause, if it is not the one that the tests would put in the title."""
        if not (self.plain_title and self.by_llm) or self.by_llm.cause in (self.cause, "unknown"):
            return None
        return self.by_llm.cause

    @property
    def as_tested(self) -> Finding:
        """The finding before any LLM read it."""
        return self.recast or replace(self, by_llm=None, inquiry=None)

    @property
    def excused(self) -> bool:
        """Whether the rows or the user's dictionary show it to be innocent.

        Only that takes it out of the count and the gate. An LLM's opinion lowers its rank.
        """
        return self.by_tests is not None and self.by_tests.expected

    @property
    def leads(self) -> bool:
        """Whether it may be on the first screen.

        An ordinary one may if the tests found it and it surprised the LLM, but not a mere link
        or a slight error of the audit's own fit.
        """
        surprised = self.by_llm is not None and not self.by_llm.expected
        surprised &= self.by_tests is not None and self.kind not in ("dependence", "misfit")
        return self.stands and not self.excused and (surprised or not self.ordinary)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def explanation(self) -> str:
        return self.account.explanation

    @computed_field  # type: ignore[prop-decorator]
    @property
    def cause(self) -> Cause:
        return self.account.cause

    @computed_field  # type: ignore[prop-decorator]
    @property
    def cause_status(self) -> Literal["tested", "suggested"]:
        return "tested" if self.account.tested else "suggested"


def severity_of(harm: float) -> Severity:
    return "high" if harm >= HIGH else "medium" if harm >= MEDIUM else "low"


def graver(severity: Severity, than: Severity) -> bool:
    return SEVERITIES.index(severity) < SEVERITIES.index(than)


def ranked(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """Most important first: those that lead, the surprising before the expected, then by harm.

    What the checks found in a model's own curve ranks by its severity, since it needs no rows to be
    there. Among the unverified, each kind shows its first three before any shows more, so that
    one fault repeated over many columns cannot bury the rest.
    """
    seen: Counter[tuple[Status, bool, Kind]] = Counter()

    def tier(finding: Finding) -> tuple[bool, bool, bool, int, bool, bool]:
        group = finding.status, finding.account.expected, finding.kind
        seen[group] += 1
        repeated = finding.status == "unverified" and seen[group] > 3
        return (
            finding.status == "refuted",
            finding.excused,
            not finding.leads,
            0 if finding.by_tests else STATUSES.index(finding.status),
            finding.account.expected,
            repeated,
        )

    by_harm = sorted(
        findings,
        key=lambda f: (SEVERITIES.index(f.severity), f.p is None, not _outranks(f), -f.harm, f.id),
    )
    return tuple(sorted(by_harm, key=tier))


def headlines(findings: Iterable[Finding]) -> list[Finding]:
    """Of ranked findings, those on the first screen. A sound table has none.

    The codes of one column, such as 98 and 99, take one place.
    """
    first: dict[object, Finding] = {}
    for finding in (one for one in findings if one.leads):
        key = (finding.features, finding.cause) if finding.kind == "spike" else finding.id
        first.setdefault(key, finding)
    return list(first.values())[:_HEADLINES]


def _outranks(finding: Finding) -> bool:
    """Among lesser findings a false value comes first, since the owner can simply correct it."""
    cause = finding.by_tests and (finding.disputed or finding.cause)
    return finding.severity != "high" and finding.kind == "spike" and cause in FALSE_VALUES


def at_least(findings: Iterable[Finding], severity: Severity) -> tuple[Finding, ...]:
    """The findings that trip a gate set at this severity. No refuted or excused one does."""
    return tuple(
        f for f in findings if f.stands and not f.excused and not graver(severity, f.severity)
    )
