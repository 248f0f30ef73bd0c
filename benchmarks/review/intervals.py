"""Do the study's intervals hold with four reviewers, and does a study recover known rates?

Each case is 1,000 studies, with new simulated reviewers and charts. Ratings come from a probit
model at the rates of Lengerich et al. (JAMIA Open 2025). Graders, authors, charts and statements
have random effects with standard deviations of 0 ("alike"), 0.2 to 0.4 ("differ") or 0.4 to 0.6
("differ widely"), beside a residual of 1. Then 400 studies of four reviewers and 20 charts go
through the store, from creation to the table.
"""

from __future__ import annotations

import argparse
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import binomtest, sem

from benchmarks.review import simulation
from benchmarks.review.simulation import PER_FEATURE, PUBLISHED, Panel, Spread
from gam_audit.review import intervals, phases, results
from gam_audit.review.answers import OTHER, SELF, Answers
from gam_audit.review.settings import StudySettings
from gam_audit.review.store import Store

SCENARIOS = {
    "alike, 20 charts": (Spread(0, 0, 0, 0, 0), 20),
    "differ, 20 charts": (Spread(), 20),
    "differ widely, 20 charts": (Spread(0.6, 0.4, 0.4, 0.5, 0.6), 20),
    "differ widely, 8 charts": (Spread(0.6, 0.4, 0.4, 0.5, 0.6), 8),
    "only they differ, 60 charts": (Spread(0.6, 0.3, 0.3, 0, 0), 60),
}
_COLUMNS = ["source", "reviewer", "author", "chart", "value"]


def covered(panel: Panel, charts: int, question: int) -> dict[str, bool]:
    """One study by four new reviewers on new charts: which intervals hold their true value."""
    reviewers = list("ABCD")
    counts, ratings = [], []
    for chart in map(str, range(charts)):
        for author in ("", *reviewers):
            side = OTHER if author else "LLM"
            found = panel.anomalies(PER_FEATURE[side], author, chart)
            counts.append((side, "", author, chart, found))
            for item, grader in (
                (f"{chart}{author}-{i}", g) for i in range(found) for g in reviewers
            ):
                source = SELF if grader == author else side
                rating = panel.rating(
                    PUBLISHED[source][question], grader, source, author, chart, item
                )
                ratings.append((source, grader, author, chart, rating > 2))
    counted, rated = (
        dict(list(pd.DataFrame(rows, columns=_COLUMNS).groupby("source")))
        for rows in (counts, ratings)
    )
    if len(rated) < len(PUBLISHED):
        return {}
    true = {source: rates[question] for source, rates in PUBLISHED.items()}
    checks = {source: (intervals.share(rated[source]), true[source]) for source in true}
    checks["LLM − other"] = (
        intervals.difference(rated["LLM"], rated[OTHER], intervals.share),
        true["LLM"] - true[OTHER],
    )
    checks["Per feature, people"] = intervals.rate(counted[OTHER]), PER_FEATURE[OTHER]
    checks["Per feature, LLM"] = intervals.rate(counted["LLM"]), PER_FEATURE["LLM"]
    checks["Per feature, difference"] = (
        intervals.difference(counted["LLM"], counted[OTHER], intervals.rate),
        PER_FEATURE["LLM"] - PER_FEATURE[OTHER],
    )
    held = {name: bool(e and e.lower <= truth <= e.upper) for name, (e, truth) in checks.items()}
    plain = binomtest(int(rated["LLM"]["value"].sum()), len(rated["LLM"])).proportion_ci(
        method="wilson"
    )
    return held | {"LLM, ignoring clusters": plain.low <= true["LLM"] <= plain.high}


def coverage(spread: Spread, charts: int, studies: int, seed: int) -> pd.Series:
    """Half of the studies use the published rates for identification, and half for explanation."""
    rng = np.random.default_rng(seed)
    return pd.DataFrame([covered(Panel(rng, spread), charts, i % 2) for i in range(studies)]).mean()


def whole_study(
    folder: Path, reviewers: int, charts: int, seed: int, spread: Spread
) -> list[results.SourceRow]:
    """A simulated study taken through the store, from its creation to its table."""
    names = tuple(f"R{i + 1}" for i in range(reviewers))
    settings = StudySettings(reviewers=names, charts=charts, simulated=True)
    phases.create({"run": simulation.audit(charts, seed)}, settings, folder)
    panel = Panel(np.random.default_rng(seed), spread)
    with Store.open(folder) as store:
        simulation.write(store, panel)
        phases.close(store)
        simulation.grade(store, panel)
        simulation.finish(store, panel)
        return results.table(Answers.of(store))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=1000)
    parser.add_argument("--whole-studies", type=int, default=400)
    parser.add_argument("--seed", type=int, default=2027)
    args = parser.parse_args()

    shares = pd.DataFrame(
        {name: coverage(*s, args.studies, args.seed) for name, s in SCENARIOS.items()}
    )
    print("| Reviewers |", " | ".join(shares.columns), "|\n|---|" + "---|" * len(SCENARIOS))
    for name, row in shares.iterrows():
        print(f"| {name} |", " | ".join(f"{share:.1%}" for share in row), "|")

    found: dict[str, list[list[float]]] = defaultdict(list)
    for seed in range(args.seed, args.seed + args.whole_studies):
        with tempfile.TemporaryDirectory() as folder:
            for line in whole_study(Path(folder), 4, 20, seed, Spread()):
                estimates = (line.per_feature, line.anomaly, line.explanation)
                found[line.source].append([e.value if e else np.nan for e in estimates])
    print("\n| Recovered (true) | Anomalies per feature | Identification | Explanation |")
    print("|---|---|---|---|")
    for source, (anomaly, explanation) in PUBLISHED.items():
        mean, error = np.nanmean(found[source], axis=0), sem(found[source], nan_policy="omit")
        true = (PER_FEATURE.get(source, PER_FEATURE[OTHER]), anomaly, explanation)
        cells = zip(mean, error, true, (".2f", ".1%", ".1%"), strict=True)
        print(f"| {source} |", *(f"{m:{f}} ± {e:{f}} ({t:{f}}) |" for m, e, t, f in cells))


if __name__ == "__main__":
    main()
