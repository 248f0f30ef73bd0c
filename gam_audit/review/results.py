"""The study's table, and what reviewers made of each statement."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from gam_audit.components.axis import Region
from gam_audit.components.finding import STATUSES
from gam_audit.review import intervals
from gam_audit.review.answers import DECOY, OTHER, PEOPLE, SELF, Answers, agreeing
from gam_audit.review.intervals import Interval
from gam_audit.review.study import QUESTIONS, Item


@dataclass(frozen=True, slots=True)
class SourceRow:
    """A row of the table. An estimate is None where nobody gave an answer to base it on."""

    source: str
    per_feature: Interval | None
    anomaly: Interval | None
    explanation: Interval | None


@dataclass(frozen=True, slots=True)
class GradedItem:
    """An item unblinded. `agreed` has, by question, how many agreed of the others who judged it."""

    item: Item
    authors: tuple[str, ...]
    kinds: frozenset[str]
    status: str
    agreed: dict[str, tuple[int, int]]
    ratings: tuple[tuple[str, int | None, int | None], ...]

    @property
    def upheld(self) -> bool:
        """Whether most took it for an anomaly. Of a decoy, that speaks against them."""
        agreed, judged = self.agreed["anomaly"]
        return 2 * agreed > judged


def table(answers: Answers) -> list[SourceRow]:
    people = [SELF, OTHER] if (answers.counts["source"] == PEOPLE).any() else []
    decoys = [DECOY] if (answers.statements["source"] == DECOY).any() else []
    return [
        SourceRow(
            source,
            intervals.rate(
                _of(answers.counts.query("impartial"), PEOPLE if source in people else source)
            ),
            *_shares(_of(answers.ratings, source)),
        )
        for source in (*people, *answers.computers, *decoys)
    ]


def differences(answers: Answers) -> list[SourceRow]:
    """Each computer less the reviewers as their colleagues graded them, and less the first arm."""
    computers = answers.computers
    llms = [source for source in computers if source.startswith("LLM")]
    pairs = [(source, OTHER) for source in computers if (answers.counts["source"] == PEOPLE).any()]
    pairs += [(source, llms[0]) for source in llms[1:]]
    counts = answers.counts.query("impartial").replace({"source": {PEOPLE: OTHER}})
    judged = [agreeing(answers.ratings, question) for question in QUESTIONS]
    return [
        SourceRow(
            f"{a} − {b}",
            intervals.difference(
                *_on_common_charts(_of(counts, a), _of(counts, b)), intervals.rate
            ),
            *(intervals.difference(_of(rows, a), _of(rows, b), intervals.share) for rows in judged),
        )
        for a, b in pairs
    ]


def _on_common_charts(a: pd.DataFrame, b: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    return a[a["chart"].isin(b["chart"])], b[b["chart"].isin(a["chart"])]


def by_status(answers: Answers) -> list[SourceRow]:
    """Whether reviewers agreed more with what the audit had confirmed in the rows."""
    ratings = answers.ratings
    return [
        SourceRow(f"{source}, {status}", None, *_shares(rows))
        for source in answers.computers
        for status in STATUSES
        if len(rows := _of(ratings[ratings["status"] == status], source))
    ]


def graded(answers: Answers, items: Sequence[Item]) -> list[GradedItem]:
    """Best received first."""
    claims = dict(list(answers.statements.groupby("item")))
    ratings = answers.ratings.drop_duplicates(["reviewer", "item"])
    given = dict(list(ratings.groupby("item")))
    judged = {q: agreeing(ratings[~ratings["own"]], q).groupby("item")["value"] for q in QUESTIONS}
    agreed = {q: (rows.sum(), rows.size()) for q, rows in judged.items()}
    made = []
    for item in items:
        own, rows = claims[item.id], given.get(item.id, ratings[:0])
        each = rows[["reviewer", *QUESTIONS]].astype(object).where(rows.notna(), None)
        made.append(
            GradedItem(
                item,
                authors=tuple(own["author"].where(own["author"] != "", own["source"])),
                kinds=frozenset(own["kind"]),
                status=next(filter(None, own["status"]), ""),
                agreed={
                    q: (int(s.get(item.id, 0)), int(n.get(item.id, 0)))
                    for q, (s, n) in agreed.items()
                },
                ratings=tuple(each.itertuples(index=False, name=None)),
            )
        )
    return sorted(
        made, key=lambda v: -(v.agreed["anomaly"][0] + 0.5) / (v.agreed["anomaly"][1] + 1)
    )


def found_alone(answers: Answers, items: Sequence[GradedItem]) -> dict[str, list[GradedItem]]:
    """What one side raised on a chart that the other side examined, and left unmarked there."""
    counts = answers.counts
    if not (by_people := counts["source"] == PEOPLE).any():
        return {}
    computers = {"llm", "tests"}
    sides = {
        "audit": (computers, {"person"}, set(counts.loc[by_people, "chart"])),
        "people": ({"person"}, computers, set(counts.loc[~by_people, "chart"])),
    }
    return {
        side: [
            v
            for v in items
            if v.kinds & ours
            and v.item.chart in examined
            and not any(o.kinds & theirs and _meet(v.item, o.item) for o in items)
        ]
        for side, (ours, theirs, examined) in sides.items()
    }


def _meet(first: Item, second: Item) -> bool:
    """A common part on each axis that both mark. One that marks nothing meets only its like."""
    ours, theirs = first.note.regions, second.note.regions
    shared = [_overlap(a, b) for a in ours for b in theirs if a.feature == b.feature]
    return first.chart == second.chart and (all(shared) if shared else not (ours or theirs))


def _overlap(a: Region, b: Region) -> bool:
    if (a.missing and b.missing) or set(a.levels) & set(b.levels):
        return True
    if a.low is None or a.high is None or b.low is None or b.high is None:
        return False
    return a.low < b.high and b.low < a.high


def _of(rows: pd.DataFrame, source: str) -> pd.DataFrame:
    return rows[rows["source"] == source]


def _shares(ratings: pd.DataFrame) -> list[Interval | None]:
    return [intervals.share(agreeing(ratings, question)) for question in QUESTIONS]
