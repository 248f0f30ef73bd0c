"""The chances of one variable of a network, given others. pyAgrum does the inference."""

from __future__ import annotations

import logging
from collections.abc import Mapping, Sequence
from math import isfinite, prod

import numpy as np
import pandas as pd
import pyagrum as gum

from gam_audit.components.graph import Node
from gam_audit.components.grid import Floats
from gam_audit.components.words import number
from gam_audit.data.names import listed, match
from gam_audit.errors import InputError
from gam_audit.models.network.departures import caution
from gam_audit.models.network.nodes import families_of
from gam_audit.models.network.variables import cuts_of
from gam_audit.stats.separation import ancestors

log = logging.getLogger(__name__)

_MOST_CELLS = 100_000_000


def answer(
    nodes: Mapping[str, Node], name: str, asked: Mapping[str, object], *, checked: bool
) -> pd.Series:
    """The chances, with any caution. `checked` says that the network was set against its rows."""
    evidence = {known: _state(nodes[known], value) for known, value in asked.items()}
    given = {known: nodes[known].states[state] for known, state in evidence.items()}
    needed = ancestors({key: node.parents for key, node in nodes.items()}, [name, *evidence])
    chances = _posterior([node for node in nodes.values() if node.name in needed], name, evidence)
    if chances is None:
        told = ", ".join(f"{known} = {state}" for known, state in given.items())
        raise InputError(f"The evidence is impossible: the network gives {told} no chance.")
    found = pd.Series(chances, nodes[name].states, name=name)
    sentences = [_band_words(nodes[known], evidence[known], asked[known]) for known in asked]
    if checked:
        sentences.append(caution(nodes[name], given, found))
    found.attrs["given"] = given
    if words := " ".join(filter(None, sentences)):
        log.warning("%s", words)
        found.attrs["caution"] = words
    return found


def _state(node: Node, value: object) -> int:
    states, text = node.states, str(value).strip()
    if (state := match([text], [(state, state) for state in states])[0]) is not None:
        return states.index(state)
    cuts, amount = cuts_of(states), float(pd.to_numeric(text, errors="coerce"))
    if cuts and isfinite(amount):
        return int(np.searchsorted(cuts, amount, side="right"))
    choices = listed(states, "or", most=12) + (", or a number" if cuts else "")
    raise InputError(f"{node.name!r} has no state {text!r}. Use {choices}.")


def _band_words(node: Node, band: int, value: object) -> str:
    """That a number was taken for its band; empty where the evidence named a state."""
    cuts = [number(cut, 6) for cut in cuts_of(node.states)]
    if not cuts or pd.isna(pd.to_numeric(str(value).strip(), errors="coerce")):
        return ""
    start = f"This answer is not for {node.name} = {value} itself, but for all with {node.name}"
    if 0 < band < len(cuts):
        return f"{start} from {cuts[band - 1]} to under {cuts[band]}. Chances vary in a band."
    span = f"{cuts[-1]} and above" if band else f"under {cuts[0]}"
    return f"{start} {span}. That band is open, so chances far out in it can differ greatly."


def _posterior(nodes: Sequence[Node], name: str, evidence: Mapping[str, int]) -> Floats | None:
    """The chance of each state of one node, given others' states; None if those cannot be."""
    place, engine = {node.name: index for index, node in enumerate(nodes)}, _engine(nodes)
    try:
        engine.setEvidence({place[known]: state for known, state in evidence.items()})
        return engine.posterior(place[name]).toarray() if engine.evidenceProbability() > 0 else None
    except gum.IncompatibleEvidence:
        return None


def _engine(nodes: Sequence[Node]) -> gum.LazyPropagation:
    """Exact inference, unless it would take gigabytes."""
    network = to_pyagrum(nodes)
    tree = gum.JunctionTreeGenerator().junctionTree(network)
    cells = sum(prod(len(nodes[i].states) for i in tree.clique(clique)) for clique in tree.nodes())
    if cells > _MOST_CELLS:
        raise InputError(
            f"An exact answer needs tables of {cells:,} cells, and the limit is {_MOST_CELLS:,}. "
            "Give less evidence, or learn a network of fewer variables."
        )
    return gum.LazyPropagation(network)


def to_pyagrum(nodes: Sequence[Node]) -> gum.BayesNet:
    """The same network, with each node's position as its id."""
    network = gum.BayesNet("network")
    for node in nodes:
        variable = gum.LabelizedVariable(node.name, "", 0)
        for state in node.states:
            variable.addLabel(state)
        network.add(variable)
    for node, (*parents, child) in zip(nodes, families_of(nodes), strict=True):
        # pyAgrum's tables run fastest over the node, then over its parents as they were added.
        for parent in reversed(parents):
            network.addArc(parent, child)
        network.cpt(child).fillWith(list(node.table))
    return network
