"""What a Bayesian network makes of a paradox in a model fitted beside it.

The rows have already said which variables turn the direction round, and so that each of them bears
on the outcome. The network says how it is tied to the paradox's feature, and arrows or the time
order say whether it comes before the outcome. A role is named only where every direction that it
needs is declared or identified.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import expm1, prod, sqrt

from gam_audit.components.finding import Account, Finding, Role
from gam_audit.components.model import Fit
from gam_audit.data.column import Column
from gam_audit.stats.separation import ancestors, open_path

Trail = tuple[str, ...]

# Of a path that leaves the feature and one that enters it, one must be this many times as strong.
_DOMINANT = 2


def explain(findings: Sequence[Finding], fits: Sequence[Fit]) -> tuple[Finding, ...]:
    """The findings, each paradox with its role and with the structural evidence among its facts."""
    network = next((fit for fit in fits if any(node.table for node in fit.model.nodes)), None)
    if network is None or all(finding.kind != "paradox" for finding in findings):
        return tuple(findings)
    graph = _Graph.of(network)
    outcomes = {
        component.id: component.quantity.response.name
        for fit in fits
        for component in fit.components
        if fit is not network
    }
    return tuple(
        _explained(finding, graph, outcomes[finding.component])
        if finding.kind == "paradox" and finding.component in outcomes
        else finding
        for finding in findings
    )


@dataclass(frozen=True, slots=True)
class _Graph:
    """`parents` holds every link, and `arrows` those whose direction is known.

    A link's `strength` is the correlation that would carry as much information.
    """

    columns: dict[str, Column]
    parents: dict[str, tuple[str, ...]]
    arrows: dict[str, list[str]]
    strength: dict[frozenset[str], float]

    @classmethod
    def of(cls, network: Fit) -> _Graph:
        nodes, edges = network.model.nodes, network.model.edges
        return cls(
            {c.quantity.response.name: c.quantity.response for c in network.components},
            {node.name: node.parents for node in nodes},
            {n.name: [e.source for e in edges if e.directed and e.target == n.name] for n in nodes},
            {
                frozenset(c.features): sqrt(-expm1(-2 * max(c.importance, 0)))
                for c in network.components
                if c.quantity.kind == "association"
            },
        )

    def before(self, a: str, b: str) -> bool:
        first, second = self.columns[a].time_order, self.columns[b].time_order
        if first is None or second is None or first == second:
            return a in ancestors(self.arrows, [b])
        return first < second

    def points(self, a: str, b: str) -> bool:
        return a in self.arrows[b]

    def tie(self, x: str, z: str, outcome: str) -> Trail:
        """The open path from x to z that avoids the outcome; empty if two rival ones do.

        One that leaves x by a child rivals one that leaves it by a parent. A path is as strong as
        the product of its links (Wright, 1934).
        """
        rest = {n: [p for p in parents if p != outcome] for n, parents in self.parents.items()}
        rest[outcome] = []
        down = open_path(rest | {x: []}, x, z, ())
        up = open_path({n: [p for p in parents if p != x] for n, parents in rest.items()}, x, z, ())
        weaker, stronger = sorted((down, up), key=self._carries)
        return stronger if self._carries(stronger) >= _DOMINANT * self._carries(weaker) else ()

    def words(self, path: Trail) -> str:
        return self.columns[path[0]].label + "".join(
            f" {'→' if self.points(a, b) else '←' if self.points(b, a) else '—'} "
            f"{self.columns[b].label}"
            for a, b in pairwise(path)
        )

    def _carries(self, path: Trail) -> float:
        return prod(self.strength[frozenset(link)] for link in pairwise(path)) if path else 0.0


def _explained(finding: Finding, graph: _Graph, outcome: str) -> Finding:
    x = finding.features[0]
    if not {x, outcome, *finding.turned_by} <= graph.columns.keys():
        return _with(finding, "cannot tell", ["The network cannot tell why: it lacks a variable."])
    if not finding.turned_by:
        path = open_path(graph.parents, x, outcome, ())
        tie = f"Its shortest path is {graph.words(path)}." if path else "It shows no path."
        start = "No one column was found to turn the direction, so the network cannot tell why."
        return _with(finding, "cannot tell", [f"{start} {tie}"])
    readings = [_read(graph, x, z, outcome) for z in finding.turned_by]
    role, facts = readings[0][0], [fact for _, fact in readings]
    if any(other not in (role, "cannot tell") for other, _ in readings):
        role = "cannot tell"
    labels = (graph.columns[name].label for name in (x, finding.turned_by[0], outcome))
    return replace(_with(finding, role, facts), by_tests=_account(role, *labels))


def _with(finding: Finding, role: Role, facts: Sequence[str]) -> Finding:
    """These facts come first, since a crowded prompt keeps only the first few."""
    return replace(finding, role=role, facts=(*facts, *finding.facts))


def _read(graph: _Graph, x: str, z: str, outcome: str) -> tuple[Role, str]:
    """The role of z between x and the outcome, and a sentence that says so."""
    path = graph.tie(x, z, outcome)
    start = f"Allowing for {graph.columns[z].label} turns the direction round"
    unknown = f"{start}, but the network cannot tell why"
    if not path:
        return "cannot tell", f"{unknown}: it has no one clear path between the two."
    role, shown = _role(graph, path, outcome), graph.words(path)
    if role == "cannot tell":
        return role, f"{unknown}: the directions in {shown} do not settle it."
    if role == "common effect":
        what = "a common effect (Berkson's paradox)"
    elif role == "common cause" and graph.points(path[-2], z):
        what = "the stand-in for a common cause"
    else:
        what = f"a {role}"
    last = f"{'←' if role == 'common effect' else '→'} {graph.columns[outcome].label}"
    drawn = frozenset((z, outcome)) in graph.strength
    aside = "" if drawn else " (the last step from the adjustment, not the graph)"
    return role, f"{start}, and the network shows it as {what}: {shown} {last}{aside}."


def _role(graph: _Graph, path: Trail, outcome: str) -> Role:
    x, z = path[0], path[-1]
    if graph.before(outcome, z):
        return "common effect" if graph.points(path[-2], z) else "cannot tell"
    # A model takes its features to come before its outcome, and so whatever comes before them.
    if not graph.before(z, outcome) and (graph.before(outcome, x) or not graph.before(z, x)):
        return "cannot tell"
    if graph.points(path[1], x):
        return "common cause"
    forwards = all(graph.points(a, b) for a, b in pairwise(path))
    return "mediator" if forwards and graph.before(x, z) else "cannot tell"


def _account(role: Role, x: str, z: str, outcome: str) -> Account:
    match role:
        case "common cause":
            return Account(
                f"{z}, or something behind it, bears on both {x} and {outcome}, so a plain "
                "comparison mixes their effects (Simpson's paradox). The adjusted direction is "
                f"that among patients alike in {z}.",
                "confounding",
                f"Ask what sets {x} apart among patients alike in {z}, and whether another cause "
                "of both is missing from the table.",
                f"Keep {z} in the model, and read the two effects together.",
            )
        case "mediator":
            return Account(
                f"{x} seems to act partly through {z}. Allowing for that removes this part, so "
                "the curve shows what is left and not the whole effect.",
                "real effect",
                f"Ask whether {z} follows from {x}, and whether it shares an unrecorded cause with "
                f"{outcome}, which would look the same.",
                f"To read the whole effect of {x}, fit again without {z}.",
            )
        case "common effect":
            return Account(
                f"{z} comes after both {x} and {outcome}. Among patients alike in it, one stands "
                "in for the other, which makes a link that need not exist (Berkson's paradox).",
                "selection",
                f"Find out when {z} is recorded, and whether it is known when the model is used.",
                f"Fit again without {z}.",
            )
    return Account(
        f"The direction depends on allowing for {z}. That is right if it is a common cause of "
        f"{x} and {outcome}, and misleads if it follows from {x}.",
        "unknown",
        f"Ask which of {x}, {z} and {outcome} comes first, and declare that as the dictionary's "
        "time order.",
        "Do not read this effect as advice until the order is known.",
    )
