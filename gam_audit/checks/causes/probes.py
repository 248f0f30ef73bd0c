"""Every probe by its name. Each takes a place and, if wanted, the one other column to ask."""

from __future__ import annotations

from collections.abc import Callable

from gam_audit.checks.causes import patients, steps, values
from gam_audit.checks.causes.place import Answer, Place

Probe = Callable[[Place, str | None], Answer | None]

PROBES: dict[str, Probe] = {
    probe.__name__: probe
    for probe in (
        patients.likeness,
        patients.coincidence,
        patients.company,
        patients.labels,
        values.rounding,
        values.settings,
        values.scale,
        values.amount,
        values.centre,
        values.unit,
        steps.threshold,
        steps.selection,
        steps.confounding,
        steps.site,
    )
}
