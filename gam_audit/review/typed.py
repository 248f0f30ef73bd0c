"""What reviewers type for a region or an empty answer, on a page or in a sheet."""

from __future__ import annotations

import re
from collections.abc import Mapping

from gam_audit.components.axis import Axis, Region
from gam_audit.components.words import amount, number
from gam_audit.data.names import find_column, fold, letters
from gam_audit.errors import InputError
from gam_audit.report.drawing.scales import padded
from gam_audit.review import blind

WHOLE_CHART = "whole chart"

_RANGES = (
    r"(?:from )?(?P<low>.+?) to (?P<high>.+)",
    r"(?P<low>-?[\d.,]+) ?[-–] ?(?P<high>.+)",
    r"(?:[>≥]=?|above|over|from) ?(?P<low>.+)",
    r"(?:[<≤]=?|below|under) ?(?P<high>.+)",
    r"(?P<low>.+?) ?(?:\+|and above|or more)",
    r"(?=(?P<low>.+))(?P<high>.+)",
)
_NOTHING = re.compile(
    r"""
    (?:there\ (?:is|are)\ |i\ see\ )? (?:no|none|nothing|nil)
        (?:\ (?:obvious|clear|real|really|apparent))?
        (?:\ (?:anomal\w+|abnormal\w*|surpris\w+|unusual|unexpected|odd|strange|wrong|special
            |issues?|problems?|findings?|concerns?|of\ note|to\ (?:note|report|add)))?
        (?:\ (?:here|seen|found|noted|detected))?
    | not\ (?:surprising|unusual|anomalous|an\ anomaly)
    | (?:(?:it|this|all|(?:the\ )?(?:chart|curve))\ )? (?:(?:is|looks|seems|appears)\ )?
        (?:normal|ok|okay|fine|good|plausible|reasonable|unremarkable|(?:as\ )?expected|nad|wnl)
    """,
    re.VERBOSE,
)
_PLACEHOLDERS = {"", "0", "x", "na", "notapplicable", "skip", "unsure", "notsure", "dontknow"}


def is_nothing(text: str) -> bool:
    """Whether this is another way to say "nothing surprising"."""
    return bool(_NOTHING.fullmatch(fold(text).strip(" .!")))


def opens_with_nothing(text: str) -> bool:
    """As in "Normal, risk rises with age", and also in "Normal, but for the dip at 80"."""
    return is_nothing(re.split(r"[,.;:(]| [-–—] ", text)[0])


def is_placeholder(text: str) -> bool:
    """Whether this only fills a cell, as "-" and "n/a" do. It may mean nothing, or not seen."""
    return letters(text) in _PLACEHOLDERS


def region(text: str, axis: Axis) -> Region | None:
    """Parts between semicolons, each a level, a range or the word missing."""
    named = {fold(level) for level in axis.levels}
    if fold(text) not in named and fold(text).removeprefix("the ") in ("", "all", WHOLE_CHART):
        return None
    parts = [text] if fold(text) in named else [p.strip() for p in text.split(";") if p.strip()]
    rest = [part for part in parts if fold(part) != "missing" or "missing" in named]
    missing = len(rest) < len(parts)
    if not axis.numeric:
        levels = {find_column(part, axis.levels, what="level") for part in rest}
        return (
            Region(axis.feature, levels=tuple(sorted(levels)), missing=missing) if parts else None
        )
    if len(rest) > 1:
        raise InputError(f"{text!r} holds two ranges. Give each a row of its own.")
    low, high = _range(fold(rest[0]), axis) if rest else (None, None)
    return on_chart(Region(axis.feature, low, high, missing=missing), axis) if parts else None


def numbers(texts: Mapping[str, str]) -> dict[str, float] | None:
    """The ends of a range, with either decimal mark. None if one is not a bare number."""
    import pyarrow as pa  # Slow to load, and few commands need it.

    from gam_audit.data import numerals

    typed = list(texts.values())
    try:
        ends = numerals.of_texts(typed, numerals.mark_of(pa.array(typed, pa.string())))
    except InputError:
        raise InputError(
            f"In {' to '.join(dict.fromkeys(texts.values()))!r}, a mark could be a decimal or a "
            "thousand. Write 1234, or 1.2340."
        ) from None
    if ends.unit or ends.values.isna().any():
        return None
    return dict(zip(texts, ends.values.tolist(), strict=True))


def written(value: float) -> str:
    """A number that reads only one way: 1.125 could be a thousand, and 1.1250 cannot."""
    return re.sub(r"^-?[1-9]\d{0,2}\.\d{3}(?!\d)", r"\g<0>0", f"{value:.12g}")


def on_chart(region: Region, axis: Axis) -> Region:
    """Refuse a range that misses the chart, since graders would be shown its edge instead."""
    ends = [end for end in (region.low, region.high) if end is not None]
    if ends and axis.numeric:
        drawn, step = padded(axis.edges), blind.step(axis)
        above = region.low is not None and min(ends) > drawn[-1] + step
        below = region.high is not None and max(ends) < drawn[0] - step
        if above or below:
            raise InputError(
                f"{axis.describe(region)} is off the chart: {axis.column.label} runs from "
                f"{number(axis.edges[0], 4)} to {amount(axis.edges[-1], axis.column.unit)}."
            )
    return region


def _range(text: str, axis: Axis) -> tuple[float | None, float | None]:
    bare = re.sub(r"^up to ", "<", text.replace(fold(axis.column.unit), "").strip())
    found = next((m.groupdict() for form in _RANGES if (m := re.fullmatch(form, bare))), {})
    if not found or not (ends := numbers(found)):
        raise InputError(f"{text!r} is not a range. Write it as 5 to 7, above 5, below 5 or 5.")
    return ends.get("low"), ends.get("high")
