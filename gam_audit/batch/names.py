"""A folder name for each audit, distinct even where the file system ignores case."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

_RESERVED = re.compile(r"index\.html|findings\.csv|(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.I)
_LONGEST = 60


def assign(choices: Sequence[Sequence[str]]) -> list[str]:
    """Give each audit the first of its choices that no other wants; failing that, a number."""
    options = [[_safe(choice) for choice in own] for own in choices]
    while True:
        wanted = Counter(own[0].casefold() for own in options)
        clashing = [own for own in options if wanted[own[0].casefold()] > 1 and len(own) > 1]
        if not clashing:
            break
        for own in clashing:
            del own[0]

    names, taken = [], set(wanted)
    for name, *_ in options:
        if wanted[name.casefold()] > 1:
            numbered = (f"{name}-{n}" for n in range(1, len(taken) + 2))
            name = next(free for free in numbered if free.casefold() not in taken)
            taken.add(name.casefold())
        names.append(name)
    return names


def _safe(text: str) -> str:
    name = re.sub(r"[^\w.]+", "-", unicodedata.normalize("NFC", text)).strip("-.")
    if len(name) > _LONGEST:
        # What tells long names apart, a site or a version, is usually at the end.
        name = f"{name[: _LONGEST // 2]}-{name[-_LONGEST // 2 :]}"
    return f"audit-{name}".rstrip("-") if not name or _RESERVED.fullmatch(name) else name
