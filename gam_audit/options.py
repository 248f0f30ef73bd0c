"""The base of every group of settings.

Each field is at once a command-line flag, a keyword of `audit()` and a key of a batch manifest.
"""

from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import Annotated, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

from gam_audit.errors import InputError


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

    @classmethod
    def of(cls, options: Mapping[str, object]) -> Self:
        """Validate options as a user gave them; the first bad one is named in one line."""
        try:
            return cls.model_validate(options)
        except ValidationError as error:
            first = error.errors()[0]
            name = str(first["loc"][0]) if first["loc"] else "settings"
            if first["type"] != "extra_forbidden":
                raise InputError(f"{name}: {reason_for(error)}.") from None
            near = get_close_matches(name, cls.model_fields, n=1)
            hint = f" Did you mean {near[0]!r}?" if near else ""
            raise InputError(f"There is no option {name!r}.{hint}") from None


def reason_for(error: ValidationError) -> str:
    """What is wrong with the first bad value, without pydantic's preamble."""
    return error.errors()[0]["msg"].removeprefix("Value error, ")


def refuse_unknown(option: str, value: str, known: Collection[str]) -> None:
    if value not in known:
        raise InputError(f"There is no {option} {value!r}. Choose from {', '.join(known)}.")
