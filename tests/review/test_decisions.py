"""An unblinded study decides the findings on which its reviewers agree."""

from dataclasses import replace

import pytest

from benchmarks.review.simulation import audit
from gam_audit import runs
from gam_audit.cli.main import main
from gam_audit.components.record import Record
from gam_audit.decisions.apply import applied, made
from gam_audit.errors import InputError
from gam_audit.review import phases
from gam_audit.review.decisions import from_ratings
from tests.review.doing import rate


def rated(study, *answers, **options):
    store = study(quick=True, reviewers="Ana,Ben,Chloe,Dev", **options)
    for name, answer in zip(store.design.settings.reviewers, answers, strict=True):
        rate(store, name, lambda _, answer=answer: answer)
    phases.unblind(store)
    return store


@pytest.mark.parametrize(
    ("answers", "verdicts"),
    [
        ((4, 3, 3, 1), {"to fix"}),
        ((1, 2, 0, 0), {"not a fault"}),
        ((1, 1, 4, 4), set()),
        ((1, 0, 0, 0), set()),
        ((1, 2, 2, 4), set()),
    ],
    ids=["most say yes", "all who judge say no", "split", "one voice", "one is sure"],
)
def test_a_verdict_needs_two_judges_and_two_thirds(study, answers, verdicts):
    assert {one.verdict for one in from_ratings(rated(study, *answers), audit(3))} == verdicts


def test_it_leaves_a_persons_decision_alone(study):
    record, store = audit(3), rated(study, 1, 1, 1, 1)
    first, *others = from_ratings(store, record)
    own = made(record, record.finding(first.id), "to fix", "It is wrong.", "Ana")
    assert from_ratings(store, applied(record, [own])) == others


def test_only_real_unblinded_ratings_of_this_very_audit_count(study):
    record = audit(3)
    refit = replace(record, components=tuple(c.mapped(lambda v: 2 * v) for c in record.components))
    for store, audited, said in (
        (study(quick=True), record, "still blinded"),
        (rated(study, 1, 1, 1, 1, simulated=True), record, "simulated"),
        (rated(study, 1, 1, 1, 1), refit, "other charts"),
    ):
        with pytest.raises(InputError, match=said):
            from_ratings(store, audited)


def test_the_command_writes_each_verdict_once(study, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rated(study, 1, 1, 2, 3)
    runs.save(audit(3), tmp_path / "run")
    for _ in range(2):
        assert main(["decide", "run", "--study", "study0"]) == 0
    decisions = Record.load(tmp_path / "run").decisions
    assert decisions and all("3 of 4 reviewers" in decision.reason for decision in decisions)
    assert len((tmp_path / "decisions.csv").read_text("utf-8").splitlines()) == len(decisions) + 1
