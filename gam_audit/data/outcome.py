"""Reading the outcome, without ever guessing which label is the event."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gam_audit.data import cells, dates, extremes, features, frequencies, levels, limits, redcap
from gam_audit.data.changes import Feature
from gam_audit.data.column import Outcome
from gam_audit.data.entry import Entry
from gam_audit.data.names import YES_NO, fold, listed, match
from gam_audit.data.settings import TableSettings
from gam_audit.errors import InputError

_MOST_UNLABELLED_CLASSES = 5
_NOT_KNOWN = re.compile(
    r"unk(?:nown)?|nask|asku|navu|n/?k|pending|refused|declined|missing|no (?:information|data)"
    r"|(?:do ?n[o'’]?t|does not) know"
    r"|not (?:known|recorded|available|applicable|asked|assessed|reported|stated|documented|done)"
)
_CENSORING = re.compile("cens|cnsr")
_NINES = (9, 99, 999, 9999)
_LOST = re.compile(r"lost to follow[- ]?up|ltfu")


def known(feature: Feature, entry: Entry, settings: TableSettings) -> Feature:
    """The outcome without the answers that say only that it is not known.

    As classes they would count as "did not die" beside `--positive`, or else be modelled. With a
    follow-up time, a patient who was lost is known to have had no event until then.
    """
    values, positive = feature.values, settings.positive
    if cells.is_numeric(values) and not entry.levels:
        nines = values.abs().isin(_NINES)
        two = set(values[~nines].dropna().unique()) in ({0, 1}, {1, 2})
        if (
            entry.type
            or not two
            or (positive is not None and positive.strip() not in ("0", "1", "2"))
        ):
            return feature
        return feature.blanked(
            values.mask(nines), "Codes such as 9 beside the outcome's two values"
        )
    if cells.is_numeric(values) and values.nunique() > limits.MAX_CLASSES:
        return feature
    values = cells.as_text(values)
    texts = values.cat.categories.tolist()
    labels = match(texts, entry.levels)
    names = [fold(label or text) for label, text in zip(labels, texts, strict=True)]
    unknown = np.array([bool(_NOT_KNOWN.fullmatch(name)) for name in names], dtype=bool)
    gone = np.array([bool(_LOST.fullmatch(name)) for name in names], dtype=bool)
    answers = np.array([name in YES_NO for name in names], dtype=bool)
    coded = np.isin(texts, redcap.MISSING_CODES)
    if plain_event([label for _, label in entry.levels]) is not None:
        unknown |= ~answers
    elif (answers | unknown | gone | coded).all():
        # Beside other classes, NI or INV may be one of them.
        unknown |= coded
    unknown = unknown & ~gone if settings.followup else unknown | gone
    if positive is not None:
        unknown &= [
            fold(positive) not in pair for pair in zip(map(fold, texts), names, strict=True)
        ]
    lost = values.isin(values.cat.categories[unknown])
    return feature.blanked(feature.values.mask(lost), "Outcomes such as 'unknown'")


def encode(
    values: pd.Series, entry: Entry, groups: NDArray[np.intp] | None, settings: TableSettings
) -> tuple[Outcome, NDArray[np.float64]]:
    """The outcome and each row's value of it, from a column in which nothing is missing."""
    column = entry.column
    if cells.is_numeric(values) and settings.positive is None and _is_amount(values, entry):
        distinct, counts = cells.tally(values)
        many = entry.type is None and len(counts) > limits.MAX_CLASSES
        if many and frequencies.could_be_classes(distinct, counts):
            raise InputError(
                f"The outcome {column.name!r} looks like {len(counts):,} numbered classes; "
                f"the limit is {limits.MAX_CLASSES}. Merge them into broader ones or, if it is an "
                "amount, give it the type 'numeric' in a dictionary."
            )
        y = extremes.drawn_in(values.to_numpy(), groups, settings.min_cell)
        if not np.ptp(y):
            raise InputError(f"The outcome {column.name!r} is the same for all but a few patients.")
        return Outcome(column, "continuous"), y
    values = cells.as_text(values)
    if dates.are_dates(values):
        raise InputError(f"The outcome {column.name!r} holds dates, which cannot be modelled.")
    values, _ = levels.name_levels(values, entry)
    classes = values.cat.categories.tolist()
    if len(classes) < 2:
        raise InputError(f"The outcome {column.name!r} is the same in every row that has one.")
    if len(classes) > limits.MAX_CLASSES:
        raise InputError(
            f"The outcome {column.name!r} has {len(classes):,} classes; the limit is "
            f"{limits.MAX_CLASSES}. Merge them into broader ones."
        )
    if len(classes) == 2 and not settings.followup:
        _check_sizes(values, groups, settings.min_cell)
    if settings.followup and settings.positive is None and _CENSORING.search(fold(column.name)):
        raise InputError(
            f"Does {column.name!r} mark the censored rows, or the events? Name the value that "
            "means the event with --positive: 0 if it marks the censored."
        )
    if len(classes) == 2 or settings.positive is not None:
        # Only labels that many share may be printed.
        common = values.cat.categories[levels.people(values, groups) >= settings.min_cell].tolist()
        event = _event(classes, common, entry, settings.positive)
        other = next(c for c in classes if c != event) if len(classes) == 2 else f"not {event}"
        labels, classes = [event if name == event else other for name in classes], [other, event]
        values = cells.relabel(values, labels, classes)
    _check_sizes(values, groups, settings.min_cell, censored=bool(settings.followup))
    outcome = Outcome(column, "binary" if len(classes) == 2 else "multiclass", tuple(classes))
    return outcome, np.asarray(values.cat.codes, np.float64)


def warnings(result: Outcome, values: pd.Series, y: NDArray[np.float64]) -> list[str]:
    """What the reader must know of how `encode` turned these values into `y`."""
    changed = result.kind == "continuous" and not np.array_equal(values, y)
    return [extremes.DRAWN_IN.format(f"the outcome {result.column.name!r}")] * changed


def plain_event(labels: Sequence[str]) -> int | None:
    """Which of two labels is the event, if they are 0/1, true/false or yes/no."""
    answers = [YES_NO.get(fold(label)) for label in labels]
    return answers.index("yes") if answers in (["no", "yes"], ["yes", "no"]) else None


def _is_amount(numbers: pd.Series, entry: Entry) -> bool:
    distinct = numbers.nunique()
    if distinct <= 2 or features.are_codes(numbers, entry):
        return False
    return (
        entry.type == "numeric"
        or distinct > _MOST_UNLABELLED_CLASSES
        or not cells.are_whole(numbers)
    )


def _event(classes: list[str], common: list[str], entry: Entry, positive: str | None) -> str:
    name = entry.column.name
    codes = {label: code for code, label in entry.levels}
    if positive is not None:
        by_label = match([positive], [(label, label) for label in classes])
        event = by_label[0] or match([positive], entry.levels)[0]
        if event is None or event not in classes:
            raise InputError(
                f"The outcome {name!r} is never {positive!r}. "
                f"Its common values are {listed(common) or 'none'}."
            )
        return event
    for spellings in (classes, [codes.get(label, "") for label in classes]):
        if (position := plain_event(spellings)) is not None:
            return classes[position]
    raise InputError(
        f"Which value of {name!r} is the event? Pass --positive with {listed(common, 'or')}."
    )


def _check_sizes(
    values: pd.Series, groups: NDArray[np.intp] | None, min_cell: int, *, censored: bool = False
) -> None:
    """Where the first of two classes is those `censored`, a model needs none of them."""
    counts, needed = levels.people(values, groups), max(limits.MIN_PER_CLASS, min_cell)
    if censored and len(counts) == 2 and counts[1] >= needed:
        return
    if counts.min() >= needed:
        return
    size = f"fewer than {min_cell} patients in one class"
    if counts.min() >= min_cell:
        size = f"only {counts.min()} patients with {values.cat.categories[int(counts.argmin())]!r}"
    advice = "Use more patients or a commoner outcome."
    if len(counts) > 2:
        advice = "Merge or blank rare values, or set one class against the rest with --positive."
    raise InputError(
        f"The outcome {values.name!r} has {size}; each class needs at least {needed}. {advice}"
    )
