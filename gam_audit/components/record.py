"""audit.json: the whole result of an audit, from which every report is drawn."""

from __future__ import annotations

import json
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from pydantic import JsonValue, TypeAdapter

from gam_audit.components.analysis import Analysis
from gam_audit.components.component import Component
from gam_audit.components.decision import Decision
from gam_audit.components.finding import Finding, Severity, at_least
from gam_audit.components.model import Model
from gam_audit.data.column import Outcome, SetAside
from gam_audit.errors import InputError

FORMAT = 1
FILE_NAME = "audit.json"


@dataclass(frozen=True, slots=True)
class Cohort:
    """What was audited. `rows` is None for a model without rows; `mean` is the mean outcome."""

    name: str
    about: str = ""
    rows: int | None = None
    patients: int | None = None
    outcome: Outcome | None = None
    mean: float | None = None
    set_aside: tuple[SetAside, ...] = ()
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()

    @property
    def people(self) -> int | None:
        """The patients, each row being one unless a column said otherwise."""
        return self.patients or self.rows

    @property
    def repeats(self) -> float:
        """The mean number of rows per patient."""
        return (self.rows or 1) / (self.people or 1)


@dataclass(frozen=True, slots=True)
class Provenance:
    """Enough to repeat the audit: its settings, its inputs' SHA-256 by option, and versions.

    `job` is the audit's name and source in its batch.
    """

    created: str
    settings: dict[str, JsonValue] = field(default_factory=dict)
    inputs: dict[str, str] = field(default_factory=dict)
    versions: dict[str, str] = field(default_factory=dict)
    job: tuple[str, str] | None = None


@dataclass(frozen=True, slots=True)
class Control:
    """The guarantees: false-discovery `rate` over this many `tests`, and the smallest cell.

    `components` is how many of them were tested against the rows. `step` is the size of a jump, on
    their scale, that a typical curve would have shown four times in five.
    """

    tests: int = 0
    rate: float = 0.05
    min_cell: int = 5
    components: int | None = None
    step: float | None = None


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Record:
    """An audit. It holds aggregates only, and its findings are listed most important first."""

    format: int = FORMAT
    cohort: Cohort
    models: tuple[Model, ...]
    findings: tuple[Finding, ...]
    components: tuple[Component, ...]
    control: Control = Control()
    analysis: Analysis | None = None
    decisions: tuple[Decision, ...] = ()
    provenance: Provenance

    def component(self, id: str) -> Component:
        return next(c for c in self.components if c.id == id)

    def model(self, id: str) -> Model:
        return next(model for model in self.models if model.id == id)

    def finding(self, name: str | int) -> Finding:
        """A finding by its number in the report, or by its id."""
        for rank, finding in enumerate(self.findings, 1):
            if str(name) in (str(rank), finding.id):
                return finding
        known = f"They run from 1 to {len(self.findings)}." if self.findings else "There are none."
        raise InputError(f"There is no finding {name!r}. {known}")

    def decision_on(self, finding: Finding) -> Decision | None:
        return next((one for one in self.decisions if one.finding == finding.id), None)

    @property
    def standing(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings if finding.stands)

    @property
    def unsettled(self) -> tuple[Finding, ...]:
        """The findings that no person's decision has closed."""
        closed = {decision.finding for decision in self.decisions if decision.settles}
        return tuple(finding for finding in self.findings if finding.id not in closed)

    def fails(self, gate: Severity | None) -> bool:
        """Whether an open finding is at least this severe."""
        return gate is not None and bool(at_least(self.unsettled, gate))

    def findings_of(self, component: Component) -> tuple[Finding, ...]:
        return tuple(f for f in self.findings if f.component == component.id)

    @property
    def own_components(self) -> tuple[Component, ...]:
        """Those that the models were split into. A chart of fit is added only for a finding."""
        return tuple(c for c in self.components if c.quantity.kind != "fit")

    @property
    def unexamined(self) -> tuple[Component, ...]:
        """The components that an LLM was asked about and never answered."""
        return tuple(c for c in self.components if c.reading and not c.examined)

    def with_inputs(self, **digests: str) -> Record:
        source = replace(self.provenance, inputs=self.provenance.inputs | digests)
        return replace(self, provenance=source)

    def to_json(self) -> bytes:
        return _adapter().dump_json(self)

    @staticmethod
    def load(path: Path) -> Record:
        """Open a run folder, or its audit.json."""
        file = path / FILE_NAME if path.is_dir() else path
        try:
            saved = json.loads(file.read_bytes())
            record = _adapter().validate_python(saved) if saved["format"] <= FORMAT else None
        except OSError as error:
            raise InputError(f"Cannot read an audit from {file}: {error.strerror}.") from None
        except (ValueError, KeyError, TypeError):
            raise InputError(f"{file} is not an audit, or is damaged.") from None
        if record is None:
            raise InputError(f"{file} was written by a newer gam-audit. Upgrade to open it.")
        return record


def folder_of(run: Path) -> Path:
    """A run folder may also be named by its audit.json."""
    return run if run.is_dir() else run.parent


@cache
def _adapter() -> TypeAdapter[Record]:
    return TypeAdapter(Record)
