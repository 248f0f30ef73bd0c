"""The Bayesian Interchange Format: read as it is found, written so that strict readers take it.

pyAgrum's reader refuses much that is in use: states such as `<5` or `Asy/Patch`, quoted names,
properties, `.5`. It also pads or cuts a table of the wrong length without failing, and
its writer refuses a dot in a name.
"""

from __future__ import annotations

import hashlib
import re
from collections.abc import Sequence
from itertools import product

import numpy as np

from gam_audit.components.graph import Node
from gam_audit.data.names import find_column
from gam_audit.errors import InputError
from gam_audit.models.network.formats import declarations

# A `default` entry of a few letters can fill a table of any size.
MOST_CELLS = 2_000_000
OURS = "gam_audit_"

_IGNORED = re.compile(
    r'("[^"\n]*")|//[^\n]*|/\*.*?(?:\*/|\Z)|(?<=[{;])\s*property\s(?:"[^"\n]*"|[^;"])*+;', re.DOTALL
)
_BLOCK = re.compile(
    r"\s*(?:network\b[^{}]*\{[^{}]*\}"
    r"|variable\s(?P<name>[^{}]+)\{\s*type\s+discrete\s*\[\s*(?P<size>\d{1,9})\s*\]"
    r"\s*\{(?P<states>[^{}]*)\}[\s;]*\}"
    r"|probability\s*\((?P<family>[^{}]*)\)\s*\{(?P<entries>[^{}]*)\})[\s;]*",
    re.IGNORECASE,
)
_ENTRY = re.compile(r"\s*(?:(table)|(default)|\((.*)\))([^()]*)", re.DOTALL)

_KEYWORDS = "network|variable|probability|property|type|discrete|default|table"
_UNSAFE = re.compile(rf"[^\w.-]|^[\d.-]|_(?=x[0-9A-F]{{4}})|^(?=(?:{_KEYWORDS})$).", re.ASCII)


def title(nodes: Sequence[Node]) -> str:
    """A name that tells our files from other people's, and one set of variables from another."""
    names = repr(sorted(node.name for node in nodes))
    return OURS + hashlib.sha256(names.encode()).hexdigest()[:8]


def render(nodes: Sequence[Node]) -> str:
    """A character that other readers refuse is written as in XML: a space is `_x0020_`."""
    states = {
        node.name: [s if re.fullmatch("[0-9]+", s) else _escape(s) for s in node.states]
        for node in nodes
    }
    lines = [f"network {title(nodes)} {{", "}"]
    for name, own in states.items():
        kind = f"  type discrete [ {len(own)} ] {{ {', '.join(own)} }};"
        lines += [f"variable {_escape(name)} {{", kind, "}"]
    for node in nodes:
        given = ", ".join(map(_escape, node.parents))
        lines.append(f"probability ( {_escape(node.name)}{given and ' | '}{given} ) {{")
        rows = product(*(states[parent] for parent in node.parents))
        for row, chances in zip(rows, np.reshape(node.table, (-1, len(node.states))), strict=True):
            numbers = ", ".join(np.format_float_positional(c, trim="0") for c in chances)
            lines.append(f"  ({', '.join(row)}) {numbers};" if row else f"  table {numbers};")
        lines.append("}")
    return "\n".join(lines) + "\n"


def parse(text: str) -> list[Node]:
    """The nodes, in the order of the file. Their probabilities are not checked here."""
    text = _IGNORED.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text).rstrip()
    variables, blocks, position = [], [], 0
    while position < len(text):
        if not (block := _BLOCK.match(text, position)):
            line = text.count("\n", 0, len(text) - len(text[position:].lstrip())) + 1
            raise InputError(f"Line {line} begins no complete discrete variable or table.")
        position = block.end()
        if block["family"]:
            blocks.append((_family(block["family"]), block["entries"]))
        elif block["name"]:
            name, size = _plain(block["name"]), int(block["size"])
            if len(states := _words(block["states"])) != size:
                raise InputError(f"{name!r} declares {size} states and lists {len(states)}.")
            variables.append((name, states))
    return declarations.nodes(variables, blocks, _table, MOST_CELLS)


def _table(name: str, states: list[tuple[str, ...]], entries: str) -> list[float]:
    """Rows that the file leaves out stay at zero, and so fail to sum to one."""
    parents, size, table = states[:-1], len(states[-1]), np.zeros([*map(len, states)])
    given = np.zeros(table.shape[:-1], dtype=bool)
    for entry in filter(str.strip, entries.split(";")):
        found = _ENTRY.fullmatch(entry)
        row = _words(found[3] or "") if found else ()
        if not found or len(row) != (len(parents) if found[3] else 0):
            raise InputError(f"The table of {name!r} has an unclear entry: {entry.strip()[:60]!r}.")
        cell = tuple(
            known.index(find_column(word, known, what=f"state, in the table of {name!r}, called"))
            for word, known in zip(row, parents, strict=False)
        )
        chances = declarations.numbers(name, found[4], table.size if found[1] else size)
        if found[1]:
            table[...] = np.moveaxis(np.reshape(chances, (size, *given.shape)), 0, -1)
        elif found[2]:
            table[~given] = chances
        else:
            table[cell] = chances
        given[cell] |= not found[2]
    return table.ravel().tolist()


def _family(text: str) -> tuple[str, ...]:
    """A node and its parents, from `B | A, C` or the older `"B" "A" "C"`."""
    return tuple(word for side in text.split("|") for word in _words(side)) or ("",)


def _words(text: str) -> tuple[str, ...]:
    """Items set apart by quotes, else by commas, else by spaces."""
    pattern = r'"[^"]*"|[^,"]+' if "," in text else r'"[^"]*"|[^\s"]+'
    return tuple(_plain(word) for word in re.findall(pattern, text) if word.strip())


def _escape(name: str) -> str:
    return _UNSAFE.sub(lambda found: f"_x{ord(found[0]):04X}_", name)


def _plain(word: str) -> str:
    escaped = r"_x(?!D[89A-F]\w\w_)((?:10|[1-9A-F])?[0-9A-F]{4})_"
    return re.sub(escaped, lambda found: chr(int(found[1], 16)), word.strip().strip('"'))
