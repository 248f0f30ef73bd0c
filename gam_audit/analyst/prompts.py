"""The requests that go to the LLM, rendered from the templates in prompts/.

`system.j2` holds the role and the task, and is the usual one to change: keep its include of
`reply.j2`, whose fields are fixed. `component.j2` holds one component's data, `cohort.j2` the
opening lines of each prompt's, and `causes.j2` the causes on offer. `expect`, `inquiry`, `question`
and `summary` each have a template for their data and a `_system` one for their task. All run in
Jinja's sandbox, with:

    cohort                       Its `about`, `rows`, `patients`, `outcome` and `mean`.
    findings                     The component's tested findings; for the summary, all that stand.
    room                         How many `lines`, `findings`, `facts` and letters of `text` fit.
    component, quantity, model   For a component, its entries in audit.json.
    values, strata               For a component, the model's and the rows' tables, as text.
    repeated                     Whether an earlier component draws the same slope or link.
    columns                      For the expectations, the columns that are asked about.
    models                       For the summary, their entries in audit.json.

Pass whatever a user wrote through the filter `quote`, which makes it a JSON string on one line.
`number`, `percent` and `position` format numbers, and `finding | direction(component)` is 0, 1 or
-1. A changed template gives new prompts, so cached and exported answers no longer apply.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from jinja2 import FileSystemLoader, StrictUndefined, TemplateSyntaxError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from gam_audit.analyst import inquiry
from gam_audit.analyst.expect import batches, curves
from gam_audit.analyst.place import direction
from gam_audit.analyst.replies import (
    ComponentReply,
    ExpectReply,
    InquiryReply,
    PlaceReply,
    Reply,
    SummaryReply,
)
from gam_audit.analyst.tables import position, quote, strata_table, values_table
from gam_audit.components.component import Component
from gam_audit.components.finding import Finding, Inquiry
from gam_audit.components.record import Cohort, Record
from gam_audit.components.words import number, percent
from gam_audit.errors import InputError
from gam_audit.inference.curves import Yardstick
from gam_audit.precompiled import Precompiled

LIMIT = 4500
SUMMARY_ID = "summary"
TEMPLATES = (
    "system.j2",
    "reply.j2",
    "component.j2",
    "summary_system.j2",
    "summary.j2",
    "cohort.j2",
    "causes.j2",
    "expect_system.j2",
    "expect.j2",
    "inquiry_system.j2",
    "inquiry.j2",
    "question_system.j2",
    "question.j2",
)

_PACKAGE = Path(__file__).parents[1]
# A wheel holds the templates inside the package; a checkout, beside it.
_BUILT_IN = (_PACKAGE / "prompts", _PACKAGE.parent / "prompts")


@dataclass(frozen=True, slots=True)
class Request:
    """One call. `id` names what it is about; `reply` is the class of a valid answer."""

    id: str
    system: str
    user: str
    reply: type[Reply]


@dataclass(frozen=True, slots=True)
class Room:
    """How much a prompt may show: table lines, findings, facts or notes, and letters per text."""

    lines: int
    findings: int
    facts: int
    text: int
    strata: bool = True


# From the fullest prompt to the barest. The first that is under LIMIT is sent.
_ROOMS = (
    Room(18, 6, 5, 400),
    Room(14, 6, 4, 300),
    Room(10, 5, 3, 260),
    Room(10, 5, 2, 220),
    Room(10, 5, 2, 200, strata=False),
    Room(8, 4, 1, 160, strata=False),
    Room(6, 3, 1, 100, strata=False),
    Room(4, 2, 0, 60, strata=False),
    Room(1, 1, 0, 12, strata=False),
)


class Prompts:
    """The built-in templates, of which those in `folder` replace any by name."""

    def __init__(self, folder: Path | None = None) -> None:
        if folder is not None and not any((folder / name).is_file() for name in TEMPLATES):
            raise InputError(f"{folder} holds none of the templates {', '.join(TEMPLATES)}.")
        self._built_in: Prompts = self if folder is None else Prompts()
        self._loader = FileSystemLoader(
            [*([folder] if folder else []), *_BUILT_IN], encoding="utf-8-sig"
        )
        self._jinja = ImmutableSandboxedEnvironment(
            loader=self._loader,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            bytecode_cache=None if folder else Precompiled(__file__),
        )
        self._jinja.filters.update(
            quote=quote, number=number, percent=percent, position=position, direction=direction
        )
        self.digest = hashlib.sha256(
            json.dumps([self._source(name) for name in TEMPLATES]).encode()
        ).hexdigest()[:12]

    def expectations(self, cohort: Cohort, components: Iterable[Component]) -> list[Request]:
        """The requests about columns. They hold no value of a model, and no finding."""
        return [
            self._request(id, "expect", ExpectReply, cohort=cohort, columns=columns, findings=[])
            for id, columns in batches(components).items()
        ]

    def opening(self, record: Record, *, again: bool = False) -> list[Request]:
        """The requests that need no earlier answer. Expectations are asked for once, or `again`."""
        unstated = any(curve.suggested is None for curve in curves(record.components))
        columns = record.components if again or unstated else ()
        components = (self.component(record, component) for component in record.components)
        return [*components, *self.expectations(record.cohort, columns)]

    def component(self, record: Record, component: Component) -> Request:
        """The request about one component. Nothing that an LLM said earlier can change it."""
        findings = sorted(
            (f.as_tested for f in record.findings_of(component) if f.by_tests and not f.foreseen),
            key=lambda f: (f.status != "supported", -f.harm, f.id),
        )
        model = record.model(component.model)
        noise = Yardstick.of(model, [component], observed=record.cohort.mean).noise
        # One slope is drawn over each context in turn, and its sign should be queried only once.
        views = (
            c for c in record.components if (c.model, c.quantity) == (model.id, component.quantity)
        )
        repeated = bool(component.quantity.predictor) and next(views, component).id != component.id

        def variables(room: Room) -> dict[str, object]:
            shown = findings[: room.findings]
            regions = [region for finding in shown for region in finding.regions]
            return {
                "cohort": record.cohort,
                "model": model,
                "component": component,
                "quantity": component.quantity,
                "repeated": repeated,
                "values": values_table(component, room.lines, regions, noise),
                "strata": strata_table(component) if room.strata else "",
                "findings": shown,
            }

        system, user = self._fitted(("system.j2", "component.j2"), variables)
        return Request(component.id, system, user, ComponentReply)

    def inquiries(self, record: Record) -> list[Request]:
        """The next turn of each investigation that has one. Probes need rows."""
        return [self.inquiry(record, finding) for finding in inquiry.unfinished(record)]

    def inquiry(self, record: Record, finding: Finding, question: str = "") -> Request:
        """One turn about a finding, with the answers to its probes so far."""
        so_far, component = finding.inquiry or Inquiry(), record.component(finding.component)
        return self._request(
            inquiry.PREFIX + finding.id,
            "inquiry",
            InquiryReply,
            cohort=record.cohort,
            finding=finding,
            findings=[finding],
            question=question,
            strata=strata_table(component) if question else "",
            columns=inquiry.columns_for(record, finding),
            offered=inquiry.OFFERED[finding.kind],
            probed=so_far.probed,
            rounds=inquiry.ROUNDS - so_far.rounds,
        )

    def question(self, record: Record, question: str) -> Request:
        """The request to say where a user's question points."""
        return self._request(
            "question",
            "question",
            PlaceReply,
            cohort=record.cohort,
            question=question,
            columns=[one for batch in batches(record.components).values() for one in batch],
            findings=list(record.standing),
        )

    def summary(self, record: Record) -> Request:
        """The request for a summary of the findings as they stand, with any accounts merged."""
        findings = list(record.standing)
        system, user = self._fitted(
            ("summary_system.j2", "summary.j2"),
            lambda _: {"cohort": record.cohort, "models": record.models, "findings": findings},
        )
        return Request(SUMMARY_ID, system, user, SummaryReply)

    def _request(self, id: str, task: str, reply: type[Reply], **given: object) -> Request:
        """From a task's two templates, with all the room there is."""
        system, user = self._render(
            (f"{task}_system.j2", f"{task}.j2"), given | {"room": _ROOMS[0]}
        )
        return Request(id, system, user, reply)

    def _fitted(
        self, names: tuple[str, str], variables: Callable[[Room], dict[str, object]]
    ) -> list[str]:
        """The fullest prompt under LIMIT. Longer instructions of one's own push no data out."""
        for room in _ROOMS:
            given = variables(room) | {"room": room}
            texts = self._built_in._render(names, given)
            if sum(map(len, texts)) < LIMIT:
                break
        return texts if self is self._built_in else self._render(names, given)

    def _source(self, name: str) -> str:
        """A template's text, compiled once so that a mistake in it shows before any long work."""
        try:
            self._jinja.get_template(name)
        except TemplateSyntaxError as error:
            raise InputError(f"Template {name}, line {error.lineno}: {error.message}") from None
        except (OSError, UnicodeDecodeError) as error:
            raise InputError(f"Cannot read the template {name} as UTF-8 text: {error}") from None
        return self._loader.get_source(self._jinja, name)[0]

    def _render(self, names: tuple[str, str], variables: dict[str, object]) -> list[str]:
        texts = []
        for name in names:
            try:
                texts.append(self._jinja.get_template(name).render(variables).strip())
            except Exception as error:  # A user's template is a program, and may raise anything.
                raise InputError(f"Template {name}: {error}") from error
        return texts
