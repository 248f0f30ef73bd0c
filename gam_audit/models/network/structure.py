"""Learning a network's structure: how probable each edge is, and one graph that sums them up."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
import pyagrum as gum
from tqdm import tqdm

from gam_audit.components.grid import Floats
from gam_audit.models.network import exact
from gam_audit.models.network.orders import anneal
from gam_audit.models.network.parents import (
    CANDIDATES,
    ParentSets,
    choose_candidates,
    parent_sets,
)
from gam_audit.models.network.prior import Graph, Prior, ancestral_order
from gam_audit.models.network.sampler import Graphs
from gam_audit.models.network.scores import Score

EXACT_UP_TO = CANDIDATES + 1
TOLERANCE = 0.1
"""The largest standard error of an edge's probability at which the chains count as converged."""

_ROUNDS, _RUNS, _CHAINS = 6, 4, 16
_SURE_OF_DIRECTION = 0.9


class Rows(Protocol):
    """Rows that can be scored. Unless `complete`, each call draws their missing cells afresh."""

    complete: bool

    def score(self, graph: Graph) -> Score: ...


@dataclass(frozen=True, slots=True, eq=False)
class Structure:
    """What the rows say of the graph.

    `probability[a, b]` is that of an edge from a to b. `error` is the standard error, between
    independent runs, of the probability of a link in either direction; None if it is exact.
    `graph` holds the links that are likelier than not, turned as in the best graph found, and
    `arrows` those of its edges whose direction is identified or declared.
    """

    probability: Floats
    error: Floats | None
    graph: Graph
    arrows: Graph

    @property
    def links(self) -> Floats:
        """The probability of an edge in either direction."""
        return np.minimum(self.probability + self.probability.T, 1)

    @property
    def unsettled(self) -> int:
        """How many links the runs disagree on."""
        return 0 if self.error is None else int(np.triu(self.error > TOLERANCE).sum())


def learn(rows: Rows, prior: Prior, rng: np.random.Generator) -> Structure:
    """The posterior over graphs. With missing cells, each run works on its own draw of them."""
    best, score = search(rows, prior, rng)
    small = len(best) <= EXACT_UP_TO
    runs = []
    for _ in tqdm(range(1 if rows.complete else _RUNS), "Edges", disable=None, leave=False):
        choices = _choices(best, score if rows.complete else rows.score(best), prior, final=True)
        if small:
            runs.append(exact.edge_probabilities(choices))
        else:
            shares, best = sample(choices, prior, _RUNS if rows.complete else 1, rng)
            runs.extend(shares)
    probability = np.mean(runs, axis=0)
    place = np.argsort(ancestral_order(best, (), ""))
    graph = (probability + probability.T >= 0.5) & (place[:, None] < place) & prior.allowed
    sure = probability >= _SURE_OF_DIRECTION * (probability + probability.T)
    arrows = graph & (prior.declared | (sure & compelled(graph, prior.declared)))
    return Structure(probability, _error(np.array(runs)) if len(runs) > 1 else None, graph, arrows)


def search(rows: Rows, prior: Prior, rng: np.random.Generator) -> tuple[Graph, Score]:
    """The best graph found by choosing candidates and searching in turn, until it holds still."""
    best = prior.required
    score = rows.score(best)
    for turn in tqdm(range(_ROUNDS), "Structure", disable=None, leave=False):
        if turn and not rows.complete:
            score = rows.score(best)
        choices = _choices(best, score, prior, final=False)
        graphs = Graphs(choices, anneal(choices, prior.order, (1, 2 * _CHAINS), 15, rng))
        before, best = best, graphs.best()
        changed = ((before | before.T) != (best | best.T)).sum() // 2
        if changed <= (0 if rows.complete else best.sum() // 10):
            break
    return best, score


def sample(
    choices: Sequence[ParentSets], prior: Prior, runs: int, rng: np.random.Generator
) -> tuple[Floats, Graph]:
    """Each independent run's edge probabilities, and the best graph among them.

    If the runs disagree, they start again with more chains that cool more slowly.
    """
    n = len(choices)
    for effort in (1, 3):
        picks = anneal(choices, prior.order, (runs, _CHAINS * effort), 40 * effort, rng)
        graphs = Graphs(choices, picks)
        best = graphs.best()
        shares = graphs.sample(12, rng).reshape(runs, -1, n, n).mean(axis=1)
        if runs == 1 or _error(shares).max() <= TOLERANCE:
            break
    return shares, best


def compelled(graph: Graph, declared: Graph) -> Graph:
    """The edges that point the same way in every equivalent graph that obeys the declarations.

    These are the declared edges, those into a collider whose parents are not linked, and all that
    follow from them by the rules of Meek (1995).
    """
    apart = ~(graph | graph.T | np.eye(len(graph), dtype=bool))
    fixed = graph & (declared | (apart @ graph))
    pattern = gum.MixedGraph()
    pattern.addNodes(len(graph))
    for a, b in np.argwhere(graph).tolist():
        (pattern.addArc if fixed[a, b] else pattern.addEdge)(a, b)
    for a, b in gum.MeekRules().propagate(pattern).arcs():
        fixed[a, b] = graph[a, b]
    return fixed


def _choices(graph: Graph, score: Score, prior: Prior, *, final: bool) -> list[ParentSets]:
    """A small network's final choices are all that the prior allows, with none pruned."""
    prune = not final or len(graph) > EXACT_UP_TO
    return [
        parent_sets(node, choose_candidates(node, graph, score, prior), score, prior, prune=prune)
        for node in range(len(graph))
    ]


def _error(runs: Floats) -> Floats:
    return (runs + runs.transpose(0, 2, 1)).std(axis=0, ddof=1) / np.sqrt(len(runs))
