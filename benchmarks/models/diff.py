"""What `gam-audit diff` raises between refits of one cohort, and whether it raises real changes.

python -m benchmarks models.diff [--refits 6] [--seed 200]

SUPPORT2 is resampled, and each sample is audited with a seed of its own; the thresholds were chosen
on other cohorts. Between refits anything raised is a false alarm. Each real change is made in two
further samples, and is raised if a comparison names its feature, as a finding or a curve. A
bootstrap sample repeats patients and is audited with --rows-are-people, which inflates its
findings.
"""

from __future__ import annotations

import argparse
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd

from gam_audit import pipeline
from gam_audit.batch.diff.compare import Diff, compare
from gam_audit.components.record import Record
from gam_audit.data import demo
from gam_audit.settings import Settings

TARGET = str(demo.OPTIONS["target"])
Plant = Callable[[pd.DataFrame, np.random.Generator], pd.DataFrame]


@dataclass(frozen=True, slots=True)
class Alteration:
    words: str
    feature: str
    plant: Plant


def odds_times(ratio: float, where: str) -> Plant:
    """Keeping one survivor in `ratio` multiplies the odds by exactly that, all else equal."""

    def plant(rows: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
        survivors = rows.query(f"{where} and {TARGET} == 0")
        return rows.drop(survivors.index[rng.random(len(survivors)) > 1 / ratio])

    return plant


def overwrite(
    feature: str, share: float, value: Callable[[pd.DataFrame], float | pd.Series]
) -> Plant:
    def plant(rows: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
        chosen = rng.random(len(rows)) < share
        return rows.assign(**{feature: rows[feature].mask(chosen, value(rows))})

    return plant


ALTERATIONS = (
    Alteration("Odds × 3 from age 70", "age", odds_times(3, "age >= 70")),
    Alteration("Odds × 2 from age 70", "age", odds_times(2, "age >= 70")),
    Alteration("Odds × 3 with diabetes", "diabetes", odds_times(3, "diabetes == 1")),
    Alteration("A tenth of sodium values become 0", "sod", overwrite("sod", 0.1, lambda _: 0)),
    Alteration(
        "Temperature is blank for 30% of deaths",
        "temp",
        overwrite("temp", 0.3, lambda rows: rows["temp"].mask(rows[TARGET] == 1)),
    ),
)


def audit(rows: pd.DataFrame, seed: int) -> Record:
    """A bootstrap sample's copies stand for different patients."""
    settings = Settings(target=TARGET, dictionary=demo.DICTIONARY, seed=seed, rows_are_people=True)
    return pipeline.examine(settings, rows)


def quiet_row(name: str, diffs: list[Diff]) -> str:
    by_id = [
        len({f.id for f in d.before.findings} ^ {f.id for f in d.after.findings}) for d in diffs
    ]
    figures = (
        np.mean([len(d.before.findings) + len(d.after.findings) for d in diffs]) / 2,
        np.mean(by_id),
        np.mean([len(d.news) for d in diffs]),
        np.mean([len(d.moved) for d in diffs]),
    )
    silent = sum(not d.news and not d.moved for d in diffs)
    return f"| {name} | {len(diffs)} | {' | '.join(f'{x:.2f}' for x in figures)} | {silent} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--refits", type=int, default=6)
    parser.add_argument("--seed", type=int, default=200)
    args = parser.parse_args()
    cohort, rng = pd.read_csv(demo.DATA), np.random.default_rng(args.seed)

    def resample() -> pd.DataFrame:
        return cohort.sample(frac=1, replace=True, random_state=rng, ignore_index=True)

    refits = [audit(resample(), args.seed + i) for i in range(args.refits)]
    halves = []
    for i in range(args.refits // 2):
        first = rng.random(len(cohort)) < 0.5
        halves.append(compare(audit(cohort[first], i), audit(cohort[~first], i)))
    print(
        "| Refits on | Pairs | Findings per audit | Differing by id | Findings raised "
        "| Components raised | Pairs with nothing raised |\n|---|---|---|---|---|---|---|"
    )
    print(quiet_row("Bootstrap samples", [compare(*pair) for pair in combinations(refits, 2)]))
    print(quiet_row("Two halves", halves))

    print("\n| Change | Comparisons | Raised | As a finding | Raised elsewhere |")
    print("|---|---|---|---|---|")
    for alteration in ALTERATIONS:
        altered = [audit(alteration.plant(resample(), rng), seed) for seed in range(2)]
        diffs = [compare(before, after) for before in refits for after in altered]
        news = [[alteration.feature in c.latest.features for c in d.news] for d in diffs]
        moved = [[alteration.feature in c.latest.features for c in d.moved] for d in diffs]
        raised = [[*found, *curves] for found, curves in zip(news, moved, strict=True)]
        print(
            f"| {alteration.words} | {len(diffs)} | {sum(map(any, raised))} "
            f"| {sum(map(any, news))} | {np.mean([r.count(False) for r in raised]):.2f} |"
        )


if __name__ == "__main__":
    main()
