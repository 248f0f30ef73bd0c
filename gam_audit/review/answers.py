"""An unblinded study's answers as tidy tables, which are both analysed and published."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

import pandas as pd

from gam_audit.errors import InputError
from gam_audit.review import views
from gam_audit.review.store import Store
from gam_audit.review.study import AGREES_ABOVE, CANNOT_JUDGE, QUESTIONS, Arm, Authorship

SELF, OTHER, PEOPLE, DECOY = "Self", "Other reviewer", "Reviewers", "Decoy"

_STATEMENT = [
    *("item", "chart", "title", "region", "text"),
    *("kind", "source", "author", "finding", "status", "shortened"),
]
_RATING = ["reviewer", "item", "anomaly", "explanation", "guess"]


@dataclass(frozen=True, slots=True, eq=False)
class Answers:
    """`author` is a reviewer's name, or "" for a computer; `source` is a row of the study's table.

    statements  one row for each author of each item
    ratings     one row for each reviewer who was given an item, and each source of that item
    counts      one row for each chart that each author examined; `value` is their anomalies,
                and `impartial` says that the chart was chosen without regard to findings.
                Where reviewers wrote, audits are counted on the charts that reviewers examined
    """

    statements: pd.DataFrame
    ratings: pd.DataFrame
    counts: pd.DataFrame

    @staticmethod
    def of(store: Store) -> Answers:
        if store.phase != "unblinded":
            raise InputError("The study is still blinded.")
        arms, claims = store.arms(), store.authorships()
        statements = pd.DataFrame([_statement(store, c, arms) for c in claims], columns=_STATEMENT)
        return Answers(statements, _ratings(store, statements), _counts(store, statements, arms))

    @property
    def computers(self) -> list[str]:
        """The sources that are audits: LLMs first."""
        sources = self.counts.loc[self.counts["source"] != PEOPLE, "source"]
        return sorted(sources.unique(), key=lambda source: not source.startswith("LLM"))

    @property
    def charts_seen(self) -> int:
        """How many charts some reviewer wrote about, or rated a statement on."""
        rated = self.ratings.dropna(subset=list(QUESTIONS), how="all")["chart"]
        return len({*rated, *self.counts.loc[self.counts["source"] == PEOPLE, "chart"]})

    @property
    def of_others(self) -> pd.DataFrame:
        """Each rating of a genuine item by someone who did not write it, once."""
        rows = self.ratings[~self.ratings["own"] & (self.ratings["kind"] != "decoy")]
        return rows.drop_duplicates(["reviewer", "item"])


def agreeing(ratings: pd.DataFrame, question: str) -> pd.DataFrame:
    """The rows in which the question was judged, with a `value` of 1 where the reviewer agreed."""
    judged = ratings[ratings[question].fillna(CANNOT_JUDGE) != CANNOT_JUDGE]
    return judged.assign(value=(judged[question] > AGREES_ABOVE).astype(float))


def source_name(kind: str, arm: str, arms: list[Arm]) -> str:
    if kind in ("person", "decoy"):
        return PEOPLE if kind == "person" else DECOY
    name = "LLM" if kind == "llm" else "Statistical tests"
    return f"{name} ({arm})" if len(arms) > 1 else name


def _statement(store: Store, claim: Authorship, arms: list[Arm]) -> tuple[object, ...]:
    item, chart = claim.item, store.design.charts[claim.item.chart]
    return (
        *(item.id, chart.id, chart.component.title, views.where(chart, item), item.note.text),
        *(claim.author, source_name(claim.author, claim.name, arms)),
        claim.name if claim.author == "person" else "",
        *(claim.finding or "", claim.status or "", bool(claim.shortened)),
    )


def _ratings(store: Store, statements: pd.DataFrame) -> pd.DataFrame:
    given = [
        (r.reviewer, r.item, r.anomaly, r.explanation, r.guess or "")
        for name in store.design.settings.reviewers
        for r in store.ratings(name)
    ]
    rows = pd.DataFrame(given, columns=_RATING).astype({"anomaly": "Int64", "explanation": "Int64"})
    rows = rows.merge(
        statements[["item", "chart", "kind", "source", "author", "status"]], on="item"
    )
    wrote_it = rows["reviewer"] == rows["author"]
    rows["own"] = wrote_it.groupby([rows["reviewer"], rows["item"]]).transform("any")
    rows.loc[rows["source"] == PEOPLE, "source"] = OTHER
    rows.loc[wrote_it, "source"] = SELF
    # Someone who wrote the very same words is no independent judge of another author.
    rows = rows[wrote_it | ~rows["own"]]
    return rows.drop_duplicates(["reviewer", "item", "source"], ignore_index=True)


def _counts(store: Store, statements: pd.DataFrame, arms: list[Arm]) -> pd.DataFrame:
    design = store.design
    examined = [
        (PEOPLE, name, writing.chart)
        for name in design.settings.reviewers
        for writing in store.writings(name)
        if writing.done
    ]
    seen = {chart for *_, chart in examined}
    charts = [chart for chart in design.charts if chart in seen or not seen]
    for arm in arms:
        tests = source_name("tests", arm.name, arms)
        if arm.has_llm:
            llm = source_name("llm", arm.name, arms)
            examined += [(llm, "", chart) for chart in charts if chart not in arm.unexamined]
        if not arm.has_llm or (statements["source"] == tests).any():
            examined += [(tests, "", chart) for chart in charts]
    found = Counter(
        zip(statements["source"], statements["author"], statements["chart"], strict=True)
    )
    rows = pd.DataFrame(examined, columns=["source", "author", "chart"])
    added = {chart for arm in arms for chart in arm.added}
    values = [found[key] for key in examined]
    return rows.assign(reviewer="", value=values, impartial=~rows["chart"].isin(added))
