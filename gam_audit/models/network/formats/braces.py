"""The formats of blocks in braces: Hugin's NET, and GeNIe's older DSL.

pyAgrum's readers cut a table that is too long without failing, and refuse Hugin's `class` form.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from gam_audit.components.graph import Node
from gam_audit.errors import InputError
from gam_audit.models.network.formats import declarations

# A string, a comment, a mark, or a run of anything else.
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"?|(?:%|//)[^\n]*|[{};]|[^"%/{};]+|/', re.DOTALL)
_ITEM = re.compile(r'"((?:[^"\\]|\\.)*+)"|([^\s(),"]+)', re.DOTALL)
_NOT_CHANCE = {"continuous", "decision", "utility", "function", "instance", "temporal"}


@dataclass(frozen=True, slots=True)
class _Braces:
    """`head { key = value; ... }`, with any blocks inside it."""

    head: list[str]
    values: dict[str, str] = field(default_factory=dict)
    blocks: list[_Braces] = field(default_factory=list)

    def items(self, key: str) -> list[str]:
        return [quoted or bare for quoted, bare in _ITEM.findall(self.values.get(key, ""))]

    def numbers(self, key: str) -> str:
        return self.values.get(key, "").replace("(", " ").replace(")", " ")


def hugin(text: str) -> list[Node]:
    """A plain network, or one class that holds no instance of another."""
    variables, tables = [], []
    for block in _blocks(text):
        kind, *names = block.head or [""]
        if kind in _NOT_CHANCE:
            raise InputError(f"It has {' '.join(block.head[:3])!r}; only discrete nodes are read.")
        if kind in ("node", "discrete") and names:
            states = block.items("states")
            variables.append((names[-1], states if any(states) else block.items("state_values")))
        elif kind == "potential" and names:
            tables.append((names, block.numbers("data")))
    return declarations.nodes(variables, tables)


def dsl(text: str) -> list[Node]:
    variables, tables = [], []
    for block in _blocks(text):
        # GeNIe lists every node once more, with the cost of observing it.
        if block.head[:1] == ["node"] and "COSTS" not in block.values:
            name, kind = block.head[-1], block.values.get("TYPE", "CPT")
            if kind != "CPT":
                raise InputError(f"{name!r} is a {kind[:30]!r} node. Convert it to a plain table.")
            own = next((part for part in block.blocks if part.head == ["DEFINITION"]), block)
            variables.append((name, own.items("NAMESTATES")))
            tables.append(([name, *block.items("PARENTS")], own.numbers("PROBABILITIES")))
    return declarations.nodes(variables, tables)


def _blocks(text: str) -> Iterator[_Braces]:
    """Every block as it closes, however deep it lies."""
    open_blocks, pending = [_Braces([])], list[str]()
    for found in _TOKEN.finditer(text):
        token = found[0]
        if token not in ("{", "}", ";"):
            pending += [token] * (not token.startswith(("%", "//")))
            continue
        statement, pending = "".join(pending), []
        if token == "{":
            block = _Braces(re.findall(r"[^\s()|=,]+", statement))
            open_blocks[-1].blocks.append(block)
            open_blocks.append(block)
            continue
        key, _, value = statement.partition("=")
        open_blocks[-1].values[key.strip()] = value.strip()
        if token == "}":
            if len(open_blocks) == 1:
                line = text.count("\n", 0, found.start()) + 1
                raise InputError(f"Line {line} closes a block that was never opened.")
            yield open_blocks.pop()
    if len(open_blocks) > 1:
        raise InputError("It is cut short: a block is never closed.")
