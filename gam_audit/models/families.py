"""Which module fits which family. A new family is a module and a line here."""

from __future__ import annotations

import logging
from collections.abc import Iterable
from pkgutil import resolve_name

from gam_audit.components.model import Fit, Model
from gam_audit.data.table import Table
from gam_audit.errors import InputError
from gam_audit.models.settings import ModelSettings
from gam_audit.options import refuse_unknown

log = logging.getLogger(__name__)

# Each has fit(table, settings), and may have check(table, settings) for quick refusals.
# They are imported on use, since each brings its own heavy libraries.
FAMILIES = {
    "ebm": "ebm",
    "contextual": "contextual.family",
    "policy": "contextual.policy",
    "network": "network.family",
    "markov": "network.markov",
    "contextual-network": "contextual.networks.family:BAYESIAN",
    "contextual-markov": "contextual.networks.family:MARKOV",
    "contextual-correlation": "contextual.networks.family:CORRELATION",
}
# The families that honour follow-up and sampling weights.
_DESIGNED = ("ebm", "contextual")


def can_be_edited(model: Model) -> bool:
    """Only an EBM is a table of scores, which can be changed cell by cell."""
    return model.family == "ebm"


def take_context(names: Iterable[str]) -> bool:
    return any(name.lower().startswith("contextual") for name in names)


def chosen(settings: ModelSettings, *, imported: bool) -> tuple[str, ...]:
    """The families to fit. A context that no named family would use adds the contextual model."""
    names = tuple(dict.fromkeys(name.lower() for name in settings.models))
    for name in names:
        refuse_unknown("family", name, FAMILIES)
    if not names and not imported:
        names = ("ebm",)
    if settings.context and not take_context(names):
        names += ("contextual",)
    if settings.encoder != ModelSettings.model_fields["encoder"].default and not settings.context:
        raise InputError("--encoder says how effects vary with a context: name one with --context.")
    if settings.time and "policy" not in names:
        raise InputError(
            "--time orders a patient's decisions for --models policy, and nothing else uses it. "
            f"For the time to an event or to censoring, pass --followup {settings.time}."
        )
    return names


def fit_all(names: tuple[str, ...], table: Table, settings: ModelSettings) -> list[Fit]:
    """Let every family refuse before any of them starts work, then fit each."""
    modules = {name: resolve_name(f"gam_audit.models.{FAMILIES[name]}") for name in names}
    for name, module in modules.items():
        if name not in _DESIGNED:
            table.refuse("followup", "weights", by=f"The family {name!r}")
        if hasattr(module, "check"):
            module.check(table, settings)
    fits = []
    for name, module in modules.items():
        log.info(
            "Fitting %s on %s rows and %d features", name, f"{len(table):,}", len(table.columns)
        )
        fits.append(module.fit(table, settings))
    return fits
