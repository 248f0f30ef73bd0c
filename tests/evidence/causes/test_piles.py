"""A pile is called a code, a fill, a cap or another unit only when the rows favour that."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

import gam_audit
from gam_audit.checks.causes.place import Place
from gam_audit.checks.causes.probes import PROBES
from gam_audit.components.finding import headlines
from tests.evidence.examining import ROWS, examined, found, with_outcome


def innocent(frame, name):
    evidence = examined(frame)
    return not evidence.findings and any(f"in {name!r}" in note for note in evidence.notes)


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


def test_the_mean_in_an_item_of_six_answers_is_filled_in(rng, z):
    item = np.round(3.6 + 1.2 * z).clip(1, 6)
    (fill,) = found(with_outcome(rng, 0 * z, item=np.where(rng.random(ROWS) < 0.05, 3.63, item)))
    assert (fill.at, fill.cause) == (3.63, "imputation")


def test_full_marks_on_a_mean_of_ratings_are_no_cap(rng, z, kin):
    rating = np.round(6 * (3.7 + 0.85 * z).clip(1, 5)) / 6
    assert not found(with_outcome(rng, 0 * z, rating=rating, kin=kin))


def test_the_last_of_six_numbered_classes_is_no_pile(rng, z):
    marital = rng.choice(range(1, 7), ROWS, p=[0.49, 0.04, 0.06, 0.13, 0.03, 0.25])
    assert not found(with_outcome(rng, 0 * z, marital=marital))


def test_minus_one_starts_a_scale_of_three(rng, z):
    answer = rng.choice([-1, 0, 1], ROWS, p=[0.05, 0.35, 0.6])
    assert not found(with_outcome(rng, 0 * z, answer=answer))


def test_a_year_that_towers_in_the_tail_is_taken_for_a_placeholder(rng, z):
    built = np.where(rng.random(ROWS) < 0.25, 1900, np.round(1965 + 25 * z))
    (pile,) = found(with_outcome(rng, 0 * z, built=built))
    assert (pile.at, pile.cause, pile.leads) == (1900, "missing-value code", True)


def test_99_hours_are_no_usual_amount_though_80_are(rng, z):
    hours = np.round(45 + 17 * z).clip(1)
    hours = np.where(rng.random(ROWS) < 0.7, np.round(hours / 10).clip(1) * 10, hours)
    hours = np.where(hours > 84, 99, hours)
    assert [f.at for f in found(with_outcome(rng, 0 * z, hours=hours))] == [99]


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
