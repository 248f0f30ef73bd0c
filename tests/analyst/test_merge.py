from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chi2_contingency

from benchmarks.llm import claims as benchmark
from benchmarks.llm.cases import SEPSIS
from gam_audit.analyst.merge import merge
from gam_audit.analyst.prompts import Prompts
from gam_audit.checks.difference import any_region
from gam_audit.components.axis import Axis
from gam_audit.components.component import Component, Quantity
from gam_audit.components.finding import Kind
from gam_audit.components.graph import Edge, Node
from gam_audit.components.model import Model
from gam_audit.components.record import Record
from gam_audit.data.column import Column
from gam_audit.inference.cells import Cells
from gam_audit.report.outline import Outline
from tests.analyst.audits import (
    ASTHMA,
    DEATH,
    MODEL,
    UREA,
    answered,
    audit,
    claim,
    curve,
    effect,
    found_by_tests,
    judged,
)

STEP = curve(lambda x: x / 200 + 0.8 * (x > 35), error=0.05)
JUMP = found_by_tests(STEP, "jump", 0.8, at=35.0)
FALLING = curve(lambda x: -x / 100, error=0.05)
PROTECTS = curve([0.05, -0.45], ASTHMA, [9000, 1000], error=0.05)
DIED = Axis(replace(DEATH.column, ordered=True), levels=("no", "yes"))


def other(kind, scale, axes, value, error, count=None, predictor=None):
    value = np.array(value, float)
    quantity = Quantity(kind, scale, kind, "What it means.", DIED.column, predictor=predictor)
    features = tuple(axis.feature for axis in axes)
    count = np.where(np.isnan(value), 0, 100.0) if count is None else np.array(count, float)
    bounds = value - 1.96 * error, value + 1.96 * error
    return Component(kind, "m", features, "A part", quantity, axes, value, count, *bounds)


@pytest.mark.parametrize(
    "made",
    [
        claim("jump", "higher", 35, 35),
        claim("jump", "higher", 37, None),
        claim("jump", "higher", 40, 30),
        claim("paradox", "higher", 36, None),
        claim("paradox", "lower", None, 34),
    ],
)
def test_a_claim_that_matches_a_tested_pattern_explains_it_and_changes_no_figure(made):
    (finding,) = answered(audit(STEP, findings=[JUMP]), made).findings
    assert finding.cause == "confounding"
    assert replace(finding, by_llm=None) == JUMP


@pytest.mark.parametrize(
    "made",
    [
        claim("jump", "lower", 35, 35),
        claim("jump", "higher", 70, 70),
        claim("jump", "higher", 3500, 3500),
        claim("spike", "higher", 60, 60),
        claim("reversal", "lower", 80, None),
        claim("missingness", "higher", missing=True),
        claim("leakage", "higher", 90, None),
        claim("interaction", "higher", 50, None),
        claim("paradox", "lower", 50, None),
        claim("paradox", "higher", levels=["no such level"]),
    ],
)
def test_a_claim_that_the_curve_does_not_show_is_refuted_and_comes_last(made):
    first, last = answered(audit(STEP, findings=[JUMP]), made).findings
    assert first == JUMP
    assert (last.status, last.size, last.patients, last.at) == ("refuted", None, None, None)


@pytest.mark.parametrize(
    ("level", "direction", "status"),
    [("yes", "higher", "supported"), ("yes", "lower", "refuted"), ("no", "higher", "refuted")],
)
def test_a_leak_too_certain_for_an_odds_ratio_still_has_a_direction(level, direction, status):
    leaks = curve([-0.4, 8], ASTHMA, [9500, 500])
    leak = replace(found_by_tests(leaks, "leakage", 8, levels=("yes",)), size=None)
    made = claim("leakage", direction, feature="asthma", levels=[level])
    assert judged(audit(leaks, findings=[leak]), made).status == status


@pytest.mark.parametrize(("fall", "status"), [(0.8, "supported"), (0, "refuted")])
def test_a_jump_explains_a_reversal_only_if_the_curve_steps_there(fall, status):
    peaked = curve(lambda x: -abs(x - 70) / 50 - fall * (x > 75))
    turn = found_by_tests(peaked, "reversal", -0.6, at=70.0, low=70.0)
    assert judged(audit(peaked, findings=[turn]), claim("jump", "lower", 75, 75)).status == status


@pytest.mark.parametrize(("climb", "status"), [(0.02, "supported"), (0, "refuted")])
def test_a_reversal_explains_a_jump_within_its_fall_only_if_risk_climbs_first(climb, status):
    falls = curve(lambda x: climb * np.minimum(x, 70) - 0.8 * (x > 88))
    step = found_by_tests(falls, "jump", -0.8, at=88.0)
    assert judged(audit(falls, findings=[step]), claim("reversal", "lower", 70)).status == status


@pytest.mark.parametrize(
    ("low", "high", "true"),
    [
        (None, None, "lower"),
        (0, 100, "lower"),
        (80, None, "lower"),
        (10, None, "lower"),
        (None, 20, "higher"),
        (None, 90, "higher"),
    ],
)
def test_a_tested_trend_can_be_told_from_either_end_but_not_turned_round(low, high, true):
    trend = replace(found_by_tests(FALLING, "paradox", -0.5), regions=())
    record = audit(FALLING, findings=[trend])
    for direction in ("lower", "higher"):
        finding = judged(record, claim("paradox", direction, low, high))
        assert finding.id == trend.id if direction == true else finding.status == "refuted"


def test_a_paradox_that_only_the_llm_raises_gets_the_networks_account():
    nodes = Node("asthma", "", table=(1.0,)), Node("died", "", parents=("asthma",), table=(1.0,))
    network = Model("n", "network", "", "", nodes=nodes, edges=(Edge("asthma", "died", 1, True),))
    tables = [
        Component(
            axis.feature,
            "n",
            (axis.feature,),
            "",
            Quantity("probability", "linear", "", "", axis.column),
            (axis,),
            np.array([0.8, 0.2, np.nan]),
        )
        for axis in (ASTHMA, DIED)
    ]
    record = replace(audit(PROTECTS, *tables), models=(MODEL, network))
    finding = judged(record, claim("paradox", "lower", levels=["yes"]))
    assert "asthma → Death in hospital" in finding.facts[0]


def test_calling_a_pattern_expected_lowers_its_rank_but_does_not_hide_it():
    minor = found_by_tests(PROTECTS, "paradox", -0.5, harm=0.11, levels=("yes",))
    record = audit(STEP, PROTECTS, findings=[JUMP, minor])
    findings = answered(record, claim("jump", "higher", 35, 35, expected=True)).findings
    assert [(f.id, f.status) for f in findings] == [(minor.id, "supported"), (JUMP.id, "supported")]


def test_an_untested_pattern_that_the_llm_expects_is_no_finding():
    assert not answered(audit(FALLING), claim("paradox", "lower", 50, expected=True)).findings


def test_a_jump_that_the_evidence_stage_passed_over_gets_no_second_test():
    finding = judged(audit(STEP), claim("jump", "higher", 33, 33))
    assert (finding.status, finding.at) == ("unverified", 35)
    assert finding.size.value == pytest.approx(0.8)


def test_a_direction_that_the_rows_confirm_is_supported_with_their_figures():
    finding = judged(audit(PROTECTS), claim("paradox", "lower", levels=[" YES"], feature="asthma"))
    assert (finding.status, finding.at, finding.patients) == ("supported", "yes", 1000)
    assert finding.size.value == pytest.approx(-0.5)
    assert finding.size.upper == pytest.approx(-0.5 + 1.96 * 0.05 * np.sqrt(2), abs=1e-4)
    assert "123456" not in finding.title + finding.statement


def test_a_trend_over_the_whole_axis_is_its_upper_half_against_its_lower():
    finding = judged(audit(FALLING), claim("paradox", "lower", 0, 100))
    assert (finding.status, finding.regions[0].low, finding.patients) == ("supported", 50, 5000)


@pytest.mark.parametrize(
    "record",
    [
        audit(curve(lambda x: -x / 100, error=0.5)),
        audit(curve(lambda x: -x / 300, error=0.001)),
        audit(curve(lambda x: -x / 100), rows=None),
        audit(replace(FALLING, strata=STEP.strata)),
    ],
    ids=["imprecise", "too small to matter", "no rows", "rows disagree"],
)
def test_a_direction_that_the_rows_do_not_confirm_is_unverified(record):
    assert judged(record, claim("paradox", "lower", 50)).status == "unverified"


def test_the_more_components_an_audit_has_the_more_a_claim_must_show():
    marginal = curve([0.05, -0.45], ASTHMA, [9000, 1000], error=0.14)
    many = [replace(FALLING, id=str(i)) for i in range(30)]
    made = claim("paradox", "lower", levels=["yes"])
    assert judged(audit(marginal), made).status == "supported"
    assert judged(audit(marginal, *many), made).status == "unverified"


def test_the_direction_that_the_dictionary_expects_is_no_paradox_and_is_not_refuted():
    axis = replace(UREA, column=replace(UREA.column, expected="down"))
    record = audit(curve(lambda x: -x / 100, axis, error=0.05))
    assert not answered(record, claim("paradox", "higher", None, 30)).findings


@pytest.mark.parametrize("axis", [UREA, ASTHMA])
def test_the_best_of_all_regions_in_noise_is_significant_no_more_often_than_promised(axis):
    cells, draws = 8, np.random.default_rng(0).normal(size=(4000, 8))
    sets = (np.arange(1, 2**cells - 1)[:, None] >> np.arange(cells)) & 1
    if axis.numeric:
        sets = sets[np.abs(np.diff(sets, prepend=0, append=0)).sum(axis=1) == 2]
    weights = sets / sets.sum(1, keepdims=True) - (1 - sets) / (1 - sets).sum(1, keepdims=True)
    best = np.abs(draws @ weights.T / np.linalg.norm(weights, axis=1)).max(axis=1)
    assert (
        0.05
        <= any_region(np.quantile(best, 0.95), Cells.on(axis, np.ones(axis.size)), cells)
        < 0.15
    )


def test_two_claims_about_one_pattern_give_one_finding():
    claims = claim("paradox", "lower", 60), claim("paradox", "higher", None, 30)
    assert len(answered(audit(FALLING), *claims).findings) == 1


def test_a_slope_is_held_against_zero():
    slope = other("slope", "log-odds", (ASTHMA,), [-0.5, -0.3, np.nan], 0.05)
    assert judged(audit(slope), claim("paradox", "lower")).status == "supported"
    assert judged(audit(slope), claim("paradox", "higher")).status == "refuted"
    varies = claim("interaction", "higher", feature="asthma", levels=["yes"])
    assert judged(audit(slope), varies).status == "unverified"


def test_a_claim_may_name_an_axis_that_is_derived_from_a_feature():
    slope = replace(other("slope", "log-odds", (UREA,), FALLING.value, 0.05), features=("a", "b"))
    varies = found_by_tests(slope, "interaction", -0.5, low=50.0)
    made = claim("interaction", "lower", 50)
    assert judged(audit(slope, findings=[varies]), made).id == varies.id


def test_a_slope_is_tested_on_its_strata_and_not_on_the_smoothed_curve():
    part = curve([-0.3, -0.3], ASTHMA, [500, 500], error=0.1)
    slope = replace(part, quantity=replace(part.quantity, kind="slope"))
    finding = judged(audit(slope), claim("paradox", "lower"))
    assert finding.size.lower == pytest.approx(-0.3 - 1.96 * 0.1 / np.sqrt(2), abs=1e-4)
    doubtful = replace(slope, strata=replace(part.strata, adjusted=np.array([0.1, -0.3, 0])))
    assert judged(audit(doubtful), claim("paradox", "lower")).status == "unverified"


def test_a_link_in_a_table_of_chances_is_tested_as_scipy_tests_it():
    count = np.array([[700, 300, 0], [85, 15, 0], [0, 0, 0]])
    chances = [[0.7, 0.3, np.nan], [0.85, 0.15, np.nan], [np.nan] * 3]
    record = audit(other("probability", "linear", (ASTHMA, DIED), chances, 0.02, count))
    finding = judged(record, claim("dependence", "lower", feature="asthma", levels=["yes"]))
    assert (finding.status, finding.features) == ("supported", ("asthma", "died"))
    assert finding.size.value == pytest.approx(-0.15)
    assert finding.p == pytest.approx(chi2_contingency(count[:2, :2], correction=False).pvalue)


def test_an_edge_has_a_direction_and_two_ends():
    ratios = [[-0.02, 0.05, np.nan], [0.1, -0.6, np.nan], [np.nan] * 3]
    record = audit(other("association", "log", (ASTHMA, DIED), ratios, 0.1, None, ASTHMA.column))
    statuses = [
        judged(record, claim("dependence", direction, feature=feature)).status
        for direction, feature in [("lower", "asthma"), ("higher", "asthma"), ("lower", "urea")]
    ]
    assert statuses == ["supported", "refuted", "refuted"]


@pytest.mark.parametrize("kind", ["dependence", "paradox"])
def test_a_link_that_leaves_the_outcome_out_is_minor_whatever_the_llm_calls_it(kind):
    smoker = replace(ASTHMA, column=replace(ASTHMA.column, name="smoker"))
    ratios = [[-0.3, 0.3, np.nan], [0.9, -2.0, np.nan], [np.nan] * 3]
    count = np.array([[300, 300, 0], [350, 50, 0], [0, 0, 0]])
    record = audit(other("association", "log", (ASTHMA, smoker), ratios, 0.1, count, ASTHMA.column))
    merged = answered(record, claim(kind, "lower", feature="asthma", levels=["yes"]))
    assert [(f.kind, f.status, f.severity) for f in merged.findings] == [(kind, "supported", "low")]
    assert not Outline.of(merged).headlines


def test_a_claim_explains_an_outlier_that_has_no_published_place():
    flat = curve(np.zeros(100))
    outlier = replace(found_by_tests(flat, "outlier", 1.0, at=99.0), regions=(), size=None)
    assert judged(audit(flat, findings=[outlier]), claim("outlier", "lower", 90)).id == outlier.id


def test_a_claimed_cap_needs_a_heap_but_no_effect():
    heaped, even = (audit(curve(np.zeros(100), rows=[*[100] * 99, last])) for last in (300, 120))
    made = claim("spike", "higher", 100, 100, cause="cap")
    cap = judged(heaped, made)
    assert (cap.kind, cap.at, cap.status, cap.severity) == ("spike", 100, "unverified", "low")
    assert judged(even, made).status == "refuted"


def test_a_faint_leak_stands_only_if_the_llm_foretold_it():
    faint, made = curve(lambda x: x / 100), claim("leakage", "higher", 70)
    late = replace(faint, suggested=replace(UREA.column, known="after"))
    assert [judged(audit(c), made).status for c in (faint, late)] == ["refuted", "unverified"]


def test_a_fault_that_a_panel_shares_is_not_told_again_for_each_column():
    gap, first = curve(np.zeros(100), missing=(2.0, 500)), curve([0.0, 0.1], ASTHMA)
    panel = replace(found_by_tests(first, "leakage", 2.0, missing=True), panel=("urea",))
    merged = answered(audit(gap, first, findings=[panel]), claim("missingness", "higher"))
    assert merged.findings == (panel,)


def test_a_surface_shows_an_interaction_only_if_it_is_not_a_sum():
    x, count = np.append(UREA.centres / 100, 0), np.outer([*[50] * 100, 0], [1, 1, 0.0])
    twisted, flat = np.outer(x, [1, -1, 0]), np.add.outer(x, [1, -1, 0])
    statuses = [
        judged(
            audit(effect([UREA, ASTHMA], value, count=count)),
            claim("interaction", "higher", 60),
        ).status
        for value in (twisted, flat)
    ]
    assert statuses == ["unverified", "refuted"]
    record = audit(effect([UREA, ASTHMA], twisted, count=count))
    one, other = (judged(record, claim("interaction", way, 60)) for way in ("higher", "lower"))
    assert one.size == other.size
    assert one.size.value < 0
    assert f"is reversed when {ASTHMA.column.label} is “yes”" in one.title


def test_merging_again_replaces_the_earlier_reply():
    record = audit(STEP, findings=[JUMP])
    first = answered(record, claim("jump", "higher", 35, 35), claim("spike", "lower", 3, 3))
    assert answered(first).findings == (JUMP,)
    failed = merge(first, {STEP.id: "The LLM refused."})
    assert failed.findings == (JUMP,)
    assert [c.reading.text for c in failed.unexamined] == ["The LLM refused."]


ENDS = st.none() | st.floats(-10, 110) | st.floats(allow_nan=False, allow_infinity=False)
CLAIMS = st.builds(
    claim,
    st.sampled_from(Kind.__args__),
    st.sampled_from(["higher", "lower"]),
    ENDS,
    ENDS,
    feature=st.sampled_from(["urea", "asthma", "died", ""]),
    levels=st.lists(st.sampled_from(["yes", "no", "missing", "nan", "7"]), max_size=2),
    missing=st.booleans(),
)
GRID = np.outer(np.append(UREA.centres, np.nan), [0.01, 0.005, np.nan])
PARTS = [
    STEP,
    PROTECTS,
    replace(STEP, count=None, strata=None),
    curve(lambda x: x * np.nan, missing=(0.4, 50)),
    curve(lambda x: x, rows=0),
    *(other(kind, "log", (UREA, DIED), GRID, 0.1) for kind in ("effect", "association", "slope")),
    other("probability", "linear", (UREA, DIED), GRID, 0.1),
    other("probability", "linear", (DIED,), [0.8, 0.2, np.nan], 0.1),
    other("slope", "linear", (UREA,), GRID[:, 0], 0.1),
]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("part", PARTS)
@given(claims=st.lists(CLAIMS, min_size=1, max_size=4))
def test_no_reply_can_break_an_audit(part, claims, tmp_path_factory):
    tested = found_by_tests(part, "jump", 0.8, at=35.0)
    merged = answered(audit(part, findings=[tested]), *claims)
    assert tested in [replace(f, by_llm=None) for f in merged.findings]
    assert len({f.id for f in merged.findings}) == len(merged.findings)
    saved = tmp_path_factory.getbasetemp() / "audit.json"
    saved.write_bytes(merged.to_json())
    assert Record.load(saved).findings == merged.findings


def test_invented_claims_fall_and_true_ones_stand_in_a_simulated_cohort():
    tally = defaultdict(Counter)
    benchmark.measure(SEPSIS, rows=6000, seed=1, tally=tally)
    true = sum((tally[group] for group in benchmark.TRUE), Counter())
    invented = sum((tally[group] for group in benchmark.INVENTED), Counter())
    assert invented.total() > 50
    assert invented["supported"] <= 0.02 * invented.total()
    assert true["refuted"] <= 0.05 * true.total()
    assert true["supported"] >= 0.6 * true.total()


def test_a_continuous_outcome_sets_the_scale_of_what_matters():
    days = replace(DEATH, column=Column("cost"), kind="continuous", classes=())
    part = effect([UREA], FALLING.value, FALLING.count, days)
    record = audit(replace(part, strata=FALLING.strata))
    for rmse, status in [(1.0, "supported"), (1000.0, "refuted")]:
        model = replace(record.models[0], outcome=days, metrics={"rmse": rmse})
        assert (
            judged(replace(record, models=(model,)), claim("paradox", "lower", 50)).status == status
        )


@pytest.mark.parametrize("kind", ["misfit", "calibration", "shift"])
def test_each_kind_of_a_chart_of_fit_is_offered_and_can_be_explained(kind):
    chart = other("fit", "log-odds", (ASTHMA,), [-0.5, 0.3, np.nan], 0.05)
    record = audit(chart, findings=[found_by_tests(chart, kind, 0.8, levels=("yes",))])
    assert f"{kind} (" in Prompts().component(record, chart).system
    explained = judged(record, claim(kind, "higher", cause="unit or entry error"))
    assert (explained.status, explained.cause) == ("supported", "unit or entry error")
