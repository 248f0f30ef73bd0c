"""Matching names and labels as people type them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from gam_audit.errors import InputError

POOLED = "Other (rare values)"
YES_NO = {
    **dict.fromkeys(("no", "n", "false", "0"), "no"),
    **dict.fromkeys(("yes", "y", "true", "1"), "yes"),
}


def fold(text: str) -> str:
    """A form shared by spellings that differ in case, spacing, or a final `.` or `.0`."""
    folded = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    return re.sub(r"^(-?\d+)[.,]0+$|(?<=\w)\.$", r"\1", folded)


def letters(text: str) -> str:
    """A form shared by `Time order`, `time_order` and `TimeOrder`."""
    return re.sub(r"[\W_]+", "", fold(text))


def find_column(name: str, names: Iterable[str], *, what: str = "column") -> str:
    """The one of `names` that `name` means: itself, or the same in another case or spacing."""
    known = list(names)
    if name in known:
        return name
    same = [other for other in known if fold(other) == fold(name)]
    if len(same) == 1:
        return same[0]
    if same:
        raise InputError(f"{name!r} could be the {what} {listed(same, 'or')}. Type it exactly.")
    folded = {fold(other): other for other in known}
    near = get_close_matches(fold(name), folded, n=1)
    hint = f"Did you mean {folded[near[0]]!r}?" if near else f"There are {listed(known)}."
    raise InputError(f"There is no {what} {name!r}. {hint if known else ''}".rstrip())


def listed(names: Iterable[str], joiner: str = "and", most: int = 8) -> str:
    """Names for a one-line message: 'a', 'b' and 3 more."""
    shown = [repr(name if len(name) <= 60 else name[:59] + "…") for name in names]
    if len(shown) > most:
        shown[most:] = [f"{len(shown) - most:,} more"]
    return f" {joiner} ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def distinct(names: Iterable[object]) -> list[str]:
    """Usable column names: trimmed text, with blanks named by position and repeats numbered."""
    texts = [
        " ".join(unicodedata.normalize("NFC", str(name)).split()) or f"column {position}"
        for position, name in enumerate(names, 1)
    ]
    taken, copies, result = set(texts), dict.fromkeys(texts, 0), []
    for text in texts:
        copies[text] += 1
        name = text
        while copies[text] > 1 and (name := f"{text} ({copies[text]})") in taken:
            copies[text] += 1
        result.append(name)
    return result


def match(texts: Sequence[str], levels: Sequence[tuple[str, str]]) -> list[str | None]:
    """The label of the (code, label) pair that each text spells, if there is one."""
    exact = {label: label for _, label in levels} | dict(levels)
    folded = {fold(text): label for text, label in exact.items()}
    answers = {YES_NO.get(key, ""): label for key, label in folded.items()}
    if len(levels) > 2:
        answers = {}
    return [
        exact.get(text) or folded.get(fold(text)) or answers.get(YES_NO.get(fold(text), "?"))
        for text in texts
    ]
