"""What the LLM is asked to return.

The schemas suit strict structured output: an object at the root, every field required, no others
allowed. The prompts describe the fields, since some servers never show a schema to the model.
"""

from functools import cache
from typing import Any, Literal, get_args

from pydantic import BaseModel, ConfigDict, ValidationInfo, field_validator

from gam_audit.components.finding import Cause, Kind
from gam_audit.data.column import Direction, Moment


def _strict(schema: dict[str, Any]) -> None:
    """Ask for no other fields, and leave out the words that only programmers need."""
    schema["additionalProperties"] = False
    schema.pop("description", None)
    schema["required"] = list(schema["properties"])
    for field in schema["properties"].values():
        field.pop("title", None)
        field.pop("default", None)


class Reply(BaseModel):
    """A field that nobody asked for is dropped: it is no reason to pay for a second answer."""

    model_config = ConfigDict(
        frozen=True,
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        json_schema_extra=_strict,
        defer_build=True,
    )


@cache
def schema_of(kind: type[Reply]) -> dict[str, Any]:
    """Made once, since every request holds it. It is shared, so change only a copy."""
    return kind.model_json_schema()


class Claim(Reply):
    """A pattern that the LLM says a component shows, and its account of it."""

    kind: Kind
    feature: str
    other: str | None = None
    low: float | None
    high: float | None
    levels: list[str]
    missing: bool
    direction: Literal["higher", "lower"]
    why: str
    expected: bool
    cause: Cause
    check: str
    repair: str

    @field_validator("kind", "direction", "cause", mode="before")
    @classmethod
    def _any_case(cls, word: object) -> object:
        return word.strip().lower() if isinstance(word, str) else word

    @field_validator("levels", mode="before")
    @classmethod
    def _null_is_none(cls, levels: object) -> object:
        return [] if levels is None else levels

    @property
    def sign(self) -> int:
        return 1 if self.direction == "higher" else -1


class ComponentReply(Reply):
    """The reading of one component. No findings means that nothing in it surprises."""

    description: str
    findings: list[Claim]


class Expectation(Reply):
    """What one column should be like. A field that is left out says nothing."""

    column: str
    meaning: str = ""
    code: bool = False
    min: float | None = None
    max: float | None = None
    expected: Direction | None = None
    thresholds: list[float] = []
    known: Moment | None = None

    @field_validator("expected", "known", mode="before")
    @classmethod
    def _any_other_word_is_none(cls, word: object, info: ValidationInfo) -> object:
        words = get_args(Direction if info.field_name == "expected" else Moment)
        return next((known for known in words if known == str(word).strip().lower()), None)

    @field_validator("thresholds", mode="before")
    @classmethod
    def _null_is_none(cls, thresholds: object) -> object:
        return [] if thresholds is None else thresholds


class ExpectReply(Reply):
    """The expectations of a group of columns."""

    columns: list[Expectation]


class Question(Reply):
    """A probe by its name, and the column to ask it of."""

    probe: str
    column: str | None = None


class InquiryReply(Reply):
    """One turn of an investigation. With no probes, it is the conclusion."""

    rivals: list[str] = []
    probes: list[Question]
    conclusion: str = ""
    cause: Cause = "unknown"
    cites: list[int] = []
    check: str = ""
    repair: str = ""

    @field_validator("cause", mode="before")
    @classmethod
    def _any_other_is_unknown(cls, word: object) -> object:
        return said if (said := str(word).strip().lower()) in get_args(Cause) else "unknown"


class PlaceReply(Reply):
    """Where a user's question points."""

    finding: int | None = None
    feature: str
    low: float | None = None
    high: float | None = None
    levels: list[str] = []
    missing: bool = False


class SummaryReply(Reply):
    """A few sentences on the audit as a whole."""

    summary: str
