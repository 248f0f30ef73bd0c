"""What the LLM expects of each column before it has seen any result, and what the rows say."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from gam_audit.analyst.replies import Expectation, ExpectReply
from gam_audit.analyst.rows import Rows
from gam_audit.analyst.tables import clip
from gam_audit.components.component import Component
from gam_audit.components.finding import Finding, ranked
from gam_audit.components.record import Record
from gam_audit.data.column import Column
from gam_audit.findings.matching import same

PREFIX = "expect-"
COLUMNS_PER_CALL = 24
# Each threshold that is named costs all the others some power.
MOST_THRESHOLDS = 3
_CENTILES = (0.05, 0.5, 0.95)
_LONGEST_MEANING = 120


@dataclass(frozen=True, slots=True)
class Profile:
    """A column as a published axis shows it, with nothing of the outcome.

    `typical` are the 5th, 50th and 95th centiles, read off the bins; `missing` is a share.
    """

    column: Column
    levels: tuple[str, ...]
    typical: tuple[float, ...]
    missing: float

    @classmethod
    def of(cls, component: Component) -> Profile:
        axis = component.axes[0]
        rows = np.ones(axis.size) if component.count is None else np.nan_to_num(component.count)
        typical: tuple[float, ...] = ()
        if axis.numeric and rows[:-1].any():
            # An outer bin that reaches a centile is a pile, whose rows lie at its far end.
            middles = np.array([axis.edges[0], *axis.centres[1:-1], axis.edges[-1]])
            values = middles[np.searchsorted(np.cumsum(rows[:-1]) / rows[:-1].sum(), _CENTILES)]
            # Three figures of their spread, and not of their size, so that years stay apart.
            decimals = 2 - int(np.floor(np.log10(np.ptp(values) or abs(values[0]) or 1)))
            typical = tuple(values.round(0 if axis.column.whole else decimals).tolist())
        missing = 0.0 if component.count is None else float(rows[-1] / (rows.sum() or 1))
        return cls(axis.column, axis.levels, typical, missing)


def curves(components: Iterable[Component]) -> list[Component]:
    """The components for which an expectation can be drawn and tested."""
    return [c for c in components if c.quantity.kind == "effect" and len(c.axes) == 1]


def batches(components: Iterable[Component]) -> dict[str, list[Profile]]:
    """Each column once, in groups of one call, by the id of its request."""
    first = {c.axes[0].feature: c for c in reversed(curves(components))}
    profiles = [Profile.of(first[name]) for name in sorted(first)]
    starts = range(0, len(profiles), COLUMNS_PER_CALL)
    return {f"{PREFIX}{n}": profiles[i : i + COLUMNS_PER_CALL] for n, i in enumerate(starts, 1)}


def stated(
    components: Iterable[Component], replies: Mapping[str, ExpectReply]
) -> Iterator[tuple[Profile, Expectation | None]]:
    """Each column whose request has a reply, with any entry for it there, in any letter case."""
    for id, profiles in batches(components).items():
        if id in replies:
            said = {clip(one.column): one for one in replies[id].columns}
            said = {name.casefold(): one for name, one in said.items()} | said
            for profile in profiles:
                name = clip(profile.column.name)
                yield profile, said.get(name) or said.get(name.casefold())


def suggestion(profile: Profile, said: Expectation | None) -> Column:
    """The column with what the LLM said of all that its dictionary leaves open, and no more."""
    own = profile.column
    blank = replace(own, expected=None, min=None, max=None, known=None, thresholds=())
    if said is None:
        return blank
    measured = not profile.levels and not said.code
    low, high = (said.min, said.max) if measured else (None, None)
    if low is not None and high is not None and low >= high:
        low = high = None
    directed = measured or own.ordered or len(profile.levels) == 2
    named = list(dict.fromkeys(said.thresholds))[: MOST_THRESHOLDS * measured]
    return replace(
        blank,
        description=own.description or clip(said.meaning, _LONGEST_MEANING),
        expected=said.expected if directed and not own.expected else None,
        min=low if own.min is None else None,
        max=high if own.max is None else None,
        known=None if own.known else said.known,
        thresholds=() if own.thresholds else tuple(sorted(named)),
    )


def with_expectations(record: Record, replies: Mapping[str, ExpectReply], rows: Rows) -> Record:
    """The audit with these expectations on its charts, and with what testing them adds."""
    answered = stated(record.components, replies)
    suggested = {profile.column.name: suggestion(profile, said) for profile, said in answered}
    changed = {
        c.id: replace(c, suggested=column)
        for c in curves(record.components)
        if (column := suggested.get(c.axes[0].feature)) and column != c.suggested
    }
    if not changed:
        return record
    record = replace(record, components=tuple(changed.get(c.id, c) for c in record.components))
    findings = [f for f in record.findings if not (f.foreseen and f.component in changed)]
    for model in record.models:
        own = [_to_test(c) for c in curves(record.components) if c.model == model.id]
        if any(c.suggested for c in own) and (revisit := rows.revisit(model.id)):
            for finding in revisit.expected(own):
                findings = _added(findings, finding, record.component(finding.component))
    return replace(record, findings=ranked(findings))


def _to_test(component: Component) -> Component:
    """Titles keep the user's own words. With several classes, no one direction is meant."""
    said, several = component.suggested, component.quantity.against is not None
    if said is None:
        return component
    said = replace(said, description=component.axes[0].column.description)
    said = replace(said, expected=None) if several else said
    return replace(component, suggested=said if said.expected or said.thresholds else None)


def _added(findings: list[Finding], new: Finding, component: Component) -> list[Finding]:
    """A finding is new unless the tests have that pattern, or a bend that gives its direction."""
    own = [f for f in findings if f.component == new.component and f.stands]
    bent = new.kind != "jump" and any(f.by_tests and f.kind in ("jump", "reversal") for f in own)
    twins = [f for f in own if same(f, new, component)]
    if bent or any(f.by_tests for f in twins):
        return findings
    facts = [f.replace("Your data dictionary expects", "The LLM expected") for f in new.facts]
    account = next((f.by_llm for f in twins), None)
    new = replace(new, foreseen=True, facts=tuple(facts), by_llm=account)
    return [*(f for f in findings if f not in twins and f.id != new.id), new]
