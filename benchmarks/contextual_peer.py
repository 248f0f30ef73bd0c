"""Fit contextualized-ml at its defaults. Run by `benchmarks.contextual` in the peer's environment.

It reads c, x and y from the first path, and writes the coefficients and the seconds to the second.
"""

import sys
import time

import numpy as np
from contextualized.easy import ContextualizedRegressor

if __name__ == "__main__":
    table = np.load(sys.argv[1])
    start = time.perf_counter()
    model = ContextualizedRegressor()
    model.fit(table["c"], table["x"], table["y"][:, None])
    seconds = time.perf_counter() - start
    coefficients, _ = model.predict_params(table["new_c"])
    np.savez(sys.argv[2], coefficients=np.squeeze(coefficients), seconds=seconds)
