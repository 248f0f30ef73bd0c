"""Times to an event, and sampling weights, as people give them."""

import numpy as np
import pandas as pd
import pytest

from gam_audit.data.settings import TableSettings
from gam_audit.errors import InputError


@pytest.fixture
def rows(cohort):
    rng = np.random.default_rng(1)
    return cohort.assign(days=rng.integers(1, 900, len(cohort)), w=rng.uniform(1, 9, len(cohort)))


def first(rows, count, **values):
    return rows.assign(**{k: rows[k].mask(rows.index < count, v) for k, v in values.items()})


def test_time_and_weight_are_no_features_and_stay_with_their_rows(load, rows):
    table = load(rows, target="died", followup="Days", weights="W", horizon=365)
    assert not {"days", "w"} & set(table.columns)
    assert table.outcome.followup.horizon == 365
    np.testing.assert_array_equal(table.followup, rows["days"][table.source_rows])
    np.testing.assert_array_equal(table.weights, rows["w"][table.source_rows])


@pytest.mark.parametrize("spelling", ["%Y-%m-%d", "%d/%m/%Y", "%d %b %Y", "%Y%m%d"])
def test_a_pair_of_dates_gives_the_days_between_them(load, rows, spelling):
    start = pd.Timestamp("2020-01-01") + pd.to_timedelta(rows.index * 3, "D")
    end = start + pd.to_timedelta(rows["days"].to_numpy(), "D")
    dated = rows.drop(columns="days").assign(a=start.strftime(spelling), b=end.strftime(spelling))
    table = load(dated, target="died", followup="a, b", horizon="1y")
    assert table.horizon == 365
    np.testing.assert_array_equal(table.followup, rows["days"][table.source_rows])
    assert table.outcome.followup.column.unit == "days"
    with pytest.raises(InputError, match="--followup START,b"):
        load(dated, target="died", followup="b")
    with pytest.raises(InputError, match="'a' is before 'b' in 120 of the rows"):
        load(dated, target="died", followup="b,a")


def test_a_time_of_zero_is_kept_and_a_missing_one_is_left_out_and_counted(load, rows):
    assert len(load(first(rows, 7, days=0), target="died", followup="days")) == 120
    table = load(first(rows, 7, days=np.nan), target="died", followup="days")
    assert len(table) == 113
    assert "7 rows were left out for having no value of 'days'." in table.notes


def test_times_that_only_the_dead_have_are_refused(load, rows):
    rows["days"] = rows["days"].where((rows["died"] == 1) | (rows.index % 2 == 0))
    with pytest.raises(InputError, match="depends on the outcome"):
        load(rows, target="died", followup="days")


def test_other_outcomes_censor_and_the_reader_is_told(load, rows):
    rows["died"] = np.resize(["died", "alive", "transplant", "lost to follow-up"], len(rows))
    table = load(rows, target="died", followup="days", positive="died")
    assert (len(table), table.y.sum()) == (120, 30)
    assert any("cause-specific" in note for note in table.notes)
    with pytest.raises(InputError, match="--positive"):
        load(rows, target="died", followup="days")


def test_few_need_be_censored_but_a_column_named_for_censoring_is_ambiguous(load, rows):
    rows = first(rows.assign(died=1), 2, died=0)
    assert load(rows, target="died", followup="days").y.sum() == 118
    with pytest.raises(InputError, match="mark the censored rows, or the events"):
        load(rows.rename(columns={"died": "CNSR"}), target="CNSR", followup="days")


def test_the_horizon_is_a_round_time_near_the_median(load, rows):
    horizon = load(rows, target="died", followup="days").horizon
    assert horizon % 10 == 0 and 0 <= rows["days"].median() - horizon < 10
    assert load(first(rows, 90, days=365), target="died", followup="days").horizon == 365


def test_weights_of_zero_drop_out_and_are_counted(load, rows):
    table = load(first(rows, 7, w=0), target="died", weights="w")
    assert "7 rows were left out for having a weight of 0." in table.notes
    assert table.mean == pytest.approx(np.average(rows["died"][7:], weights=rows["w"][7:]))


@pytest.mark.parametrize(
    ("values", "options", "message"),
    [
        ({"days": -1}, {"followup": "days"}, "'days' is negative in 3 of the rows"),
        ({"w": -1}, {"weights": "w"}, "'w' is negative in 3 of the rows"),
        ({"w": np.nan}, {"weights": "w"}, "'w' is missing in 3 of the rows"),
        ({"days": 9999}, {"followup": "days", "min_cell": 3}, "9999 looks like a code"),
        ({}, {"weights": "site"}, "must be numbers"),
        ({}, {"followup": "site"}, "must hold numbers or dates"),
        ({}, {"followup": "died"}, "different columns"),
        ({}, {"horizon": 5}, "--horizon needs --followup"),
        ({}, {"followup": "days", "target": None}, "--followup needs --target"),
        ({}, {"followup": "days", "horizon": 5000}, "were followed that long"),
        ({}, {"followup": "days", "horizon": 1}, "had the event by then"),
    ],
)
def test_bad_times_and_weights_get_a_clear_line(load, rows, values, options, message):
    with pytest.raises(InputError, match=message):
        load(first(rows, 3, **values), **{"target": "died"} | options)


@pytest.mark.parametrize(
    ("typed", "unit", "days", "horizon"),
    [
        ("1y", "days", 1, 365),
        ("6 months", "d", 1, 182),
        ("2-Year", "Days", 1, 730),
        ("26 wk", "days", 1, 182),
        ("180", "days", 1, 180),
        (pd.Timedelta(days=200), "days", 1, 200),
        ("1y", "weeks", 7, 52),
        ("180d", "months", 30, 6),
        ("15mo", "yrs", 365, 1.25),
        ("365 days", "years", 365, 1),
    ],
)
def test_a_horizon_is_converted_to_the_unit_of_the_times(
    load, rows, saved, typed, unit, days, horizon
):
    options = {"target": "died", "followup": "t", "dictionary": saved(f"column,unit\nt,{unit}")}
    assert load(rows.assign(t=rows["days"] / days), horizon=typed, **options).horizon == horizon


def test_a_horizon_with_a_unit_needs_that_of_the_times(load, rows):
    options = {"target": "died", "followup": "days", "horizon": "1y"}
    with pytest.raises(InputError, match="--horizon 365 if it holds days, 12 if months or 1 if"):
        load(rows, **options)
    assert load(rows.assign(days=pd.to_timedelta(rows["days"], "D")), **options).horizon == 365


@pytest.mark.parametrize("typed", ["soon", "0d", -1, float("inf"), "3 fortnights", "1y6m", "1,5y"])
def test_a_horizon_that_is_no_length_of_time_is_refused(typed):
    with pytest.raises(InputError, match=r"horizon: .* examples are 180, 30d"):
        TableSettings.of({"horizon": typed})
