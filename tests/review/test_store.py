import shutil
import sqlite3
import stat
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from benchmarks.review import load as review_load
from gam_audit.errors import AuditError, InputError
from gam_audit.review import database, phases, report
from gam_audit.review.app import create_app
from gam_audit.review.store import RefusedError, Store
from tests.review.doing import note, rate, write


def test_only_its_owner_can_read_a_study(study, tmp_path):
    study()
    modes = {stat.S_IMODE(file.stat().st_mode) for file in (tmp_path / "study0").iterdir()}
    assert modes == {0o600}


def test_the_servers_connection_cannot_read_the_key(study, tmp_path):
    study()
    with Store.open(tmp_path / "study0", hide_key=True) as store:
        for secret in (store.authorships, store.arms):
            with pytest.raises(AuditError, match="prohibited"):
                secret()


def test_an_older_store_is_migrated_and_a_newer_one_refused(study, tmp_path, monkeypatch):
    write(study(), "Ana")
    folder, scripts = tmp_path / "study0", database.migrations()
    with monkeypatch.context() as later:
        later.setattr(database, "migrations", lambda: [*scripts, "CREATE TABLE extra (x);"])
        with Store.open(folder) as store:
            assert all(store.done("Ana", "writing"))
    with pytest.raises(InputError, match="newer gam-audit"), Store.open(folder):
        pass


def test_a_study_saved_by_the_first_release_opens_and_can_be_finished(tmp_path):
    """The file is in the midst of grading. Never write it again: add a migration."""
    shutil.copy(Path(__file__).with_name("study-v1.db"), tmp_path / "study.db")
    with Store.open(tmp_path) as store:
        assert store.writings("Ana")[0].done and store.stage("Ana") == "guessing"
        assert store.address is None and all(r.on_paper for r in store.reviewers())
        page = f"/r/{store.reviewers()[1].token}/grading/1"
        assert "<svg" in create_app(store).test_client().get(page).text
        rate(store, "Ben", lambda text: 1)
        phases.unblind(store, force=True)
        table = report.write(store, tmp_path / "report")
    agreement = {row.source: row.anomaly.value for row in table}
    assert agreement == {"Self": 1, "Other reviewer": 0, "Statistical tests": 0.5, "Decoy": 0.5}


def test_a_migration_that_fails_changes_nothing(study, tmp_path, monkeypatch):
    study()
    broken = [*database.migrations(), "DELETE FROM writings; NONSENSE;"]
    monkeypatch.setattr(database, "migrations", lambda: broken)
    with pytest.raises(AuditError), Store.open(tmp_path / "study0"):
        pass
    with closing(sqlite3.connect(tmp_path / "study0" / "study.db")) as file:
        assert file.execute("SELECT count(*) FROM writings").fetchone() == (9,)


def test_a_stale_window_cannot_wipe_out_newer_notes(study):
    store = study()
    [opened] = store.writings("Ana", 1)
    store.write(replace(opened, notes=(note("On the tablet"),), page="tablet"))
    with pytest.raises(RefusedError, match="another window"):
        store.write(replace(opened, nothing=True, page="desk"))
    # The tablet never heard that its first save arrived.
    store.write(replace(opened, notes=(note("On the tablet, more"),), page="tablet"))
    assert store.writings("Ana", 1)[0].notes == (note("On the tablet, more"),)


def test_a_phase_is_not_closed_on_unfinished_reviewers_by_accident(study):
    store = study()
    write(store, "Ana")
    with pytest.raises(InputError, match=r"2 reviewers \(Ben, Chloe\).*--force"):
        phases.close(store)
    assert phases.close(store, force=True) == "grading"
    assert "(Ben, Chloe) had not finished writing" in store.events()[1].what
    with pytest.raises(InputError, match="Grading is not finished"):
        phases.close(store)
    with pytest.raises(RefusedError):
        write(store, "Ben")


def test_guesses_come_only_after_ratings_are_locked(study):
    store = study()
    phases.close(store, force=True)
    [first] = store.ratings("Ana", 1)
    with pytest.raises(RefusedError):
        store.rate(replace(first, guess="person"))
    with pytest.raises(RefusedError, match="not yet rated"):
        store.lock("Ana")
    rate(store, "Ana")
    store.lock("Ana")
    store.rate(replace(first, guess="person"))
    with pytest.raises(RefusedError):
        store.rate(replace(first, anomaly=1))
    assert (store.stage("Ana"), store.stage("Ben")) == ("guessing", "grading")


def test_with_other_instructions_no_one_hears_of_computers_while_others_grade(study, tmp_path):
    (tmp_path / "told.txt").write_text("All authors are doctors.")
    store = study(instructions=tmp_path / "told.txt")
    phases.close(store, force=True)
    rate(store, "Ana")
    store.lock("Ana")
    assert (store.design.authorship, store.stage("Ana")) == ("All authors are doctors.", None)
    phases.close(store, force=True)
    assert store.stage("Ana") == "guessing"


def test_unblinding_is_recorded_and_locks_the_ratings(study):
    store = study(quick=True)
    rate(store, "Ana")
    phases.unblind(store, force=True)
    assert "unblinded" in store.events()[-1].what
    with pytest.raises(RefusedError):
        rate(store, "Ana", lambda text: 1)


def test_fifty_reviewers_at_once_lose_no_answer(tmp_path):
    traffic = review_load.under_load(tmp_path, reviewers=50, items=2, pause=0)
    assert (len(traffic.acknowledged), review_load.lost(tmp_path, traffic)) == (200, 0)


def test_no_acknowledged_answer_is_lost_when_the_server_is_killed(tmp_path):
    traffic = review_load.killed(tmp_path, reviewers=10, items=40, after=100)
    assert 100 <= len(traffic.acknowledged) < 800
    assert review_load.lost(tmp_path, traffic) == 0
