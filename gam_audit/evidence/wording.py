"""What the statistics alone can say of a pattern, in words that a clinician might use."""

from __future__ import annotations

import numpy as np

from gam_audit.components.component import Quantity
from gam_audit.components.finding import Account, Cause, Kind, Size
from gam_audit.components.words import number

_RATIOS = {"log-odds": "odds ratio", "log": "ratio of means"}


def size_words(size: Size, quantity: Quantity) -> str:
    """Such as "odds ratio 2.1 (95% CI 1.6 to 2.8)" or "difference 3.2 mmHg"."""
    ratio = _RATIOS.get(quantity.scale)
    if quantity.kind == "association" and quantity.scale == "log":
        ratio = "ratio"

    known = [value for value in (size.value, size.lower, size.upper) if value is not None]
    values = np.exp(np.clip(known, -12, 12)).tolist() if ratio else known
    # A third digit where two would give "1.1 (95% CI 1.1 to 1.1)".
    digits = 2 if len({number(value, 2) for value in values}) == len(set(values)) else 3
    shown, *ends = (number(value, digits) for value in values)
    unit = quantity.response.unit if quantity.kind in ("effect", "slope") and not ratio else ""
    words = f"{ratio or 'difference'} {shown} {unit}".rstrip()
    return f"{words} (95% CI {ends[0]} to {ends[1]})" if len(ends) == 2 else words


def subject(quantity: Quantity) -> str:
    """What rises and falls along an effect's curve."""
    return "risk" if quantity.scale == "log-odds" else "the outcome"


def account(kind: Kind, cause: Cause = "unknown") -> Account:
    """The usual story behind a kind of pattern; a spike's depends on its cause."""
    explanation, check, repair = (
        _SPIKES.get(cause, _STORIES[kind]) if kind == "spike" else _STORIES[kind]
    )
    return Account(explanation, cause, check, repair)


_STORIES: dict[Kind, tuple[str, str, str]] = {
    "jump": (
        "Biology seldom changes at one exact value. A step like this often marks the point at "
        "which patients are treated, admitted or recorded differently.",
        "Look for a guideline, order set or eligibility rule with this threshold.",
        "If care explains the step, bridge it, so that the model does not credit the value with "
        "the effect of the treatment.",
    ),
    "reversal": (
        "More extreme values should not be safer. Such patients often get stronger treatment, or "
        "are a different group, such as people with a stable chronic condition.",
        "Compare the treatment and history of patients past the peak with those at it.",
        "Flatten the curve past the peak, or make it monotone.",
    ),
    "spike": (
        "Patients with exactly this value differ from those just beside it, so it may be a code "
        "or a default and not a measurement.",
        "Ask how this value gets into the record, and whether the column is really a set of codes.",
        "Treat the value as missing, or the column as categories.",
    ),
    "missingness": (
        "Whether this was recorded says something about the patient. The model is learning who "
        "gets measured, which changes between wards and over time.",
        "Ask when this is left blank, and whether that is known at the time of prediction.",
        "If practice will differ where the model is used, flatten the effect of being missing.",
    ),
    "leakage": (
        "This gives the outcome away. It was probably recorded after the outcome or derived from "
        "it, and will not be there when a prediction is needed.",
        "Find out when this is recorded, relative to the outcome.",
        "Drop the column, or the patients whose outcome was already settled, and fit again.",
    ),
    "paradox": (
        "The direction is not the one expected. These patients may get different care, or the "
        "comparison may be distorted by what else the model holds equal.",
        "Compare the care and the other risk factors of these patients with the rest.",
        "Do not read this effect as advice. Make it monotone or remove it if it would steer care.",
    ),
    "interaction": (
        "The effect is not the same for everyone, so one figure would mislead for some patients.",
        "Ask whether treatment or measurement differs between these groups.",
        "Keep it if it makes clinical sense; otherwise look for what sets the groups apart.",
    ),
    "dependence": (
        "These two go together in a way that the rest of the network does not explain.",
        "Look for a shared cause that is not in the table, or a shared way of recording them.",
        "Add the link or the missing variable to the network.",
    ),
}

_AS_MISSING = "Treat the value as missing and fit again."
_SPIKES: dict[Cause, tuple[str, str, str]] = {
    "missing-value code": (
        'This value lies apart from all the others. It probably stands for "not measured", and '
        "the model reads it as an extreme measurement.",
        "Ask whether this value is possible (a dose of 0 is), and how the export codes blanks.",
        _AS_MISSING,
    ),
    "imputation": (
        "Too many patients have exactly this value. It was probably filled in where nothing was "
        "measured, which mixes unmeasured patients with those who really had it.",
        "Compare with the source records, or ask which default fills the blanks.",
        _AS_MISSING,
    ),
    "unit or entry error": (
        "These values form a second group, far from the others. They were probably recorded in "
        "another unit, and the model reads them as extreme measurements.",
        "Ask whether some sites, devices or years used another unit.",
        "Convert the values, or treat them as missing, and fit again.",
    ),
    "cap": (
        "Patients pile up at the end of the range. Values beyond it were probably recorded as "
        "this limit, so the model cannot tell them apart.",
        "Look for a limit of the assay or form, or a rule that trims extreme values.",
        'Recover the original values, or read this one as "this or beyond".',
    ),
}
