"""A quick, seeded slice of the evidence benchmark."""

import numpy as np

from benchmarks.findings.cohorts import cohort
from benchmarks.findings.planted import Score, covered, mixed
from tests.evidence.examining import examined


def test_planted_anomalies_are_found_with_few_false_ones():
    score = Score()
    for made in mixed(10_000, range(500, 509)):
        score.add(made, examined(made.frame).findings)
    assert score.planted.total() == 36
    assert score.found.total() >= 34
    assert score.findings - score.found.total() <= 2


def test_innocent_tables_raise_nothing_and_their_bands_cover():
    alarms, shares = 0, []
    for seed in range(500, 510):
        made = cohort(3000, seed, real=seed % 2 == 1)
        result = examined(made.frame)
        alarms += bool(result.findings)
        shares += [covered(made, c) for c in result.fits[0].components if c.axes[0].numeric]
    assert alarms <= 1
    assert 0.90 <= np.mean(shares) <= 0.98


def test_two_classes_that_nothing_tells_apart_do_not_fault_the_fit():
    (made,) = mixed(12_000, [1004], outcome="multiclass")
    assert "calibration" not in {finding.kind for finding in examined(made.frame).findings}
