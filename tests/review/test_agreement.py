import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from gam_audit.review.agreement import gwet_ac1, krippendorff_alpha, pairs_agreeing

# Four observers and twelve units, from Krippendorff, Computing Krippendorff's Alpha-Reliability
# (2011), which Gwet also works through in his Handbook of Inter-Rater Reliability (4th ed.).
OBSERVERS = ["123321412...", "1233224125..", ".33323422513", "12332441251."]
UNITS = np.array([[unit.count(v) for v in "12345"] for unit in zip(*OBSERVERS, strict=True)], float)


def test_alpha_matches_krippendorffs_example():
    assert krippendorff_alpha(UNITS) == pytest.approx(0.743, abs=5e-4)
    assert krippendorff_alpha(UNITS, ordinal=True) == pytest.approx(0.815, abs=5e-4)


def test_ac1_matches_gwets_example_with_missing_ratings():
    assert pairs_agreeing(UNITS) == pytest.approx(0.81818, abs=5e-6)
    assert gwet_ac1(UNITS) == pytest.approx(0.77544, abs=5e-6)


def test_both_match_the_two_abstractors_of_the_irrcac_vignette():
    table = np.array([[13, 0, 0], [0, 20, 7], [0, 4, 56]])
    one = np.eye(3)
    counts = np.array([one[i] + one[j] for (i, j), n in np.ndenumerate(table) for _ in range(n)])
    assert gwet_ac1(counts) == pytest.approx(0.8493305, abs=5e-8)
    assert krippendorff_alpha(counts) == pytest.approx(0.7972585, abs=5e-8)


def test_when_all_give_one_answer_alpha_is_undefined_and_ac1_perfect():
    counts = np.array([[0.0, 3], [0, 2]])
    assert np.isnan(krippendorff_alpha(counts))
    assert gwet_ac1(counts) == 1


def test_items_rated_once_give_no_coefficient():
    assert np.isnan([f(np.eye(2)) for f in (krippendorff_alpha, gwet_ac1, pairs_agreeing)]).all()


@given(arrays(int, (6, 4), elements=st.integers(0, 4)))
def test_reversing_the_scale_changes_nothing(counts):
    for measure in (gwet_ac1, lambda c: krippendorff_alpha(c, ordinal=True)):
        assert measure(counts[:, ::-1] * 1.0) == pytest.approx(measure(counts * 1.0), nan_ok=True)
