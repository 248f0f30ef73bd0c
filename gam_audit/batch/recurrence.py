"""The findings of a batch, lined up across its audits."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from gam_audit.batch.results import Brief, FinishedAudit
from gam_audit.components.finding import SEVERITIES, Kind, Severity
from gam_audit.components.words import number
from gam_audit.data.names import fold

_MOST_PLACES = 5


@dataclass(frozen=True, slots=True)
class Recurrence:
    """One kind of finding on the same features, with its instances by the name of their audit."""

    kind: Kind
    instances: dict[str, list[Brief]]

    @property
    def findings(self) -> list[Brief]:
        return [finding for own in self.instances.values() for finding in own]

    @property
    def subject(self) -> str:
        return self.findings[0].subject

    @property
    def severity(self) -> Severity:
        return min((finding.severity for finding in self.findings), key=SEVERITIES.index)

    @property
    def supported(self) -> int:
        """The audits in which the rows support it."""
        return sum(any(f.status == "supported" for f in own) for own in self.instances.values())

    @property
    def where(self) -> str:
        """Each value or level. Only thresholds, which are estimates, may shrink to their range."""
        places = {finding.at for finding in self.findings if finding.at is not None}
        values = sorted(at for at in places if not isinstance(at, str))
        levels = sorted(at for at in places if isinstance(at, str))
        words = list(dict.fromkeys([*map(place, values), *levels]))
        if len(words) <= _MOST_PLACES:
            return ", ".join(words)
        if self.kind in ("jump", "reversal") and not levels:
            return f"{words[0]} to {words[-1]}"
        return f"{', '.join(words[:_MOST_PLACES])} and {len(words) - _MOST_PLACES:,} more"


def place(at: float | str) -> str:
    return at if isinstance(at, str) else number(at, 4)


def lined_up(results: Iterable[FinishedAudit]) -> list[Recurrence]:
    """Every finding that is not excused, the most widespread first."""
    groups: dict[tuple[Kind, frozenset[str]], dict[str, list[Brief]]] = defaultdict(dict)
    for result in results:
        for finding in (*result.open, *result.settled):
            key = finding.kind, frozenset(map(fold, finding.features))
            groups[key].setdefault(result.name, []).append(finding)
    found = [Recurrence(kind, group) for (kind, _), group in groups.items()]
    return sorted(found, key=lambda r: (-len(r.instances), SEVERITIES.index(r.severity)))
