"""Where the rows contradict a network's answers, kept so that a query can say so without them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import rel_entr

from gam_audit.components.graph import Departure, Node
from gam_audit.components.grid import Floats, Indices
from gam_audit.components.words import percent
from gam_audit.disclosure.rules import Disclosure
from gam_audit.models.network.nodes import simulate
from gam_audit.models.network.scores import MISSING, Codes
from gam_audit.models.network.variables import Variables

# Half the square of 2.6 standard errors: a right answer is doubted one time in a hundred.
_CONTRADICTED = 3.3
# Simulation and rounding blur the line, so more is kept than will be told.
_KEPT = 2.5
# An odds ratio nearer to 1 than this changes no decision, however many rows show it.
_LEAST_RATIO = 1.15
_MOST_PER_NODE, _MOST_OF_OUTCOME = 100, 2_000
_FEWEST_DRAWS, _MOST_DRAWS, _CHUNK = 20_000, 200_000, 2_000


def checked_against(nodes: Sequence[Node], variables: Variables) -> tuple[Node, ...]:
    """The nodes with their departures: given any one variable and, for the outcome, any two.

    The network's answers are read from simulated rows, since exact ones could take unbounded time.
    """
    codes, rules = variables.codes, variables.rules
    draws = int(np.clip(10 * codes.shape[1], _FEWEST_DRAWS, _MOST_DRAWS))
    sources = codes, simulate(nodes, draws, np.random.default_rng(0))
    sizes = [len(node.states) for node in nodes]
    # Condition 0 is true of every row, and each of the others is one state of one node.
    conditions = [{}, *({node.name: state} for node in nodes for state in node.states)]
    owner = np.repeat(np.arange(-1, len(nodes)), [1, *sizes])
    # The outcome's states, and then its being unknown, split the rows.
    layers = [_together(source, sizes, variables.outcome) for source in sources]
    together = [layered.sum(axis=0) for layered in layers]
    checked = []
    for place, node in enumerate(nodes):
        others = np.flatnonzero(owner != place)
        first, second = np.zeros_like(others), others
        seen, said = (pairs[others][:, owner == place] for pairs in together)
        if place == variables.outcome:
            apart = (owner[:, None] < owner) & (owner[:, None] != place) & (owner != place)
            apart[0, 0] = True
            first, second = np.nonzero(apart)
            seen, said = (layered[:-1, apart].T for layered in layers)
        found = _StateCounts(seen, said, rules)
        most = _MOST_OF_OUTCOME if place == variables.outcome else _MOST_PER_NODE
        depth = (first > 0).astype(int) + (second > 0)
        doubted = found.doubted(depth)
        kept = (
            found.departure(cell, conditions[first[cell]] | conditions[second[cell]], node)
            for cell in doubted[:most]
        )
        complete = depth[doubted[most]] if len(doubted) > most else depth.max() + 1
        complete *= bool(seen.any())
        checked.append(replace(node, checked=int(complete), departures=tuple(kept)))
    return tuple(checked)


def caution(node: Node, given: Mapping[str, str], answer: pd.Series) -> str:
    """What a reader of this answer must know about the rows; empty if they allow it."""
    for found in node.departures:
        chance = answer[found.state]
        if found.given == given and _surprise(found.share, chance, found.patients) > _CONTRADICTED:
            return f"The rows disagree. {_shown(node, found)}; the network gives {percent(chance)}."
    if len(given) < node.checked or node.name in given:
        return ""
    words = "This answer is the network's alone, and was not checked against the rows."
    for found in node.departures:
        if found.given != given and found.given.items() <= given.items():
            return f"{words} They depart from it on part of this evidence. {_shown(node, found)}."
    return words


@dataclass(frozen=True, slots=True, eq=False)
class _StateCounts:
    """Groups of patients (down) by a node's states (across), as `seen` in rows and as `said`."""

    seen: Floats
    said: Floats
    rules: Disclosure

    def doubted(self, depth: Indices) -> list[int]:
        """The groups that may contradict the network: the simplest first, then the clearest."""
        surprise = self._surprises(slice(None)).max(axis=1)
        patients = self.seen.sum(axis=1)
        # A group that the network seldom draws cannot be cleared by its draws.
        unknown = self.said.sum(axis=1) < np.minimum(patients, 100)
        doubted = (patients >= self.rules.min_cell) & ((surprise > _KEPT) | unknown)
        return [cell for cell in np.lexsort((-surprise, depth)).tolist() if doubted[cell]]

    def departure(self, cell: int, given: dict[str, str], node: Node) -> Departure:
        seen = self.seen[cell]
        state = 1 if len(seen) == 2 else int(self._surprises(slice(cell, cell + 1)).argmax())
        sides = self.rules.blur(np.array([seen[state], seen.sum() - seen[state]]))
        patients = max(sides.sum() // self.rules.min_cell, 1) * self.rules.min_cell
        share = round(float(sides[0] / sides.sum()), 3)
        return Departure(given, node.states[state], int(patients), share)

    def _surprises(self, cells: slice) -> Floats:
        seen, said = self.seen[cells], self.said[cells] + 1e-3
        patients = seen.sum(axis=1, keepdims=True)
        chance = said / said.sum(axis=1, keepdims=True)
        return _surprise(seen / np.maximum(patients, 1), chance, patients)


def _surprise(share: ArrayLike, chance: ArrayLike, patients: ArrayLike) -> Floats:
    """The log likelihood ratio against a chance; 0 where the gap is too small to matter.

    Null hypothesis: the count behind `share` is binomial with that chance.
    """
    share, chance = np.asarray(share), np.clip(chance, 1e-9, 1 - 1e-9)
    one, other = share * (1 - chance), chance * (1 - share)
    matters = np.maximum(one, other) > _LEAST_RATIO * np.minimum(one, other)
    return matters * patients * (rel_entr(share, chance) + rel_entr(1 - share, 1 - chance))


def _together(codes: Codes, sizes: Sequence[int], by: int | None) -> Floats:
    """For each state of the variable `by`, and every two conditions, the rows that meet both."""
    owner = np.repeat(np.arange(len(sizes)), sizes)
    state = np.concatenate([np.arange(size, dtype=codes.dtype) for size in sizes])[:, None]
    layer = np.full(codes.shape[1], MISSING) if by is None else codes[by]
    total = np.zeros((1 if by is None else sizes[by] + 1, len(owner) + 1, len(owner) + 1))
    for place in range(MISSING, len(total) - 1):
        rows = np.flatnonzero(layer == place)
        for start in range(0, len(rows), _CHUNK):
            part = codes.take(rows[start : start + _CHUNK], axis=1)
            meets = np.ones((len(owner) + 1, part.shape[1]), np.float32)
            meets[1:] = part[owner] == state
            total[place] += meets @ meets.T
    return total


def _shown(node: Node, found: Departure) -> str:
    group = " and ".join(f"{name} = {state}" for name, state in found.given.items())
    return (
        f"Of about {found.patients:,} patients{group and ' with '}{group}, "
        f"about {percent(found.share)} have {node.name} = {found.state}"
    )
