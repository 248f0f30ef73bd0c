"""Lengths of time as people type them: 180, 30d, 6 months, 1y."""

import re
from datetime import timedelta
from math import floor, inf

# The Julian year, of which a month is a twelfth.
_DAYS = {
    "minutes": 1 / 1440,
    "hours": 1 / 24,
    "days": 1,
    "weeks": 7,
    "months": 365.25 / 12,
    "years": 365.25,
}
_SPELLINGS = {
    "minutes": "min(?:ute)?s?",
    "hours": "h|h(?:ou)?rs?",
    "days": "d|days?",
    "weeks": "w|w(?:ee)?ks?",
    "months": "m|mos?|m(?:on)?ths?",
    "years": "y|y(?:ea)?rs?",
}
_CALENDAR = {"months", "years"}
# Thirty days pass for a month, and 360 for a year.
_SLACK = 0.02


def unit_of(text: str) -> str | None:
    """The unit of time that a word spells, if it is one."""
    word = text.strip(" .()[]").lower()
    return next((unit for unit, forms in _SPELLINGS.items() if re.fullmatch(forms, word)), None)


def parse(typed: object) -> tuple[float, str | None]:
    """A positive number, and its unit if one follows."""
    if isinstance(typed, timedelta):
        typed = f"{typed / timedelta(days=1)} days"
    parts = re.fullmatch(r"\+?((?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)[\s-]*(\D*)", str(typed).strip())
    if not parts or not 0 < float(parts[1]) < inf or (parts[2] and not unit_of(parts[2])):
        raise ValueError(f"{typed!r} is no length of time; examples are 180, 30d, 6 months and 1y")
    return float(parts[1]), unit_of(parts[2])


def convert(number: float, unit: str, to: str) -> float:
    """The same time in another unit, as a study would count it: a year is 365 days or 52 weeks.

    Follow-up that ends at a year ends on day 365, and nobody would be left by 365.25.
    """
    exact = float(f"{number * _DAYS[unit] / _DAYS[to]:.10g}")
    if (unit in _CALENDAR) == (to in _CALENDAR):
        return exact
    whole = floor(exact) if unit in _CALENDAR else round(exact)
    return float(whole if abs(whole - exact) <= _SLACK * exact else f"{exact:.3g}")
