"""Every hypothesis that an audit tests, and the false-discovery control over them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

import numpy as np
from scipy.special import log_ndtr, ndtri_exp

from gam_audit.components.finding import Finding, severity_of
from gam_audit.stats.search import least_mean

RATE = 0.05
_Z = 1.96

# Each question has its own budget, so that a table's many faults make it no easier to
# fault a sound model (Efron, Ann Appl Stat 2008). Thresholds and directions that were named in
# advance do not pay for the search for the others.
Family = Literal["patterns", "named", "fit", "subgroups", "shift"]


class Ledger:
    """A check enters one answer for each hypothesis: a finding, or None where it saw nothing."""

    def __init__(self) -> None:
        self._tests: Counter[Family] = Counter()
        self._tested: dict[Family, list[Finding]] = defaultdict(list)
        self._untested: list[Finding] = []

    @property
    def tests(self) -> int:
        return self._tests.total()

    def enter(self, answers: Iterable[Finding | None], family: Family = "patterns") -> None:
        """A finding with no p-value is no hypothesis, and stands as unverified."""
        for answer in answers:
            if answer is not None and answer.p is None:
                self._untested.append(answer)
                continue
            self._tests[family] += 1
            self._tested[family] += [answer] if answer else []

    def pass_over(self, hypotheses: int) -> None:
        """Count those that a search could have picked, and did not."""
        self._tests["patterns"] += max(hypotheses, 0)

    def standing(self) -> list[Finding]:
        """What survives Benjamini and Hochberg (JRSS B 1995) in each family, and the untested.

        An answer of None counts as p = 1, which can only make the control stricter.
        """
        supported = []
        for family, findings in self._tested.items():
            ordered = sorted(findings, key=lambda finding: (finding.p, finding.id))
            scaled = np.array([finding.p for finding in ordered], float) * self._tests[family]
            q = np.minimum.accumulate((scaled / np.arange(1, len(ordered) + 1))[::-1])[::-1]
            supported += [
                _discounted(replace(finding, status="supported", q=float(rate)))
                for finding, rate in zip(ordered, q, strict=True)
                if rate <= RATE
            ]
        return supported + self._untested


def _discounted(finding: Finding) -> Finding:
    """A misfit's or an interaction's harm, at the cautious end once its search is allowed for.

    Each is the largest of very many, so its own interval overstates it.
    """
    size = finding.size
    if finding.kind not in ("misfit", "interaction") or not (finding.q and size and size.least):
        return finding
    if (margin := abs(size.value) - size.least) <= 0:
        return finding
    z = _Z * abs(size.value) / margin
    line = -float(ndtri_exp(min(log_ndtr(-z) + np.log(RATE / finding.q), log_ndtr(-_Z))))
    harm = finding.harm * min(least_mean(z, line) / (z - _Z), 1)
    return replace(finding, harm=harm, severity=severity_of(harm))
