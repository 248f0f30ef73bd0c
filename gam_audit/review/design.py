"""From audits to a study: its charts, its arms and what each of them claims."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from gam_audit.components.component import Component
from gam_audit.components.finding import Finding
from gam_audit.components.record import Record
from gam_audit.data.names import find_column
from gam_audit.data.text import read_text
from gam_audit.errors import InputError
from gam_audit.report.methods import provenance_of
from gam_audit.review import blind
from gam_audit.review.assign import shuffled
from gam_audit.review.settings import StudySettings
from gam_audit.review.study import Arm, Authorship, Chart, Design, Note

USUAL_CHARTS = 15
MOST_ADDED = 10


def design(records: Mapping[str, Record], settings: StudySettings) -> Design:
    if not settings.reviewers:
        raise InputError("Name the reviewers, as in --reviewers Ana,Ben,Chloe.")
    if settings.max_ratings is not None and settings.max_ratings <= settings.decoys:
        raise InputError("Everyone grades every decoy, so --max-ratings must be above --decoys.")
    first = next(iter(records.values()))
    chosen = {component.id: component for component in _chosen(first, settings)}
    if not chosen:
        raise InputError("This audit has no components to review.")
    if not (settings.charts or settings.components):
        # A random few, since the best few would overstate how often the audit is right.
        flagged = {f.component for record in records.values() for f, _ in _surprising(record)}
        others = {c.id: c for c in first.own_components if c.id in flagged - chosen.keys()}
        chosen |= {id: others[id] for id in shuffled(others, settings.seed, "added")[:MOST_ADDED]}
    _check_same_model(records, list(chosen.values()))
    titles = {model.id: model.title for model in first.models}
    charts = {
        id: Chart(blind.stripped(chosen[id]), titles[chosen[id].model])
        for id in shuffled(chosen, settings.seed)
    }
    return Design(settings, first.cohort.name, first.cohort.about, _briefing(settings), charts)


def arms(records: Mapping[str, Record], design: Design) -> list[Arm]:
    impartial = _chosen(next(iter(records.values())), design.settings)
    added = design.charts.keys() - {component.id for component in impartial}
    return [
        Arm(
            name,
            has_llm=record.analysis is not None,
            unexamined=tuple(component.id for component in record.unexamined),
            added=tuple(sorted(added & {f.component for f, _ in _surprising(record)})),
            provenance=(*((m.title, m.method) for m in record.models), *provenance_of(record)),
        )
        for name, record in records.items()
    ]


def authorships(records: Mapping[str, Record], design: Design) -> list[Authorship]:
    """Each surprising finding on the study's charts, whatever its status."""
    limit = design.settings.max_length
    found = [(name, *pair) for name, record in records.items() for pair in _surprising(record)]
    made = [
        Authorship(
            item=blind.item(design.charts[finding.component], Note(text, finding.regions), limit),
            author="llm" if finding.by_llm else "tests",
            name=name,
            finding=finding.id,
            status=finding.status,
            shortened=len(text) > limit,
        )
        for name, finding, text in found
        if finding.component in design.charts
    ]
    if len(made) < len(found) and (made or not design.settings.quick):
        logging.getLogger(__name__).info(
            "The study's charts hold %d of %d findings. --charts and --components choose others.",
            *(len(made), len(found)),
        )
    return made


def _surprising(record: Record) -> Iterator[tuple[Finding, str]]:
    """The findings that their author calls anomalies, each with its explanation."""
    for finding in record.findings:
        account = finding.by_llm or finding.by_tests
        if account and not account.expected and blind.plain(account.explanation):
            yield finding, account.explanation.strip()


def _chosen(record: Record, settings: StudySettings) -> list[Component]:
    """Each model in turn gives the component that it leans on most. Findings play no part."""
    # A chart of fit exists only where there is a finding, so to show it would give that away.
    named = _named(record.own_components, settings.components)
    taken: Counter[str] = Counter()
    turn = {}
    for component in sorted(named, key=lambda c: (-c.importance, c.id)):
        turn[component.id] = taken[component.model], component.model
        taken[component.model] += 1
    usual = None if settings.quick or settings.components else USUAL_CHARTS
    return sorted(named, key=lambda c: turn[c.id])[: settings.charts or usual]


def _named(components: Sequence[Component], names: Sequence[str]) -> list[Component]:
    """A feature's name stands for the charts of that feature alone, or else for all that use it."""
    meanings: dict[str, list[Component]] = {}
    for component in sorted(components, key=lambda c: len(c.features)):
        for name in {component.id, component.title, *component.features}:
            found = meanings.setdefault(name, [])
            if not found or len(found[0].features) > 1 or len(component.features) == 1:
                found.append(component)
    chosen = {
        c.id for name in names for c in meanings[find_column(name, meanings, what="component")]
    }
    return [c for c in components if c.id in chosen or not names]


def _check_same_model(records: Mapping[str, Record], chosen: Sequence[Component]) -> None:
    first, *others = records
    for name in others:
        theirs = {component.id: component for component in records[name].components}
        for ours in chosen:
            other = theirs.get(ours.id)
            if (
                other is None
                or other.value.shape != ours.value.shape
                or not np.allclose(other.value, ours.value, atol=1e-6, equal_nan=True)
            ):
                raise InputError(
                    f"{first} and {name} are audits of different models: their charts of "
                    f"{ours.title!r} differ. Arms need the same data, model options and seed."
                )


def _briefing(settings: StudySettings) -> str:
    if settings.instructions:
        return read_text(settings.instructions).strip()
    told = "Authors are hidden."
    if not settings.quick:
        told += " A statement may come from you, from another reviewer or from a computer."
    if settings.decoys:
        told += " Some statements are wrong on purpose."
    return f"{told} Judge each one on its merits, and do not discuss them with other reviewers."
