"""Fit contextualized-ml at its defaults. The contextual benchmarks run this in its own Python.

It reads c, x, new_c and perhaps y from the first path: with y it fits a regression, and without
it a Bayesian network. It writes the parameters at new_c, and the seconds of the fit, to the second.
"""

import sys
import time

import numpy as np
from contextualized.easy import ContextualizedBayesianNetworks, ContextualizedRegressor

if __name__ == "__main__":
    table = np.load(sys.argv[1])
    start = time.perf_counter()
    if "y" in table:
        model = ContextualizedRegressor()
        model.fit(table["c"], table["x"], table["y"][:, None])
        seconds = time.perf_counter() - start
        parameters, _ = model.predict_params(table["new_c"])
    else:
        model = ContextualizedBayesianNetworks()
        model.fit(table["c"], table["x"])
        seconds = time.perf_counter() - start
        parameters = model.predict_networks(table["new_c"])
    np.savez(sys.argv[2], parameters=np.squeeze(parameters), seconds=seconds)
