"""Arrays of numbers, and how they are stored in JSON."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import PlainSerializer, PlainValidator

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]


def _read(nested: object) -> Floats:
    return np.array(nested, dtype=float)


def _write(grid: Floats) -> object:
    """Nested lists with null for NaN. Seven digits keep counts whole and files small."""
    cells = [
        None if not np.isfinite(x) else int(x) if x.is_integer() else float(f"{x:.7g}")
        for x in grid.astype(float).ravel().tolist()
    ]
    return np.array(cells, dtype=object).reshape(grid.shape).tolist()


Grid = Annotated[Floats, PlainValidator(_read), PlainSerializer(_write)]


def runs(mask: Mask) -> list[list[int]]:
    """The start and stop of each stretch of true values."""
    return np.flatnonzero(np.diff(mask, prepend=False, append=False)).reshape(-1, 2).tolist()
