from dataclasses import replace

import pytest

from gam_audit.components.axis import Region
from gam_audit.components.finding import Account
from gam_audit.errors import InputError
from gam_audit.repair.propose import proposal, propose
from tests.report import samples

RECORD = samples.record()
CREATININE, WARD, AGE = RECORD.components


def with_findings(*findings):
    return replace(RECORD, findings=findings)


@pytest.mark.parametrize(
    ("component", "fields", "words"),
    [
        (CREATININE, {"kind": "reversal"}, "Flatten creatinine from 5"),
        (CREATININE, {"kind": "spike"}, "Read creatinine from 5 as missing, and refit"),
        (
            CREATININE,
            {"kind": "spike", "regions": (Region("creatinine", 5, 5),)},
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
    record = replace(RECORD, components=(replace(AGE, axes=(axis,)),))
    assert (
        proposal(record, samples.finding(AGE, "f", kind="paradox")).words == "Make age go only up"
    )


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
