"""Numbers and names as they are written for people, the same in every prompt and page."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from gam_audit.data.adverse import adverse
from gam_audit.data.column import Column, Outcome
from gam_audit.data.names import YES_NO, fold

# Names of an outcome that would tell a reader nothing.
VAGUE = frozenset({"class", "event", "label", "outcome", "result", "status", "target", "y"})


def number(value: float, digits: int = 3) -> str:
    """`digits` significant digits, never fewer than the whole part has: 7.35, 0.0421, 250,000."""
    if abs(value) >= 10 ** (digits - 1):
        return f"{value:,.0f}" if abs(value) >= 10_000 else f"{value:.0f}"
    if 0 < abs(value) < 1e-6:
        return f"{value:.{digits - 1}e}"
    return np.format_float_positional(value + 0.0, precision=digits, fractional=False, trim="-")


def amount(value: float, unit: str = "", digits: int = 4) -> str:
    """A value of a feature with its unit: 5.2 mg/dL."""
    return f"{number(value, digits)} {unit}".rstrip()


def quoted(level: str) -> str:
    """A level in a sentence. A number needs no quotes."""
    return level if re.fullmatch(r"-?\d+(\.\d+)?", level) else f"“{level}”"


def either(words: Sequence[str], joint: str = "or") -> str:
    """Such as "a, b or c"."""
    return f" {joint} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def is_harm(name: str) -> bool:
    """Whether a name, such as "Death in hospital", speaks of a bad event and of nothing good."""
    words = re.findall(r"[^\W_]+", fold(name))
    return any(adverse(("", word)) == 1 for word in words) and not {"no", "not", "free"} & {*words}


def telling(level: str | None) -> str:
    """An outcome's class, unless it only says that the outcome happened."""
    return "" if level is None or YES_NO.get(fold(level)) == "yes" else level


def chance_of(outcome: Column, level: str | None) -> str:
    """What to call a class's probability. It is a "risk" only where it is not plainly otherwise."""
    if not (level := telling(level)):
        plain = is_harm(outcome.label) or fold(outcome.label) in VAGUE
        return "risk" if plain else f"the chance of “{outcome.label}”"
    if adverse(("", level)) == 1:
        return "risk"
    # A bare code or a "no" means nothing without its column.
    if len(level) < 3 or level == quoted(level):
        return f"the chance that {outcome.label} is {quoted(level)}"
    return f"the chance of “{level}”"


def by_horizon(outcome: Outcome | None) -> str:
    """What to say after a risk: " by 365 days", or nothing if the outcome has no follow-up."""
    followup = outcome.followup if outcome else None
    if followup is None or followup.horizon is None:
        return ""
    return f" by {moment(followup.horizon, followup.column.unit)}"


def moment(time: float, unit: str) -> str:
    """A time of follow-up: "365 days", or "follow-up time 365" if it has no unit."""
    return "follow-up time " * (not unit) + amount(time, unit)


def percent(share: float) -> str:
    """A share from 0 to 1, with a decimal only where it is small: 34%, 2.5%."""
    if 0 < share < 0.0005:
        return "under 0.1%"
    return f"{share:.0%}" if share >= 0.0995 or share == 0 else f"{share:.1%}"


def roundest(low: float, high: float) -> float:
    """The number with the fewest digits in a range, a final 5 counting as half a digit."""
    if low <= 0 <= high:
        return 0.0
    middle = (low + high) / 2
    top = int(np.floor(np.log10(abs(middle)))) + 1
    for exponent in range(top, top - 15, -1):
        for step in (10.0**exponent, 10.0**exponent / 2):
            value = float(f"{round(middle / step) * step:.15g}")
            if low <= value <= high:
                return value
    return middle


def figures(value: float) -> float:
    """Significant figures, a final 5 counting as half of one: 140 has 2, and 35 has 1.5."""
    written = f"{abs(value):.5e}".split("e")[0].replace(".", "").rstrip("0")
    return len(written) - 0.5 * written.endswith("5")


def is_round(value: float) -> bool:
    """Whether a protocol might name this number: 2, 35, 140 or 1.5, and not 37 or 143."""
    return figures(value) <= (2 if abs(value) >= 100 else 1.5)


def counted(n: float, noun: str = "", plural: str = "") -> str:
    """A count with its noun: 1 finding, 9,105 patients."""
    return f"{n:,.0f} {noun if n == 1 or not noun else plural or noun + 's'}".rstrip()


def printable(text: str) -> str:
    """One line with no character that a terminal would act on."""
    spaced = (" " if letter.isspace() else letter for letter in text)
    return "".join(letter for letter in spaced if not unicodedata.category(letter).startswith("C"))
