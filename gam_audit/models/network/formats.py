"""Network files. None of these formats can hold code."""

from __future__ import annotations

import re
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pyagrum as gum

from gam_audit.components.graph import Node
from gam_audit.data.delimited import decode
from gam_audit.data.names import listed
from gam_audit.errors import InputError
from gam_audit.models.network import bif
from gam_audit.models.network.nodes import checked, to_pyagrum

# Each format's own reader is called by name: pyAgrum's general one would unpickle a .pkl file.
_READERS = {
    ".bifxml": gum.BayesNet.loadBIFXML,
    ".xmlbif": gum.BayesNet.loadBIFXML,
    ".net": gum.BayesNet.loadNET,
    ".dsl": gum.BayesNet.loadDSL,
    ".xdsl": gum.BayesNet.loadXDSL,
    ".uai": gum.BayesNet.loadUAI,
}
SUFFIXES = (".bif", *_READERS)
MOST_BYTES = 50_000_000
MOST_NODES = 500

_KEYWORDS = "network|variable|probability|property|type|discrete|default|table"
_UNSAFE = re.compile(
    rf"[^\w.-]|^(?!\d+$)[\d.-]|_(?=x[0-9A-F]{{4}})|^(?=(?:{_KEYWORDS})$).", re.ASCII
)


def read(path: Path) -> tuple[Node, ...]:
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise InputError(f"{path} is not a network file. These end in {listed(SUFFIXES, 'or')}.")
    try:
        if path.stat().st_size > MOST_BYTES:
            raise InputError(f"It is larger than {MOST_BYTES // 1_000_000} MB.")
        text = decode(path.read_bytes()).replace("\r\n", "\n").replace("\r", "\n")
        nodes = bif.parse(text) if suffix == ".bif" else _read_with_pyagrum(text, suffix)
        if len(nodes) > MOST_NODES:
            raise InputError(f"It has {len(nodes):,} variables, and the limit is {MOST_NODES}.")
        return checked([_unescaped(node) for node in nodes])
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except InputError as error:
        raise InputError(f"Cannot use the network in {path}. {error}") from None


def write(nodes: Sequence[Node], path: Path) -> None:
    """Save as BIF. A character that other readers refuse is written as in XML: `_x0020_`."""
    if path.suffix.lower() != ".bif":
        raise InputError(f"A network is saved as BIF: give a name that ends in .bif, not {path}.")
    try:
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            draft = Path(scratch, "network.bif")
            to_pyagrum(nodes, _escape).saveBIF(str(draft))
            draft.replace(path)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None


def _read_with_pyagrum(text: str, suffix: str) -> list[Node]:
    network = gum.BayesNet()
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, f"network{suffix}")
        copy.write_text(text, encoding="utf-8")
        try:
            _READERS[suffix](network, str(copy))
        except gum.GumException as error:
            lines = str(error).replace(f"{copy}:", "line ").replace(str(copy), "it").splitlines()
            reason = next((line for line in lines if "error :" in line), lines[0])
            raise InputError(reason.removeprefix("[pyAgrum] ")) from None
    nodes = []
    for node in sorted(network.nodes()):
        table, states = network.cpt(node), tuple(network.variable(node).labels())
        name, *parents = table.names
        chances = tuple(table.toarray().ravel().tolist())
        nodes.append(Node(name, name, states, tuple(reversed(parents)), chances))
    return nodes


def _escape(name: str) -> str:
    return _UNSAFE.sub(lambda found: f"_x{ord(found[0]):04X}_", name)


def _unescaped(node: Node) -> Node:
    def plain(name: str) -> str:
        return re.sub(r"_x([0-9A-F]{4,5})_", lambda found: chr(int(found[1], 16)), name)

    name, states, parents = plain(node.name), map(plain, node.states), map(plain, node.parents)
    return replace(node, name=name, label=name, states=tuple(states), parents=tuple(parents))
