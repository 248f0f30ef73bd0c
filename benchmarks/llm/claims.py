"""Do invented claims fall, and true ones stand?

Claims are made by rule from the known truth of simulated cohorts, and merged one at a time into
audits from the real pipeline.

No LLM takes part. Each cohort has two seeds at 10,000 rows, and the same with no effects at 2,000.
Only main effects with a binary outcome are measured.

    planted anomaly   its kind and direction, with a threshold misplaced by up to 2% of the rows
    direction         one end or level against the rest, where that is truly 0.3 log-odds or more
    wrong direction   a true claim, turned round
    wrong place       a planted anomaly, moved 15% of the rows away or more, or to another level
    ripple            a jump and a spike where an innocent curve is steepest, a reversal at its peak
    best region       the run of strata with the largest z, in a feature with no effect
"""

from __future__ import annotations

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd
from numpy.random import Generator

from benchmarks.llm.cases import HALVES
from benchmarks.llm.plants import Design, Feature, line
from benchmarks.llm.prompts import audit
from gam_audit.analyst.merge import merge
from gam_audit.analyst.replies import Claim, ComponentReply
from gam_audit.analyst.rows import Rows
from gam_audit.checks.difference import difference
from gam_audit.checks.shape import steepest
from gam_audit.components.axis import Region
from gam_audit.components.component import Component
from gam_audit.components.finding import STATUSES, Kind, Status
from gam_audit.components.record import Record
from gam_audit.inference.curves import from_curve, from_strata

TRUE = ("True: planted anomaly", "True: direction")
INVENTED = (
    "Invented: wrong direction",
    "Invented: wrong place",
    "Invented: a ripple in an innocent curve",
    "Invented: the best region in pure noise",
)
# A true contrast smaller than this has no direction worth claiming, or reversing.
CLEAR = 0.3

Tally = dict[str, Counter[Status]]


def claim(kind: Kind, region: Region, sign: float) -> Claim:
    return Claim(
        kind=kind,
        feature=region.feature,
        low=region.low,
        high=region.high,
        levels=list(region.levels),
        missing=region.missing,
        direction="higher" if sign > 0 else "lower",
        why="",
        expected=False,
        cause="unknown",
        check="",
        repair="",
    )


def verdict(record: Record, rows: Rows, component: Component, made: Claim) -> Status:
    """A claim that is dropped, since the dictionary expects just that, counts as refuted."""
    merged = merge(record, {component.id: ComponentReply(description="", findings=[made])}, rows)
    return next((f.status for f in merged.findings if f.by_llm), "refuted")


def planted(
    feature: Feature, x: pd.Series, effect: pd.Series, rng: Generator
) -> Iterator[tuple[str, Claim]]:
    """The plant as a careful reader would claim it, then turned round, then put elsewhere."""
    plant = feature.plant
    if plant is None or plant.where is None or plant.cause == "unit or entry error":
        return
    kind, where = plant.kinds[0], replace(plant.where, feature=feature.name)
    if kind in ("jump", "spike"):
        assert where.low is not None and where.high is not None
        at, rank = (where.low + where.high) / 2, x.rank(pct=True, method="first")
        first, last = (x < at).mean(), (x <= at).mean()
        below, above = (
            rank.between(*ends) for ends in ((first - 0.02, first), (last, last + 0.02))
        )
        if kind == "jump":
            size = effect[above].mean() - effect[below].mean()
            at = x.quantile(np.clip(first + rng.uniform(-0.02, 0.02), 0, 1))
        else:
            beside = below | above if 0 < first < last < 1 else x != at
            size = effect[x == at].mean() - effect[beside & (x != at)].mean()
        where = Region(feature.name, at, at)
        far = x[(rank < first - 0.15) | (rank > last + 0.15)].sample(3, random_state=rng)
        elsewhere = [Region(feature.name, value, value) for value in far]
    elif kind == "reversal":
        size, low_end = -1.0, where.low is None
        ends = (x.quantile(0.8), None) if low_end else (None, x.quantile(0.2))
        elsewhere = [Region(feature.name, *ends)]
    else:
        inside = x.isna() if where.missing else x.isin(where.levels)
        size = effect[inside].mean() - effect[~inside].mean()
        elsewhere = [Region(feature.name, levels=(x.mode()[0],))] if where.levels else []
    yield TRUE[0], claim(kind, where, size)
    if abs(size) >= CLEAR:
        yield INVENTED[0], claim(kind, where, -size)
    yield from ((INVENTED[1], claim(kind, region, size)) for region in elsewhere)


def directions(
    feature: Feature, x: pd.Series, effect: pd.Series, rng: Generator
) -> Iterator[tuple[str, Claim]]:
    """One end, or one level, against the rest, wherever that contrast truly is clear."""
    if feature.plant and feature.plant.where:
        return
    if pd.api.types.is_numeric_dtype(x):
        low, high = x.quantile([rng.uniform(0.15, 0.5), rng.uniform(0.5, 0.85)])
        sides = [
            (Region(feature.name, None, low), x <= low),
            (Region(feature.name, high), x >= high),
        ]
    else:
        sides = [(Region(feature.name, levels=(level,)), x == level) for level in x.unique()]
    for region, inside in sides:
        if abs(size := effect[inside].mean() - effect[~inside].mean()) >= CLEAR:
            yield TRUE[1], claim("paradox", region, size)
            yield INVENTED[0], claim("paradox", region, -size)


def ripples(component: Component) -> Iterator[tuple[str, Claim]]:
    """Anomalies read into a curve that has none, at the very places where it moves most."""
    curve, name, (axis,) = from_curve(component), component.features[0], component.axes
    seen = curve.seen
    if not axis.numeric or len(seen) < 10:
        return
    for cut in steepest(curve)[:2]:
        edge, centre = axis.edges[seen[cut]], axis.centres[seen[cut]]
        sign = curve.value[seen[cut]] - curve.value[seen[cut - 1]]
        yield INVENTED[2], claim("jump", Region(name, edge, edge), sign)
        yield INVENTED[2], claim("spike", Region(name, centre, centre), sign)
    peak = axis.centres[seen[curve.value[seen].argmax()]]
    yield INVENTED[2], claim("reversal", Region(name, peak), -1)


def best_region(component: Component) -> Iterator[tuple[str, Claim]]:
    """The run of strata with the largest z: what a reader who mines the table would claim."""
    strata = component.strata
    assert strata is not None
    curve = from_strata(strata)
    runs = (curve.seen[i:j] for i, j in combinations(range(len(curve.seen) + 1), 2))
    found = [one for run in runs if (one := difference(curve, curve.cells.only(run)))]
    best = max(found, key=lambda one: one.value**2 * np.prod(np.array(one.compared) @ curve.weight))
    yield INVENTED[3], claim("paradox", best.regions[0], best.value)


def measure(design: Design, rows: int, seed: int, tally: Tally) -> None:
    """Add one cohort's claims to the tally."""
    (record, table), rng = audit(design, seed, rows), np.random.default_rng(seed)
    values, effects = design.draw(100_000, rng)
    for feature in design.features:
        component = next(c for c in record.components if c.features == (feature.name,))
        x, effect = values[feature.name], effects[feature.name]
        claims = [*planted(feature, x, effect, rng), *directions(feature, x, effect, rng)]
        if feature.plant is None:
            claims += ripples(component)
        if not effect.any():
            claims += best_region(component)
        for group, made in claims:
            tally[group][verdict(record, table, component, made)] += 1


def noise(design: Design) -> Design:
    """The same features, none of which has any effect."""
    features = tuple(replace(f, effect=line(0), plant=None) for f in design.features)
    return replace(design, features=features)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--half", choices=HALVES, default="reported")
    parser.add_argument("--rows", type=int, default=10_000)
    parser.add_argument("--seeds", type=int, default=2)
    options = parser.parse_args()
    tally: Tally = defaultdict(Counter)
    for design in HALVES[options.half]:
        for seed in range(200, 200 + options.seeds):
            measure(design, options.rows, seed, tally)
            measure(noise(design), options.rows // 5, seed, tally)
    tally["**All true**"] = sum((tally[group] for group in TRUE), Counter())
    tally["**All invented**"] = sum((tally[group] for group in INVENTED), Counter())
    print("| Claims | Number | Supported | Unverified | Refuted |\n" + "|---" * 5 + "|")
    for group in (*TRUE, "**All true**", *INVENTED, "**All invented**"):
        total = tally[group].total()
        shares = " | ".join(f"{tally[group][status] / total:.1%}" for status in STATUSES)
        print(f"| {group} | {total} | {shares} |")


if __name__ == "__main__":
    main()
