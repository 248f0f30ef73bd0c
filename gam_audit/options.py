"""The base of every group of settings.

Each field is at once a command-line flag, a keyword of `audit()` and a key of a batch manifest.
"""

from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict


def _split(value: object) -> object:
    if isinstance(value, str):
        return tuple(name.strip() for name in value.split(",") if name.strip())
    return value


Names = Annotated[tuple[str, ...], BeforeValidator(_split)]


class Options(BaseModel):
    """Frozen settings whose attribute docstrings are their help text."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        use_attribute_docstrings=True,
        coerce_numbers_to_str=True,
        protected_namespaces=(),
        defer_build=True,
    )
