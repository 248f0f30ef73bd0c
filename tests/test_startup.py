import subprocess
import sys

import pytest

SLOW = {"pandas", "pyarrow", "sklearn", "scipy.stats", "scipy.optimize", "openai"}


@pytest.mark.parametrize(
    "module",
    [
        "analyst.exchange",
        "batch.diff.page",
        "models.network.bayesian",
        "repair.propose",
        "review.phases",
        "runs",
        "review.terminal",
    ],
)
def test_reading_a_run_folder_loads_no_slow_library(module):
    code = f"import sys, gam_audit.{module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert not SLOW.intersection(loaded.split())
