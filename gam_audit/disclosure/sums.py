"""The groups of rows over which something has been summed, and how to find one that is near."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from gam_audit.components.grid import Indices, Mask

Bits = NDArray[np.uint8]


class Sums:
    """Groups of rows, among which those fewer than `min_cell` patients apart are found at once.

    The patients are dealt into `min_cell` hands. Two groups that differ by fewer patients must
    agree on one whole hand, so each group is indexed by its hands, and none is compared with all.
    """

    def __init__(self, patients: Indices, min_cell: int) -> None:
        hand = patients % min_cell
        order, sizes = np.argsort(hand, kind="stable"), np.bincount(hand)
        dealt = np.arange(sizes.max()) < sizes[:, None]
        self._rows = np.zeros(dealt.shape, dtype=np.intp)
        self._rows[dealt] = order
        self._everyone = np.packbits(dealt, axis=1)
        self._bits = np.empty(len(order), dtype=np.intp)  # Where each row lies in a group's bits.
        self._bits[order] = np.flatnonzero(np.unpackbits(self._everyone))
        self._groups: list[Bits] = []
        self._index: dict[int, list[int]] = defaultdict(list)
        self.add(self._everyone)

    def unions(self, cells: Indices, groups: Mask) -> Iterator[Bits]:
        """The rows of each of `groups` (groups by cells), from the cell of each row."""
        dealt = cells.take(self._rows)
        for group in groups:
            yield np.packbits(group.take(dealt), axis=1) & self._everyone

    def add(self, group: Bits) -> None:
        """The sum over all the other rows follows, since the total is known."""
        for key in (*_keys(group), *_keys(group ^ self._everyone)):
            self._index[key].append(len(self._groups))
        self._groups.append(group)

    def differences(self, group: Bits, most: int) -> Iterator[Mask]:
        """Each set of `most` rows or fewer that parts a group from an earlier one, or its rest."""
        near = sorted({place for key in _keys(group) for place in self._index.get(key, ())})
        if not near:
            return
        gaps, rows = np.array([self._groups[place] for place in near]) ^ group, len(self._bits)
        apart = np.bitwise_count(gaps).sum(axis=(1, 2), dtype=int)
        for place in np.flatnonzero(np.minimum(apart, rows - apart) <= most):
            odd = np.unpackbits(gaps[place]).view(bool).take(self._bits)
            yield odd ^ (2 * apart[place] > rows)


def _keys(group: Bits) -> Iterator[int]:
    return (hash((place, hand.tobytes())) for place, hand in enumerate(group))
