from pathlib import Path

import pandas as pd
import pytest

from gam_audit import pipeline


def findings():
    return pd.read_csv("out/findings.csv", keep_default_na=False)


def test_only_what_changed_is_done_again(batch, curves):
    files = [curves("a.csv"), curves("b.csv")]
    assert batch(*files) == 0
    first = Path("out/findings.csv").read_bytes()
    curves("a.csv")
    assert (batch(*files), batch.steps) == (0, [])
    assert Path("out/findings.csv").read_bytes() == first
    curves("b.csv", step=0)
    assert (batch(*files), batch.steps) == (0, ["_examine", "publish"])
    assert set(findings()["audit"]) == {"a"}
    batch(*files, "--about", "Adults.")
    assert batch.steps.count("_examine") == 2


def test_a_changed_dictionary_is_a_changed_input(batch, curves):
    for unit in ("mg/dL", "mmol/L"):
        Path("d.csv").write_text(f"name,unit\nurea,{unit}\n")
        batch(curves("a.csv"), "--dictionary", "d.csv")
        assert unit in Path("out/a/report.html").read_text()


@pytest.mark.parametrize(
    ("lost", "steps"),
    [
        ("report.html", ["publish"]),
        ("audit.json", ["_examine", "publish"]),
        (".receipt.json", ["_examine", "publish"]),
    ],
)
def test_what_was_deleted_is_made_again(batch, curves, lost, steps):
    batch(curves("a.csv"))
    Path("out/a", lost).unlink()
    assert (batch("a.csv"), batch.steps) == (0, steps)


def test_a_model_that_broke_is_listed_and_its_old_audit_is_not_counted(batch, curves):
    batch(curves("a.csv"), curves("b.csv"))
    Path("b.csv").write_text("{")
    assert batch("a.csv", "b.csv", "absent.json") == 3
    assert set(findings()["audit"]) == {"a"}
    assert "b/report.html" not in Path("out/index.html").read_text()


def test_an_unforeseen_error_is_listed_without_its_words(batch, curves, monkeypatch):
    monkeypatch.setattr(pipeline, "examine", lambda *_, part: float("Jo Smith"))
    assert batch(curves("a.csv")) == 3
    page = Path("out/index.html").read_text()
    assert "ValueError" in page
    assert "Smith" not in page
    assert findings().empty


def test_other_peoples_files_are_never_clobbered(batch, curves):
    Path("out").mkdir()
    Path("out/index.html").write_text("mine")
    assert batch(curves("a.csv")) == 2
    assert Path("out/index.html").read_text() == "mine"


def test_a_batch_inside_its_own_source_folder_does_not_audit_itself(batch, curves):
    curves("a.csv")
    assert (batch("."), batch("."), batch.steps) == (0, 0, [])


def test_the_csv_holds_every_finding_of_every_audit_once(batch, curves, audits):
    batch(*(curves(f"{name}.csv", feature="=1+1") for name in "abc"))
    expected = [(name, f["id"]) for name, a in sorted(audits().items()) for f in a["findings"]]
    assert list(zip(findings()["audit"], findings()["id"], strict=True)) == expected != []
    assert set(findings()["features"]) == {"'=1+1"}
