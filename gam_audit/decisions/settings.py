"""Where people's verdicts on findings are kept."""

from pathlib import Path

from gam_audit.options import Options

DEFAULT = Path("decisions.csv")


class DecisionSettings(Options):
    """The decisions."""

    decisions: Path | None = None
    """A file of verdicts on findings, as `gam-audit decide` writes it."""
    accept: Path | None = None
    """Rows copied from findings.csv: each one that has no verdict is accepted."""
