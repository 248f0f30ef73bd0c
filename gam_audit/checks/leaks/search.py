"""Every separation of the outcome in a table. `separation` says which of them are leaks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from gam_audit.checks.causes.place import CLEAR
from gam_audit.checks.leaks import whole
from gam_audit.checks.leaks.leak import Leak
from gam_audit.checks.leaks.parts import FEWEST_ROWS, Occurrence, parts, timed
from gam_audit.components.grid import Floats
from gam_audit.components.words import amount, chance_of
from gam_audit.data.column import Column
from gam_audit.data.table import Table
from gam_audit.disclosure.rules import Disclosure
from gam_audit.inference.factor import Factor
from gam_audit.inference.glm import Glm
from gam_audit.inference.sample import Sample
from gam_audit.stats.ranks import normal_scores

# Long follow-up does not explain a group with this many times the events expected in it.
_UNTIMELY = 2
# An end of a continuous outcome is an event, as having no visits is, if it holds this share of the
# rows. Any strong predictor keeps its patients off a thinner end.
_COMMON = 0.15
# A part that holds this share of the rows says more than its whole column does.
_WIDE = 0.3


def find_leaks(factors: Sequence[Factor], table: Table, rules: Disclosure) -> list[list[Leak]]:
    """For each feature and each telling difference of two, its separations, the widest first."""
    assert table.y is not None and table.outcome is not None
    y, groups, continuous = table.y, table.groups, table.outcome.kind == "continuous"
    weight = np.ones(len(y)) if groups is None else 1 / np.bincount(groups)[groups]
    events = list(_events(table, weight, rules))
    # A skewed outcome's variance lies in its tail, so it is judged by its normal scores.
    scores = normal_scores(y) if continuous else y
    # Under follow-up, events are set against those expected in the time, so that a patient who was
    # not followed for long is no evidence of safety.
    expected = None if table.followup is None else Glm.fit(Sample.outcome(table), []).mean

    def offers(factor: Factor, own: bool) -> Iterator[Leak | None]:
        """A factor that is no column's `own` is a difference, whose blanks are its columns'."""
        if continuous:
            yield whole.explains(factor, scores, weight)
            yield whole.bands(factor, scores) if own else None
        for event in events:
            # Any strong trend keeps a continuous outcome off its ends, so tails tell nothing.
            found = parts(factor, event, tails=not continuous, blanks=own)
            if expected is not None:
                # All of a group may have the event, though no sooner than others who have it.
                early = [one for one in found if one.rows @ (event.rows - _UNTIMELY * expected) > 0]
                rare = parts(factor, replace(event, others=expected), tails=True, blanks=own)
                yield from (one for one in (*rare, *early) if not one.weak)
                yield whole.foretells(factor, table, weight, expected)
                continue
            yield from (one for one in found if own or not one.weak)
            if not continuous:
                yield whole.ranks_events(factor, event.rows, weight)
                yield timed(factor, event) if own else None

    def clear(factor: Factor, *, own: bool) -> list[Leak]:
        found = (one for one in offers(factor, own) if one and (one.result.p or 0) < CLEAR)
        return sorted(found, key=_precedence)

    leaks = [clear(factor, own=True) for factor in factors]
    numeric = [factor.name for factor in factors if factor.cells.numeric]
    for later, earlier in _on_one_scale(numeric, table.features):
        if not {later, earlier} & {leak.result.features[0] for found in leaks for leak in found}:
            columns = table.columns[later], table.columns[earlier]
            label = " minus ".join(column.label for column in columns)
            gap = Factor.of(Column(later, label), table.features[later] - table.features[earlier])
            leaks.append([])
            for leak in clear(gap, own=False):
                words = {**leak.result.words, "name": label}
                leaks[-1].append(leak.told(columns=columns, words=words, regions=(), at=None))
    return leaks


def _events(table: Table, weight: Floats, rules: Disclosure) -> Iterator[Occurrence]:
    """Each class or, of a continuous outcome, the ends that many patients hold."""
    assert table.y is not None and table.outcome is not None
    outcome, column = table.outcome, table.outcome.column
    for index, name in list(enumerate(outcome.classes))[outcome.kind == "binary" :]:
        rows = table.y == index
        yield Occurrence(rows, chance_of(column, name), 1.0 - rows, weight, rules)
    if outcome.kind == "continuous":
        for value in (table.y.min(), table.y.max()):
            rows = table.y == value
            if rows.mean() >= _COMMON and rules.people(rows) >= FEWEST_ROWS and rules.allows(rows):
                chance = f"chance that {column.label} is {amount(value, column.unit)}"
                yield Occurrence(rows, f"the {chance}", 1.0 - rows, weight, rules, f"The {chance}")


def _precedence(leak: Leak) -> tuple[bool, bool, float]:
    """The widest first. A whole column of a continuous outcome says more than any part does."""
    width = 1.0 if leak.event is None else leak.rows.mean() if leak.result.regions else _WIDE
    return leak.weak, leak.timed, -width


def _on_one_scale(names: list[str], features: pd.DataFrame) -> Iterator[tuple[str, str]]:
    """Pairs such as two dates, whose difference is far steadier than either: (larger, smaller)."""
    sample = features[names].iloc[:: max(1, len(features) // 5000)]
    mean, known = sample.mean().to_numpy(), sample.notna().to_numpy(float)
    # Covariances on the rows that have both; pandas would take the pairs one at a time.
    centred, rows = np.nan_to_num(sample.to_numpy() - mean), known.T @ known
    sums, rows = centred.T @ known, np.where(rows >= 50, rows, np.nan)
    covariance = (centred.T @ centred - sums * sums.T / rows) / (rows - 1)
    own = np.diag(covariance)
    steady = np.add.outer(own, own) - 2 * covariance < 0.5 * np.minimum.outer(own, own)
    for a, b in np.argwhere(np.triu(steady, 1)).tolist():
        yield (names[a], names[b]) if mean[a] >= mean[b] else (names[b], names[a])
