"""How often interaction findings are right, and how often slopes' intervals hold the truth.

Each case is 25 audits with interactions, five for each shape of `tables`, and 20 with none, at
5,000 rows. A finding is right if it names a predictor and a context that interact. A tangled table
sets traps: each predictor follows a context, some have curved effects, the contexts follow one
another, and the noise is uneven. Coverage is not measured there, since a cell has no one true
adjusted slope. The planted slopes range over about 0.6 to 4 per SD of the predictor; smaller ones
need more rows.
"""

from __future__ import annotations

import argparse
import resource
from collections import Counter
from itertools import product

import numpy as np

from benchmarks.contextual.tables import SHAPES, Simulation, simulate
from gam_audit import pipeline
from gam_audit.settings import Settings


def score(table: Simulation) -> Counter[str]:
    """Audit a table with the contextual model, and count against the truth."""
    settings = Settings(target="y", models=("contextual",), context=tuple(table.context.columns))
    record = pipeline.examine(settings, table.frame.assign(y=table.y))
    found = {finding.features for finding in record.findings if finding.kind == "interaction"}
    counts = Counter(
        tables=1,
        found=len(found),
        planted=len(table.interactions),
        right=len(found & table.interactions),
        alarmed=int(bool(found - table.interactions)),
    )
    for component in (one for one in record.components if one.quantity.kind == "slope"):
        quantity, axis = component.quantity, component.axes[0]
        if len(component.axes) > 1 or component.lower is None or component.upper is None:
            continue
        assert quantity.predictor is not None and quantity.step is not None
        truth = table.coefficients[:, table.predictors.columns.get_loc(quantity.predictor.name)]
        cells = axis.locate(table.context[axis.feature])
        true = quantity.step.size * np.bincount(cells, truth) / np.bincount(cells)
        counts["cells"] += len(true)
        counts["covered"] += int(
            ((component.lower[:-1] <= true) & (true <= component.upper[:-1])).sum()
        )
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--tables", type=int, default=5, help="per line; four times as many for none"
    )
    parser.add_argument("--first-seed", type=int, default=100)
    parser.add_argument("--scale", type=int, metavar="ROWS", help="one table with 20 predictors")
    options = parser.parse_args()
    if options.scale:
        n = score(
            simulate("smooth", options.first_seed, rows=options.scale, predictors=20, binary=True)
        )
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
        print(
            f"{n['right']} of {n['planted']} found, {n['found'] - n['right']} false; {peak:.2f} GB"
        )
        return
    print("| Outcome | Table | Slopes | Precision | Recall | With a false finding | Coverage |")
    print("|---|---|---|---|---|---|---|")
    for binary, tangled, shape in product((False, True), (False, True), SHAPES):
        seeds = options.first_seed + np.arange(options.tables * (4 if shape == "none" else 1))
        tables = (simulate(shape, int(seed), binary=binary, tangled=tangled) for seed in seeds)
        n = sum(map(score, tables), Counter[str]())
        line = (
            "yes/no" if binary else "numeric",
            "tangled" if tangled else "plain",
            shape,
            f"{n['right']}/{n['found']}" if n["planted"] else "",
            f"{n['right']}/{n['planted']}" if n["planted"] else "",
            f"{n['alarmed']}/{n['tables']}",
            # Where contexts are tangled, a cell's mean coefficient is not its adjusted slope.
            "" if tangled else f"{n['covered'] / n['cells']:.1%}",
        )
        print(f"| {' | '.join(line)} |", flush=True)


if __name__ == "__main__":
    main()
