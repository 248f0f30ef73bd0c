"""Everything that shapes one audit."""

from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Self

from pydantic import ValidationError

from gam_audit.analyst.settings import LlmSettings
from gam_audit.errors import InputError
from gam_audit.models.settings import ModelSettings


class Settings(LlmSettings, ModelSettings):
    """The settings of every stage, and the file they apply to."""

    data: Path | None = None
    """The table: CSV, TSV, Parquet, Excel, SAS, SPSS or Stata."""

    @classmethod
    def of(cls, options: Mapping[str, object]) -> Self:
        """Validate options as a user gave them; the first bad one is named in one line."""
        try:
            return cls.model_validate(options)
        except ValidationError as error:
            first = error.errors()[0]
            name = str(first["loc"][0]) if first["loc"] else "settings"
            if first["type"] != "extra_forbidden":
                raise InputError(f"{name}: {first['msg']}.") from None
            near = get_close_matches(name, cls.model_fields, n=1)
            hint = f" Did you mean {near[0]!r}?" if near else ""
            raise InputError(f"There is no option {name!r}.{hint}") from None
