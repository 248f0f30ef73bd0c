"""Who gets which tasks, and in what order."""

from __future__ import annotations

import hashlib
from collections import deque
from collections.abc import Iterable, Sequence

from gam_audit.review.study import Item


def shuffled(names: Iterable[str], *salt: object) -> list[str]:
    """An order fixed by the names and the salt alone, with no trace of the order they came in."""
    return sorted(names, key=lambda name: hashlib.sha256(repr((salt, name)).encode()).digest())


def deal(
    tasks: Iterable[str], reviewers: Sequence[str], cap: int | None, overlap: int, seed: int
) -> dict[str, list[str]]:
    """At most `cap` tasks each, dealt so that each goes to at least `overlap` reviewers or to none.

    The reviewers are reshuffled after each round, so that the same few are not always paired.
    """
    deck = shuffled(tasks, seed, "share")
    if cap is None or cap >= len(deck) or not reviewers:
        return {name: deck.copy() for name in reviewers}
    places = cap * len(reviewers)
    deck = deck[: places // min(overlap, len(reviewers))]
    hands: dict[str, list[str]] = {name: [] for name in reviewers}
    waiting: deque[str] = deque()
    for i, task in enumerate(deck):
        takers: list[str] = []
        for _ in range(places // len(deck) + (i < places % len(deck))):
            if not waiting:
                waiting.extend(sorted(shuffled(reviewers, seed, task), key=takers.__contains__))
            takers.append(waiting.popleft())
            hands[takers[-1]].append(task)
    return hands


def in_order(items: Sequence[Item], reviewer: str, seed: int) -> list[str]:
    """One reviewer's own order. Items stay together by chart, so that each is read only once."""
    chart_of = {item.id: item.chart for item in items}
    turn = {chart: i for i, chart in enumerate(shuffled({*chart_of.values()}, seed, reviewer))}
    return sorted(shuffled(chart_of, seed, reviewer), key=lambda id: turn[chart_of[id]])
