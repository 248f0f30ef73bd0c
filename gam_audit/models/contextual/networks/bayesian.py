"""The `contextual-network` family: a Bayesian network for each patient."""

from functools import partial

from gam_audit.models.contextual.networks import family

check = partial(family.check, "bayesian")
fit = partial(family.fit, "bayesian")
