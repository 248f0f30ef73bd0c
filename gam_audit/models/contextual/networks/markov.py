"""The `contextual-markov` family: a Markov network for each patient."""

from functools import partial

from gam_audit.models.contextual.networks import family

check = partial(family.check, "markov")
fit = partial(family.fit, "markov")
