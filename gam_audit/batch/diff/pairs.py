"""Which component of one audit is which of the other."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gam_audit.components.component import Component
from gam_audit.components.record import Record
from gam_audit.data.names import fold, match
from gam_audit.errors import InputError

Pair = tuple[Component | None, Component | None]


def paired(before: Record, after: Record) -> list[Pair]:
    """Every component of either audit, with its counterpart if it has one."""
    _check_outcomes(before, after)
    several = any(m.outcome and m.outcome.kind == "multiclass" for m in after.models)
    pairs = list(_by_subject(_rebased(before, after), after.components, by_class=several))
    if not any(old and new for old, new in pairs):
        scales = [{c.quantity.scale for c in record.components} for record in (before, after)]
        why = " Their effects are on different scales: audit both as scores, or both as models."
        raise InputError(
            "The audits have no component in common, so there is nothing to compare."
            + why * scales[0].isdisjoint(scales[1])
        )
    return pairs


def other_outcome(before: Record, after: Record) -> str:
    """A warning if both audits name their outcome, and not alike."""
    old, new = (r.cohort.outcome.column if r.cohort.outcome else None for r in (before, after))
    if old is None or new is None or len({fold(old.name), fold(new.name)} - {"outcome"}) < 2:
        return ""
    return (
        f"The earlier audit is of {old.name!r} and the later of {new.name!r}. If these are two "
        "outcomes, their curves are not meant to agree."
    )


def _check_outcomes(before: Record, after: Record) -> None:
    old, new = before.cohort.outcome, after.cohort.outcome
    if old is None or new is None:
        return
    if old.kind != new.kind:
        raise InputError(f"One audit's outcome is {old.kind} and the other's is {new.kind}.")
    if bool(old.followup) != bool(new.followup):
        raise InputError(
            "Only one audit has --followup, and hazard ratios cannot be set against odds ratios."
        )
    if old.kind == "binary" and match(new.classes[1:], [(old.classes[0],) * 2])[0]:
        raise InputError(
            f"One audit takes {old.classes[1]!r} for the event and the other {new.classes[1]!r}. "
            "Audit both with the same --positive."
        )


def _rebased(before: Record, after: Record) -> list[Component]:
    """The earlier components, with each class set against the one that the later audit uses."""
    bases = []
    for record in (before, after):
        outcome = record.cohort.outcome
        shown = {c.quantity.level for c in record.components if c.quantity.kind == "effect"}
        classes = outcome.classes if outcome and outcome.kind == "multiclass" and shown else ()
        bases.append(next((level for level in classes if level not in shown), None))
    old, new = bases
    effects = [c for c in before.components if c.quantity.kind == "effect"]
    zero = {(c.model, c.features): c.value for c in effects if c.quantity.level == new}
    if old is None or new is None or not zero:
        return list(before.components)
    return [c for c in before.components if c.quantity.kind != "effect"] + [
        replace(c, value=-c.value, quantity=replace(c.quantity, level=old))
        if c.quantity.level == new
        else replace(c, value=c.value - zero[c.model, c.features])
        for c in effects
    ]


def _by_subject(
    before: Sequence[Component], after: Sequence[Component], *, by_class: bool
) -> Iterator[Pair]:
    """By id where that is kept, and otherwise by what a component shows, whatever its model."""
    waiting: dict[object, list[Component]] = {}
    ids = {component.id for component in after}
    for component in before:
        waiting.setdefault(_subject(component, by_class), []).append(component)
    for component in after:
        own = waiting.get(_subject(component, by_class), [])
        free = [c for c in own if c.id == component.id] or [c for c in own if c.id not in ids]
        if free:
            own.remove(free[0])
        yield (free[0] if free else None), component
    yield from ((component, None) for own in waiting.values() for component in own)


def _subject(component: Component, by_class: bool) -> object:
    quantity = component.quantity
    return (
        quantity.kind,
        quantity.scale,
        frozenset((axis.feature.casefold(), axis.numeric) for axis in component.axes),
        quantity.predictor and quantity.predictor.name,
        None if quantity.kind == "effect" else quantity.response.name,
        quantity.level if by_class else None,
    )
