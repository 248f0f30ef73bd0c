"""The `contextual-correlation` family: a correlation network for each patient."""

from functools import partial

from gam_audit.models.contextual.networks import family

check = partial(family.check, "correlation")
fit = partial(family.fit, "correlation")
