"""Network files. None of these formats can hold code."""

from __future__ import annotations

import gzip
import zlib
from collections.abc import Sequence
from pathlib import Path

from gam_audit import output
from gam_audit.components.graph import Node
from gam_audit.data.names import listed
from gam_audit.data.text import decode, format_of
from gam_audit.errors import InputError
from gam_audit.models.network.formats import bif, braces, markup
from gam_audit.models.network.nodes import validated

# UAI is left out: it has no names, and programs disagree on the order of its parents.
_PARSERS = {
    ".bif": bif.parse,
    ".bifxml": markup.xmlbif,
    ".xmlbif": markup.xmlbif,
    ".xdsl": markup.xdsl,
    ".net": braces.hugin,
    ".dsl": braces.dsl,
}
SUFFIXES = (*_PARSERS, *(f"{suffix}.gz" for suffix in _PARSERS))
MOST_BYTES = 50_000_000
MOST_NODES = 500


def read(path: Path, encoding: str | None = None) -> tuple[Node, ...]:
    if (parse := _PARSERS.get(format_of(path))) is None:
        raise InputError(f"{path} is not a network file. These end in {listed(_PARSERS, 'or')}.")
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            raw = file.read(MOST_BYTES + 1)
        if len(raw) > MOST_BYTES:
            raise InputError(f"It is larger than {MOST_BYTES // 1_000_000} MB.")
        if not raw:
            raise InputError("It is empty.")
        nodes = parse(decode(raw, encoding).replace("\r\n", "\n").replace("\r", "\n"))
        if len(nodes) > MOST_NODES:
            raise InputError(f"It has {len(nodes):,} variables, and the limit is {MOST_NODES}.")
        return validated(nodes)
    except (gzip.BadGzipFile, zlib.error, EOFError):
        raise InputError(f"Cannot read {path}: it is damaged, or not gzipped.") from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except InputError as error:
        raise InputError(f"Cannot use the network in {path}. {error}") from None


def write(nodes: Sequence[Node], path: Path) -> None:
    if path.suffix.lower() != ".bif":
        raise InputError(f"A network is saved as BIF: give a name that ends in .bif, not {path}.")
    content = bif.render(nodes).encode("ascii")
    output.write_file(path, content, mark=f"network {bif.OURS}", job=bif.title(nodes))
