"""The one progress bar. It shows on a terminal or in a notebook, and only once work is long."""

from __future__ import annotations

import multiprocessing
import sys
from collections.abc import Iterable
from typing import Any

from tqdm import tqdm

# Seconds before a bar appears, and between its updates.
DELAY, INTERVAL = 2.0, 0.25
_FORMAT = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}, about {remaining} left"


def watched() -> bool:
    """Whether a person is likely to be looking. A batch's workers leave the bar to their parent."""
    terminal = sys.stderr is not None and sys.stderr.isatty()
    return (_in_notebook() or terminal) and multiprocessing.parent_process() is None


def bar(name: str, steps: Iterable[Any] | None = None, total: float | None = None) -> tqdm[Any]:
    """Iterate over it, or `update` it. As plain text, it needs no widget in a notebook."""
    return tqdm(
        steps,
        name,
        total,
        # A notebook paints stderr red, and would keep an empty red line once the bar has gone.
        file=sys.stdout if _in_notebook() else sys.stderr,
        disable=not watched(),
        leave=False,
        delay=DELAY,
        mininterval=INTERVAL,
        miniters=0,
        smoothing=0,
        bar_format=_FORMAT,
    )


def _in_notebook() -> bool:
    return type(sys.stdout).__module__.startswith("ipykernel")
