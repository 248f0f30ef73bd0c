"""Which pairs each kind of network links, and the regressions that give their weights."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

import numpy as np
import pandas as pd
from scipy.special import expit

from gam_audit.components.graph import Edge, edges_of
from gam_audit.components.grid import Floats
from gam_audit.data.column import Column
from gam_audit.errors import InputError
from gam_audit.models.contextual.networks.score import VaryingRows
from gam_audit.models.network import structure
from gam_audit.models.network.markov import constraints
from gam_audit.models.network.prior import Graph, Prior, edge_log_odds
from gam_audit.models.network.scores import MarginalLikelihood
from gam_audit.models.settings import ModelSettings

NetworkKind = Literal["bayesian", "markov", "correlation"]

MOST_NODES = 60

_DRAWS = 4
_MOST_NEIGHBOURS = 12


@dataclass(frozen=True, slots=True)
class Regression:
    """One node on others, with slopes that vary by context."""

    response: str
    predictors: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Links:
    """The edges that hold in some context.

    Those of a Bayesian network run from parent to child, `directed` or not, and have no cycle.
    Whatever weights a patient gets, their network is part of this one and so has none either.
    """

    kind: NetworkKind
    edges: tuple[Edge, ...]
    unsettled: int = 0

    def regression(self, predictor: str, response: str) -> Regression:
        """The regression that holds the slope of one end of an edge on the other."""
        if self.kind == "correlation":
            return Regression(response, (predictor,))
        others = [edge.source for edge in self.edges if edge.target == response]
        if self.kind == "markov":
            others += [edge.target for edge in self.edges if edge.source == response]
        return Regression(response, tuple(sorted(others)))


def refuse_width(nodes: int) -> None:
    if nodes < 2:
        raise InputError("A contextual network needs two columns besides the context.")
    if nodes > MOST_NODES:
        raise InputError(
            f"A contextual network holds at most {MOST_NODES} variables besides the context, and "
            f"this table has {nodes}. Keep the outcome and the features that the EBM ranks "
            "highest; leave the rest out with --exclude."
        )


def check(kind: NetworkKind, columns: Sequence[Column], settings: ModelSettings) -> None:
    """Refuse too few or too many nodes, and required edges that cannot hold."""
    refuse_width(len(columns))
    if kind == "bayesian":
        Prior.of(columns, settings.require, settings.forbid)
    else:
        constraints([column.name for column in columns], settings)


def find(
    kind: NetworkKind,
    frame: pd.DataFrame,
    columns: Sequence[Column],
    context: Sequence[str],
    settings: ModelSettings,
) -> Links:
    """The links among `columns` that are likelier than not."""
    check(kind, columns, settings)
    names, rng = [column.name for column in columns], np.random.default_rng(settings.seed)
    rows = VaryingRows(frame[names], frame[list(context)], rng)
    if kind == "bayesian":
        found = structure.learn(rows, Prior.of(columns, settings.require, settings.forbid), rng)
        return Links(kind, edges_of(names, found.graph, found.links, found.arrows), found.unsettled)
    required, forbidden = constraints(names, settings)
    chances = _conditional if kind == "markov" else _marginal
    draws = range(_DRAWS if rows.missing else 1)
    probability = np.mean([chances(rows.score(), required, forbidden) for _ in draws], axis=0)
    probability[required] = 1
    graph = np.triu(probability >= 0.5)
    return Links(kind, edges_of(names, graph, probability))


def _marginal(score: MarginalLikelihood, required: Graph, forbidden: Graph) -> Floats:
    """The probability of each link, with no other node held fixed."""
    pairs = [pair for pair in combinations(range(len(required)), 2) if not forbidden[pair]]
    return _chances(score, pairs, lambda node: (), len(required))


def _conditional(score: MarginalLikelihood, required: Graph, forbidden: Graph) -> Floats:
    """Each node takes neighbours by forward selection; then the weakest link goes until all hold.

    This is neighbourhood selection (Meinshausen and Bühlmann, 2006) by marginal likelihood.
    """
    n, graph = len(required), required.copy()
    for node in range(n):
        chosen = np.flatnonzero(required[node]).tolist()
        others = set(np.flatnonzero(~(forbidden | required)[node]).tolist()) - {node}
        while others and len(chosen) < _MOST_NEIGHBOURS:
            gain, best = max((score(node, [*chosen, other]), other) for other in others)
            if gain - score(node, chosen) + edge_log_odds(n) <= 0:
                break
            chosen.append(best)
            others.remove(best)
        graph[node, chosen] = graph[chosen, node] = True
    while True:
        pairs = np.argwhere(np.triu(graph & ~required)).tolist()
        probability = _chances(score, pairs, lambda node: np.flatnonzero(graph[node]).tolist(), n)
        weakest = min(pairs, key=lambda pair: probability[tuple(pair)], default=None)
        if weakest is None or probability[tuple(weakest)] >= 0.5:
            return probability
        graph[weakest, weakest[::-1]] = False


def _chances(
    score: MarginalLikelihood,
    pairs: Iterable[Sequence[int]],
    neighbours: Callable[[int], Sequence[int]],
    nodes: int,
) -> Floats:
    """Each pair's probability, from what each end adds to the other's `neighbours`."""

    def gain(node: int, other: int) -> float:
        rest = set(neighbours(node)) - {other}
        return score(node, {*rest, other}) - score(node, rest)

    probability = np.zeros((nodes, nodes))
    for a, b in pairs:
        log_odds = (gain(a, b) + gain(b, a)) / 2 + edge_log_odds(nodes)
        probability[a, b] = probability[b, a] = expit(log_odds)
    return probability
