"""Following a finding up in Python."""

import io
import os
import sys
from pathlib import Path
from xml.etree import ElementTree

import nbformat
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from nbclient import NotebookClient
from sklearn.linear_model import LogisticRegression

import gam_audit
from gam_audit import Audit, AuditError, progress
from gam_audit.data.prepare import prepare
from gam_audit.models import ebm
from gam_audit.report.standalone import picture
from gam_audit.settings import Settings
from tests.report.samples import saying

ROOT = Path(__file__).parents[1]


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def cohort(n=1500):
    """A weight of 0 stands for missing."""
    rng = np.random.default_rng(0)
    age = rng.integers(20, 90, n)
    columns = {
        "mrn": [f"{number:07d}" for number in rng.permutation(n)],
        "age": age,
        "weight": np.where(rng.random(n) < 0.15, 0, rng.normal(78, 12, n).round(1)),
        "ward": rng.choice(["east", "west"], n),
        "died": (rng.random(n) < 1 / (1 + np.exp((65 - age) / 15))).astype(float),
    }
    frame = pd.DataFrame(columns, index=rng.permutation(n) + 5000)
    frame.iloc[::50, -1] = np.nan
    return frame


def coded(frame):
    return frame[(frame["weight"] == 0) & frame["died"].notna()]


def code(audit):
    return audit.findings.query("kind == 'spike' and features == 'weight'")


def linear():
    rows = cohort().dropna()
    return LogisticRegression().fit(rows[["age", "weight"]], rows["died"])


@pytest.fixture(scope="module")
def fitted():
    frame = cohort()
    audit = gam_audit.audit(frame, "died")
    frame["weight"] = 70.0
    return audit


def test_the_rows_of_a_finding_are_the_users_own_as_they_were_audited(fitted):
    row = code(fitted).iloc[0]
    for name in (row, code(fitted), row["rank"], row["id"], fitted.record.finding(row["id"])):
        pd.testing.assert_frame_equal(fitted.rows(name), coded(cohort()))
    with pytest.raises(AuditError, match="no finding 0"):
        fitted.rows(0)


def test_a_row_of_units_shifts_no_row():
    units = pd.DataFrame({"age": "years", "weight": "kg"}, index=[1])
    frame = pd.concat([units, cohort().astype(object)])[cohort().columns]
    audit = gam_audit.audit(frame, "died", model=linear())
    assert audit.rows(code(audit)).index.equals(coded(cohort()).index)


@pytest.mark.parametrize("kind", [pl.DataFrame, pa.Table])
def test_polars_and_arrow_give_the_same_audit_and_their_own_kind_of_rows(kind):
    table = pl.from_pandas(cohort()).with_columns(pl.col("ward").cast(pl.Categorical))
    audit = gam_audit.audit(
        table if kind is pl.DataFrame else table.to_arrow(), "died", model=linear()
    )
    plain = gam_audit.audit(cohort(), "died", model=linear())
    pd.testing.assert_frame_equal(audit.findings, plain.findings)
    rows = audit.rows(code(audit))
    assert isinstance(rows, kind)
    assert pl.DataFrame(rows)["mrn"].to_list() == coded(cohort())["mrn"].tolist()


@pytest.mark.parametrize("data", [pl.LazyFrame({"a": [1]}), np.zeros((9, 2)), {"a": [1]}])
def test_what_is_no_table_is_refused(data):
    with pytest.raises(AuditError, match="is no table"):
        gam_audit.audit(data, "a")


def test_the_fitted_model_predicts_the_features_under_the_users_index(fitted):
    features = fitted.features()
    known = cohort().dropna()
    assert features["age"].equals(known["age"].astype(float))
    risk = fitted.model().predict_proba(features)[:, 1]
    assert np.corrcoef(risk, 1 / (1 + np.exp((65 - known["age"]) / 15)))[0, 1] > 0.9


def test_probes_go_by_name(fitted):
    everything = fitted.probe(code(fitted)).set_index("probe")
    assert not everything.loc["coincidence", "holds"]
    assert fitted.probe(code(fitted), "Site", "WARD")["probe"].tolist() == ["site"]
    with pytest.raises(AuditError, match="Did you mean 'likeness'"):
        fitted.probe(code(fitted), "likenes")


def test_a_saved_audit_takes_the_table_that_it_was_made_from_and_no_other(fitted):
    fitted.save("run")
    with pytest.raises(AuditError, match="Name it with data="):
        Audit.load("run").rows(code(fitted))
    loaded = Audit.load("run", cohort().iloc[::-1])
    assert loaded.rows(code(fitted)).equals(coded(cohort()).iloc[::-1])
    assert loaded.model().intercept_ == pytest.approx(fitted.model().intercept_)
    with pytest.raises(AuditError, match="not the one that was audited"):
        Audit.load("run", cohort().replace({"weight": {0: np.nan}}))
    mrn = cohort()["mrn"].iloc[0]
    assert not any(mrn.encode() in path.read_bytes() for path in Path("run").iterdir())


def test_it_reopens_its_own_file_while_that_is_unchanged():
    cohort().to_csv("t.csv", index=False)
    model = linear()
    gam_audit.audit("t.csv", "died", model=model).save("run")
    loaded = Audit.load("run", model=model)
    assert loaded.rows(code(loaded))["mrn"].tolist() == coded(cohort())["mrn"].tolist()
    assert loaded.model() is model
    assert len(model.predict(loaded.features())) == cohort()["died"].count()
    other = linear()
    other.intercept_ += 0.1
    with pytest.raises(AuditError, match="does not score as the audited one"):
        Audit.load("run", model=other).model()
    cohort(900).to_csv("t.csv", index=False)
    for data in (None, cohort(900)):
        with pytest.raises(AuditError, match="that was audited"):
            Audit.load("run", data, model=model).rows(1)


def test_the_opposite_error_has_another_id():
    rows = cohort().dropna()
    risk = 1 / (1 + np.exp((65 - rows["age"]) / 15))
    level = "kind == 'calibration'"
    ids = [
        set(gam_audit.audit(rows.assign(risk=r), "died", score="risk").findings.query(level)["id"])
        for r in (risk / (risk + (1 - risk) * odds) for odds in (3, 1 / 3))
    ]
    assert all(ids) and not ids[0] & ids[1]


def test_a_plot_is_an_svg_that_needs_no_page(fitted, browser):
    file = fitted.plot("Weight").save("weight.svg")
    assert fitted.plot(code(fitted)).save(file) == file
    page = browser.new_page()
    page.goto(file.absolute().as_uri())
    fill = page.evaluate("getComputedStyle(document.querySelector('.mark')).fill")
    page.close()
    assert fill == "rgb(245, 184, 31)"
    Path("mine.svg").write_text("<svg/>")
    with pytest.raises(AuditError, match="exists already"):
        fitted.plot("age").save("mine.svg")


def test_any_name_stays_text_in_a_plot():
    text = '<script>\x07&"'
    for component in saying(text).components:
        drawn = ElementTree.fromstring(picture(component, (), text).svg)
        assert not [node for node in drawn.iter() if node.tag.endswith("script")]


def test_a_summary_never_replaces_another_for_good(fitted):
    audit = Audit(fitted.record)
    audit.summary().save("summary.html")
    audit.decide(code(audit), "to fix", "Blank it.", by="Ana")
    assert "Blank it." in audit.summary().save("summary.html").read_text("utf-8")
    assert len(list(Path("earlier").glob("*/summary.html"))) == 1


def test_a_fit_shows_the_time_left_only_to_someone_watching_and_is_the_same_fit(monkeypatch):
    table = prepare(cohort(400), Settings(target="died"))
    monkeypatch.setattr(progress, "DELAY", 0)
    monkeypatch.setattr(progress, "INTERVAL", 0)
    shown, fits = [], []
    for terminal in (False, True):
        monkeypatch.setattr(sys, "stderr", stream := io.StringIO())
        stream.isatty = lambda terminal=terminal: terminal
        fits.append(ebm.train(table, 0, most_bags=2).predict_proba(table.features))
        shown.append(stream.getvalue())
    assert shown[0] == "" and "about 00:0" in shown[1] and "Fitting: 100%" in shown[1]
    assert np.array_equal(*fits)


def test_the_notebook_goes_from_a_table_to_a_summary_and_a_refit_keeps_its_decisions(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
    notebook = nbformat.read(ROOT / "docs" / "notebook.ipynb", as_version=4)
    checks = (
        "from gam_audit import progress",
        "progress.DELAY = 0",
        "list(progress.bar('Counting', range(2)))",
        "assert len(audit.rows(code)) == (table['meanbp'] == 0).sum()",
        "verdicts = [set(one.findings['verdict']) - {''} for one in (audit, again)]",
        "assert verdicts == [{'to fix', 'accepted'}] * 2, verdicts",
    )
    notebook.cells.append(nbformat.v4.new_code_cell("\n".join(checks)))
    NotebookClient(notebook, timeout=300).execute(cwd=str(Path.cwd()))
    streams = [out.name for out in notebook.cells[-1].outputs if "Counting" in out.get("text", "")]
    assert set(streams) == {"stdout"}
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert any("image/svg+xml" in output.get("data", ()) for output in outputs)
    assert any("not a certificate" in o.get("data", {}).get("text/html", "") for o in outputs)
    assert "Marked to fix by" in Path("summary.html").read_text("utf-8")
