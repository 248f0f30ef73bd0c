"""Learning a network's structure: how probable each edge is, and one graph that sums them up."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from scipy.special import expit

from gam_audit import progress
from gam_audit.components.grid import Floats, Mask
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
from gam_audit.models.network.scores import MarginalLikelihood, known_together

Triple = tuple[int, int, int]
"""Two nodes, and between them a neighbour of both."""

EXACT_UP_TO = CANDIDATES + 1
TOLERANCE = 0.1
"""The largest standard error of an edge's probability at which the chains count as converged."""

_ROUNDS, _RUNS, _CHAINS = 6, 4, 16
_SEARCH_SWEEPS, _SWEEPS, _GIBBS_SWEEPS = 15, (40, 60, 160), 12
# So few missing cells cannot sway a link, and one draw of them serves for every run.
_FEW_MISSING = 0.005
_FEWEST_TOGETHER = 20
_SURE_OF_DIRECTION = 0.9
_REJECTED = np.log(0.01)


class Scorable(Protocol):
    """Rows that can be scored, each time with their missing cells drawn afresh.

    `known` marks the other cells, and `missing` is the largest share that any variable lacks.
    `part` scores some variables, numbered from 0, on some rows.
    """

    known: Mask
    missing: float

    def score(self, graph: Graph) -> MarginalLikelihood: ...

    def part(self, members: Sequence[int], rows: Mask) -> MarginalLikelihood: ...

    def log_p(self, a: int, b: int, given: Sequence[int]) -> float: ...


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


def learn(rows: Scorable, prior: Prior, rng: np.random.Generator) -> Structure:
    """The posterior over graphs. With missing cells, each run works on its own draw of them."""
    best, score = search(rows, prior, rng)
    small, one_draw = len(best) <= EXACT_UP_TO, rows.missing <= _FEW_MISSING
    runs = []
    for _ in progress.bar("Edges", range(1 if one_draw else _RUNS)):
        choices = _choices(best, score if one_draw else rows.score(best), prior, final=True)
        if small:
            runs.append(exact.edge_probabilities(choices))
        else:
            shares, best = sample(choices, prior, _RUNS if one_draw else 1, rng)
            runs.extend(shares)
    probability = np.mean(runs, axis=0)
    place = np.argsort(ancestral_order(best, (), ""))
    forwards = place[:, None] < place
    graph = (probability + probability.T >= 0.5) & forwards & prior.allowed
    if not one_draw:
        probability = _capped(probability, graph, rows, prior)
        graph &= probability + probability.T >= 0.5
    sure = probability >= _SURE_OF_DIRECTION * (probability + probability.T)
    triples = list(_unambiguous(graph, forwards, rows))
    arrows = identified(graph & (sure | prior.declared), prior.declared, triples)
    return Structure(probability, _error(np.array(runs)) if len(runs) > 1 else None, graph, arrows)


def search(
    rows: Scorable, prior: Prior, rng: np.random.Generator
) -> tuple[Graph, MarginalLikelihood]:
    """The best graph found by choosing candidates and searching in turn, until it holds still."""
    best, one_draw = prior.required, rows.missing <= _FEW_MISSING
    score = rows.score(best)
    for turn in progress.bar("Structure", range(_ROUNDS)):
        if (turn == 1 and rows.missing) or (turn and not one_draw):
            score = rows.score(best)
        choices = _choices(best, score, prior, final=False)
        graphs = Graphs(
            choices, anneal(choices, prior.order, (1, 2 * _CHAINS), _SEARCH_SWEEPS, rng)
        )
        before, best = best, graphs.best()
        changed = ((before | before.T) != (best | best.T)).sum() // 2
        if changed <= (0 if one_draw else best.sum() // 10):
            break
    return best, score


def sample(
    choices: Sequence[ParentSets], prior: Prior, runs: int, rng: np.random.Generator
) -> tuple[Floats, Graph]:
    """Each independent run's edge probabilities, and the best graph among them.

    While the runs disagree, as many again are added that cool more slowly.
    """
    n, starts, shares = len(choices), [], []
    for sweeps in _SWEEPS:
        starts.append(anneal(choices, prior.order, (runs, _CHAINS), sweeps, rng))
        held = Graphs(choices, starts[-1]).sample(_GIBBS_SWEEPS, rng)
        shares.extend(held.reshape(runs, -1, n, n).mean(axis=1))
        if runs == 1 or _error(np.array(shares)).max() <= TOLERANCE:
            break
    return np.array(shares), Graphs(choices, np.vstack(starts)).best()


def identified(graph: Graph, declared: Graph, triples: Sequence[Triple]) -> Graph:
    """The edges whose direction follows from the declarations and from these triples.

    These are the edges into a collider, and those that would otherwise make a new collider or a
    cycle (the first two rules of Meek, 1995; the others seldom apply). Library versions rest on
    every triple whose ends are unlinked, which `_unambiguous` shows to be rash.
    """
    a, middle, b = np.array([*triples, *(t[::-1] for t in triples)], int).reshape(-1, 3).T
    fixed = graph & declared
    collider = graph[a, middle] & graph[b, middle]
    fixed[a[collider], middle[collider]] = True
    while True:
        more = fixed @ fixed
        more[middle[fixed[a, middle]], b[fixed[a, middle]]] = True
        if not (more & graph & ~fixed).any():
            return fixed
        fixed |= more & graph


def _unambiguous(graph: Graph, forwards: Graph, rows: Scorable) -> Iterator[Triple]:
    """The triples with unlinked ends in which the rows show whether the middle is a collider.

    They must allow the independence that the graph implies for the ends, and reject the one that
    the other reading would imply (as in Ramsey, Spirtes and Zhang, 2006). The score alone is not
    enough: it will drop a weak link or turn one round merely to spare a large table.
    """
    linked = graph | graph.T
    for a, b in np.argwhere((linked @ linked) & ~linked & forwards).tolist():
        given = set(np.flatnonzero(graph[:, b]).tolist())
        if rows.log_p(a, b, sorted(given)) > _REJECTED:
            for middle in np.flatnonzero(linked[a] & linked[b]).tolist():
                if rows.log_p(a, b, sorted(given ^ {middle})) <= _REJECTED:
                    yield a, middle, b


def _capped(probability: Floats, graph: Graph, rows: Scorable, prior: Prior) -> Floats:
    """No link is more probable than the rows that know both of its ends make it.

    Cells drawn from a network repeat whatever it holds, so where many are missing, a link that
    came in by chance would go on confirming itself.
    """
    links = np.maximum(probability + probability.T, 1e-12)
    cap = np.where(known_together(rows.known) < _FEWEST_TOGETHER, 0.0, 1.0)
    for a, b in np.argwhere(graph & (cap > 0)).tolist():
        others = [parent for parent in np.flatnonzero(graph[:, b]).tolist() if parent != a]
        score = rows.part([*others, a, b], rows.known[a] & rows.known[b])
        size = len(others)
        gain = score(size + 1, range(size + 1)) - score(size + 1, range(size))
        cap[a, b] = cap[b, a] = np.nan_to_num(expit(gain + prior.log_odds))
    cap[prior.required | prior.required.T] = 1
    return probability * np.minimum(cap / links, 1)


def _choices(
    graph: Graph, score: MarginalLikelihood, prior: Prior, *, final: bool
) -> list[ParentSets]:
    """A small network's final choices are all that the prior allows, with none pruned."""
    prune = not final or len(graph) > EXACT_UP_TO
    return [
        parent_sets(node, choose_candidates(node, graph, score, prior), score, prior, prune=prune)
        for node in range(len(graph))
    ]


def _error(runs: Floats) -> Floats:
    return (runs + runs.transpose(0, 2, 1)).std(axis=0, ddof=1) / np.sqrt(len(runs))
