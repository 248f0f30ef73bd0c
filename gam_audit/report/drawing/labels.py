"""Fitting words into the room that a drawing has for them."""

from __future__ import annotations

import textwrap
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import takewhile


@dataclass(frozen=True, slots=True)
class Label:
    """A name, and the lines that stand for it."""

    name: str
    lines: tuple[str, ...]

    @property
    def cut(self) -> bool:
        return "…" in "".join(self.lines)


def fitted(names: Sequence[str], width: float, most: int) -> list[Label]:
    """Each name in at most `most` lines. Names that would be cut alike lose what they share."""
    texts = {name: name for name in names}
    while True:
        lines = {name: tuple(wrap(text, width, most)) for name, text in texts.items()}
        alike = defaultdict(list)
        for name, drawn in lines.items():
            alike[drawn].append(name)
        shorter: dict[str, str] = {}
        for drawn, group in alike.items():
            shared = _shared_start([texts[name] for name in group])
            kept = len("".join(drawn)) // 3
            resume = max(shared.rfind(" ") + 1, len(shared) - kept)
            if len(group) > 1 and resume > kept + 1:
                shorter |= {name: f"{shared[:kept]}…{texts[name][resume:]}" for name in group}
        if not shorter:
            return [Label(name, lines[name]) for name in names]
        texts |= shorter


def _shared_start(texts: Sequence[str]) -> str:
    same = takewhile(lambda letters: len(set(letters)) == 1, zip(*texts, strict=False))
    return "".join(letters[0] for letters in same)


def width_of(words: str) -> float:
    """A generous guess, since the reader's font is unknown."""
    return sum(map(_letter_width, words))


@cache
def _letter_width(letter: str) -> float:
    if letter in " .,:;'|!iljtfr()I/-":
        return 4.0
    if letter in "mwMW%@…" or unicodedata.east_asian_width(letter) in "WF":
        return 12.0
    return 8.4 if letter.isupper() else 7.3


def wrap(words: str, width: float, most: int) -> list[str]:
    """At most `most` lines that fit, the last ending in an ellipsis if words are left over."""
    words = " ".join(words[:400].split())
    if width_of(words) <= width:
        return [words]
    letters = max(2, int(len(words) * width / width_of(words)) + 2)
    while True:
        lines = textwrap.wrap(words, letters)
        if len(lines) > most:
            rest = " ".join(lines[most - 1 :])
            lines[most - 1 :] = [rest[: letters - 1].rstrip() + "…"]
        if letters == 2 or max(map(width_of, lines)) <= width:
            return lines
        letters -= 1
