from dataclasses import replace

import numpy as np
import pytest

from gam_audit.components.axis import Axis, Region
from gam_audit.components.finding import Account
from gam_audit.data.column import Column
from gam_audit.errors import InputError
from gam_audit.repair.propose import menu, proposal, propose
from tests.report import samples

RECORD = samples.record()
CREATININE, WARD, AGE = RECORD.components


def with_findings(*findings):
    return replace(RECORD, findings=findings)


@pytest.mark.parametrize(
    ("component", "fields", "words"),
    [
        (CREATININE, {"kind": "reversal"}, "Flatten creatinine from 5"),
        (
            CREATININE,
            {"kind": "spike", "by_tests": Account("", "unit or entry error")},
            "Read creatinine from 5 as missing, and refit",
        ),
        (
            CREATININE,
            {
                "kind": "spike",
                "by_tests": Account("", "imputation"),
                "regions": (Region("creatinine", 5, 5),),
            },
            "Read 5 in creatinine as missing, and refit",
        ),
        (CREATININE, {"kind": "leakage"}, "Drop creatinine, and refit"),
        (CREATININE, {"kind": "missingness"}, "Flatten creatinine at missing"),
        (CREATININE, {"kind": "paradox"}, "Flatten creatinine"),
        (WARD, {"kind": "paradox"}, "Flatten ward at medical"),
    ],
)
def test_each_kind_of_finding_gets_its_edit(component, fields, words):
    assert proposal(RECORD, samples.finding(component, "f", **fields)).words == words


def test_a_jump_is_bridged_over_a_fifth_of_the_rows_on_each_side():
    jump = samples.finding(AGE, "f", at=57.0, regions=(Region("age", 57, 57),))
    edit = proposal(RECORD, jump)
    assert (edit.low, edit.high) == pytest.approx((57 - 15, 57 + 15), abs=1.5)


def test_a_declared_direction_makes_a_paradox_monotone():
    axis = replace(AGE.axes[0], column=replace(AGE.axes[0].column, expected="up"))
    record = replace(RECORD, components=(replace(AGE, axes=(axis,), value=-AGE.value),))
    assert (
        proposal(record, samples.finding(AGE, "f", kind="paradox")).words == "Make age go only up"
    )


def test_a_value_that_nothing_shows_to_be_false_is_not_blanked():
    pile = samples.finding(CREATININE, "f", kind="spike", by_tests=Account("", "unknown"))
    assert "Nothing shows" in proposal(RECORD, pile)


def test_a_panel_gets_the_edit_in_each_of_its_columns():
    leak = samples.finding(AGE, "a", kind="leakage", panel=("creatinine",))
    edits = propose(with_findings(leak), ["1"]).edit
    assert [(e.action, e.feature) for e in edits] == [("drop", "age"), ("drop", "creatinine")]


def test_edits_to_a_dropped_feature_are_left_out():
    leak, jump = samples.finding(AGE, "a", kind="leakage"), samples.finding(AGE, "b", at=50.0)
    assert [e.action for e in propose(with_findings(jump, leak), ["1", leak.id]).edit] == ["drop"]


@pytest.mark.parametrize(
    ("record", "words"),
    [
        (with_findings(), "no finding '1'"),
        (
            with_findings(samples.finding(AGE, "f", kind="spike", by_tests=Account("", "cap"))),
            "cap",
        ),
        (replace(RECORD, models=(replace(RECORD.models[0], family="linear"),)), "Only an EBM"),
    ],
)
def test_a_finding_with_no_edit_says_why(record, words):
    with pytest.raises(InputError, match=words):
        propose(record, ["1"])


@pytest.mark.parametrize("kind", ["misfit", "calibration"])
def test_the_menu_says_plainly_that_a_kind_has_no_edit(kind):
    finding = replace(samples.finding(AGE, "f"), kind=kind, component=AGE.model)
    assert "No edit." in menu(with_findings(finding)) and "refit" in menu(with_findings(finding))


def without_rows(value, count, **fields):
    axis = Axis(Column("x"), edges=(0, 1, 2, 3, 4, 5))
    curve = samples.component(axis, value=np.array(value, float), count=np.array(count, float))
    findings = (samples.finding(curve, "f", **fields),)
    cohort = replace(RECORD.cohort, rows=None)
    return replace(RECORD, cohort=cohort, components=(curve,), findings=findings)


@pytest.mark.parametrize(
    ("at", "count", "offer"),
    [
        (0.0, [200, 5, 300, 300, 300, 0], "No edit. The values beside this pile are no guide"),
        (2.0, [50, 50, 900, 50, 50, 0], "No edit. The values beside this pile are no guide"),
        (2.0, [200] * 5 + [0], "Moves 200 of 1,000 patients: odds × 2.7."),
    ],
)
def test_without_rows_a_pile_takes_its_neighbours_score_only_if_they_are_a_guide(at, count, offer):
    spike = {"kind": "spike", "at": at, "regions": (Region("x", at, at),)}
    assert offer in menu(without_rows([0, 1, 0, 1, 1, 0], count, **spike))


def test_an_edit_that_would_change_nothing_is_not_proposed():
    record = without_rows([0, 1, 2, 2, 2, 0], [9] * 6, kind="reversal", regions=(Region("x", 2),))
    with pytest.raises(InputError, match="changes nothing"):
        propose(record, ["1"])


def test_a_column_that_the_model_does_not_take_is_not_dropped():
    leak = replace(samples.finding(AGE, "a", kind="leakage"), features=("palliative",))
    assert proposal(with_findings(leak), leak) == "The model does not take this column."
