"""The nouns of a study. `Arm` and `Authorship` are the key; reviewers may see the others."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from gam_audit.components.axis import Axis, Region
from gam_audit.components.component import Component
from gam_audit.components.finding import Status
from gam_audit.review.settings import StudySettings

Stage = Literal["writing", "grading", "guessing"]
Phase = Stage | Literal["closed", "unblinded"]
Author = Literal["person", "llm", "tests", "decoy"]
Guess = Literal["person", "computer", "unsure"]

CANNOT_JUDGE = 0
AGREES_ABOVE = 2
SCALE = {
    1: "Definitely not",
    2: "Probably not",
    3: "Probably",
    4: "Definitely",
    CANNOT_JUDGE: "Cannot judge",
}
QUESTIONS = {"anomaly": "Is this really an anomaly?", "explanation": "Is the explanation right?"}
GUESSES: dict[Guess, str] = {
    "person": "A person",
    "computer": "A computer",
    "unsure": "Cannot tell",
}
MOST_NOTES = 5
MEASURES = {
    "per_feature": "anomalies per feature",
    "anomaly": "agree with identification",
    "explanation": "agree with explanation",
}


@dataclass(frozen=True, slots=True, eq=False)
class Chart:
    """A component stripped of all that the audit said about it, and the title of its model."""

    component: Component
    model: str

    @property
    def id(self) -> str:
        return self.component.id

    @property
    def axes(self) -> tuple[Axis, ...]:
        """Those that can be marked."""
        return self.component.inputs


@dataclass(frozen=True, slots=True, eq=False)
class Design:
    """What is fixed when a study is created. `authorship` is what reviewers are told of it."""

    settings: StudySettings
    cohort: str
    about: str
    authorship: str
    charts: dict[str, Chart]


@dataclass(frozen=True, slots=True)
class Note:
    """An anomaly as its author gave it. With no regions it speaks of the whole chart."""

    text: str
    regions: tuple[Region, ...] = ()


@dataclass(frozen=True, slots=True)
class Item:
    """A note in the one form that graders see, whoever wrote it."""

    id: str
    chart: str
    note: Note


@dataclass(frozen=True, slots=True)
class Authorship:
    """Who wrote an item: a reviewer or an arm, by name. An item can have several authors."""

    item: Item
    author: Author
    name: str = ""
    finding: str | None = None
    status: Status | None = None
    shortened: bool = False


@dataclass(frozen=True, slots=True)
class Arm:
    """One audit in the study.

    `unexamined` are the charts that its LLM never answered. `added` are those in the study only
    because it found something there, which would flatter it in a count of anomalies per feature.
    """

    name: str
    has_llm: bool
    unexamined: tuple[str, ...]
    added: tuple[str, ...]
    provenance: tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class Reviewer:
    """`token` is the secret in their link, or None once revoked. `on_paper`: they had a packet."""

    name: str
    token: str | None
    csrf: str
    locked: bool
    on_paper: bool

    @property
    def left(self) -> bool:
        """Whether they have no way left to answer."""
        return self.token is None and not self.on_paper


@dataclass(frozen=True, slots=True)
class Writing:
    """What a reviewer has said of one chart. A note with no text yet is a draft.

    `page` is the open page that saved this `revision`.
    """

    reviewer: str
    position: int
    chart: str
    notes: tuple[Note, ...] = ()
    nothing: bool = False
    revision: int = 0
    page: str | None = None

    @property
    def done(self) -> bool:
        return self.nothing or any(note.text for note in self.notes)


@dataclass(frozen=True, slots=True)
class Rating:
    """What a reviewer has said of one item, on `SCALE`. None is not yet answered."""

    reviewer: str
    position: int
    item: str
    anomaly: int | None = None
    explanation: int | None = None
    guess: Guess | None = None


@dataclass(frozen=True, slots=True)
class Event:
    """A step in the study's own record."""

    time: str
    what: str
