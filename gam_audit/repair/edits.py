"""The edits file: TOML that a person reads, changes and signs off.

Each `[[edit]]` has an `action`, a `feature`, perhaps a `reason`, and these keys:

    flatten: low or high        Holds the score at which that tail starts.
    flatten: low, high; levels  Gives them the score of their neighbours, or of the other levels.
    flatten: missing = true     Gives rows with and without a value the same average.
    flatten: no key; pair       Makes the whole term level.
    flatten: to                 With any of these, sets the score, on the model's own scale.
    bridge: low, high           Draws a straight line between them.
    monotone: direction         The nearest curve that goes only `"up"` or `"down"`, weighted by
                                rows; with `low` or `high`, in that range alone.
    missing: value; low, high   Reads the value or the range as missing, and refits. Audits go on
                                listing a range until the table itself is corrected.
    drop                        Leaves the feature out, and refits.

Edits act on whole bins, and on every class of a multiclass model. An edit to a curve leaves that
feature's pairs alone. If the audit has two EBMs, a first line `model = "imported"` or `model =
"ebm"` picks one.
"""

from __future__ import annotations

import json
import tomllib
from collections.abc import Sequence
from math import inf
from pathlib import Path
from typing import Literal, Self

from pydantic import FiniteFloat, ValidationError, model_validator

from gam_audit import output
from gam_audit.components.axis import Region
from gam_audit.components.words import number, printable
from gam_audit.data.column import Direction
from gam_audit.data.text import read_text
from gam_audit.errors import InputError
from gam_audit.options import Options, reason_for

Action = Literal["flatten", "bridge", "monotone", "missing", "drop"]

# The keys that each action needs, and those that it may also have.
_KEYS: dict[Action, tuple[set[str], set[str]]] = {
    "flatten": (set(), {"low", "high", "levels", "missing", "pair", "to"}),
    "bridge": ({"low", "high"}, set()),
    "monotone": ({"direction"}, {"low", "high"}),
    "missing": (set(), {"value", "low", "high"}),
    "drop": (set(), set()),
}
_GUIDE = """\
# Edits proposed by gam-audit. Change or delete any of them; none takes effect without --apply.
#
# flatten   make a region level: low and/or high, levels, or missing = true; else the whole term
# bridge    draw a straight line from low to high
# monotone  let the curve go only "up" or only "down"
# missing   read a value, or all from low to high, as missing, and fit again
# drop      leave a feature out, and fit again
"""


class Edit(Options):
    """One change to a model. Values are in the feature's own unit."""

    action: Action
    feature: str
    pair: str | None = None
    low: FiniteFloat | None = None
    high: FiniteFloat | None = None
    levels: tuple[str, ...] = ()
    missing: bool = False
    to: FiniteFloat | None = None
    direction: Direction | None = None
    value: FiniteFloat | str | None = None
    reason: str = ""

    @model_validator(mode="after")
    def _suits_its_action(self) -> Self:
        given = self.model_dump(exclude_defaults=True).keys() - {"action", "feature", "reason"}
        needed, allowed = _KEYS[self.action]
        if needed - given:
            raise ValueError(f"{self.action} needs {' and '.join(sorted(needed - given))}")
        if given - needed - allowed:
            raise ValueError(f"{self.action} takes no {min(given - needed - allowed)}")
        if self.action == "missing" and ("value" in given) == bool(given & {"low", "high"}):
            raise ValueError("missing needs either value, or low and/or high")
        if self.low is not None and self.high is not None and self.low > self.high:
            raise ValueError("low is above high")
        return self

    @property
    def refits(self) -> bool:
        """Other terms were fitted around a leak or a false value, so editing one is not enough."""
        return self.action in ("missing", "drop")

    @property
    def region(self) -> Region:
        return Region(self.feature, self.low, self.high, self.levels, self.missing)

    @property
    def span(self) -> tuple[float, float]:
        return -inf if self.low is None else self.low, inf if self.high is None else self.high

    @property
    def words(self) -> str:
        name = self.feature if self.pair is None else f"{self.feature} × {self.pair}"
        ends = (("from", self.low), ("up to", self.high))
        place = [f"{word} {number(end, 4)}" for word, end in ends if end is not None]
        cells = [*self.levels, *["missing"] * self.missing]
        where = "".join(f" {part}" for part in place) + (f" at {', '.join(cells)}" * bool(cells))
        value = number(self.value, 6) if isinstance(self.value, float) else self.value
        read = f"{name}{where}" if value is None else f"{value} in {name}"
        return {
            "flatten": f"Flatten {name}{where}",
            "bridge": f"Bridge {name}{where}",
            "monotone": f"Make {name} go only {self.direction}{where}",
            "missing": f"Read {read} as missing, and refit",
            "drop": f"Drop {name}, and refit",
        }[self.action]


class Edits(Options):
    """`model` is the id of the model to edit, for an audit that has several."""

    model: str | None = None
    edit: tuple[Edit, ...] = ()


def read(path: Path) -> Edits:
    if not path.exists():
        raise InputError(f"There is no file {path}. Write one with --findings.")
    edits = parse(read_text(path), path)
    if not edits.edit:
        raise InputError(f"{path} holds no edits.")
    return edits


def parse(toml: str, path: Path | None) -> Edits:
    try:
        return Edits.model_validate(tomllib.loads(toml))
    except ValidationError as error:
        first = error.errors()[0]
        place = " ".join(str(part + 1 if isinstance(part, int) else part) for part in first["loc"])
        raise InputError(f"In {path}, {place}: {reason_for(error)}.") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}.") from None


def text(edits: Edits) -> str:
    blocks = [_GUIDE, *([f"model = {_toml(edits.model)}\n"] if edits.model else [])]
    for edit in edits.edit:
        keys = edit.model_dump(exclude_defaults=True)
        lines = "".join(f"{key} = {_toml(value)}\n" for key, value in keys.items())
        blocks.append(f"# {printable(edit.words)}\n[[edit]]\n{lines}")
    return "\n".join(blocks)


def write(edits: Edits, path: Path) -> None:
    """Never over a file that says something else: a person may have worked on it."""
    content = text(edits).encode()
    if path.exists() and path.read_bytes() != content:
        raise InputError(f"{path} exists already. Name another with --edits, or delete it.")
    output.write_file(path, content)


def _toml(value: str | float | bool | Sequence[str]) -> str:
    """JSON's values are TOML's too, but for one control character."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
