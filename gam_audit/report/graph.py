"""A network as inline SVG: all of a small one, and the neighbourhood that matters of a large."""

from __future__ import annotations

from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from markupsafe import Markup

from gam_audit.components.component import Component
from gam_audit.components.finding import Finding
from gam_audit.components.graph import Edge
from gam_audit.components.model import Model
from gam_audit.components.words import percent
from gam_audit.report.drawing.labels import Label, fitted
from gam_audit.report.layers import Link, Place, arrange

# The most nodes and edges of a network that is drawn whole, and of the part drawn of a larger one.
_WHOLE, _PART = (40, 60), (24, 36)
SURE = 0.9

_WIDTH, _HEIGHT, _GAP, _ROW = 128, 48, 14, 96
_ARROW = 8
_INK, _LINE = "#17212b", "#66737f"
_PLAIN, _MARKED, _OUTCOME = (
    ("#f5f6f8", "#b9c2cb", _INK),
    ("#fdf2d9", "#c98a0b", _INK),
    ("#17599c", "#17599c", "#fff"),
)


def draw(
    model: Model,
    focus: Sequence[str] = (),
    components: Sequence[Component] = (),
    findings: Sequence[Finding] = (),
) -> Markup:
    """A figure with its caption, centred on the outcome and `focus`, most important first.

    A variable leads to the first of `findings` that names it, or else to its chart among
    `components`. A link leads to its own chart, or else to the table that it feeds.
    """
    charts = {_subject(c): f"#component-{c.id}" for c in components if c.model == model.id}
    flagged = {name: f"#finding-{f.id}" for f in reversed(findings) for name in f.features}
    labels = {node.name: node.label for node in model.nodes}
    outcome = [model.outcome.column.name] if model.outcome else []
    linked = {name for edge in model.edges for name in (edge.source, edge.target)}
    centres = [name for name in (*outcome, *focus) if name in linked]
    names, edges = _neighbourhood(model.edges, centres)
    if not edges:
        return Markup('<p class="muted">No two variables are linked.</p>')
    links = _downwards(names, edges)
    places, routes = arrange(names, links, _WIDTH + _GAP)
    shapes = [
        _leading(
            _edge(edge, points if link[0] == edge.source else points[::-1], labels),
            charts.get(frozenset(link)) or charts.get(edge.target),
        )
        for edge, link, points in zip(edges, links, _points(routes), strict=True)
    ]
    for name, label in zip(names, fitted([labels[n] for n in names], _WIDTH - 6, 3), strict=True):
        colours = _OUTCOME if name in outcome else _MARKED if name in flagged else _PLAIN
        target = flagged[name] if colours is _MARKED else charts.get(name)
        shapes.append(_leading(_node(label, places[name], colours), target))
    across = [x for route in routes for x, _ in route]
    left, width = min(across) - _WIDTH / 2 - 2, max(across) - min(across) + _WIDTH + 4
    height = max(row for _, row in places.values()) * _ROW + _HEIGHT + 4
    caption = _legend(edges, any(name in flagged and name not in outcome for name in names))
    if len(edges) < len(model.edges):
        caption += (
            f" Shown: {len(names)} of {len(labels)} variables and {len(edges)} of "
            f"{len(model.edges)} links, around the "
            f"{'outcome and the first findings' if centres else 'best linked'}."
        )
    elif alone := [label for name, label in labels.items() if name not in linked]:
        caption += f" Linked to nothing: {'; '.join(alone)}."
    return Markup(
        '<figure class="network"><div class="scroll"><svg role="group" aria-label="{}" '
        'viewBox="{:.0f} -2 {:.0f} {}" width="{:.0f}" height="{}" font-size="12" '
        'text-anchor="middle">{}</svg></div><figcaption class="small muted">{}</figcaption>'
        "</figure>"
    ).format(model.title, left, width, height, width, height, Markup().join(shapes), caption)


def _subject(component: Component) -> str | frozenset[str]:
    """The variable whose table this is, or the two ends of the link that it shows."""
    if component.quantity.kind == "probability":
        return component.quantity.response.name
    return frozenset(component.features)


def _leading(shape: Markup, target: str | None) -> Markup:
    return Markup('<a href="{}">{}</a>').format(target, shape) if target else shape


def _neighbourhood(edges: Sequence[Edge], focus: Sequence[str]) -> tuple[list[str], list[Edge]]:
    """Each focus with its neighbours, then outwards from them, then from the remaining hubs."""
    near: dict[str, list[str]] = {}
    for edge in sorted(edges, key=lambda edge: -edge.probability):
        near.setdefault(edge.source, []).append(edge.target)
        near.setdefault(edge.target, []).append(edge.source)
    most_nodes, most_edges = _WHOLE if len(near) <= _WHOLE[0] and len(edges) <= _WHOLE[1] else _PART
    hubs = sorted(near, key=lambda name: -len(near[name]))
    names = list(dict.fromkeys(name for centre in focus for name in (centre, *near[centre])))
    for turn in range(min(len(near), most_nodes)):
        if turn == len(names):
            names.append(next(hub for hub in hubs if hub not in names))
        names += [name for name in near[names[turn]] if name not in names]
    rank = {name: place for place, name in enumerate(names[:most_nodes])}
    among = [edge for edge in edges if edge.source in rank and edge.target in rank]
    kept = sorted(among, key=lambda edge: max(rank[edge.source], rank[edge.target]))[:most_edges]
    return [name for name in rank if any(name in (e.source, e.target) for e in kept)], kept


def _downwards(names: Sequence[str], edges: Sequence[Edge]) -> list[Link]:
    """Each edge as (upper, lower): as listed where arrows allow it, else away from the focus."""
    listed = [(edge.source, edge.target) for edge in edges]
    try:
        TopologicalSorter({name: [a for a, b in listed if b == name] for name in names}).prepare()
        if any(edge.directed for edge in edges):
            return listed
    except CycleError:
        pass
    return [(a, b) if names.index(a) < names.index(b) else (b, a) for a, b in listed]


def _points(routes: Sequence[Sequence[Place]]) -> list[list[tuple[float, float]]]:
    """Routes in pixels. The edges on one side of a box fan out along it, so arrows stay apart."""

    def port(route: int, end: int, towards: int) -> float:
        box = routes[route][end]
        fan = sorted((r[towards][0], i) for i, r in enumerate(routes) if r[end] == box)
        place = [i for _, i in fan].index(route) - (len(fan) - 1) / 2
        return box[0] + place * min(18, (_WIDTH - 16) / len(fan))

    return [
        [
            (port(i, 0, 1), route[0][1] * _ROW + _HEIGHT),
            *((x, row * _ROW + side) for x, row in route[1:-1] for side in (8, _HEIGHT - 8)),
            (port(i, -1, -2), route[-1][1] * _ROW),
        ]
        for i, route in enumerate(routes)
    ]


def _edge(edge: Edge, points: list[tuple[float, float]], labels: dict[str, str]) -> Markup:
    (x, y), head = points[-1], Markup()
    if edge.directed:
        back = _ARROW if points[0][1] > y else -_ARROW
        points = [*points[:-1], (x, y + back)]
        head = Markup('<path class="arrow" d="M{:.0f} {:.0f}l4 {}h-8z" fill="{}"/>').format(
            x, y, back, _LINE
        )
    steps = f"M{points[0][0]:.0f} {points[0][1]:.0f}" + "".join(
        f"C{a:.0f} {(b + d) / 2:.0f} {c:.0f} {(b + d) / 2:.0f} {c:.0f} {d:.0f}"
        for (a, b), (c, d) in pairwise(points)
    )
    tip = f"{labels[edge.source]} {'→' if edge.directed else '—'} {labels[edge.target]}"
    return Markup(
        '<g class="edge"><title>{0} ({1})</title>'
        '<path class="reach" d="{2}" fill="none" stroke="transparent" stroke-width="12"/>'
        '<path class="wire" d="{2}" fill="none" stroke="{3}" stroke-width="1.3" '
        'stroke-dasharray="{4}"/>{5}</g>'
    ).format(
        tip,
        percent(edge.probability),
        steps,
        _LINE,
        "none" if edge.probability >= SURE else "4 4",
        head,
    )


def _node(label: Label, place: Place, colours: tuple[str, str, str]) -> Markup:
    x, top = place[0], place[1] * _ROW
    first = top + _HEIGHT / 2 + 11 - 7 * len(label.lines)
    text = Markup().join(
        Markup('<text x="{:.0f}" y="{:.0f}" fill="{}">{}</text>').format(
            x, first + 14 * i, colours[2], line
        )
        for i, line in enumerate(label.lines)
    )
    return Markup(
        '<g class="node"><title>{}</title><rect x="{:.0f}" y="{}" width="{}" height="{}" rx="7" '
        'fill="{}" stroke="{}"/>{}</g>'
    ).format(label.name, x - _WIDTH / 2, top, _WIDTH, _HEIGHT, *colours[:2], text)


def _legend(edges: Sequence[Edge], marked: bool) -> str:
    unsure = any(edge.probability < SURE for edge in edges)
    sentences = {
        "A line joins two variables that the model links directly.": True,
        "An arrow is a direction that was declared, or that the pattern of links identifies; it is "
        "no proof of cause.": any(edge.directed for edge in edges),
        f"Dashed links are less than {percent(SURE)} probable.": unsure,
        "Yellow variables are named in a finding, of any model, and lead to it.": marked,
    }
    return " ".join(sentence for sentence, applies in sentences.items() if applies)
