import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from benchmarks.review.intervals import whole_study
from benchmarks.review.simulation import PUBLISHED, Spread, audit
from gam_audit.components.finding import Account
from gam_audit.errors import InputError
from gam_audit.review import phases, quality, report, results
from gam_audit.review.answers import Answers
from gam_audit.review.study import Note
from tests.report import samples
from tests.review.doing import note, rate, write


@pytest.fixture
def small(study):
    """Small enough to work out by hand. Chloe examines nothing and grades only one item."""
    store = study()
    write(store, "Ana", {"c0": [note("Shared", low=70, high=90), note("Alone")]})
    write(store, "Ben")
    phases.close(store, force=True)
    rate(store, "Ana", lambda text: {"Shared.": 4, "Alone.": 3}.get(text, 2))
    rate(store, "Ben", lambda text: {"Shared.": 0, "Alone.": 2}.get(text, 3))
    alone = next(r for r in store.ratings("Chloe") if store.item(r.item).note.text == "Alone.")
    store.rate(replace(alone, anomaly=4))
    return store


def test_the_table_counts_only_answers_that_were_given(small):
    phases.unblind(small, force=True)
    answers = Answers.of(small)
    table = {
        row.source: (row.per_feature.value, row.anomaly.value, row.anomaly.n, row.explanation.value)
        for row in results.table(answers)
    }
    assert table == {
        "Self": (2 / 6, 1, 2, 1),
        "Other reviewer": (2 / 6, 0.5, 2, 0),
        "LLM": (1, 0.5, 6, 0.5),
    }
    [gap] = results.differences(answers)
    assert (gap.per_feature.value, gap.anomaly.value, gap.explanation.value) == pytest.approx(
        (2 / 3, 0, 0.5)
    )


def test_agreement_leaves_out_authors_own_ratings(small):
    phases.unblind(small, force=True)
    anomaly, _ = quality.agreement(Answers.of(small))
    assert (anomaly.pairs.value, anomaly.pairs.n) == (0, 4)


def test_what_one_side_alone_found_shares_no_region_with_the_other(small):
    phases.unblind(small, force=True)
    answers = Answers.of(small)
    alone = results.found_alone(
        answers, results.graded(answers, [c.item for c in small.authorships()])
    )
    assert [v.item.note.text for v in alone["people"]] == ["Alone."]
    assert {v.item.chart for v in alone["audit"]} == {"c1", "c2"}


def finished(store):
    phases.unblind(store, force=True)
    return Answers.of(store)


def test_a_statement_with_no_region_hides_no_marked_one(study):
    store = study(audit(1))
    write(store, "Ana", {"c0": [Note("Too bumpy")]})
    phases.close(store, force=True)
    answers = finished(store)
    verdicts = results.graded(answers, [claim.item for claim in store.authorships()])
    assert [len(side) for side in results.found_alone(answers, verdicts).values()] == [1, 1]


def test_a_statement_that_two_wrote_counts_a_thirds_rating_once(study):
    store = study(audit(1))
    for name in ("Ana", "Ben"):
        write(store, name, {"c0": [note("Odd")]})
    phases.close(store, force=True)
    for name in ("Ana", "Ben", "Chloe"):
        rate(store, name)
    assert [row.anomaly.n for row in results.table(finished(store))] == [2, 1, 3]


def test_anomalies_per_feature_rest_on_the_same_charts_for_all(study):
    record = audit(8)
    store = study(replace(record, findings=record.findings[:4]), reviewers="A,B", max_charts=3)
    write(store, "A")
    write(store, "B")
    phases.close(store)
    dealt = {writing.chart for writing in store.writings("A")}
    found = results.table(finished(store))[-1].per_feature
    assert (found.n, found.value) == (3, len(dealt & {"c0", "c1", "c2", "c3"}) / 3)


def test_a_quick_study_counts_the_charts_seen_and_upholds_no_decoy(study, tmp_path):
    record = audit(8)
    flat = tuple(replace(c, value=np.arange(201) // 140 * 1.0) for c in record.components)
    record = replace(record, components=flat, findings=record.findings[:1])
    store = study(record, quick=True, decoys=1, reviewers="Ana")
    rate(store, "Ana")
    phases.unblind(store)
    report.write(store, tmp_path / "out")
    page = (tmp_path / "out" / "report.html").read_text()
    seen = len({claim.item.chart for claim in store.authorships()})
    assert seen <= 2 and re.search(f"{seen} charts? and 2 statements", page)
    assert page.count(">upheld<") == page.count("accepted, though false") == 1


def test_until_unblinding_the_report_shows_progress_alone(small, tmp_path):
    assert report.write(small, tmp_path / "out") is None
    [page] = (tmp_path / "out").glob("[!.]*")
    assert "5 of 5" in page.read_text() and "LLM" not in page.read_text()
    with pytest.raises(InputError, match="still blinded"):
        Answers.of(small)


def test_the_report_counts_the_unfinished_and_its_tables_give_its_figures(small, tmp_path):
    phases.unblind(small, force=True)
    report.write(small, tmp_path / "out")
    page = (tmp_path / "out" / "report.html").read_text()
    assert "1 reviewer did not finish" in page and "2 “cannot judge” and 9 not given" in page
    ratings = pd.read_csv(tmp_path / "out" / "ratings.csv").query("source == 'LLM' and anomaly > 0")
    estimates = pd.read_csv(tmp_path / "out" / "estimates.csv", index_col=["source", "measure"])
    assert estimates["value"]["LLM", "agree with identification"] == (ratings["anomaly"] > 2).mean()


@pytest.mark.parametrize("quick", [False, True])
def test_a_study_that_nobody_answered_still_reports(study, tmp_path, quick):
    store = study(samples.saying("<img src=x>"), quick=quick)
    phases.close(store, force=True)
    phases.unblind(store, force=True)
    [row] = report.write(store, tmp_path / "out")
    assert (row.source, row.anomaly) == ("LLM", None)
    assert "<img" not in (tmp_path / "out" / "report.html").read_text()


def test_an_audit_that_found_nothing_has_a_row_of_zero(study, tmp_path):
    store = study(replace(samples.record(), findings=()))
    write(store, "Ana", {store.writings("Ana")[0].chart: [note("Odd")]})
    phases.close(store, force=True)
    phases.unblind(store, force=True)
    row = report.write(store, tmp_path / "out")[-1]
    assert (row.source, row.per_feature.value) == ("Statistical tests", 0)


def test_a_chart_that_the_llm_never_answered_is_not_counted_against_it(study):
    store = study(samples.analysed(), quick=True)
    phases.unblind(store, force=True)
    [row] = results.table(Answers.of(store))
    assert (row.per_feature.value, row.per_feature.n) == (1, 2)


def test_arms_are_compared_with_the_first(study):
    first = audit(3)
    wordy = tuple(replace(f, by_llm=Account("Another account.")) for f in first.findings)
    store = study(first, replace(first, findings=wordy), quick=True, reviewers="Ana")
    rate(store, "Ana", lambda text: 1 if text == "Another account." else 4)
    phases.unblind(store)
    [gap] = results.differences(Answers.of(store))
    assert (gap.source, gap.anomaly.value) == ("LLM (arm2) − LLM (arm1)", -1)


def test_decoys_reveal_a_reviewer_who_agrees_with_everything(study):
    record = audit(3)
    flat = tuple(replace(c, value=np.arange(201) // 140 * 1.0) for c in record.components)
    store = study(replace(record, components=flat), quick=True, decoys=2, reviewers="Ana,Ben")
    rate(store, "Ana")
    rate(store, "Ben", lambda text: 4 if text == "Treatment may begin here." else 1)
    phases.unblind(store)
    assert quality.decoys_accepted(Answers.of(store)) == {"Ana": (2, 2), "Ben": (0, 2)}


@pytest.mark.parametrize(("guesses", "index"), [((48, 4, 330), 0.115), ((30, 22, 319), 0.022)])
def test_bangs_index_matches_the_example_of_the_bi_package(guesses, index):
    said = np.repeat(["computer", "person", "unsure"], guesses)
    rows = pd.DataFrame({"guess": said, "reviewer": "", "author": "", "chart": range(len(said))})
    assert quality.bang_index("", rows, "computer").index.value == pytest.approx(index, abs=5e-4)


@pytest.mark.parametrize(("text", "revealing"), [("Odd", True), ("x" * 24, False)])
def test_the_report_tells_whether_length_gave_the_source_away(study, text, revealing):
    store = study(audit(8))
    write(store, "Ana", {chart: [note(text)] for chart in store.design.charts})
    phases.close(store, force=True)
    phases.unblind(store, force=True)
    [lengths] = quality.lengths(Answers.of(store))
    assert (lengths.revealing, lengths.repeated) == (revealing, 8)


def test_simulated_studies_recover_the_published_rates(tmp_path):
    alike = Spread(0, 0, 0, 0, 0)
    tables = [whole_study(tmp_path / str(seed), 4, 50, seed, alike) for seed in range(4)]
    assert [row.source for row in tables[0]] == list(PUBLISHED)
    found = [[(row.anomaly.value, row.explanation.value) for row in table] for table in tables]
    # Three standard errors of the least certain rate, which rests on about 800 ratings.
    assert np.mean(found, axis=0) == pytest.approx(np.array([*PUBLISHED.values()]), abs=0.05)
