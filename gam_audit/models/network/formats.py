"""Network files. None of these formats can hold code."""

from __future__ import annotations

import tempfile
from collections.abc import Sequence
from pathlib import Path

from gam_audit.components.graph import Node
from gam_audit.data.delimited import decode
from gam_audit.data.names import listed
from gam_audit.errors import InputError
from gam_audit.models.network import bif, xdsl
from gam_audit.models.network.nodes import checked

# Each format's own reader is called by name: pyAgrum's general one would unpickle a .pkl file.
# UAI is left out: it has no names, and pyAgrum orders its parents otherwise than the standard.
_READERS = {".bifxml": "loadBIFXML", ".xmlbif": "loadBIFXML", ".net": "loadNET", ".dsl": "loadDSL"}
_PARSERS = {".bif": bif.parse, ".xdsl": xdsl.parse}
SUFFIXES = (*_PARSERS, *_READERS)
MOST_BYTES = 50_000_000
MOST_NODES = 500


def read(path: Path, encoding: str | None = None) -> tuple[Node, ...]:
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise InputError(f"{path} is not a network file. These end in {listed(SUFFIXES, 'or')}.")
    try:
        if path.stat().st_size > MOST_BYTES:
            raise InputError(f"It is larger than {MOST_BYTES // 1_000_000} MB.")
        if not (raw := path.read_bytes()):
            raise InputError("It is empty.")
        text = decode(raw, encoding).replace("\r\n", "\n").replace("\r", "\n")
        nodes = _PARSERS[suffix](text) if suffix in _PARSERS else _read_with_pyagrum(text, suffix)
        if len(nodes) > MOST_NODES:
            raise InputError(f"It has {len(nodes):,} variables, and the limit is {MOST_NODES}.")
        return checked(nodes)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except InputError as error:
        raise InputError(f"Cannot use the network in {path}. {error}") from None


def write(nodes: Sequence[Node], path: Path) -> None:
    if path.suffix.lower() != ".bif":
        raise InputError(f"A network is saved as BIF: give a name that ends in .bif, not {path}.")
    try:
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            draft = Path(scratch, "network.bif")
            draft.write_text(bif.render(nodes), encoding="ascii")
            draft.replace(path)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None


def _read_with_pyagrum(text: str, suffix: str) -> list[Node]:
    import pyagrum as gum  # Slow to load, and most audits never need it.

    network = gum.BayesNet()
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, f"network{suffix}")
        copy.write_text(text, encoding="utf-8")
        try:
            getattr(network, _READERS[suffix])(str(copy))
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
