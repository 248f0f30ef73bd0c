"""Tables in which each parent adds to the log-odds, and the outcome's links that these can afford.

A full table pays for every combination of its parents, so the search stops at two or three where an
outcome has a dozen risk factors. Here a further parent costs only its own states.

Such a link has an arrow only if its direction is declared.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import log, prod
from string import ascii_letters

import numpy as np
from scipy.special import expit, xlogy

from gam_audit.components.grid import Floats
from gam_audit.disclosure.rules import Disclosure
from gam_audit.models.network.prior import Graph, Prior
from gam_audit.models.network.scores import PRIOR_ROWS
from gam_audit.models.network.tables import DiscreteRows, Family, count, families
from gam_audit.stats.separation import ancestors

MOST_CELLS = 40_000
"""Tables are stored and queried in full. This many cells take 0.4 MB of an audit."""

_SWEEPS = 6
_TRIED = 3
_UNPUBLISHED = Disclosure(min_cell=1)
# A combination of parents departs from their sum as far as its rows outweigh this many.
_SHRINKAGE = 20


@dataclass(frozen=True, slots=True)
class Addition:
    """A link of the outcome that the search left out."""

    source: int
    target: int
    probability: float


def additive_table(
    counts: Floats, joint: Sequence[int], rules: Disclosure = _UNPUBLISHED
) -> Floats:
    """A multinomial logistic regression on the parents' states, by iterative proportional fitting.

    The parents at the places `joint` also interact. Only that term describes small groups, so it
    is read from blurred counts.
    """
    *parents, own = range(counts.ndim)
    # With the node's own states first, every sum and product runs along a long line of cells.
    counts = np.ascontiguousarray(np.moveaxis(counts, own, 0))
    overall = _margin(counts, ()) + 1
    overall = overall / overall.sum()
    smoothed = counts + PRIOR_ROWS * overall / prod(counts.shape[1:])
    rows = smoothed.sum(axis=0)
    margins = [_margin(smoothed, [parent]) for parent in parents]

    def scaled(table: Floats, factor: Floats) -> Floats:
        table = table * factor
        return table / table.sum(axis=0)

    def swept(table: Floats, sweeps: int) -> Floats:
        for parent in parents * sweeps:
            table = scaled(table, margins[parent] / _margin(rows * table, [parent]))
        return table

    table = swept(np.broadcast_to(overall, counts.shape), _SWEEPS)
    if len(joint) > 1:
        seen, expected = _margin(counts, joint), _margin(rows * table, joint)
        prior = _SHRINKAGE * expected / expected.sum(axis=0)
        blurred = np.moveaxis(rules.blur(np.moveaxis(seen, 0, own)), own, 0)
        thin = seen.sum(axis=0) < rules.min_cell
        factor = np.where(thin, 1, (blurred + prior) / (expected + prior))
        table = swept(scaled(table, factor), _SWEEPS // 2)
    return np.moveaxis(table, 0, own)


def additions(graph: Graph, outcome: int, rows: DiscreteRows, prior: Prior) -> list[Addition]:
    """Forward selection of further links, while one is likelier than not and its table has room.

    Of those, the one that gains most for the room it takes comes first.
    """
    searched, graph, found = graph, graph.copy(), list[Addition]()
    while True:
        local, best = families(graph), (0.0, Addition(0, 0, 0))
        tables: dict[int, Floats] = {}
        screened = []
        for source, target in _possible(graph, outcome, rows.sizes, prior):
            if target not in tables:
                tables[target] = _fitted(rows, local[target], searched)
            gain = _score_test(rows, source, local[target], tables[target])
            screened.append((gain / log(rows.sizes[source]), source, target))
        for _, source, target in sorted(screened, reverse=True)[:_TRIED]:
            odds = _log_bayes_factor(rows, source, local[target], searched) + prior.log_odds
            if (worth := odds / log(rows.sizes[source])) > best[0]:
                best = worth, Addition(source, target, float(expit(odds)))
        if not best[0]:
            return found
        found.append(best[1])
        graph[best[1].source, best[1].target] = True


def joint_places(family: Family, searched: Graph) -> list[int]:
    """Where in a family the parents stand that the search chose for a full table."""
    return [place for place, parent in enumerate(family[:-1]) if searched[parent, family[-1]]]


def _possible(
    graph: Graph, outcome: int, sizes: Sequence[int], prior: Prior
) -> Iterator[tuple[int, int]]:
    """Each link that the outcome lacks and can have: into it if possible, or else out of it."""
    local = families(graph)
    parents = {node: family[:-1] for node, family in enumerate(local)}
    later = ancestors({node: np.flatnonzero(graph[node]).tolist() for node in parents}, [outcome])
    earlier = ancestors(parents, [outcome])
    for other in np.flatnonzero(~(graph[outcome] | graph[:, outcome])).tolist():
        for source, target, cycle in ((other, outcome, later), (outcome, other, earlier)):
            cells = sizes[source] * prod(sizes[member] for member in local[target])
            if other not in cycle and prior.allowed[source, target] and cells <= MOST_CELLS:
                yield source, target
                break


def _fitted(rows: DiscreteRows, family: Family, searched: Graph) -> Floats:
    return additive_table(count(rows.codes, rows.sizes, family), joint_places(family, searched))


def _score_test(rows: DiscreteRows, source: int, family: Family, table: Floats) -> float:
    """Pearson's chi-square, less its mean, of a table's residuals by the states of `source`."""
    counts = _known_counts(rows, source, family).reshape(rows.sizes[source], -1, table.shape[-1])
    seen, shape = counts.sum(axis=1), (len(counts), table.shape[-1])
    expected = (counts @ np.ones(shape[1])) @ table.reshape(-1, shape[1])
    # The rows that know `source` may differ from the rest as a whole, which is no link.
    gaps = seen - expected * seen.sum(axis=0) / np.maximum(expected.sum(axis=0), 1e-9)
    return float((gaps**2 / (expected + 1)).sum()) - (shape[0] - 1) * (shape[1] - 1)


def _log_bayes_factor(rows: DiscreteRows, source: int, family: Family, searched: Graph) -> float:
    """Schwarz's (1978) approximation, on the rows that know both ends.

    The sample size is that outside the commonest state, since it is events that inform.
    """
    counts = _known_counts(rows, source, family)
    joint = joint_places(family, searched)
    wider = additive_table(counts, [place + 1 for place in joint])
    gain = xlogy(counts, wider / additive_table(counts.sum(axis=0), joint)).sum()
    events = counts.sum() - counts.reshape(-1, counts.shape[-1]).sum(axis=0).max()
    return float(gain - (len(counts) - 1) * (counts.shape[-1] - 1) / 2 * log(max(events, 20)))


def _known_counts(rows: DiscreteRows, source: int, family: Family) -> Floats:
    """The table of `source` and a family, over the rows that know both ends of the link."""
    return count(
        rows.codes, rows.sizes, [source, *family], rows.known[source] & rows.known[family[-1]]
    )


def _margin(grid: Floats, places: Sequence[int]) -> Floats:
    """Totals by the node's own state, which comes first, and the parents at these places."""
    kept = [0, *(place + 1 for place in places)]
    shape = [size if place in kept else 1 for place, size in enumerate(grid.shape)]
    # On dimensions this short, einsum is several times as fast as sum.
    names = ascii_letters[: grid.ndim]
    return np.reshape(np.einsum(f"{names}->{''.join(names[k] for k in kept)}", grid), shape)
