"""Everything that shapes one audit."""

from pathlib import Path

from gam_audit.analyst.settings import LlmSettings
from gam_audit.decisions.settings import DecisionSettings
from gam_audit.models.settings import ModelSettings


class Settings(DecisionSettings, LlmSettings, ModelSettings):
    """The settings of every stage, and the file they apply to."""

    data: Path | None = None
    """The table: CSV, TSV, Parquet, Excel, SAS, SPSS or Stata."""
