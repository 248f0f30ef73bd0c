"""What a person decided about a finding."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, get_args

from pydantic import ConfigDict, with_config

from gam_audit.components.axis import Region
from gam_audit.components.component import QuantityKind
from gam_audit.components.finding import Kind, Severity, View

Verdict = Literal["accepted", "not a fault", "to fix", "fixed"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)


@with_config(ConfigDict(extra="forbid", allow_inf_nan=False))
@dataclass(frozen=True, slots=True, kw_only=True)
class Pattern:
    """A finding as it was when it was judged: enough to know it again, and to see it grow.

    It lay in a `quantity` of the `model` of an `outcome`, and for a `level` of it if there are
    many. `share` is that of the patients whom it concerned, and `cause` is there if it was tested.
    """

    kind: Kind
    form: str = ""
    features: tuple[str, ...] = ()
    at: float | str | None = None
    regions: tuple[Region, ...] = ()
    size: float | None = None
    share: float | None = None
    harm: float
    seen_in: tuple[View, ...] = ()
    supported: bool = False
    cause: str = ""
    outcome: str = ""
    level: str | None = None
    model: str
    quantity: QuantityKind


@dataclass(frozen=True, slots=True)
class Decision:
    """A row of a decisions file. `id`, `title` and `severity` are the finding's at that time.

    With no `pattern` it holds for that id alone. `audit` and `source` confine it to one audit of
    a batch. In a record, `finding` is the id of the finding that it fits now, if any, and `lapsed`
    says why it no longer holds.
    """

    verdict: Verdict
    id: str
    reason: str = ""
    by: str = ""
    date: str = ""
    title: str = ""
    severity: Severity = "high"
    pattern: Pattern | None = None
    audit: str = ""
    source: str = ""
    finding: str | None = None
    lapsed: str = ""

    @property
    def closes(self) -> bool:
        """Whether it is meant to close a finding. One that is fixed is not found again."""
        return self.verdict in ("accepted", "not a fault")

    @property
    def settles(self) -> bool:
        """Whether it takes its finding out of the count and the gate."""
        return self.closes and not self.lapsed
