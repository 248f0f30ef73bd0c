"""GeNIe's XDSL, in which a table runs fastest over the node and then over its last parent.

pyAgrum reads and writes it with the first parent fastest, which scrambles other tools' files
without an error.
"""

from __future__ import annotations

from math import prod
from xml.etree import ElementTree

from gam_audit.components.graph import Node
from gam_audit.data.names import find_column
from gam_audit.errors import InputError


def parse(text: str) -> list[Node]:
    try:
        root = ElementTree.fromstring(text)
        elements = {element.get("id", ""): element for element in root.iterfind("nodes/*")}
        tables = [
            tuple(map(float, e.findtext("probabilities", "").split())) for e in elements.values()
        ]
    except (ElementTree.ParseError, ValueError) as error:
        raise InputError(f"It is not valid XDSL: {error}.") from None
    states = {n: tuple(s.get("id", "") for s in e.iterfind("state")) for n, e in elements.items()}
    step = -1 if any("aGrUM" in e.get("app", "") for e in root.iter("genie")) else 1
    nodes = []
    for (name, element), table in zip(elements.items(), tables, strict=True):
        if element.tag != "cpt":
            raise InputError(f"{name!r} is a {element.tag} node. Convert it to a plain table.")
        written = element.findtext("parents", "").split()[::step]
        parents = tuple(find_column(parent, states, what="variable") for parent in written)
        if len(table) != prod(len(states[member]) for member in (*parents, name)) or not table:
            raise InputError(f"The table of {name!r} has the wrong length.")
        nodes.append(Node(name, name, states[name], parents, table))
    return nodes
