"""Impossible values are told from a long tail."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from tests.evidence.examining import ROWS, declaring, found, with_outcome


def test_scattered_wild_values_are_outliers(rng, z):
    rate = np.append([8800, 12010, 77078, 95095, 130120, 9e6], np.round(88 + 16 * z[6:]))
    (outlier,) = found(with_outcome(rng, 0 * z, rate=rate))
    assert outlier.kind == "outlier"
    assert (outlier.regions[0].holds(pd.Series(rate)) == (rate > 500)).all()


@pytest.mark.parametrize(
    ("values", "wild", "words"),
    [
        (lambda z: np.round(88 + 16 * z), [880, 1210], "far above all the others"),
        (lambda z: np.round(np.exp(1 + z), 1), [-18.6], "below 0"),
        (lambda z: np.round(100 * expit(2 + z)), [103, 118], "above 100"),
        (lambda z: np.round(3 * expit(z)), [666, 666], "far above all the others"),
    ],
)
def test_the_wild_values_of_a_few_patients_are_told_without_a_figure(rng, z, values, wild, words):
    rate = np.append(wild, values(z[len(wild) :]))
    (few,) = found(with_outcome(rng, 0 * z, rate=rate))
    assert (few.kind, few.leads, words in few.title) == ("outlier", True, True)
    assert (few.at, few.regions, few.patients, few.size) == (None, (), None, None)
    assert few.harm == pytest.approx(0.3 * 5 / ROWS)


def test_ages_that_thin_out_past_100_are_no_outliers(rng, z):
    assert not found(with_outcome(rng, 0 * z, age=np.round(66 + 11 * z)))


def test_two_states_with_far_out_figures_are_no_entry_errors(rng, z):
    figures = np.append(rng.uniform(1, 7, 45), [16.05, 16.13])
    state = rng.choice(47, ROWS, p=np.append(np.full(45, 0.022), [0.005, 0.005]))
    assert not found(with_outcome(rng, 0 * z, sales=figures[state]))


def test_the_dictionary_s_range_finds_and_excuses(rng, z, kin, tmp_path):
    rate = np.round(88 + 16 * z)
    rate[:6] = [151, 155, 160, 163, 170, 171]
    frame = with_outcome(rng, 0 * z, rate=rate, mark=np.minimum(np.round(kin), 60))
    (outlier,) = found(frame, **declaring(tmp_path, "column,min,max\nrate,0,150\nmark,0,60"))
    assert (outlier.kind, outlier.cause_status) == ("outlier", "tested")
    assert outlier.patients == (rate > 150).sum()
