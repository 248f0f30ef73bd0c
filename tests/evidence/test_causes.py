"""A cause is named only when the rows favour it. The tables imitate real ones that misled."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

import gam_audit
from gam_audit.checks.causes.place import Place
from gam_audit.checks.causes.probes import PROBES
from gam_audit.components.finding import at_least, headlines
from tests.evidence.examining import examined, found, summary, with_outcome

ROWS = 4000


@pytest.fixture
def rng():
    return np.random.default_rng(13)


@pytest.fixture
def z(rng):
    return rng.normal(size=ROWS)


@pytest.fixture
def kin(rng, z):
    """A column that is related to z."""
    return np.round(50 + 8 * z + 6 * rng.normal(size=ROWS), 1)


def innocent(frame, name):
    evidence = examined(frame)
    return not evidence.findings and any(f"in {name!r}" in note for note in evidence.notes)


def declaring(tmp_path, text):
    (tmp_path / "dictionary.csv").write_text(text)
    return {"dictionary": tmp_path / "dictionary.csv"}


def test_a_zero_whose_patients_are_like_anyone_is_a_tested_code(rng, z, kin):
    weight = np.where(rng.random(ROWS) < 0.1, 0, np.round(80 + 12 * z))
    (code,) = found(with_outcome(rng, 0.3 * z, weight=weight, waist=kin))
    assert (code.cause, code.cause_status) == ("missing-value code", "tested")
    assert "code for missing" in code.title
    assert code.facts[0].startswith("Argues against a real value: by waist")


def test_a_zero_that_cannot_be_told_is_low_and_its_title_names_no_cause(rng, z, kin):
    dose = np.where(rng.random(ROWS) < 0.5, 0, np.round(80 + 12 * z))
    (pile,) = found(with_outcome(rng, 0 * z, dose=dose, weight=kin))
    assert (pile.cause, pile.severity) == ("unknown", "low")
    assert pile.title == "dose: 0 lies apart from the other values"


def test_a_fill_is_no_rounding_where_it_dwarfs_the_other_round_values(rng, z):
    pressure = np.round(130 + 22 * z)
    pressure = np.where(rng.random(ROWS) < 0.3, np.round(pressure, -1), pressure)
    (fill,) = found(with_outcome(rng, 0 * z, p=np.where(rng.random(ROWS) < 0.2, 120, pressure)))
    assert (fill.at, fill.cause, fill.cause_status) == (120, "imputation", "suggested")
    assert fill.leads


def test_a_value_that_stands_for_the_oldest_is_a_cap_and_no_blank(rng, z, kin):
    age = np.round(66 + 14 * z)
    for code in (99, 300):
        (cap,) = found(with_outcome(rng, 0 * z, age=np.where(age > 85, code, age), kin=kin))
        assert (cap.at, cap.cause, cap.leads) == (code, "cap", True)


def test_half_the_limit_of_detection_is_a_cap(rng, z):
    lab = np.round(np.exp(z), 1)
    (cap,) = found(with_outcome(rng, 0 * z, lab=np.where(lab < 0.5, 0.25, lab)))
    assert (cap.title, cap.cause) == ("lab: 0.25 looks like a floor", "cap")


@pytest.mark.parametrize("factor", [1 / 18, 88.4, 1000])
def test_another_unit_is_found_though_the_tails_meet(rng, z, factor):
    lab = np.exp(5 + 0.35 * rng.standard_t(4, ROWS))
    lab = np.round(np.where(rng.random(ROWS) < 0.15, lab * factor, lab), 1)
    units = [f for f in found(with_outcome(rng, 0 * z, lab=lab)) if f.kind == "spike"]
    assert [(f.cause, f.cause_status) for f in units] == [("unit or entry error", "tested")]


def test_a_numbered_site_without_one_event_is_found(rng, z):
    frame = with_outcome(rng, 0 * z, site=(site := rng.integers(1, 17, ROWS)))
    (leak,) = found(frame.assign(y=frame["y"] * (site != 9)))
    assert (leak.features, leak.at) == (("site",), 9)


def test_the_codes_of_one_column_take_one_place_on_the_first_screen(rng, z):
    coded = rng.choice([0, -9, 999.99], ROWS, p=[0.9, 0.04, 0.06])
    codes = found(with_outcome(rng, 0 * z, lab=np.where(coded, coded, np.round(60 + 9 * z, 2))))
    assert [f.title for f in headlines(codes)] == ["lab: 999.99 looks like a code for missing"]
    assert len(codes) == 2


def test_a_nine_among_the_outcome_s_noes_and_yeses_is_no_third_class(rng, z):
    frame = with_outcome(rng, z, lab=z)
    frame.loc[:150, "y"] = 9
    evidence = examined(frame)
    assert (len(evidence.fits[0].table), evidence.findings) == (ROWS - 151, ())


def test_no_messages_without_a_plan_is_a_true_zero(rng, z):
    plan = rng.random(ROWS) < 0.3
    messages = np.where(plan, np.round(30 + 7 * z), 0)
    assert innocent(with_outcome(rng, 0 * z, plan=plan, messages=messages), "messages")


@pytest.mark.parametrize("sites", [list("ABCDEFGH"), range(1, 9)], ids=["named", "numbered"])
@pytest.mark.parametrize(("value", "cause"), [(0, "missing-value code"), (70, "imputation")])
def test_one_value_for_a_whole_site_is_no_measurement(rng, z, sites, value, cause):
    site = rng.choice(sites, ROWS)
    weight = np.where(site == sites[2], value, np.round(80 + 12 * z, 1))
    (pile,) = found(with_outcome(rng, 0 * z, site=site, weight=weight))
    assert (pile.at, pile.cause) == (value, cause) and pile.leads
    assert f"site is {sites[2]}" in pile.facts[0]


def test_no_age_at_a_first_birth_without_children_is_no_fault_of_a_site(rng, z):
    children = rng.poisson(1.8, ROWS)
    age = np.where(children, np.round(27 + 4 * z, 1), 0)
    assert innocent(with_outcome(rng, 0 * z, children=children, age=age), "age")


def test_no_payment_is_a_true_zero_where_related_columns_lead_to_it(rng, z, kin):
    paid = np.where(z < -0.7, 0, np.round(6 + 0.5 * z, 2))
    assert innocent(with_outcome(rng, 0 * z, paid=paid, income=kin), "paid")


def test_the_log_of_a_family_of_one_is_no_code(rng, z):
    assert not found(with_outcome(rng, 0 * z, family=np.log(1 + rng.poisson(2.5, ROWS))))


def test_half_a_pack_is_rounding(rng, z):
    smoked = np.ceil(rng.gamma(2, 6, ROWS))
    rounded = np.where(rng.random(ROWS) < 0.7, np.ceil(smoked / 10) * 10, smoked)
    assert innocent(with_outcome(rng, 0 * z, cigarettes=rounded), "cigarettes")


def test_the_top_of_a_coma_score_is_no_cap(rng, z):
    score = np.where(z > -0.3, 15, rng.integers(3, 15, ROWS))
    assert innocent(with_outcome(rng, 0 * z, coma=score), "coma")


def test_a_cap_that_does_not_move_the_outcome_is_low(rng, z, kin):
    (cap,) = found(with_outcome(rng, 0 * z, age=np.minimum(np.round(66 + 14 * z), 85), kin=kin))
    assert (cap.cause, cap.cause_status, cap.severity) == ("cap", "tested", "low")


def test_two_codes_far_past_the_range_are_both_codes(rng, z):
    coded = rng.choice([0, 888, 999], ROWS, p=[0.9, 0.04, 0.06])
    codes = found(with_outcome(rng, 0 * z, lab=np.where(coded, coded, np.round(60 + 9 * z))))
    assert {(f.at, f.cause) for f in codes} == {(at, "missing-value code") for at in (888, 999)}


def test_one_code_in_a_panel_is_one_finding(rng, z):
    gone = rng.random(ROWS) < 0.2
    labs = {name: np.where(gone, -9, np.round(rng.normal(50, 8, ROWS), 1)) for name in "abc"}
    (panel,) = found(with_outcome(rng, 0 * z, **labs))
    assert (panel.features, panel.panel) == (("a", "b", "c"), ("b", "c"))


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


def test_a_value_many_ranges_from_heaped_ones_is_a_code(rng, z):
    assets = np.round(np.exp(3.5 + z) / 7) * 7 + (rng.random(ROWS) < 0.2)
    assets[:9] = 1e6
    (code,) = found(with_outcome(rng, 0 * z, assets=assets))
    assert (code.at, code.cause, code.cause_status) == (1e6, "missing-value code", "tested")


def test_a_rare_minus_one_among_noes_and_yeses_is_a_code(rng, z):
    test = rng.choice([-1, 0, 1], ROWS, p=[0.005, 0.9, 0.095])
    (code,) = found(with_outcome(rng, 0 * z, test=test))
    assert (float(code.at), code.cause) == (-1, "missing-value code")


def test_a_centred_count_has_no_negative_codes(rng, z, kin):
    assert not found(with_outcome(rng, 0 * z, grade=np.round(1.2 * z).clip(-3, 3), kin=kin))


def test_the_usual_term_of_a_loan_is_not_filled_in(rng, z, kin):
    terms = np.round(180 + 50 * z).clip(60, 480) // 30 * 30
    term = np.where(rng.random(ROWS) < 0.85, 360, terms)
    assert not [f for f in found(with_outcome(rng, 0 * z, term=term, kin=kin)) if f.leads]


def test_the_figures_of_one_large_town_are_not_filled_in(rng):
    town = np.where(rng.random(ROWS) < 0.3, 0, rng.integers(1, 60, ROWS))
    figures = {name: np.round(rng.normal(18, 2, 60), 1)[town] for name in ("pupils", "industry")}
    assert not found(with_outcome(rng, 0.0 * town, **figures))


def test_the_means_of_groups_among_whole_years_are_one_finding(rng, z):
    means = rng.choice([9.94526, 11.42169, 12.82159], ROWS)
    school = np.where(rng.random(ROWS) < 0.2, means, np.round(12 + 3 * z))
    filled = [f for f in found(with_outcome(rng, 0 * z, school=school)) if f.leads]
    assert [(f.cause, f.cause_status) for f in filled] == [("imputation", "tested")]


def test_a_count_that_stops_at_twelve_or_more_may_be_capped(rng, z):
    (cap,) = found(with_outcome(rng, 0 * z, visits=np.minimum(rng.geometric(0.15, ROWS) - 1, 12)))
    assert (cap.at, cap.cause, cap.cause_status, cap.leads) == (12, "cap", "suggested", False)


def test_a_continuous_outcome_has_its_own_cap_and_code(rng, z, kin):
    price = np.minimum(np.round(np.exp(3 + 0.4 * z), 1), 45)
    price[:60] = -999
    record = gam_audit.audit(pd.DataFrame({"kin": kin, "price": price}), target="price").record
    piles = {(f.features, f.at, f.cause) for f in record.findings if f.kind == "spike"}
    assert piles == {(("price",), -999, "missing-value code"), (("price",), 45, "cap")}


def test_a_change_in_strength_is_counted_but_does_not_lead(rng, z, kin):
    male = rng.random(ROWS) < 0.5
    weight = np.where(rng.random(ROWS) < 0.01, 999, kin)
    findings = found(with_outcome(rng, (0.3 + male) * z, lab=z, male=male, weight=weight))
    assert [(f.kind, f.leads) for f in findings] == [("spike", True), ("interaction", False)]
    assert headlines(findings) == [findings[0]]
    assert at_least(findings, "low") == findings


def test_an_arch_is_ordinary_and_a_safe_tail_is_not(rng, z):
    (arch,) = found(with_outcome(rng, 1 - 0.5 * z**2, lab=z))
    (tail,) = found(with_outcome(rng, z - 2.5 * (z - 0.9).clip(0), lab=z))
    assert [(f.kind, f.leads) for f in (arch, tail)] == [("reversal", False), ("reversal", True)]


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


def test_the_numbers_of_villages_make_no_step(rng):
    village = rng.integers(1, 120, ROWS)
    distance = rng.normal(2, 1, 120)[village] + 0.5 * rng.normal(size=ROWS)
    frame = with_outcome(rng, 1.2 * (village >= 40), village=village, distance=distance)
    assert not found(frame)
    assert summary(found(frame.drop(columns="distance"))) == [("jump", "village")]


def test_a_total_and_its_other_part_rebuild_the_outcome(rng, z, kin):
    work, sleep = np.round(2000 + 900 * rng.normal(size=ROWS)), np.round(3200 + 400 * z)
    frame = pd.DataFrame({"work": work, "free": 10_080 - work - sleep, "kin": kin, "y": sleep})
    (leak,) = (f for f in found(frame) if f.kind == "leakage")
    assert leak.title == "A weighted sum of free and work gives the outcome away"
    noisy = frame.assign(y=np.round(sleep + 60 * rng.normal(size=ROWS)))
    assert not [f for f in found(noisy) if "weighted sum" in f.title]


def test_the_mean_in_an_item_of_six_answers_is_filled_in(rng, z):
    item = np.round(3.6 + 1.2 * z).clip(1, 6)
    (fill,) = found(with_outcome(rng, 0 * z, item=np.where(rng.random(ROWS) < 0.05, 3.63, item)))
    assert (fill.at, fill.cause) == (3.63, "imputation")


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


def test_full_marks_on_a_mean_of_ratings_are_no_cap(rng, z, kin):
    rating = np.round(6 * (3.7 + 0.85 * z).clip(1, 5)) / 6
    assert not found(with_outcome(rng, 0 * z, rating=rating, kin=kin))


def test_the_last_of_six_numbered_classes_is_no_pile(rng, z):
    marital = rng.choice(range(1, 7), ROWS, p=[0.49, 0.04, 0.06, 0.13, 0.03, 0.25])
    assert not found(with_outcome(rng, 0 * z, marital=marital))


def test_two_states_with_far_out_figures_are_no_entry_errors(rng, z):
    figures = np.append(rng.uniform(1, 7, 45), [16.05, 16.13])
    state = rng.choice(47, ROWS, p=np.append(np.full(45, 0.022), [0.005, 0.005]))
    assert not found(with_outcome(rng, 0 * z, sales=figures[state]))


def test_a_column_does_not_interact_with_its_own_bands(rng):
    age = rng.integers(18, 85, ROWS)
    y = 0.05 * age + (age > 65) * (2 + 0.2 * (age - 65)) + rng.normal(size=ROWS)
    frame = pd.DataFrame({"age": age, "old": age >= 65, "y": y})
    assert "interaction" not in {finding.kind for finding in found(frame)}


def test_minus_one_starts_a_scale_of_three(rng, z):
    answer = rng.choice([-1, 0, 1], ROWS, p=[0.05, 0.35, 0.6])
    assert not found(with_outcome(rng, 0 * z, answer=answer))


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


def test_the_stairs_of_our_own_fit_to_the_breast_cancer_table_are_no_findings():
    from sklearn.datasets import load_breast_cancer

    record = gam_audit.audit(load_breast_cancer(as_frame=True).frame, target="target").record
    assert not [f.title for f in record.findings if f.status == "unverified"]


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


def test_the_start_of_a_plateau_is_no_spike(rng):
    years = rng.choice(range(21), 10 * ROWS, p=np.array([1] * 12 + [14, 3, 3, 2] + [1] * 5) / 39)
    score = 0.9 * (years >= 13) + 0.4 * (years == 12) + 0.7 * (years >= 16)
    assert "point" not in {f.form for f in found(with_outcome(rng, score, years=years))}


def test_a_broad_top_is_named_by_its_middle(rng):
    z = rng.normal(size=10 * ROWS)
    (arch,) = found(with_outcome(rng, 1 + 1.5 * (z + 1).clip(max=0) - (z - 1).clip(0), lab=z))
    assert arch.kind == "reversal" and abs(arch.at) < 0.3


def test_a_time_of_day_does_not_interact_with_its_own_minute(rng):
    hour, minute = rng.integers(5, 23, 3 * ROWS), rng.integers(0, 60, 3 * ROWS)
    y = (hour < 9) * (minute > 30) + rng.normal(size=len(hour))
    frame = pd.DataFrame({"time": hour, "minute": minute, "y": y})
    assert ("interaction", "minute", "time") in summary(found(frame))
    assert "interaction" not in {f.kind for f in found(frame.assign(time=100 * hour + minute))}


def test_a_cut_in_the_numbers_of_villages_makes_no_interaction(rng, z):
    village = rng.integers(1, 60, ROWS)
    distance = rng.normal(2, 1, 60)[village] + 0.5 * rng.normal(size=ROWS)
    frame = with_outcome(rng, 1.2 * z * (village < 20), lab=z, village=village, distance=distance)
    assert not [f for f in found(frame) if "village" in f.features]
    assert summary(found(frame.drop(columns="distance"))) == [("interaction", "lab", "village")]


def test_a_year_that_towers_in_the_tail_is_taken_for_a_placeholder(rng, z):
    built = np.where(rng.random(ROWS) < 0.25, 1900, np.round(1965 + 25 * z))
    (pile,) = found(with_outcome(rng, 0 * z, built=built))
    assert (pile.at, pile.cause, pile.leads) == (1900, "missing-value code", True)


def test_99_hours_are_no_usual_amount_though_80_are(rng, z):
    hours = np.round(45 + 17 * z).clip(1)
    hours = np.where(rng.random(ROWS) < 0.7, np.round(hours / 10).clip(1) * 10, hours)
    hours = np.where(hours > 84, 99, hours)
    assert [f.at for f in found(with_outcome(rng, 0 * z, hours=hours))] == [99]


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


def test_the_numbers_of_hospitals_make_no_step(rng):
    numbers = np.round(np.sort(rng.choice(95, 17, replace=False)) / 10, 1)
    which = rng.integers(0, 17, ROWS)
    stay = rng.normal(0, 2, 17)[which] + 4 * rng.normal(size=ROWS)
    assert not found(pd.DataFrame({"hospital": numbers[which], "y": stay}))


def test_a_step_at_the_fourth_call_is_a_jump(rng):
    calls = rng.poisson(1.6, 5000)
    (jump,) = found(with_outcome(rng, -1.1 + 1.85 * (calls >= 4), calls=calls))
    assert jump.kind == "jump"
    assert 3 < jump.at <= 4


def test_a_treatment_that_steps_at_the_same_value_tests_the_threshold(rng, z):
    treated = rng.random(ROWS) < np.where(z > 0.5, 0.8, 0.1)
    findings = found(with_outcome(rng, 0.4 * z - 1.6 * (z > 0.5), lab=z, treated=treated))
    (jump,) = (f for f in findings if f.kind == "jump")
    assert (jump.cause, jump.cause_status) == ("treatment threshold", "tested")


def test_a_step_in_the_number_of_patients_is_selection(rng):
    z = rng.normal(size=16_000)
    z = z[(z < 0.3) | (rng.random(len(z)) < 0.35)]
    (jump,) = found(with_outcome(rng, 1.3 * (z > 0.3), lab=np.round(z, 2)))
    assert (jump.cause, jump.cause_status) == ("selection", "tested")


def test_the_dictionary_s_range_finds_and_excuses(rng, z, kin, tmp_path):
    rate = np.round(88 + 16 * z)
    rate[:6] = [151, 155, 160, 163, 170, 171]
    frame = with_outcome(rng, 0 * z, rate=rate, mark=np.minimum(np.round(kin), 60))
    (outlier,) = found(frame, **declaring(tmp_path, "column,min,max\nrate,0,150\nmark,0,60"))
    assert (outlier.kind, outlier.cause_status) == ("outlier", "tested")
    assert outlier.patients == (rate > 150).sum()


def test_the_dictionary_s_moment_finds_and_excuses(rng, z, kin, tmp_path):
    frame = with_outcome(rng, z, late=kin)
    frame["test"] = np.round(frame["y"] + 0.15 * rng.normal(size=ROWS), 2)
    (leak,) = found(frame, **declaring(tmp_path, "column,known\nlate,after\ntest,before"))
    assert (leak.kind, leak.features, leak.cause_status) == ("leakage", ("late",), "tested")


def test_a_larger_table_could_show_a_smaller_step(rng, z):
    frame = with_outcome(rng, 0.3 * z, lab=z)
    assert examined(frame[:1000]).step == pytest.approx(2 * examined(frame).step, rel=0.25)


def test_probes_are_called_by_name_on_a_finding(rng, z):
    site = rng.choice(list("ABC"), ROWS)
    gone = (site == "A") & (rng.random(ROWS) < expit(2 * z))
    frame = with_outcome(rng, 1.5 * z, lab=np.where(gone, -9, rng.normal(50, 8, ROWS)))
    evidence = examined(frame.assign(site=site, ill=z))
    (code,) = evidence.findings
    place = Place.of(evidence.fits[0].table, code)
    assert PROBES["site"](place, "site").holds
    assert PROBES["confounding"](place, "ill").holds
    assert PROBES["confounding"](place, "site").holds is False
    answers = [probe(place, other) for probe in PROBES.values() for other in (None, "ill", "none")]
    assert all(answer.sentence.endswith(".") for answer in answers if answer)


@pytest.mark.parametrize("step", [0, 2])
def test_a_report_says_what_step_it_could_have_shown(rng, z, step, tmp_path):
    frame = with_outcome(rng, step * (z > 0), lab=z)
    gam_audit.audit(frame, target="y").save(tmp_path / "out")
    page = (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
    assert "a step is typically found only from this size up: odds ratio" in page
