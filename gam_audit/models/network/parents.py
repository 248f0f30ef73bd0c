"""The parent sets that each node may have, scored once for every search and sampler."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from gam_audit.components.grid import Floats, Indices, Mask
from gam_audit.errors import InputError
from gam_audit.models.network.prior import MOST_PARENTS, Graph, Prior
from gam_audit.models.network.scores import MarginalLikelihood, subset_of

CANDIDATES = 11
# A set this far below one of its subsets (in log units) has no weight to speak of.
_NEGLIGIBLE = 12.0


@dataclass(frozen=True, slots=True, eq=False)
class ParentSets:
    """One node's choices. A set is a bit mask over `candidates`.

    `masks` are the sets worth keeping, best first, and `weights` their log posterior weights.
    `within[mask]` is the log of the total weight of all subsets of a mask.
    """

    candidates: Indices
    masks: Indices
    weights: Floats
    within: Floats

    def members(self, masks: Indices) -> Mask:
        """For each mask, which candidates it holds."""
        return (masks[..., None] >> np.arange(len(self.candidates))) & 1 == 1

    def mask_of(self, nodes: Mask) -> Indices:
        """The candidates among `nodes`, whose last dimension runs over the whole network."""
        return nodes[..., self.candidates] @ (1 << np.arange(len(self.candidates)))


def parent_sets(
    node: int, candidates: Indices, score: MarginalLikelihood, prior: Prior, *, prune: bool
) -> ParentSets:
    """Score sets of candidates from small to large.

    With `prune`, a set of two or more grows only if it beats all of its own subsets.
    """
    # Each candidate's bit among the candidates, and among all nodes; so too each set of a level.
    bits = {1 << place: 1 << candidate for place, candidate in enumerate(candidates.tolist())}
    weight = np.full(1 << len(bits), -np.inf)
    required = subset_of(np.flatnonzero(prior.required[candidates, node]).tolist())
    level = {required: subset_of(np.flatnonzero(prior.required[:, node]).tolist())}
    for size in range(required.bit_count(), MOST_PARENTS + 1):
        weight[list(level)] = np.add(score.each(node, list(level.values())), size * prior.log_odds)
        growing = np.isfinite(weight)
        if prune and size > required.bit_count() + 1:
            growing &= weight >= _over_subsets(np.maximum, weight)
        level = {
            mask | bit: parents | parent
            for mask, parents in level.items()
            if growing[mask]
            for bit, parent in bits.items()
            if not mask & bit
        }
        if not level:
            break
    if weight[required] == -np.inf:
        raise InputError("The required edges give a node a table with more cells than rows.")
    if prune:
        weight[weight < _over_subsets(np.maximum, weight) - _NEGLIGIBLE] = -np.inf
    masks = np.argsort(-weight, kind="stable")[: np.isfinite(weight).sum()]
    return ParentSets(candidates, masks, weight[masks], _over_subsets(np.logaddexp, weight))


def choose_candidates(node: int, graph: Graph, score: MarginalLikelihood, prior: Prior) -> Indices:
    """The likeliest parents of a node, given the best graph so far.

    Its parents come first. The other places go in turn to those that would add most to its
    parents (Friedman, Nachman and Pe'er, 1999), to those that say most alone, and to its children
    and their other parents, which it needs if an edge is to turn round.
    """
    parents = np.flatnonzero(graph[:, node]).tolist()
    others = np.flatnonzero(prior.allowed[:, node] & ~graph[:, node]).tolist()

    def ranked(options: list[int], given: list[int]) -> list[int]:
        gains = score.each(node, [subset_of([*given, other]) for other in options])
        return [options[place] for place in np.argsort(np.negative(gains), kind="stable")]

    alone = ranked(others, [])
    added = ranked(alone, parents)
    children = [other for other in alone if graph[node, other]]
    share_a_child = graph @ graph[node]
    spouses = [other for other in alone if share_a_child[other]]
    turns = sorted(
        (turn, other)
        for ranking in (children, spouses, added, alone)
        for turn, other in enumerate(ranking)
    )
    chosen = list(dict.fromkeys([*parents, *(other for _, other in turns)]))
    return np.array(sorted(chosen[:CANDIDATES]), dtype=np.intp)


def _over_subsets(combine: np.ufunc, weight: Floats) -> Floats:
    """For each mask, the weights of all of its subsets combined (a fast zeta transform)."""
    combined = weight.copy()
    for place in range(len(weight).bit_length() - 1):
        halves = combined.reshape(-1, 2, 1 << place)
        combine(halves[:, 1], halves[:, 0], out=halves[:, 1])
    return combined
