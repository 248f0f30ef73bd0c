"""A study's progress and results, as tables for the terminal."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from gam_audit.review import phases
from gam_audit.review.store import Store
from gam_audit.review.study import MEASURES

if TYPE_CHECKING:
    from gam_audit.review.intervals import Interval
    from gam_audit.review.results import SourceRow


def results(table: Sequence[SourceRow]) -> str:
    """The study's table."""

    def cell(estimate: Interval | None, form: str) -> str:
        return (
            "-"
            if estimate is None
            else f"{estimate.value:{form}} ({estimate.lower:{form}} to {estimate.upper:{form}})"
        )

    rows = [
        [
            row.source,
            cell(row.per_feature, ".2f"),
            cell(row.anomaly, ".1%"),
            cell(row.explanation, ".1%"),
        ]
        for row in table
    ]
    return aligned([["", *MEASURES.values()], *rows])


def status(store: Store) -> str:
    """Who has answered how much. It says nothing of what they answered."""
    rows = [
        [
            row.name,
            *(f"{done} of {total}" if total else "-" for done, total in row.counts.values()),
            ", ".join(["ratings locked"] * row.locked + ["link revoked"] * row.revoked),
        ]
        for row in phases.progress(store)
    ]
    return f"Phase: {store.phase}\n\n" + aligned([["reviewer", *phases.stages(store), ""], *rows])


def aligned(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
