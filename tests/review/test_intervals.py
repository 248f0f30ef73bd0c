import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from benchmarks.review.intervals import coverage
from benchmarks.review.simulation import Spread
from gam_audit.review import intervals


def rows(values, reviewer="", chart=None):
    chart = range(len(values)) if chart is None else chart
    return pd.DataFrame({"value": values, "reviewer": reviewer, "author": "", "chart": chart})


def test_independent_rows_get_wilsons_interval():
    wilson = stats.binomtest(700, 1000).proportion_ci(method="wilson")
    estimate = intervals.share(rows([1.0] * 700 + [0.0] * 300))
    assert (estimate.lower, estimate.upper) == pytest.approx((wilson.low, wilson.high), abs=1e-4)


def test_one_way_of_clustering_gives_the_t_interval_of_the_cluster_means():
    values = np.random.default_rng(0).normal(size=(5, 7))
    frame, flat = rows(values.ravel(), chart=np.repeat(range(5), 7)), values.ravel()
    margin = intervals.margin_over_charts(lambda keep: flat[keep].mean(), frame)
    assert margin == pytest.approx(stats.t.ppf(0.975, 4) * stats.sem(values.mean(axis=1)))


def test_many_ratings_by_four_who_differ_are_not_taken_for_many_reviewers():
    values = np.repeat([1.0, 1, 1, 0], 100)
    estimate = intervals.share(rows(values, np.repeat(list("ABCD"), 100), np.tile(range(100), 4)))
    assert estimate.lower < 0.25 and estimate.value == 0.75


def test_unanimity_is_not_certainty():
    everyone = rows([1.0] * 12, list("ABCD") * 3, np.repeat(range(3), 4))
    assert intervals.share(everyone).lower < 0.5
    gap = intervals.difference(everyone, everyone, intervals.share)
    assert gap.lower < 0 < gap.upper


def test_intervals_hold_with_four_reviewers_who_differ_widely():
    held = coverage(Spread(0.6, 0.4, 0.4, 0.5, 0.6), charts=12, studies=100, seed=5)
    assert held.pop("LLM, ignoring clusters") < 0.85
    assert held.min() >= 0.9


@given(st.lists(st.tuples(st.booleans(), st.sampled_from("ABC"), st.integers(0, 3)), min_size=1))
def test_an_interval_holds_its_estimate_and_stays_in_range(answers):
    values, reviewers, charts = map(list, zip(*answers, strict=True))
    frame = rows(np.array(values, float), reviewers, charts)
    share, rate = intervals.share(frame), intervals.rate(frame)
    gap = intervals.difference(frame, frame[::2], intervals.share)
    assert 0 <= share.lower <= share.value <= share.upper <= 1
    assert 0 <= rate.lower <= rate.value + 1e-12 and rate.value < rate.upper
    assert -1 <= gap.lower <= gap.value <= gap.upper <= 1
