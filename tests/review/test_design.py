from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.review.simulation import audit
from gam_audit.errors import InputError
from gam_audit.review import assign, phases, results
from gam_audit.review.answers import Answers
from tests.report import samples
from tests.review.doing import rate, write


def ranked_by_number(charts):
    record = audit(charts)
    parts = tuple(replace(c, importance=-i) for i, c in enumerate(record.components))
    return replace(record, components=parts)


def test_the_usual_charts_are_the_most_important_mixed_with_some_that_have_findings(study):
    record = ranked_by_number(40)
    store, reranked = study(record), study(replace(record, findings=record.findings[::-1]))
    assert len(store.design.charts) == 25
    assert {f"c{i}" for i in range(15)} < set(store.design.charts)
    assert store.writings("Ana") == reranked.writings("Ana")
    assert [w.chart for w in store.writings("Ana")] != [w.chart for w in store.writings("Ben")]
    assert set(study(record, charts=2).design.charts) == {"c0", "c1"}


def test_charts_added_for_their_findings_are_graded_but_do_not_count_per_feature(study):
    record = ranked_by_number(20)
    store = study(replace(record, findings=record.findings[12:]), reviewers="Ana")
    phases.close(store, force=True)
    rate(store, "Ana")
    phases.unblind(store, force=True)
    [row] = results.table(Answers.of(store))
    assert (row.per_feature.value, row.anomaly.n) == (3 / 15, 8)


def test_a_quick_study_takes_every_finding_and_starts_with_grading(study):
    store = study(audit(30), quick=True)
    assert (store.phase, len(store.ratings("Ana")), store.writings("Ana")) == ("grading", 30, [])


def test_a_features_name_chooses_its_own_chart_and_not_its_pairs(study):
    record = samples.record()
    curve, ward, _ = record.components
    pair = samples.component(*curve.axes, *ward.axes)
    record = replace(record, components=(pair, *record.components))
    assert set(study(record, components="Creatinine").design.charts) == {curve.id}
    assert set(study(record, components=pair.title).design.charts) == {pair.id}
    with pytest.raises(InputError, match="Did you mean 'creatinine'"):
        study(record, components="creatinin")


def test_refuted_claims_are_graded_and_expected_patterns_are_not(study):
    claims = study(samples.analysed()).authorships()
    assert [(c.author, c.status) for c in claims] == [("llm", "supported"), ("llm", "refuted")]


def test_what_two_arms_both_say_is_graded_once(study):
    store = study(audit(3), audit(3), quick=True)
    assert (len(store.authorships()), len(store.ratings("Ana"))) == (6, 3)


def test_arms_must_audit_one_model(study):
    with pytest.raises(InputError, match="different models"):
        study(audit(3, seed=0), audit(3, seed=1))


def test_a_decoy_marks_a_flat_stretch_away_from_the_findings(study):
    record = audit(4)
    stairs = np.where(np.arange(201) < 130, 0.0, 1.0)
    record = replace(record, components=tuple(replace(c, value=stairs) for c in record.components))
    store = study(record, quick=True, decoys=3, max_ratings=4)
    decoys = [claim.item for claim in store.authorships() if claim.author == "decoy"]
    assert len({item.chart for item in decoys}) == len({item.note.text for item in decoys}) == 3
    assert all(item.note.regions[0].high < 60 for item in decoys)
    assert {item.id for item in decoys} < {rating.item for rating in store.ratings("Ben")}
    assert "wrong on purpose" in store.design.authorship
    with pytest.raises(InputError, match="room for only 4 decoys"):
        study(record, decoys=5)


def test_a_decoy_does_not_begin_at_a_true_step(study):
    record = audit(1)
    [component] = record.components
    stair = replace(component, value=np.where(np.arange(201) < 100, 0.0, 1.0))
    store = study(replace(record, components=(stair,), findings=()), decoys=1)
    [region] = store.authorships()[0].item.note.regions
    assert not region.low <= 50 <= region.high


@given(st.integers(1, 40), st.integers(1, 9), st.integers(1, 30), st.sampled_from([2, 3]))
def test_no_one_exceeds_the_cap_and_every_task_dealt_has_its_overlap(tasks, people, cap, overlap):
    hands = assign.deal(map(str, range(tasks)), list("ABCDEFGHI"[:people]), cap, overlap, seed=0)
    dealt = Counter(task for hand in hands.values() for task in hand)
    assert all(len(set(hand)) == len(hand) == min(cap, tasks) for hand in hands.values())
    assert min(dealt.values()) >= min(overlap, people)
    assert len(dealt) == min(tasks, cap * people // min(overlap, people))


def test_the_overlap_does_not_count_on_a_revoked_reviewer(study):
    store = study(audit(12), reviewers="A,B,C,D", max_ratings=3)
    store.revoke("D")
    for name in "ABC":
        write(store, name)
    phases.close(store)
    assert set(Counter(r.item for name in "ABC" for r in store.ratings(name)).values()) == {3}
