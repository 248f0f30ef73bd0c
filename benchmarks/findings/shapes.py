"""How often are findings from a model without rows right?

EBMs are fitted to the simulated cohorts of the prompt benchmark, and audited with no rows.

The rules were chosen on the other two cohorts. Ragged curves are fitted without smoothing, as by
older releases of interpret. A finding is right if it has the planted kind and place, so a cliff
that boosting left in a tail counts as wrong, though the model has it. Recall leaves out leaks and
confounding, which a curve cannot show.
"""

from __future__ import annotations

import argparse
import warnings
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from interpret.glassbox import ExplainableBoostingClassifier

from benchmarks.llm.cases import HALVES
from benchmarks.llm.plants import Design
from benchmarks.llm.prompts import Alarm
from gam_audit.components.model import Fit
from gam_audit.evidence.examine import examine
from gam_audit.models.load import load
from gam_audit.models.settings import ModelSettings

# Without smoothing an EBM is a ragged staircase, as those of older releases are.
SMOOTHING = {"smoothed": 25, "ragged": 0}
SIZES = (3_000, 15_000)


def fits(half: str, rows: int, smoothing: int, seeds: int) -> Iterator[tuple[Design, Fit]]:
    for design in HALVES[half]:
        for seed in range(seeds):
            frame = design.simulate(rows, 100 + seed)
            ebm = ExplainableBoostingClassifier(
                interactions=0,
                outer_bags=4,
                max_bins=256,
                learning_rate=0.05,
                smoothing_rounds=smoothing,
                early_stopping_rounds=25,
                n_jobs=1,
            )
            with warnings.catch_warnings(action="ignore", category=UserWarning):
                ebm.fit(frame.drop(columns="outcome"), frame["outcome"])
            yield design, load(ebm, None, ModelSettings())


def without_counts(fit: Fit) -> Fit:
    """As from interpret's least detailed JSON."""
    return replace(fit, components=tuple(replace(c, count=None) for c in fit.components))


def tally(design: Design, fit: Fit) -> Counter[str]:
    """Leaks and undeclared paradoxes cannot be told from a curve, and are left out."""
    counts: Counter[str] = Counter()
    findings = examine([fit], seed=0).findings
    for feature in design.features:
        component = next(c for c in fit.components if c.features == (feature.name,))
        own = [f for f in findings if f.component == component.id]
        hits = sum(Alarm(component, f.kind, f.regions, f.cause).hits(feature.plant) for f in own)
        counts.update(findings=len(own), true=hits)
        if feature.plant is None:
            counts.update(innocent=1, flagged=len(own) > 0)
        elif feature.plant.cause not in ("leakage", "confounding"):
            counts.update(planted=1, found=hits > 0)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--half", choices=HALVES, default="reported")
    parser.add_argument("--seeds", type=int, default=3)
    options = parser.parse_args()
    print("| Curves | Rows | Counts | Precision | Recall | Innocent features flagged |")
    print("|---" * 6 + "|")
    for name, smoothing in SMOOTHING.items():
        for rows in SIZES:
            whole = list(fits(options.half, rows, smoothing, options.seeds))
            bare = [(design, without_counts(fit)) for design, fit in whole]
            for counts, models in (("yes", whole), ("no", bare)):
                n = sum((tally(*model) for model in models), Counter[str]())
                pairs = (("true", "findings"), ("found", "planted"), ("flagged", "innocent"))
                shares = " | ".join(f"{n[k] / n[of]:.0%} ({n[k]}/{n[of]})" for k, of in pairs)
                print(f"| {name} | {rows:,} | {counts} | {shares} |")


if __name__ == "__main__":
    main()
