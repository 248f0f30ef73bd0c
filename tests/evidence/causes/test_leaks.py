"""A column that gives the outcome away is told from an honest, strong predictor."""

import numpy as np
import pandas as pd

from gam_audit.components.finding import headlines
from tests.evidence.examining import ROWS, declaring, examined, found, summary, with_outcome


def test_a_numbered_site_without_one_event_is_found(rng, z):
    frame = with_outcome(rng, 0 * z, site=(site := rng.integers(1, 17, ROWS)))
    (leak,) = found(frame.assign(y=frame["y"] * (site != 9)))
    assert (leak.features, leak.at) == (("site",), 9)


def test_grades_that_each_all_but_rule_out_cancer_are_no_leak(rng):
    ill = rng.random(700) < 0.35
    grades = {
        name: np.round(np.where(ill, 6, 0.7) + rng.normal(0, np.where(ill, 2.5, 1))).clip(1, 10)
        for name in "abcdefgh"
    }
    assert not [f for f in found(pd.DataFrame({**grades, "y": ill * 1})) if f.kind == "leakage"]


def test_a_year_of_follow_up_in_months_is_known_by_its_shape(rng, z):
    event = rng.exponential(40, ROWS)
    left = np.where(rng.random(ROWS) < 0.3, rng.uniform(0, 12, ROWS), 12)
    months = np.ceil(np.minimum(event, left))
    findings = found(pd.DataFrame({"lab": z, "months": months, "y": (event < left) * 1}))
    assert summary(headlines(findings)[:1]) == [("leakage", "months")]


def test_a_total_and_its_other_part_rebuild_the_outcome(rng, z, kin):
    work, sleep = np.round(2000 + 900 * rng.normal(size=ROWS)), np.round(3200 + 400 * z)
    frame = pd.DataFrame({"work": work, "free": 10_080 - work - sleep, "kin": kin, "y": sleep})
    (leak,) = (f for f in found(frame) if f.kind == "leakage")
    assert leak.title == "A weighted sum of free and work gives the outcome away"
    noisy = frame.assign(y=np.round(sleep + 60 * rng.normal(size=ROWS)))
    assert not [f for f in found(noisy) if "weighted sum" in f.title]


def test_an_outcome_that_is_a_ratio_or_a_score_is_rebuilt(rng):
    sales, floor = np.round(np.exp(rng.normal([[12], [5]], 0.6, (2, ROWS))))
    (ratio,) = headlines(found(pd.DataFrame({"sales": sales, "floor": floor, "y": sales / floor})))
    assert ratio.title == "A product or ratio of floor and sales gives the outcome away"
    items = pd.DataFrame(rng.integers(0, 5, (ROWS, 8)), columns=[*"abcdefgh"], dtype=float)
    items = items.mask(rng.random(items.shape) < 0.2)
    score = found(items.assign(y=items.sum(axis=1)))[0]
    assert (score.kind, score.features) == ("leakage", (*"abcdefgh",))


def test_a_band_of_the_outcome_is_a_leak(rng, z, kin):
    weight = np.round(7.2 + 1.3 * z, 2)
    (leak,) = found(pd.DataFrame({"low": weight < 5.5, "kin": kin, "y": weight}))
    assert (leak.kind, leak.features, leak.cause_status) == ("leakage", ("low",), "tested")


def test_times_that_one_visit_censors_do_not_vouch_for_each_other(rng, z):
    death, visit = rng.exponential(1500 * np.exp(-0.3 * z)), rng.uniform(300, 4000, ROWS)
    end = np.ceil(np.minimum(death, visit))
    times = {
        name: np.where(rng.random(ROWS) < 0.5, end, np.minimum(end, rng.integers(5, 60, ROWS)))
        for name in ("a", "b", "c")
    }
    frame = pd.DataFrame({"lab": z, "end": end, **times, "y": (death < visit) * 1})
    assert ("leakage", "end") in summary(found(frame))


def test_an_earlier_event_s_time_and_flag_are_told_with_the_follow_up(rng, z):
    death, visit = rng.exponential(1500 * np.exp(-0.3 * z)), rng.uniform(120, 4000, ROWS)
    end, relapse = np.ceil(np.minimum(death, visit)), np.ceil(rng.exponential(2500, ROWS))
    times = {"end": end, "free": np.minimum(end, relapse), "relapsed": relapse < end}
    (leak,) = found(pd.DataFrame({"lab": z, **times, "y": (death < visit) * 1}))
    assert (leak.kind, set(leak.features)) == ("leakage", set(times))


def test_a_full_stay_in_which_nobody_dies_is_no_cap(rng):
    stay = np.where(rng.random(460) < 0.25, 137, rng.integers(0, 137, 460))
    (leak,) = found(pd.DataFrame({"stay": stay, "y": (stay < 137) & (rng.random(460) < 0.5)}))
    assert (leak.kind, leak.at) == ("leakage", 137)


def test_a_subtotal_is_rebuilt_from_its_items_and_from_the_total(rng):
    items = pd.DataFrame(rng.integers(0, 5, (ROWS, 6)), columns=[*"abcdef"], dtype=float)
    frame = items.assign(total=items.sum(axis=1), y=items[[*"abcd"]].sum(axis=1))
    sums = {leak.features for leak in found(frame) if leak.kind == "leakage"}
    assert sums == {(*"abcd",), ("e", "f", "total")}


def test_four_in_five_is_not_called_almost_always(rng):
    car = rng.random(5 * ROWS) < 0.07
    searched = rng.random(5 * ROWS) < np.where(car, 0.81, 0.06)
    (leak,) = found(pd.DataFrame({"car": car * 1, "y": searched}))
    assert leak.title == "The outcome is very different when car is 1"


def test_a_lethal_method_is_no_leak(rng):
    risks = {"hanging": 0.98, "drowning": 0.97, "jumping": 0.9, "poison": 0.25, "other": 0.2}
    method = rng.choice(list(risks), ROWS, p=[0.2, 0.02, 0.02, 0.6, 0.16])
    died = rng.random(ROWS) < pd.Series(method).map(risks)
    evidence = examined(pd.DataFrame({"method": method, "y": died.astype(int)}))
    assert not evidence.findings
    assert "looks honest" in evidence.notes[0]


def test_the_low_end_of_a_smooth_age_curve_is_no_leak(rng):
    age = rng.integers(0, 95, ROWS)
    assert not found(with_outcome(rng, 0.09 * (age - 50), age=age, other=rng.normal(size=ROWS)))


def test_the_breast_cancer_table_has_no_leak():
    from sklearn.datasets import load_breast_cancer

    findings = found(load_breast_cancer(as_frame=True).frame, "target")
    assert not [f.title for f in findings if f.kind == "leakage"]


def test_histories_that_are_not_known_together_are_one_leak(rng, z):
    unasked = rng.random(ROWS) < 0.15
    histories = {
        name: np.where(unasked | (rng.random(ROWS) < more), "nk", rng.choice(["y", "n"], ROWS))
        for name, more in {"a": 0, "b": 0.005, "c": 0.01, "d": 0.04}.items()
    }
    (leak,) = found(with_outcome(rng, 0.3 * z + 5 * unasked, age=z, **histories))
    assert (leak.kind, sorted(leak.features), leak.cause_status) == ("leakage", [*"abcd"], "tested")


def test_a_small_level_without_one_event_is_found(rng):
    went = rng.choice(["home", "ward", "care", "died"], 15_000, p=[0.6, 0.2, 0.18, 0.02])
    back = (rng.random(len(went)) < 0.11) & (went != "died")
    (leak,) = found(pd.DataFrame({"went": went, "y": back.astype(int)}))
    assert (leak.kind, leak.at) == ("leakage", "died")


def test_a_flag_whose_patients_all_died_is_a_leak_but_not_a_tested_one(rng, z):
    frame = with_outcome(rng, 1 + 0.5 * z, lab=z)
    (leak,) = found(frame.assign(accident=frame["y"] * (rng.random(ROWS) < 0.06)))
    assert (leak.kind, leak.features, leak.cause_status) == ("leakage", ("accident",), "suggested")


def test_a_rare_flag_with_no_event_by_chance_is_no_leak(rng, z):
    frame = with_outcome(rng, 0.5 * z - 1, lab=z)
    planned = (1 - frame["y"]) * (rng.random(ROWS) < 0.03)
    assert "leakage" not in {f.kind for f in found(frame.assign(planned=planned))}


def test_having_any_of_something_can_give_the_outcome_away(rng, z):
    frame = with_outcome(rng, 2 + 0.5 * z, lab=z)
    buyer = frame["y"] * (rng.random(ROWS) < 0.5) * np.round(rng.gamma(4, 2, ROWS) + 1, 1)
    assert summary(found(frame.assign(paid=buyer))) == [("leakage", "paid")]


def test_a_leak_is_placed_at_its_own_boundary(rng):
    worked = rng.random(8 * ROWS) < 0.6
    hours = worked * np.round(rng.normal(36, 12, len(worked))).clip(1)
    (leak,) = found(pd.DataFrame({"hours": hours, "y": worked * 1}))
    assert leak.title == "hours being 0 gives the outcome away"


def test_a_rating_that_only_visitors_give_is_a_leak_of_their_count(rng, z):
    visits = (rng.random(ROWS) < 0.4) * (1 + rng.poisson(np.exp(1 + 0.3 * z)))
    rating = np.where(visits > 0, rng.integers(1, 6, ROWS), np.nan)
    rating[rng.random(ROWS) < 0.4] = np.nan
    (leak,) = (f for f in found(pd.DataFrame({"rating": rating, "y": visits})) if f.leads)
    assert leak.title == "The chance that y is 0 is very different when rating is recorded"


def test_a_longer_stay_after_surgery_is_no_leak(rng):
    bypass = rng.random(ROWS) < 0.5
    stay = np.ceil(rng.gamma(np.where(bypass, 9, 3), 1.3))
    assert not found(pd.DataFrame({"bypass": bypass, "y": stay}))


def test_a_second_product_is_found_and_takes_in_its_suspect_column(rng):
    area, rate, share = np.exp(rng.normal([[7], [4], [0]], [[0.4], [0.4], [0.05]], (3, ROWS)))
    frame = pd.DataFrame({"area": area, "rate": rate, "share": share, "y": area * rate})
    leaks = [f for f in found(frame.assign(asked=area * rate / share**2)) if f.kind == "leakage"]
    assert {f.features for f in leaks} == {("area", "rate"), ("asked", "share")}


def test_earnings_with_many_zeros_are_no_time_of_follow_up(rng, z):
    earned = np.round(rng.gamma(2.5, 8000, ROWS)) * (rng.random(ROWS) < 0.88)
    findings = found(with_outcome(rng, 0.6 - earned / 25_000, earned=earned))
    assert "leakage" not in {f.kind for f in findings}


def test_a_leak_can_have_a_second_fault(rng, z):
    frame = with_outcome(rng, z, lab=z)
    after = np.round(5 + 3 * frame["y"] + 0.3 * rng.normal(size=ROWS), 1)
    frame["after"] = after.mask(rng.random(ROWS) < 0.03, 999)
    assert summary(found(frame)) == [("leakage", "after"), ("spike", "after")]


def test_a_time_of_follow_up_is_known_by_its_shape(rng, z):
    event, censored = rng.exponential(2000 * np.exp(-0.5 * z)), rng.uniform(500, 3000, ROWS)
    days = np.ceil(np.minimum(event, censored))
    (leak,) = found(pd.DataFrame({"lab": z, "days": days, "y": (event < censored).astype(int)}))
    assert (leak.kind, leak.features) == ("leakage", ("days",))
    assert "--followup" in " ".join(leak.facts)


def test_the_dictionary_s_moment_finds_and_excuses(rng, z, kin, tmp_path):
    frame = with_outcome(rng, z, late=kin)
    frame["test"] = np.round(frame["y"] + 0.15 * rng.normal(size=ROWS), 2)
    (leak,) = found(frame, **declaring(tmp_path, "column,known\nlate,after\ntest,before"))
    assert (leak.kind, leak.features, leak.cause_status) == ("leakage", ("late",), "tested")
