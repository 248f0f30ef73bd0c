"""The formats in XML: XMLBIF, and GeNIe's XDSL."""

from __future__ import annotations

from xml.etree import ElementTree

from gam_audit.components.graph import Node
from gam_audit.errors import InputError
from gam_audit.models.network.formats import declarations


def xmlbif(text: str) -> list[Node]:
    root = _root(text)
    for variable in root.iter("variable"):
        if (kind := variable.get("TYPE", "nature").lower()) not in ("nature", "discrete"):
            raise InputError(f"{_text(variable, 'name')!r} is a {kind} node, which has no chances.")
    return declarations.nodes(
        ((_text(v, "name"), _texts(v, "outcome", "value")) for v in root.iter("variable")),
        (
            ([_text(table, "for"), *_texts(table, "given")], _text(table, "table"))
            for table in (*root.iter("definition"), *root.iter("probability"))
        ),
    )


def xdsl(text: str) -> list[Node]:
    """pyAgrum writes it with the first parent fastest, where GeNIe has the last."""
    root = _root(text)
    elements = [(element.get("id", ""), element) for element in root.iterfind("nodes/*")]
    for name, element in elements:
        if element.tag != "cpt":
            raise InputError(f"{name!r} is a {element.tag} node. Convert it to a plain table.")
    step = -1 if any("aGrUM" in e.get("app", "") for e in root.iter("genie")) else 1
    return declarations.nodes(
        ((name, [state.get("id", "") for state in e.iterfind("state")]) for name, e in elements),
        (
            ([name, *_text(e, "parents").split()[::step]], _text(e, "probabilities"))
            for name, e in elements
        ),
    )


def _root(text: str) -> ElementTree.Element:
    try:
        root = ElementTree.fromstring(text.lstrip())
    except (ElementTree.ParseError, ValueError) as error:
        raise InputError(f"It is not valid XML: {error}.") from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2].lower()
    return root


def _text(parent: ElementTree.Element, tag: str) -> str:
    return parent.findtext(tag, "").strip()


def _texts(parent: ElementTree.Element, *tags: str) -> list[str]:
    return [(child.text or "").strip() for child in parent if child.tag in tags]
