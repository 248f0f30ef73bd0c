"""A decision outlives a refit, and never silences another finding or a grown one."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gam_audit.components.axis import Region
from gam_audit.components.decision import Decision
from gam_audit.components.finding import Account, Size
from gam_audit.data.column import Column
from gam_audit.decisions.apply import applied, made
from gam_audit.errors import InputError
from gam_audit.report.outline import Outline
from tests.report.samples import OUTCOME, finding, record

PLAIN = record()
CURVE, WARD, AGE = PLAIN.components


def jump(at=65.0, part=AGE, **fields):
    place = {"at": at, "regions": (Region(part.features[0], at, at),)}
    usual = {"severity": "medium", "harm": 0.05, "seen_in": ("model", "rows")}
    return finding(part, f"jump at {at}", **place | usual | fields)


def misfit(region, part=AGE, **fields):
    return replace(jump(part=part, kind="misfit", **fields), at=None, regions=(region,))


def audit(*findings, **fields):
    return replace(PLAIN, findings=findings, **fields)


def on(judged, verdict="accepted"):
    return made(audit(judged), judged, verdict, "Known.", "Ana")


def fate(before, after):
    decision = applied(audit(after), [on(before)]).decision_on(after)
    return decision and (decision.lapsed or "holds")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (jump(), jump(66.0, size=Size(0.8, 0.4, 1.2), harm=0.07, patients=440)),
        (jump(), jump(size=Size(0.3, 0.1, 0.5), severity="low", seen_in=("rows",))),
        (misfit(Region("age", 70.0)), misfit(Region("age", 72.0))),
        (
            misfit(Region("ward", levels=("medical", "cardiac")), WARD),
            misfit(Region("ward", levels=("cardiac",)), WARD),
        ),
        (
            jump(kind="spike", size=Size(0.02, -0.3, 0.3)),
            jump(kind="spike", size=Size(-0.1, -0.4, 0.2)),
        ),
    ],
    ids=["a refit", "shrunk", "much the same range", "fewer levels", "a size that is noise"],
)
def test_a_decision_holds_through(before, after):
    assert fate(before, after) == "holds"


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"severity": "high"}, "severity rose from medium"),
        ({"size": Size(1.0, 0.6, 1.4)}, "grown"),
        ({"harm": 0.11}, "grown"),
        ({"patients": 600}, "more of the patients"),
        ({"size": Size(-0.6, -0.9, -0.3)}, "the other way"),
        ({"by_tests": Account("", "unit or entry error", tested=True)}, "unit or entry error"),
    ],
)
def test_it_lapses_when_the_finding_changes_for_the_worse(change, why):
    assert why in fate(jump(), jump(**change))


def test_it_lapses_when_there_is_more_to_know_than_was_known():
    assert "model now has it" in fate(jump(seen_in=("rows",)), jump())
    assert "bear it out" in fate(jump(status="unverified"), jump())


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (jump(65.0), jump(71.0)),
        (jump(5.0, CURVE), jump(8.0, CURVE)),
        (jump(999.0, kind="spike"), jump(1000.0, kind="spike")),
        (misfit(Region("age", 70.0)), misfit(Region("age", None, 40.0))),
        (misfit(Region("age", 70.0)), misfit(Region("age", 70.0, missing=True))),
        (misfit(Region("age", missing=True)), misfit(Region("age", 70.0))),
        (
            misfit(Region("ward", levels=("medical",)), WARD),
            misfit(Region("ward", levels=("medical", "cardiac")), WARD),
        ),
        (jump(kind="calibration", form="level"), jump(kind="calibration", form="spread")),
        (jump(), jump(kind="reversal")),
        (jump(), replace(jump(), features=("age", "ward"))),
    ],
)
def test_it_never_silences_another_finding(before, after):
    assert fate(before, after) != "holds"


def test_nor_one_about_another_outcome_or_in_the_model_beside_it():
    [model] = PLAIN.models
    other = replace(model, outcome=replace(OUTCOME, column=Column("readmitted")))
    assert applied(audit(jump(), models=(other,)), [on(jump())]).decisions == ()
    moved = replace(AGE, model="vendor")
    both = audit(jump(), models=(model, replace(model, id="vendor")), components=(moved,))
    assert applied(both, [on(jump())]).decisions == ()
    assert not applied(replace(both, models=both.models[1:]), [on(jump())]).unsettled


def test_one_decision_closes_one_finding_and_that_is_its_own():
    near, own = jump(66.0), jump(65.0)
    assert applied(audit(near, own), [on(own)]).unsettled == (near,)


@given(st.lists(st.sampled_from(["accepted", "not a fault", "to fix", "fixed"]), min_size=1))
def test_the_last_verdict_counts_and_only_two_close_a_finding(verdicts):
    decided = applied(audit(jump()), [on(jump(), verdict) for verdict in verdicts])
    assert [decision.verdict for decision in decided.decisions] == verdicts[-1:]
    assert bool(decided.unsettled) == (verdicts[-1] in ("to fix", "fixed"))


def test_an_open_verdict_with_the_later_date_counts_wherever_it_stands():
    reopened = replace(on(jump(), "to fix"), date="2999-01-01")
    assert applied(audit(jump()), [reopened, on(jump())]).unsettled


def test_an_acceptance_that_was_taken_back_stays_so_when_the_threshold_wanders():
    history = [on(jump(65.0)), on(jump(67.0), "to fix")]
    assert applied(audit(jump(63.0)), history).unsettled


@given(st.floats(1.3, 20), st.floats(60, 70))
def test_no_finding_that_has_grown_by_a_third_is_closed(factor, at):
    assert fate(jump(), jump(at, size=Size(*np.log([2, 1.5, 3]) * factor))) != "holds"


def test_a_row_with_an_id_alone_holds_for_that_id_up_to_its_severity():
    row = Decision("accepted", jump().id, severity="medium")
    later = jump(), jump(66.0), jump(severity="high")
    assert [bool(applied(audit(f), [row]).unsettled) for f in later] == [False, True, True]


def test_the_undecided_come_first_and_every_number_stays():
    findings = jump(30.0), jump(45.0), jump(60.0), jump(80.0)
    verdicts = map(on, findings, ("to fix", "accepted", "fixed"))
    outline = Outline.of(applied(audit(*findings), list(verdicts)))
    assert [entry.rank for entry in outline.open] == [3, 4, 1]
    assert [entry.rank for entry in outline.headlines] == [1, 3, 4]
    assert [entry.rank for entry in outline.settled] == [2]


def test_a_fault_that_is_no_longer_found_is_remembered_once():
    history = [on(jump(), "to fix"), on(jump(66.0), "fixed"), on(jump(5.0, CURVE))]
    [gone] = applied(audit(), history).decisions
    assert (gone.verdict, gone.finding) == ("fixed", None)


def test_a_decision_needs_a_verdict_a_reason_and_a_name():
    for words in (("fine", "Known.", "Ana"), ("accepted", " ", "Ana"), ("accepted", "Known.", "")):
        with pytest.raises(InputError):
            made(audit(jump()), jump(), *words)
