"""What a coordinator decides about a study."""

from pathlib import Path

from pydantic import Field, field_validator

from gam_audit.options import Names, Options

HOST = "127.0.0.1"
PORT = 8765
MOST_REVIEWERS = 500


class StudySettings(Options):
    """The study."""

    reviewers: Names = ()
    """The reviewers' names or initials."""
    quick: bool = False
    """Skip the writing phase: reviewers only grade the audit's findings."""
    components: Names = ()
    """The charts to review, by component id, title or feature."""
    charts: int | None = Field(default=None, ge=1)
    """Review just this many charts. Default: 15, and up to 10 more that have findings."""
    max_charts: int | None = Field(default=None, ge=1)
    """The most charts that one reviewer writes about."""
    max_ratings: int | None = Field(default=None, ge=1)
    """The most statements that one reviewer grades."""
    decoys: int = Field(default=0, ge=0)
    """How many statements to add that their chart does not support."""
    max_length: int = Field(default=400, ge=140, le=1000)
    """The most characters in an explanation, whoever wrote it."""
    instructions: Path | None = None
    """A text file that replaces what reviewers are told about the authors."""
    url: str | None = Field(default=None, pattern=r"^https?://[^/\s]+/?$")
    """The address at which reviewers will reach the server, if it is behind a proxy."""
    seed: int = Field(default=0, ge=0)
    """Fixes the order and the sharing out of the work, but never the links."""
    simulated: bool = False
    """Mark the study as a rehearsal, on every page and in its report."""

    @field_validator("reviewers")
    @classmethod
    def _distinct(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        if len({name.casefold() for name in names}) < len(names):
            raise ValueError("two reviewers have the same name")
        if len(names) > MOST_REVIEWERS:
            raise ValueError(f"a study takes at most {MOST_REVIEWERS} reviewers")
        return tuple(" ".join(name.split()) for name in names)
