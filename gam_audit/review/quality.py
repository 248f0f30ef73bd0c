"""Whether a study's ratings can be trusted: agreement, blinding and decoys."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from gam_audit.components.grid import Floats
from gam_audit.review import intervals
from gam_audit.review.agreement import gwet_ac1, krippendorff_alpha, pairs_agreeing
from gam_audit.review.answers import OTHER, Answers, agreeing
from gam_audit.review.intervals import Interval
from gam_audit.review.ranks import mann_whitney
from gam_audit.review.study import QUESTIONS


@dataclass(frozen=True, slots=True)
class Agreement:
    """Among those who did not write an item. `ordinal` is alpha on all four points of the scale."""

    question: str
    pairs: Interval | None
    ac1: Interval | None
    alpha: Interval | None
    ordinal: Interval | None


@dataclass(frozen=True, slots=True)
class Guesses:
    """How reviewers guessed at one source's items, and Bang's index."""

    source: str
    right: int
    wrong: int
    unsure: int
    index: Interval


@dataclass(frozen=True, slots=True)
class Lengths:
    """Median characters, and the chance that the computer's text is `longer` than a person's.

    `repeated` counts its statements whose words recur in another, which also marks a machine.
    """

    source: str
    computer: float
    people: float
    longer: float
    p: float
    repeated: int

    @property
    def revealing(self) -> bool:
        return self.p < 0.05 and abs(self.longer - 0.5) >= 0.2


def agreement(answers: Answers) -> list[Agreement]:
    rows = []
    for question in QUESTIONS:
        judged = agreeing(answers.of_others, question)
        two, four = _counts(judged, "value", [0, 1]), _counts(judged, question, [1, 2, 3, 4])
        rows.append(
            Agreement(
                question,
                _coefficient(pairs_agreeing, two, least=0),
                _coefficient(gwet_ac1, two),
                _coefficient(krippendorff_alpha, two),
                _coefficient(partial(krippendorff_alpha, ordinal=True), four),
            )
        )
    return rows


def blinding(answers: Answers) -> list[Guesses]:
    guessed = answers.ratings[answers.ratings["guess"] != ""]
    return [
        bang_index(source, rows, "person" if source == OTHER else "computer")
        for source in (OTHER, *answers.computers)
        if len(rows := guessed[guessed["source"] == source])
    ]


def bang_index(source: str, rows: pd.DataFrame, truth: str) -> Guesses:
    """The share of right guesses less the share of wrong ones: 0 under random guessing.

    Bang, Ni and Davis, Control Clin Trials 2004;25:143. Their interval is for one guess from each
    person, so the clustered one takes its place.
    """
    right, unsure = rows["guess"] == truth, rows["guess"] == "unsure"
    score = intervals.share(rows.assign(value=right + unsure / 2))
    assert score is not None
    index = Interval(2 * score.value - 1, 2 * score.lower - 1, 2 * score.upper - 1, score.n)
    return Guesses(
        source, int(right.sum()), int((~right & ~unsure).sum()), int(unsure.sum()), index
    )


def lengths(answers: Answers) -> list[Lengths]:
    """Null hypothesis: a computer's text is as likely to be shorter than a person's as longer."""
    statements = answers.statements
    size = statements["text"].str.len()
    people = size[statements["kind"] == "person"]
    rows = []
    for source in answers.computers:
        own = size[statements["source"] == source]
        if len(own) and len(people):
            longer, p = mann_whitney(np.array(own, float), np.array(people, float))
            repeated = int(statements["text"][own.index].duplicated(keep=False).sum())
            rows.append(Lengths(source, own.median(), people.median(), longer, p, repeated))
    return rows


def decoys_accepted(answers: Answers) -> dict[str, tuple[int, int]]:
    """For each reviewer, how many decoys they took for anomalies, of those that they judged."""
    judged = agreeing(answers.ratings[answers.ratings["kind"] == "decoy"], "anomaly")
    return {
        str(name): (int(rows.sum()), len(rows))
        for name, rows in judged.groupby("reviewer")["value"]
    }


def _counts(judged: pd.DataFrame, column: str, categories: list[int]) -> pd.DataFrame:
    marks = pd.DataFrame({c: (judged[column] == c).astype(float) for c in categories})
    return marks.groupby([judged["chart"], judged["item"]]).sum()


def _coefficient(
    measure: Callable[[Floats], float], counts: pd.DataFrame, least: float = -1
) -> Interval | None:
    grid = counts.to_numpy(float)
    if math.isnan(value := measure(grid)):
        return None
    half = intervals.margin_over_charts(lambda keep: measure(grid[keep]), counts.index.to_frame())
    # Where no chart moves the coefficient, as when all agree, there is no interval to give.
    lower, upper = np.clip(value + np.array([-1, 1]) * (half or math.nan), least, 1).tolist()
    return Interval(value, lower, upper, int((grid.sum(axis=1) > 1).sum()))
